"""A channel's settings."""
