"""A channel's settings."""

from bot.features.settings.views import schedule, settings_summary

__all__ = ["schedule", "settings_summary"]
