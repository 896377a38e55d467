"""Which open work a manager should hear about."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from enum import StrEnum
from functools import lru_cache
from itertools import pairwise
from math import ceil
from statistics import median

from bot.core.calendar import DAY, Calendar
from bot.core.channels import Thresholds
from bot.core.team import Team
from bot.core.updates import Period, SourceKind
from bot.core.work import NOBODY, Work, WorkKind

WEEKLY_GAP = 5
WEEKLY_FOR = timedelta(weeks=4)
STALE_DAYS = 20
"""Work that nobody has mentioned for this many working days is history, whoever has left since."""
RELEASE_DAYS = 60
"""The same for a blocker that is said to hold up a release, or that a tracker shows."""
REVIEW_DAYS = 2
"""A review that only a tracker tells of is a risk from this age on."""


class RiskKind(StrEnum):
    """The kinds of risk, worst first."""

    UNCOVERED = "uncovered"
    BLOCKER = "blocker"
    SLIPPING = "slipping"
    STALLED = "stalled"


@dataclass(frozen=True)
class Risk:
    """A piece of open work that a digest should report, and why."""

    kind: RiskKind
    work: Work
    days: int
    """Working days since the work was first reported."""


def is_weekly(team: Team) -> bool:
    """Whether the team's usual gap between updates has been a week, for four weeks."""
    histories = tuple(standing.update_days for standing in team.statuses.values() if standing.update_days)
    return _is_weekly(histories, team.calendar, team.today)


# Every threshold depends on it, so one answer asks hundreds of times.
@lru_cache(maxsize=32)
def _is_weekly(histories: tuple[tuple[date, ...], ...], calendar: Calendar, today: date) -> bool:
    if not histories or today - min(days[0] for days in histories) < WEEKLY_FOR:
        return False
    # Counted back from the last update, so that a team is still weekly when it returns from a break.
    since = max(days[-1] for days in histories) - WEEKLY_FOR
    gaps = [[calendar.age(a, b) for a, b in pairwise(days) if b >= since] for days in histories]
    usual = [median(own) for own in gaps if own]
    return bool(usual) and ceil(median(usual)) >= min(WEEKLY_GAP, len(calendar.days))


def thresholds(team: Team) -> Thresholds:
    """The channel's thresholds, stretched if the team reports weekly."""
    return _Rules(team).limits


def risks(team: Team, told_dates: Mapping[str, date | None] | None = None) -> list[Risk]:
    """The team's risks, worst and then oldest first. `told_dates` has the due dates that it has heard, by work id."""
    rules = _Rules(team, told_dates or {})
    found = [
        Risk(kind, work, rules.age(work.first.at)) for work in team.work if (kind := rules.kind_of(work))
    ]
    worst_first = list(RiskKind)
    found.sort(key=lambda risk: (worst_first.index(risk.kind), -risk.days, risk.work.first.at, risk.work.id))

    # A blocker and the task that it holds up are one piece of work.
    uncovered = {risk.work.id for risk in found if risk.kind is RiskKind.UNCOVERED}
    found = [risk for risk in found if uncovered.isdisjoint(risk.work.holds_up)]
    held_up = {id for risk in found for id in risk.work.holds_up}
    return [risk for risk in found if risk.work.id not in held_up]


def quiet_blockers(team: Team) -> list[Work]:
    """Blockers that have left the digest for want of news, and are still worth asking their owners about."""
    rules = _Rules(team)
    return [
        work
        for work in team.work
        if work.kind is WorkKind.BLOCKER and not (work.not_a_risk or work.routine or work.unsure)
        if not (team.is_gone(work.owner) or work.is_the_trackers_word)
        if rules.is_quiet(work) and rules.days_present(work, work.heard) < STALE_DAYS
    ]


def is_a_review(wait: Work) -> bool:
    is_a_pull = wait.ticket is not None and wait.ticket.kind is SourceKind.PULL_REQUEST
    return wait.kind is WorkKind.BLOCKER and (is_a_pull or bool(re.search(r"\breview", wait.text, re.I)))


def is_stalled(team: Team, work: Work) -> bool:
    """Whether a task has been listed for too long without being finished."""
    return _Rules(team).is_stalled(work)


def is_heard_from(team: Team, person: str, limits: Thresholds) -> bool:
    """Whether the person's last update is recent enough to go by. Silence means unknown."""
    latest = team.status(person).latest
    return latest is not None and team.age(latest.at) < limits.quiet_days


