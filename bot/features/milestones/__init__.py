"""Milestones and sprints: setting them, changing their work, and showing how they stand."""

from bot.features.milestones.chart import burn_up_file, burn_up_image
from bot.features.milestones.views import as_heard, card, one_line
from bot.features.milestones.words import (
    NOT_FOR_A_WAIT,
    forecast_words,
    in_a_sentence,
    milestone_forecast,
    threat_fact,
)

__all__ = [
    "NOT_FOR_A_WAIT",
    "as_heard",
    "burn_up_file",
    "burn_up_image",
    "card",
    "forecast_words",
    "in_a_sentence",
    "milestone_forecast",
    "one_line",
    "threat_fact",
]
