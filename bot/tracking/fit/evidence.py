"""What the records say for each candidate, as numbers."""

import math
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.core.records import Hit, Record, RecordKind
from bot.tracking.fit.grounds import FAINT, by_occasion
from bot.tracking.fit.likeness import Match, matches

RECENT = 300
"""How many of a channel's newest records the ranking wants beside the recalled ones."""
RECALL_TOKENS = 2000

# Unrelated sentences reach about this strength, so a long list of them must add up to nothing.
_CHANCE = 0.25
# An override carries over to a task at least this like the one that it was about, unless the person who
# was passed over has work that is much nearer to the new task.
_SIMILAR = 0.4
_MUCH_NEARER = 0.25
# Any task of a team is about this near to any of its roles.
_IN_A_ROLE = 0.33


@dataclass(frozen=True)
class Signals:
    """The numbers that the ranking weighs. They hold no text, so they can be kept until the verdict comes."""

    people: Mapping[str, Mapping[str, float]]
    """For each candidate, each signal by name. One that is missing is 0."""
    support: Mapping[str, float]
    """For each candidate, about how many exact matches their evidence amounts to."""
    overrides: tuple[tuple[str, str], ...] = ()
    """Who was chosen over whom for similar tasks, oldest first."""


def signals(
    task: str,
    candidates: Sequence[str],
    records: Sequence[Record],
    hits: Sequence[Hit],
    now: datetime,
    grounds: Sequence[Match] = (),
) -> Signals:
    """Measures each candidate's evidence for a task.

    `records` are the work that `hits` name and the `RECENT` newest. With no hits, wording alone counts.
    `grounds` are the matches among all that a channel has said and been told, of which a tracker has none.
    """
    found = sorted(matches(task, records, hits), key=lambda match: (match.record.opened, match.record.id))
    openings = [match.record.opened for match in found]
    theirs: dict[str, list[Match]] = {person: [] for person in candidates}
    for match in found:
        if match.record.person in theirs:
            theirs[match.record.person].append(match)
    said = {person: [match for match in grounds if match.record.person == person] for person in candidates}
    return Signals(
        people={
            person: _topic(own, now)
            | _activity([match.record for match in own], openings, now)
            | _in_the_channel(said[person])
            for person, own in theirs.items()
        },
        support={
            person: sum(_closeness(match) ** 2 for match in own) + _best_beside_work(said[person]) ** 2
            for person, own in theirs.items()
        },
        overrides=tuple(_overrides(found, theirs)),
    )


def _topic(own: Sequence[Match], now: datetime) -> dict[str, float]:
    """The signals for how like the task a person's work is."""
    aged = [(match, _fade(now - match.record.opened, days=180)) for match in own if match.strength]
    close = [(match.record, _closeness(match), age) for match, age in aged if match.strength > _CHANCE]
    return {
        "closest": max(
            (2 * near * (1 + _fade(now - record.opened, days=30)) for record, near, _ in close), default=0.0
        ),
        "similar": _amount((near**2 * age for _, near, age in close), unit=0.03),
        "wording": _amount((match.wording**2 * age for match, age in aged), unit=0.05),
        "area": _amount((match.strength**2 * age for match, age in aged if _given(match.record)), unit=0.1),
        "open": _amount((near**2 for record, near, _ in close if not record.finished), unit=0.03),
        "delivered": _amount(
            (near**2 for record, near, _ in close if record.kind is RecordKind.VERDICT and record.finished),
            unit=0.03,
        ),
    }


def _in_the_channel(own: Sequence[Match]) -> dict[str, float]:
    """The signals for how often a person has spoken of the subject, and whether it is their role."""
    spoken = by_occasion(each for each in own if each.record.kind not in (RecordKind.AREA, RecordKind.TICKET))
    roles = (match.strength - _IN_A_ROLE for match in own if match.record.kind is RecordKind.AREA)
    return {
        "talk": _amount((((each - FAINT) / (1 - FAINT)) ** 2 for each in spoken), unit=0.03),
        "role": 10 * max((0.0, *roles)),
    }


def _best_beside_work(own: Sequence[Match]) -> float:
    """A role is as much support as its match. Talk is half that, since speaking of work is not doing it."""
    worth = {RecordKind.AREA: 1.0, RecordKind.MESSAGE: 0.5}
    return max((worth.get(match.record.kind, 0.0) * _closeness(match) for match in own), default=0.0)


def _activity(own: Sequence[Record], openings: Sequence[datetime], now: datetime) -> dict[str, float]:
    """The signals for how recently a person was active, whatever the subject."""
    given = [record for record in own if _given(record)]
    newer = (len(openings) - bisect_right(openings, record.opened) for record in given)
    return {
        "around": max((2 * _fade(now - record.seen, days=90) for record in own), default=0.0),
        "given_lately": _amount((0.5 ** (count / 20) for count in newer), unit=0.3),
        "given_today": _amount((_fade(now - record.opened, days=0.2) for record in given), unit=0.2),
        "just_finished": _amount(
            (_fade(now - record.finished, days=0.1) for record in given if record.finished), unit=0.2
        ),
    }


def _overrides(found: Sequence[Match], theirs: Mapping[str, Sequence[Match]]) -> Iterator[tuple[str, str]]:
    """Who was chosen over whom for tasks like this one."""
    for match in found:
        chosen, passed_over = match.record.person, match.record.passed_over
        if passed_over and passed_over in theirs and chosen in theirs:
            nearest = max((other.strength for other in theirs[passed_over]), default=0.0)
            if match.strength >= max(_SIMILAR, nearest - _MUCH_NEARER):
                yield chosen, passed_over


def _given(record: Record) -> bool:
    """Whether the team handed the work out. How many tasks someone lists is only a matter of style."""
    return record.kind is not RecordKind.TASK


def _closeness(match: Match) -> float:
    return max(0.0, match.strength - _CHANCE) / (1 - _CHANCE)


def _fade(age: timedelta, days: float) -> float:
    """A weight that starts at 1 and halves every `days`."""
    return math.pow(0.5, max(0.0, age.total_seconds()) / (days * 86_400))


def _amount(parts: Iterable[float], unit: float) -> float:
    """A total with diminishing returns: beyond `unit`, each doubling adds as much as the last."""
    return math.log1p(sum(parts) / unit)
