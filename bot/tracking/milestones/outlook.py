"""Whether a milestone's date will hold, by what the evidence shows."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from enum import Enum, StrEnum, auto

from bot.core.calendar import DAY
from bot.core.team import Team
from bot.core.updates import Period
from bot.core.work import NOBODY, State, Work, WorkKind
from bot.language.milestones import name_words, reassures, voices_doubt
from bot.tracking.excerpts import sentences
from bot.tracking.facts import Fact
from bot.tracking.forecasts import Forecast
from bot.tracking.milestones.fold import Milestone
from bot.tracking.open_items import waits
from bot.tracking.risks import STALE_DAYS, is_stalled, thresholds

NEAR = 10
"""Within this many working days, a milestone has a line in each digest."""
# An overheard milestone may have been met without a word, so its passing is raised on only this many days.
ASKED_FOR = 2
# An absence threatens a date if it lasts until then, or takes this share of the days that are left.
MUCH_OF_THE_TIME = 0.3


class Verdict(StrEnum):
    """How a milestone stands. Each value is what is shown."""

    ON_TRACK = "on track"
    AT_RISK = "at risk"
    LATE = "late"
    UNKNOWN = "I can't tell"
    MET = "done"
    DROPPED = "dropped"


class Danger(Enum):
    """The ways in which work can threaten a date, worst first."""

    WAIT = auto()
    NO_OWNER = auto()
    OWNER_AWAY = auto()
    DUE_AFTER = auto()
    OVERDUE = auto()
    STALLED = auto()


@dataclass(frozen=True)
class Threat:
    """A piece of work that threatens a milestone."""

    danger: Danger
    work: Work
    away: Period | None = None


@dataclass(frozen=True)
class Outlook:
    """How one milestone stands."""

    milestone: Milestone
    verdict: Verdict
    done: tuple[Work, ...]
    """Newest first."""
    left: tuple[Work, ...]
    """The open tasks, those that were heard of last first."""
    threats: tuple[Threat, ...]
    unheard: tuple[Work, ...]
    """The open work of which there has been no word lately, so that its state is unknown."""
    other_waits: tuple[Work, ...]
    """The channel's open waits that nothing ties to it, and that nobody has ruled out."""
    doubts: tuple[Fact, ...] = ()
    """What someone has said against its date, since that was set."""
    unstarted: tuple[Fact, ...] = ()
    """What it is said to need, for which no work is known."""
    forecast: Forecast | None = None
    finished_before: int = 0
    """How many finished tasks a forecast has to go by."""
    memory_behind: bool = False

    @property
    def is_forecast_late(self) -> bool:
        return self.forecast is not None and self.forecast.likely > self.milestone.day


def is_live(team: Team, milestone: Milestone) -> bool:
    """Whether it has not ended. One whose date is long past is history, whatever became of it."""
    longest = NEAR if milestone.is_only_heard else STALE_DAYS
    return not milestone.ended and team.calendar.age(milestone.day, team.today) <= longest


def tasks_left(work: Sequence[Work]) -> list[Work]:
    left = (
        each
        for each in work
        if each.kind is WorkKind.TASK and each.is_open and (each.action or each.ticket or not each.tentative)
    )
    return sorted(left, key=lambda each: each.heard, reverse=True)


def outlook(
    team: Team, milestone: Milestone, work: Sequence[Work], elsewhere: Sequence[Milestone] = ()
) -> Outlook:
    """How it stands by its `work` alone, with no verdict yet. `elsewhere` are the channel's other milestones."""
    done = [each for each in work if each.kind is WorkKind.TASK and each.state is State.FINISHED]
    left, current = tasks_left(work), {each.id for each in waits(team)}
    blocked = [
        each for each in work if each.kind is WorkKind.BLOCKER and each.is_open and not each.not_a_risk
    ]
    limit = 2 * thresholds(team).quiet_days
    unheard = [
        each for each in left if _silence(team, each) >= limit and not (each.due and each.due >= team.today)
    ]
    unheard += (each for each in blocked if each.id not in current)
    threats = [Threat(Danger.WAIT, each) for each in blocked if each.id in current]
    held_up = {id for each in threats for id in each.work.holds_up}
    for task in left:
        threat = next(_threats(team, task, milestone.day), None) if task not in unheard or task.due else None
        if threat and not (threat.danger is Danger.STALLED and held_up.intersection(task.item_ids)):
            threats.append(threat)
    threats.sort(key=lambda each: (each.danger.value, each.work.first.at))
    theirs = [words for each in elsewhere if (words := name_words(each.name))]
    others = (
        each
        for each in waits(team)
        if each not in work and not each.routine and milestone.removed.isdisjoint(each.item_ids)
        if not any(name <= name_words(each.text) for name in theirs)
    )
    return Outlook(
        milestone,
        Verdict.UNKNOWN,
        tuple(sorted(done, key=lambda each: each.ended or each.latest.at, reverse=True)),
        tuple(left),
        tuple(threats),
        tuple(unheard),
        tuple(others),
    )


