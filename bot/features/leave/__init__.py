"""Leave from the calendars that the operator has given."""

from bot.features.leave.views import status_lines

__all__ = ["status_lines"]