class _Rules:
    """The tests for each kind of risk, with one team's thresholds."""

    def __init__(self, team: Team, told_dates: Mapping[str, date | None] | None = None) -> None:
        self.team = team
        self.age = team.age
        self.told_dates = told_dates or {}
        self.weekly = is_weekly(team)
        limits = team.channel.settings.thresholds
        self.limits = _stretched(limits) if self.weekly else limits

    def kind_of(self, work: Work) -> RiskKind | None:
        if work.not_a_risk or work.unsure or not work.is_open:
            return None
        if work.owner == NOBODY:
            return RiskKind.UNCOVERED if self.neglected(work) < self.limits.quiet_days else None
        if self.is_uncovered(work):
            return RiskKind.UNCOVERED
        if self.team.is_gone(work.owner):
            return None
        if work.kind is WorkKind.BLOCKER:
            is_only_asked = (
                work.is_the_trackers_word and is_a_review(work) and self.age(work.first.at) < REVIEW_DAYS
            )
            return None if self.is_quiet(work) or is_only_asked else RiskKind.BLOCKER
        if self.is_slipping(work):
            return RiskKind.SLIPPING
        return RiskKind.STALLED if self.is_stalled(work) else None

    def is_uncovered(self, work: Work) -> bool:
        """Whether its owner has left, or is away when it is due."""
        team = self.team
        if work.tentative or (work.routine and not work.due):
            return False
        if team.is_gone(work.owner):
            if work.kind is WorkKind.BLOCKER:
                return not self.is_quiet(work)
            return bool(work.in_latest or work.assigned or work.due) and self.neglected(work) < STALE_DAYS
        absence = team.absence(work.owner, work.due) if work.due and work.kind is WorkKind.TASK else None
        return absence is not None and team.today < team.back_on(work.owner, absence)

    def is_quiet(self, blocker: Work) -> bool:
        """Whether a blocker has gone unmentioned for so long that its state is unknown."""
        if blocker.routine:
            return self.age(blocker.heard) > 1
        if blocker.holds_release or blocker.is_the_trackers_word:
            return self.age(blocker.heard) >= RELEASE_DAYS
        # A weekly update is the whole week's news, so a blocker that it leaves out is already unknown.
        if self.weekly and not blocker.in_latest and blocker.heard == blocker.latest.at:
            return True
        too_old = self.age(blocker.heard) >= STALE_DAYS + self.limits.quiet_days
        return too_old or self.days_present(blocker, blocker.heard) >= self.limits.quiet_days

    def is_slipping(self, task: Work) -> bool:
        """Whether a task is overdue, or its date has moved and the team has not yet heard."""
        if task.due is None or task.tentative:
            return False
        if self.silence(task) >= self.limits.slipping_days and not task.ticket:
            return False
        if task.due < self.team.today:
            return self.neglected(task) < STALE_DAYS
        is_news = task.due_moved is not None and self.age(task.due_moved) <= self.limits.quiet_days
        return is_news and self.told_dates.get(task.id) != task.due

    def is_stalled(self, task: Work) -> bool:
        # A weekly update names whole projects, and one that keeps delivering parts is long, not stalled.
        since = task.progressed if self.weekly and task.progressed else task.first.at
        return (
            task.kind is WorkKind.TASK
            and task.is_open
            and task.in_latest
            and not (task.routine or task.tentative or task.not_a_risk or task.unsure)
            and task.updates >= self.limits.stalled_updates
            and self.days_free(task, since) >= self.limits.stalled_days
            and self.silence(task) < self.limits.quiet_days
            and self.neglected(task) < STALE_DAYS
        )

    def silence(self, task: Work) -> int:
        """Working days since the last word from its owner, or about it."""
        latest = self.team.status(task.owner).latest
        return self.age(max(task.heard, latest.at) if latest else task.heard)

    def days_present(self, work: Work, since: datetime) -> int:
        """Working days since then on which the work's owner was not away."""
        calendar, away = self.team.calendar, self.team.absences.get(work.owner, ())
        return calendar.age(calendar.day_of(since), self.team.today, away)

    def days_free(self, task: Work, since: datetime) -> int:
        """Working days since then on which no wait held the task up."""
        calendar = self.team.calendar
        waits = [(calendar.day_of(began) + DAY, calendar.day_of(ended)) for began, ended in task.held]
        held = tuple(Period(first, last) for first, last in waits if first <= last)
        return calendar.age(calendar.day_of(since), self.team.today, held)

    def neglected(self, work: Work) -> int:
        """Working days since it was last heard of or fell due, whichever is later."""
        calendar = self.team.calendar
        return calendar.age(max(calendar.day_of(work.heard), work.due or date.min), self.team.today)


def _stretched(limits: Thresholds) -> Thresholds:
    """The thresholds for a team that reports weekly."""
    return replace(
        limits,
        quiet_days=limits.quiet_days * 2,
        stalled_days=limits.stalled_days * 3,
        stalled_updates=limits.stalled_updates + 1,
        slipping_days=limits.slipping_days * 2,
        nudge_days=limits.nudge_days * 2,
    )
