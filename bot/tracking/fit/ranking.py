"""Candidates in order of fit, and how sure that order is."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from graphlib import TopologicalSorter

import numpy as np

from bot.tracking.fit.evidence import Signals
from bot.tracking.fit.weights import Weights, scores, softmax

# How far ahead an override puts the chosen person: about twice as likely.
_OVERRIDE_LEAD = 0.7
# This is one match of strength 0.72, or four of 0.49.
_STRONG_SUPPORT = 0.4
# This is one match of strength 0.4.
_FAINT_SUPPORT = 0.04
_PROVEN_AFTER = 50


class Confidence(StrEnum):
    """How sure the ranking is of its first choice."""

    LOW = "low"
    MEDIUM = "medium"
    HIGH = "high"


@dataclass(frozen=True)
class Ranking:
    """The candidates for a task in order of fit."""

    people: tuple[str, ...]
    """The candidates, best first."""
    shares: Mapping[str, float]
    """The chance that the team would pick each person."""
    confidence: Confidence
    """The confidence in the first of `people`."""


def rank(signals: Signals, weights: Weights) -> Ranking:
    """Orders the candidates by their weighted signals and the team's overrides."""
    if not signals.people:
        return Ranking((), {}, Confidence.LOW)
    score = scores(signals, weights)
    # This is a rule and not a weight, so that no amount of history can bring the same mistake back.
    ahead_of = _standing([pair for pair in signals.overrides if all(person in score for person in pair)])
    for chosen in TopologicalSorter(ahead_of).static_order():
        for passed_over in ahead_of.get(chosen, ()):
            score[chosen] = max(score[chosen], score[passed_over] + _OVERRIDE_LEAD)
    people = tuple(sorted(score, key=lambda person: (-score[person], person)))
    shares = dict(zip(people, softmax(np.array([score[person] for person in people])).tolist(), strict=True))
    support = signals.support.get(people[0], 0.0)
    return Ranking(people, shares, _confidence(list(shares.values()), support, weights.verdicts))


def _standing(overrides: Sequence[tuple[str, str]]) -> dict[str, set[str]]:
    """Whom each person must lead, directly or not. An override that later ones contradict is left out."""
    ahead_of: dict[str, set[str]] = defaultdict(set)
    for chosen, passed_over in reversed(overrides):
        behind = {passed_over, *ahead_of[passed_over]}
        if chosen not in behind:
            for person in [chosen, *(leader for leader, led in ahead_of.items() if chosen in led)]:
                ahead_of[person] |= behind
    return ahead_of


def _confidence(shares: Sequence[float], support: float, verdicts: int) -> Confidence:
    first, second = (*shares, 0.0)[:2]
    if first >= 0.6 and support >= _STRONG_SUPPORT:
        return Confidence.HIGH
    # In a small team, one faint match wins most of the share. That means little until verdicts bear it out.
    unfounded = support < _FAINT_SUPPORT and verdicts < _PROVEN_AFTER
    return Confidence.LOW if first < 0.3 or first < 1.25 * second or unfounded else Confidence.MEDIUM
