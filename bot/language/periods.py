"""The former home of `past_period`."""

from bot.language.dates.periods import past_period

__all__ = ["past_period"]
