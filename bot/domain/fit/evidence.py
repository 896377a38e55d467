"""What the records say for each candidate, as numbers."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from bot.domain.fit.likeness import Match, matches
from bot.domain.records import Hit, Record

RECENT = 300
RECALL_TOKENS = 2000


@dataclass(frozen=True)
class Signals:
    """Holds no text, so it can be kept with a suggestion until the verdict comes."""

    people: Mapping[str, Mapping[str, float]]
    """For each candidate, each signal by name. One that is missing is 0."""
    support: Mapping[str, float]
    """For each candidate, about how many close matches their evidence amounts to."""
    overrides: tuple[tuple[str, str], ...] = ()
    """Who was chosen over whom for similar tasks, oldest first."""


def signals(
    task: str, candidates: Sequence[str], records: Sequence[Record], hits: Sequence[Hit], now: datetime
) -> Signals:
    found = sorted(matches(task, records, hits), key=lambda match: match.record.opened)
    theirs: dict[str, list[Match]] = {person: [] for person in candidates}
    for match in found:
        theirs.get(match.record.person, []).append(match)
    support = {person: sum(match.strength**3 for match in own) for person, own in theirs.items()}
    return Signals(
        {person: {"meaning": math.log1p(support[person] / 0.02)} for person in theirs},
        support,
        tuple(
            (match.record.person, match.record.passed_over)
            for match in found
            if match.record.passed_over and match.strength >= 0.5
        ),
    )
