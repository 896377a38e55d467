"""Whether a person can take a task, however well it fits them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum

from bot.core.team import Team
from bot.core.updates import Source
from bot.core.work import Work
from bot.language.matching import same_work
from bot.tracking.decisions import Decision
from bot.tracking.load import overloaded
from bot.tracking.proposals import Proposal
from bot.tracking.risks import is_stalled
from bot.tracking.standing_rules import rule_for

# After this long, someone who turned a task down may be asked again.
REFUSAL_LASTS = timedelta(days=30)


class ObstacleKind(StrEnum):
    """The reasons why someone should not be given a task, worst first."""

    GONE = "gone"
    AWAY = "away"
    RULE = "rule"
    DECLINED = "declined"
    AWAY_WHEN_DUE = "away_when_due"
    OVERLOADED = "overloaded"
    STALLED = "stalled"


@dataclass(frozen=True)
class Obstacle:
    """Why one person should not be given a task, with the evidence."""

    person: str
    why: ObstacleKind
    back_on: date | None = None
    decision: Decision | None = None
    work: Work | None = None
    declined: Source | None = None
    """Where the task that they turned down was put to the team."""

    @property
    def rules_out(self) -> bool:
        """Whether they cannot be suggested at all. Any other obstacle only makes them yield to someone who is free."""
        return self.why in (ObstacleKind.GONE, ObstacleKind.AWAY, ObstacleKind.RULE, ObstacleKind.DECLINED)


def obstacle(team: Team, person: str, due: date | None, rules: Sequence[Decision] = ()) -> Obstacle | None:
    """The worst obstacle to giving the person a task. `rules` are the standing rules on it, newest first."""
    if team.is_gone(person):
        return Obstacle(person, ObstacleKind.GONE)
    if away := team.absence(person):
        return Obstacle(person, ObstacleKind.AWAY, back_on=team.back_on(person, away))
    if team.people[person].is_out_of_office(team.now):
        return Obstacle(person, ObstacleKind.AWAY)
    ruling = rule_for(person, rules)
    if ruling and not ruling[1].keeps_on:
        return Obstacle(person, ObstacleKind.RULE, decision=ruling[0])
    if due and (away := team.absence(person, due)):
        return Obstacle(person, ObstacleKind.AWAY_WHEN_DUE, back_on=team.back_on(person, away))
    if overloaded(team, person):
        return Obstacle(person, ObstacleKind.OVERLOADED)
    if stalled := next((task for task in team.tasks(person) if is_stalled(team, task)), None):
        return Obstacle(person, ObstacleKind.STALLED, work=stalled)
    return None


def refusals(team: Team, task: str, turned_down: Sequence[Proposal]) -> dict[str, Obstacle]:
    """An obstacle for each person who has lately declined this same task."""
    return {
        each.decided_by: Obstacle(each.decided_by, ObstacleKind.DECLINED, declined=each.source)
        for each in turned_down
        if each.decided_by and each.decided_at and team.now - each.decided_at < REFUSAL_LASTS
        if same_work(task, each.text)
    }
