"""A brief's tasks in the order in which they can be done, and where they do not fit the team."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from enum import Enum, auto

from bot.core.calendar import DAY
from bot.core.team import Team
from bot.core.updates import Period
from bot.language.briefs import Brief, Requirement
from bot.tracking.load import reported_load
from bot.tracking.proposals import Proposal
from bot.tracking.risks import thresholds

MOST_TASKS = 12
MOST_REQUIREMENTS = 60


@dataclass(frozen=True)
class Breakdown:
    """A brief as a list of tasks, each after those that it depends on."""

    tasks: tuple[Requirement, ...]
    uncovered: tuple[str, ...]
    """Requirements that no task covers."""
    by_model: bool = False


class Misfit(Enum):
    """The ways in which a plan can fail to fit."""

    AWAY = auto()
    TOO_MANY = auto()
    AFTER_THE_END = auto()
    BEFORE_ITS_TURN = auto()


@dataclass(frozen=True)
class Conflict:
    """One way in which the plan does not fit, with the numbers of the tasks concerned."""

    kind: Misfit
    tasks: tuple[int, ...]
    person: str = ""
    away: Period | None = None


def as_written(brief: Brief) -> Breakdown:
    """The breakdown without a model, in which each requirement is a task."""
    asked = brief.requirements
    return Breakdown(in_order(asked[:MOST_TASKS]), tuple(each.text for each in asked[MOST_TASKS:]))


def in_order(tasks: Sequence[Requirement]) -> tuple[Requirement, ...]:
    """The tasks as written, except that each comes after what it needs. A circle is cut where it is first met."""
    order: list[int] = []
    met: set[int] = set()

    def place(at: int) -> None:
        if at < len(tasks) and at not in met:
            met.add(at)
            for first in sorted(tasks[at].after):
                place(first)
            order.append(at)

    for at in range(len(tasks)):
        place(at)
    return tuple(
        replace(tasks[at], after=frozenset(new for new in range(position) if order[new] in tasks[at].after))
        for position, at in enumerate(order)
    )


def deadlines(tasks: Sequence[Requirement], end: date | None) -> list[date | None]:
    """Each task's own date, or else the earliest of what depends on it and of the whole."""
    days = [task.due for task in tasks]
    for at in reversed(range(len(tasks))):
        needed = (days[later] for later, task in enumerate(tasks) if at in task.after)
        days[at] = days[at] or min(filter(None, (*needed, end)), default=None)
    return days


def conflicts(
    team: Team, tasks: Sequence[Requirement], proposals: Sequence[Proposal], end: date | None
) -> Iterator[Conflict]:
    """Where the plan's dates do not fit each other, or its owners' absences and load."""
    theirs: dict[str, list[int]] = {}
    for at, (task, proposal) in enumerate(zip(tasks, proposals, strict=True)):
        if proposal.suggested:
            theirs.setdefault(proposal.suggested, []).append(at)
        if task.due and end and task.due > end:
            yield Conflict(Misfit.AFTER_THE_END, (at + 1,))
        for first in sorted(task.after):
            if task.due and task.due < (tasks[first].due or task.due):
                yield Conflict(Misfit.BEFORE_ITS_TURN, (at + 1, first + 1))
    for person, own in theirs.items():
        for away in team.absences.get(person, ()):
            # Without a date, only the next two weeks can be said to matter.
            hit = [at + 1 for at in own if away.first <= (proposals[at].due or team.today + 14 * DAY)]
            if hit and away.last >= team.today:
                yield Conflict(Misfit.AWAY, tuple(hit), person, away)
        if len(reported_load(team, person)) + len(own) >= thresholds(team).overload_tasks:
            yield Conflict(Misfit.TOO_MANY, tuple(at + 1 for at in own), person)
