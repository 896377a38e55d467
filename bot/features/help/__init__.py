"""The introduction, `/pm help`, `/pm status` and `/pm workload`."""

from bot.features.help.views import help_text

__all__ = ["help_text"]
