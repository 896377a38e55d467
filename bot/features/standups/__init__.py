"""Taking updates, as messages or by form."""

from bot.features.standups.service import take_down_all

__all__ = ["take_down_all"]
