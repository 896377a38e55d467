"""Private briefings: for a 1:1, a boss, oneself or a newcomer, and the morning brief."""

from bot.features.briefings.contents import BRIEFINGS
from bot.features.briefings.service import send

__all__ = ["BRIEFINGS", "send"]
