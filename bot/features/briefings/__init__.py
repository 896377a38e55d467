"""Private briefings: for a 1:1, a boss, oneself or a newcomer, and the morning brief."""

from bot.features.briefings.contents import BRIEFINGS
from bot.features.briefings.service import in_full, send

__all__ = ["BRIEFINGS", "in_full", "send"]
