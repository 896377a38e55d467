"""How a person's earlier tasks went, as dated facts. It is no score, and days blocked or away do not count."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from enum import Enum, auto

from bot.core.calendar import DAY
from bot.core.team import Team
from bot.core.timeline import EventKind
from bot.core.updates import Period, Source
from bot.core.work import State, Work, WorkKind
from bot.language.reasons import explains_a_delay
from bot.tracking.excerpts import adds_to, cut_to, sentences
from bot.tracking.facts import Fact

# Only this many of the latest similar tasks are told of, so that old trouble passes.
LATEST = 4
REMEMBERED_FOR = 180 * DAY
# A task that passes on within this many working days was only given to the wrong person.
HELD_FOR = 2
# Work is often handed over this long before its owner leaves.
BEFORE_AN_ABSENCE = 7 * DAY


class Outcome(Enum):
    """How a task went."""

    ON_TIME = auto()
    LATE = auto()
    OVERDUE = auto()
    MOVED = auto()
    HANDED_OVER = auto()


@dataclass(frozen=True)
class Episode:
    """One task, with how it went."""

    work: Work
    outcome: Outcome
    source: Source | None
    """Where it was finished, handed over or given a new date. A click has none."""
    day: date
    due: date | None = None
    """The date that was kept or missed, or for a move the first one."""
    reason: Fact | None = None


@dataclass(frozen=True)
class TrackRecord:
    """A person's latest tasks of one kind, newest first."""

    episodes: tuple[Episode, ...] = ()

    @property
    def went_well(self) -> list[Episode]:
        return [each for each in self.episodes if each.outcome is Outcome.ON_TIME]

    @property
    def went_badly(self) -> list[Episode]:
        return [each for each in self.episodes if each.outcome is not Outcome.ON_TIME]


TrackRecords = Mapping[str, TrackRecord]
"""By person."""


def track_record(
    team: Team, similar: Iterable[Work], waits: Sequence[Work] = (), done_on: Mapping[str, date] | None = None
) -> TrackRecord:
    """How one person's similar tasks went.

    `waits` are their blockers. `done_on` gives, by id, the day of work that was reported later than it was done.
    """
    found = (
        _episode(team, work, waits, (done_on or {}).get(work.id))
        for work in similar
        if work.kind is WorkKind.TASK and not (work.evidence_only or work.routine or work.not_a_risk)
        if team.now - (work.ended or team.now) < REMEMBERED_FOR
    )
    return TrackRecord(tuple(sorted(filter(None, found), key=lambda each: each.day, reverse=True)[:LATEST]))


def with_reason(episode: Episode, said: Sequence[Fact]) -> Episode:
    """The episode with the last thing that explains it, out of what its owner `said` of the work, oldest first."""
    work = episode.work
    for fact in reversed(said):
        if because := next(filter(explains_a_delay, sentences(fact)), None):
            return replace(episode, reason=replace(fact, excerpt=because))
    # Whatever goes with a new date or a hand-over is usually why.
    changed_in = episode.source if episode.outcome in (Outcome.MOVED, Outcome.HANDED_OVER) else None
    beside = (cut_to(fact, work.text) for fact in said if changed_in and fact.at == changed_in.at)
    return replace(episode, reason=next((fact for fact in beside if adds_to(fact, work.text)), None))


def _episode(team: Team, work: Work, waits: Sequence[Work], done_on: date | None) -> Episode | None:
    ended = work.ended_in.day if work.ended_in else team.calendar.day_of(work.ended or team.now)
    day, lost = done_on or ended, _days_lost(team, work, waits)

    def overran(due: date, until: date) -> bool:
        age, start = team.calendar.age, work.first.day
        return age(due, until) > age(start, day) - age(start, day, lost)

    if work.state is State.HANDED_OVER:
        was_forced = any(each.first <= day + BEFORE_AN_ABSENCE and day <= each.last for each in lost)
        was_at_once = team.calendar.age(work.first.day, day) < HELD_FOR
        return None if was_forced or was_at_once else Episode(work, Outcome.HANDED_OVER, work.ended_in, day)
    if not work.due or work.state is State.DROPPED:
        return None
    if overran(work.due, day):
        if work.is_open:
            # Silence does not show that it is unfinished.
            return (
                Episode(work, Outcome.OVERDUE, work.latest, day, work.due)
                if work.latest.day > work.due
                else None
            )
        return Episode(work, Outcome.LATE, work.ended_in, ended, work.due)
    moves = [each for each in work.timeline if each.kind is EventKind.DATE_MOVED and each.old_due]
    if moves and (first := moves[0].old_due) and overran(first, work.due if work.is_open else day):
        return Episode(work, Outcome.MOVED, moves[-1].source, team.calendar.day_of(moves[-1].at), first)
    return (
        Episode(work, Outcome.ON_TIME, work.ended_in, ended, work.due)
        if not work.is_open and day <= work.due
        else None
    )


def _days_lost(team: Team, work: Work, waits: Sequence[Work]) -> tuple[Period, ...]:
    """The periods in which its owner was away or blocked. A blocker of no one task is taken to hold up all."""
    day_of = team.calendar.day_of
    blocked = [
        (each.first.at, each.ended or team.now)
        for each in waits
        if each.kind is WorkKind.BLOCKER and (not each.holds_up or set(each.holds_up) & set(work.item_ids))
    ]
    held = (Period(day_of(start), day_of(end)) for start, end in (*work.held, *blocked))
    return (*held, *team.absences.get(work.owner, ()))
