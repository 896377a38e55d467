"""How messages are read: seeing and correcting a reading, questions about unsure ones, and a channel's consent."""

from bot.features.readings.consent import offer_conversation

__all__ = ["offer_conversation"]
