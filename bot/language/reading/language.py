"""The former home of `fold`."""

from bot.language.word_lists import fold

__all__ = ["fold"]
