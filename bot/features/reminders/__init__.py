"""Reminding people to post their update."""

from bot.features.reminders.service import replace_reminders, withdraw_moot
from bot.features.reminders.views import deleted, posted

__all__ = ["deleted", "posted", "replace_reminders", "withdraw_moot"]
