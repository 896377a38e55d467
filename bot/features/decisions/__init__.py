"""Decisions, and the standing rules among them."""

from bot.features.decisions.rule_views import understood

__all__ = ["understood"]
