"""What a review says."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from statistics import median

from bot.core.calendar import Calendar
from bot.core.team import Team
from bot.core.updates import Period
from bot.core.work import State, Work, WorkKind
from bot.features.review.areas import Area, lone_areas
from bot.features.review.span import Span
from bot.features.review.trend import WeekCounts, trend
from bot.language.matching import CLOSE, likeness, same_work, shared_words
from bot.language.wording import wording
from bot.tracking.decisions import Decision
from bot.tracking.milestones.outlook import Outlook
from bot.tracking.risks import quiet_blockers

HISTORY = timedelta(days=180)
"""How far back from its period a review looks, for who has worked on what."""
RETURNS_WITHIN = timedelta(days=90)


@dataclass(frozen=True)
class AgedWork:
    """A task or a blocker, with how long it had been open."""

    work: Work
    days: int | None
    """Working days that it had been open. None for a blocker that was first heard of once it was over."""
    cleared: bool = False


@dataclass(frozen=True)
class Review:
    """What a team shipped, carried over, decided and was blocked by in a span of time."""

    span: Span
    days: Period
    shipped: Sequence[Work]
    carried: Sequence[AgedWork]
    decided: Sequence[Decision]
    blocked: Sequence[AgedWork]
    quiet: Sequence[AgedWork]
    cleared: Sequence[AgedWork]
    returning: Sequence[Sequence[AgedWork]]
    """Each entry is one recurring blocker, as the times that it came up, oldest first."""
    areas: Sequence[Area]
    trend: Sequence[WeekCounts]
    milestones: Sequence[Outlook] = ()
    """As they stand now, so a review of the past has none."""

    @property
    def is_empty(self) -> bool:
        """Whether nothing happened. Work that only stayed open, with no word of it, is no news."""
        left = (each.work for each in (*self.carried, *self.blocked, *self.quiet))
        heard_of = any(work.heard >= self.span.since for work in left)
        return not (self.shipped or self.decided or self.cleared or heard_of)

    @property
    def days_to_clear(self) -> float | None:
        """The median number of working days that the cleared blockers were open."""
        known = [each.days for each in self.cleared if each.days is not None]
        return median(known) if known else None


def review(team: Team, everything: Sequence[Work], decisions: Iterable[Decision], span: Span) -> Review:
    """Review a span, given the work that has been open since `HISTORY` before it and the decisions that stand."""
    calendar, days = team.calendar, span.days(team.calendar)
    work = _once_each(each for each in everything if _is_shown(each, team))

    def aged(found: Iterable[Work]) -> list[AgedWork]:
        return sorted((_aged(each, span, calendar) for each in found), key=lambda each: -(each.days or 0))

    blocked = span.left_open(work, WorkKind.BLOCKER, calendar)
    cleared = span.finished(work, WorkKind.BLOCKER)
    quiet = quiet_blockers(replace(team, now=span.until - timedelta.resolution, work=tuple(blocked)))
    decided = (each for each in decisions if each.source.at in span and not team.has_opted_out(each.by))
    return Review(
        span,
        days,
        shipped=_in_turns(span.finished(work, WorkKind.TASK)),
        carried=aged(span.left_open(work, WorkKind.TASK, calendar)),
        decided=sorted(decided, key=lambda each: each.source.at),
        blocked=aged(each for each in blocked if each not in quiet),
        quiet=aged(quiet),
        cleared=aged(cleared),
        returning=[
            [_aged(each, span, calendar) for each in times]
            for times in _returning([*blocked, *cleared], work, span)
        ],
        areas=lone_areas(team, work, everything, span),
        trend=trend(work, span, calendar),
    )


def _is_shown(work: Work, team: Team) -> bool:
    """Whether work is shown. It is not if it is routine, tentative or dismissed."""
    clicked_away = work.state in (State.DROPPED, State.HANDED_OVER) and work.ended_in is None
    is_task = work.kind is WorkKind.TASK
    says_nothing = is_task and wording(work.text).names_nothing and not wording(work.text).actions
    no_blocker = not is_task and work.not_a_risk
    return not (work.routine or work.tentative or clicked_away or says_nothing or no_blocker)


def _once_each(work: Iterable[Work]) -> list[Work]:
    """Drop finished tasks that were only copied into the next update, as they were not shipped twice."""
    kept: list[Work] = []
    finished: dict[tuple[str, str], Work] = {}
    for each in work:
        if each.kind is WorkKind.TASK and each.state is State.FINISHED:
            before = finished.get(key := (each.owner, each.text.casefold()))
            finished[key] = each
            if before and not each.updates and each.first.at - before.latest.at <= timedelta(weeks=1):
                continue
        kept.append(each)
    return kept


def _aged(work: Work, span: Span, calendar: Calendar) -> AgedWork:
    ended = work.ended if work.ended and work.ended < span.until else None
    last = calendar.day_of(ended) if ended else span.days(calendar).last
    unheard_of = work.ended_in == work.first and not work.updates
    days = None if unheard_of else calendar.age(calendar.day_of(work.first.at), last)
    return AgedWork(work, days, cleared=ended is not None and work.state is State.FINISHED)


def _in_turns(shipped: Iterable[Work]) -> list[Work]:
    """Order by everyone's largest piece of work and then their next, so that a short list leaves nobody out."""
    seen: Counter[str] = Counter()
    turns: dict[str, int] = {}
    largest_first = sorted(shipped, key=lambda work: (not work.assigned, -work.updates))
    for work in largest_first:
        turns[work.id] = seen[work.owner]
        seen[work.owner] += 1
    return sorted(largest_first, key=lambda work: (turns[work.id], work.ended or work.latest.at))


def _returning(current: Sequence[Work], work: Sequence[Work], span: Span) -> list[list[Work]]:
    """For each current blocker that has come up before, the times that it did. The most frequent is first."""
    recent = Span(span.since - RETURNS_WITHIN, span.until)
    others = [each for each in work if each.kind is WorkKind.BLOCKER and each.first.at in recent]
    found = []
    for blocker in sorted(current, key=lambda each: each.first.at, reverse=True):
        if blocker in others:
            alike = [each for each in others if _same_blocker(each.text, blocker.text)]
            others = [each for each in others if each not in alike]
            if len(times := _separate_times(alike)) > 1:
                found.append(times)
    return sorted(found, key=len, reverse=True)


def _same_blocker(a: str, b: str) -> bool:
    if wording(a).names_nothing or wording(b).names_nothing:
        return False
    return same_work(a, b) or (likeness(a, b) >= CLOSE and shared_words(a, b) > 2)


def _separate_times(blockers: Sequence[Work]) -> list[Work]:
    """The blockers that began after all earlier ones had ended. One outage that holds up two people counts once."""
    times: list[Work] = []
    for blocker in blockers:
        before = (each for each in blockers if each.first.at <= blocker.first.at and each is not blocker)
        if all((each.ended_in or each.latest).day < blocker.first.day for each in before) or not times:
            times.append(blocker)
    return times
