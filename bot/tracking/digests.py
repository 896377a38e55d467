"""What one digest says, as ids. Its words come from the ledger each time that it is drawn."""

from dataclasses import dataclass
from datetime import date

from bot.tracking.risks import RiskKind

LEADING = 5


@dataclass(frozen=True)
class PlannedRisk:
    """One risk in a digest: the work, its owner, the kind, and its age in working days."""

    work: str
    person: str
    kind: RiskKind
    days: int


@dataclass(frozen=True)
class PlannedEntry:
    """One entry of a digest, which reports one or more risks."""

    risks: tuple[PlannedRisk, ...]
    """There are several when people wait on the same thing."""
    new: bool
    precedent: str | None = None
    """The id of a similar blocker that was solved."""


@dataclass(frozen=True)
class HelpOffer:
    """Someone with room, the work that they could help with, and the record that shows they can."""

    helper: str
    work: str
    evidence: str


@dataclass(frozen=True)
class DigestPlan:
    """All that one day's digest says, as ids."""

    day: date
    points: tuple[PlannedEntry, ...] = ()
    cleared: tuple[str, ...] = ()
    offers: tuple[HelpOffer, ...] = ()
    hand_offs: tuple[HelpOffer, ...] = ()
    away: tuple[tuple[str, date], ...] = ()
    """Each person who is away, with the day on which they are back."""
    updates: int = 0
    partial: bool = False
    """Slack's history could not be checked for missed updates."""
    memory_behind: bool = False
    actions: tuple[str, ...] = ()
    """The action items that were heard in conversation since the last digest."""
    decisions: tuple[str, ...] = ()
    """The same for decisions."""
    milestones: tuple[str, ...] = ()
    """Those that are near or at risk."""
    announced: tuple[str, ...] = ()
    """The events of milestones that were heard in conversation since the last digest."""

    @property
    def risks(self) -> list[PlannedRisk]:
        return [risk for point in self.points for risk in point.risks]

    @property
    def ids(self) -> set[str]:
        """The ids of all the work and records that it refers to."""
        offers = self.offers + self.hand_offs
        return {
            *(risk.work for risk in self.risks),
            *(point.precedent for point in self.points if point.precedent),
            *self.cleared,
            *self.actions,
            *self.decisions,
            *(offer.work for offer in offers),
            *(offer.evidence for offer in offers),
        }


@dataclass(frozen=True)
class ReportedRisk:
    """The last time that a digest reported a piece of work."""

    work_id: str
    kind: RiskKind
    day: date
    due: date | None
    cleared: bool = False
