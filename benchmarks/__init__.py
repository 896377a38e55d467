"""The speed and cost targets, measured on the real process. See docs/speed.md."""
