"""Showing, exporting and erasing what the bot holds."""
