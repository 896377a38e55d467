"""Fit: who has done work like this, and recently. Whether they are free is a separate question."""

from bot.tracking.fit.evidence import RECALL_TOKENS, RECENT, Signals, signals
from bot.tracking.fit.grounds import amount, grounds, in_area, is_enough
from bot.tracking.fit.likeness import Match
from bot.tracking.fit.ranking import Confidence, Ranking, rank
from bot.tracking.fit.relevance import relevant
from bot.tracking.fit.weights import DEFAULT_WEIGHTS, Weights, difference, learn, shifted

__all__ = [
    "DEFAULT_WEIGHTS",
    "RECALL_TOKENS",
    "RECENT",
    "Confidence",
    "Match",
    "Ranking",
    "Signals",
    "Weights",
    "amount",
    "difference",
    "grounds",
    "in_area",
    "is_enough",
    "learn",
    "rank",
    "relevant",
    "shifted",
    "signals",
]
