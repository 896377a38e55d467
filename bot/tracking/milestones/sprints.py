"""A channel's sprints, and what became of the work in one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

from bot.core.calendar import DAY
from bot.core.milestones import Change, MilestoneEvent
from bot.core.team import Team
from bot.core.updates import Period
from bot.core.work import Work, WorkKind
from bot.language.matching import telling_words
from bot.language.wording import wording
from bot.tracking.open_items import finished

# Work that is first named in this many working days after the start was planned.
PLANNING_DAYS = 1
SPRINTS_COMPARED = 5


@dataclass(frozen=True)
class Sprint:
    """One sprint. Its goal is the event that gave it one."""

    days: Period
    goal: MilestoneEvent | None = None

    @property
    def length(self) -> int:
        return (self.days.last - self.days.first).days + 1

    def shifted(self, sprints: int) -> Period:
        """The days of the sprint that many after this one."""
        step = sprints * self.length * DAY
        return Period(self.days.first + step, self.days.last + step)


@dataclass(frozen=True)
class SprintWork:
    """The tasks and waits of one sprint."""

    done: tuple[Work, ...]
    open: tuple[Work, ...]
    """What was still open at its end, or is open now."""
    added: tuple[Work, ...]
    """Those of both that were first named after it had begun."""
    waits: tuple[Work, ...]
    """Longest first."""


def sprint_on(events: Iterable[MilestoneEvent], day: date) -> Sprint | None:
    """The sprint that holds the day, or the first one if that is still to come."""
    in_order = sorted(events, key=lambda event: (event.source.at, event.id))
    start = None
    for event in in_order:
        if event.said.change is Change.SPRINT_STOPPED and event.source.day <= day:
            start = None
        elif event.said.change is Change.SPRINT_STARTED and (not start or (event.said.day or day) <= day):
            start = event
    if not (start and start.said.day):
        return None
    first = Sprint(Period(start.said.day, start.said.day + (start.said.length - 1) * DAY))
    days = first.shifted(max(0, (day - start.said.day).days // start.said.length))
    goals = (
        e for e in in_order if e.said.change in (Change.SPRINT_STARTED, Change.SPRINT_GOAL) and e.said.name
    )
    return Sprint(days, next((e for e in reversed([*goals]) if e.said.day and e.said.day in days), None))


def sprint_work(team: Team, work: Sequence[Work], days: Period) -> SprintWork:
    calendar, last = team.calendar, min(days.last, team.today)
    begun = [each for each in work if each.first.day <= last and not (each.routine or each.unsure)]
    done = finished(team, begun, days)
    still_open = [
        each
        for each in begun
        if each.kind is WorkKind.TASK and not each.tentative and not wording(each.text).names_nothing
        if not each.ended or calendar.day_of(each.ended) > last
        if each.latest.day >= days.first or each.assigned or each.due
    ]
    # An update tells of the day before, so work that is first named as finished began earlier still.
    added = [e for e in (*done, *still_open) if calendar.age(days.first, e.first.day) > PLANNING_DAYS]
    waits = [
        each
        for each in begun
        if each.kind is WorkKind.BLOCKER and not each.not_a_risk and days_waited(team, each)
        if calendar.day_of(each.ended or each.heard) >= days.first
    ]
    waits.sort(key=lambda each: -days_waited(team, each))
    return SprintWork(tuple(done), tuple(still_open), tuple(added), tuple(waits))


def days_waited(team: Team, wait: Work) -> int:
    """Working days until it ended. For one that has gone quiet, it is until it was last mentioned."""
    is_current = wait.is_open and team.age(wait.heard) <= team.channel.settings.thresholds.quiet_days
    end = team.now if is_current else wait.ended if wait.is_cleared and wait.ended else wait.heard
    return team.calendar.age(wait.first.day, team.calendar.day_of(end))


def finished_each_sprint(team: Team, work: Sequence[Work], sprint: Sprint) -> list[int]:
    """How many tasks were finished in each of the last sprints that are over and that the history covers."""
    begins = min((each.first.day for each in work), default=team.today)
    earlier = (sprint.shifted(-back) for back in range(SPRINTS_COMPARED + 1))
    over = (days for days in earlier if team.calendar.age(team.today, days.last) == 0)
    covered = [days for days in over if team.calendar.age(days.first, begins) <= PLANNING_DAYS]
    return [len(finished(team, work, days)) for days in covered[:SPRINTS_COMPARED]]


def recurring(work: Sequence[Work], days: Period) -> list[list[Work]]:
    """Waits for one kind of thing that have come up more than once, the last time in these days."""
    groups: list[list[Work]] = []
    for wait in (
        each for each in work if each.kind is WorkKind.BLOCKER and not (each.routine or each.unsure)
    ):
        group = next((each for each in groups if _is_alike(wait, each[0])), None)
        if group is None:
            groups.append([wait])
        elif wait.first.day > group[-1].first.day:
            group.append(wait)
    return sorted((e for e in groups if len(e) > 1 and e[-1].first.day in days), key=len, reverse=True)


def _is_alike(one: Work, other: Work) -> bool:
    is_same_party = bool(one.party) and (one.party or "").casefold() == (other.party or "").casefold()
    are_reviews = all("review" in each.text.lower() for each in (one, other))
    return is_same_party or are_reviews or telling_words(one.text, other.text) > 1
