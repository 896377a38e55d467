"""One channel from one person's side: what Home and the morning brief say about it."""

from dataclasses import dataclass
from datetime import date

from bot.core.team import Team
from bot.core.work import Work
from bot.tracking.risks import Risk, RiskKind, risks


@dataclass(frozen=True)
class Overview:
    """A person's work in one channel, who waits on them there, and that channel's risks."""

    team: Team
    blockers: tuple[Work, ...]
    tasks: tuple[Work, ...]
    """Soonest due first."""
    waiting: tuple[Work, ...]
    """Other people's blockers that name this person. One that has gone quiet is unknown, and left out."""
    risks: tuple[Risk, ...]
    """All of the channel's, worst first."""

    @property
    def is_empty(self) -> bool:
        return not (self.blockers or self.tasks or self.risks)


def overview(team: Team, person: str) -> Overview:
    found = risks(team)
    blocked = (risk.work for risk in found if risk.kind is RiskKind.BLOCKER)
    return Overview(
        team=team,
        blockers=tuple(team.blockers(person)),
        tasks=tuple(sorted(team.tasks(person), key=lambda task: task.due or date.max)),
        waiting=tuple(work for work in blocked if work.waiting_on == person != work.owner),
        risks=tuple(found),
    )
