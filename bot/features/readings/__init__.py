"""How messages are read: seeing and correcting a reading, questions about unsure ones, and a channel's consent."""

from bot.features.readings.consent import offer_conversation
from bot.features.readings.views import described

__all__ = ["described", "offer_conversation"]
