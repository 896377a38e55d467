"""Hindsight, which finds a channel's records by meaning."""
