"""Showing, exporting and erasing what the bot holds."""

from bot.features.privacy.views import confirm_retention

__all__ = ["confirm_retention"]