def doubts_in(team: Team, milestone: Milestone, messages: Iterable[Fact]) -> tuple[Fact, ...]:
    """The last word on whether it will hold, if that is a recent doubt."""
    name = name_words(milestone.name)
    spoken = [
        replace(fact, excerpt=sentence, replying_to="")
        for fact in sorted(messages, key=lambda fact: fact.at)
        if fact.at > milestone.latest.source.at and team.age(fact.at) < NEAR
        for sentence in sentences(fact)
        if name and name <= name_words(sentence) and (voices_doubt(sentence) or reassures(sentence))
    ]
    return tuple(fact for fact in spoken[-1:] if voices_doubt(fact.excerpt))


def is_worth_a_line(team: Team, found: Outlook) -> bool:
    """Whether a digest speaks of it. One that was only overheard needs some work to show that it is the team's."""
    if found.milestone.is_only_heard and not (found.done or found.left or found.threats or found.doubts):
        return False
    if found.milestone.is_only_heard and team.calendar.age(found.milestone.day, team.today) > ASKED_FOR:
        return False
    days_left = team.calendar.age(team.today, found.milestone.day)
    is_near = found.milestone.day >= team.today and days_left <= NEAR
    return is_near or found.verdict in (Verdict.AT_RISK, Verdict.LATE)


def verdict(team: Team, found: Outlook) -> Verdict:
    milestone, known_open = found.milestone, [each for each in found.left if each not in found.unheard]
    if milestone.ended:
        return Verdict.MET if milestone.is_met else Verdict.DROPPED
    if milestone.day < team.today:
        return Verdict.LATE if known_open or found.threats else Verdict.UNKNOWN
    if found.threats or found.doubts or found.is_forecast_late:
        return Verdict.AT_RISK
    if team.channel.read_until is None or found.unstarted or len(found.unheard) > len(known_open) / 2:
        return Verdict.UNKNOWN
    # Nobody has seen the list of an overheard milestone's work, so much may be missing from it.
    if milestone.is_only_heard and (found.other_waits or not known_open):
        return Verdict.UNKNOWN
    return Verdict.ON_TRACK if known_open or found.done else Verdict.UNKNOWN


def _silence(team: Team, work: Work) -> int:
    calendar = team.calendar
    is_vouched_for = work.ticket_id in work.item_ids
    return (
        0
        if is_vouched_for
        else calendar.age(calendar.day_of(work.heard), team.today, team.absences.get(work.owner, ()))
    )


def _threats(team: Team, task: Work, day: date) -> Iterator[Threat]:
    if task.not_a_risk or task.unsure:
        return
    if task.owner == NOBODY or team.is_gone(task.owner):
        yield Threat(Danger.NO_OWNER, task)
    if away := _absence_in_the_way(team, task, day):
        yield Threat(Danger.OWNER_AWAY, task, away)
    if task.due and task.due > day:
        yield Threat(Danger.DUE_AFTER, task)
    if task.due and task.due < team.today and team.calendar.age(task.due, team.today) < NEAR:
        yield Threat(Danger.OVERDUE, task)
    if is_stalled(team, task):
        yield Threat(Danger.STALLED, task)


def _absence_in_the_way(team: Team, task: Work, day: date) -> Period | None:
    """An absence of the owner's before the date, unless the task is promised for before it begins."""
    yesterday = team.today - DAY
    days_left = team.calendar.age(yesterday, day)
    for away in team.absences.get(task.owner, ()):
        if away.last < team.today or away.first > day or (task.due and team.today <= task.due < away.first):
            continue
        lost = days_left - team.calendar.age(yesterday, day, (away,))
        if lost and (day in away or lost >= MUCH_OF_THE_TIME * days_left):
            return away
    return None
