"""Candidates in order of fit, and how sure that order is."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from bot.domain.fit.evidence import Signals
from bot.domain.fit.weights import Weights, scores, softmax

# How far ahead an override puts the chosen person: about twice as likely.
_OVERRIDE_LEAD = 0.7


class Confidence(StrEnum):
    LOW = "low"
    MEDIUM = "medium"
    HIGH = "high"


@dataclass(frozen=True)
class Ranking:
    people: tuple[str, ...]
    """Best first."""
    shares: Mapping[str, float]
    """The chance that the team would pick each person."""
    confidence: Confidence
    """In the first of `people`."""


def rank(signals: Signals, weights: Weights) -> Ranking:
    if not signals.people:
        return Ranking((), {}, Confidence.LOW)
    score = scores(signals, weights)
    # A rule and not a weight, so that no amount of history can bring the same mistake back.
    for chosen, passed_over in signals.overrides:
        if chosen in score and passed_over in score:
            score[chosen] = max(score[chosen], score[passed_over] + _OVERRIDE_LEAD)
    people = tuple(sorted(score, key=lambda person: (-score[person], person)))
    shares = dict(zip(people, softmax(np.array([score[person] for person in people])).tolist(), strict=True))
    return Ranking(people, shares, _confidence(shares[people[0]], signals.support.get(people[0], 0.0)))


def _confidence(share: float, support: float) -> Confidence:
    if share >= 0.55 and support >= 0.5:
        return Confidence.HIGH
    return Confidence.MEDIUM if share >= 0.3 and support >= 0.1 else Confidence.LOW
