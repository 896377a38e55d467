"""A ticket of a linked project, as the ledger holds it."""

from dataclasses import dataclass
from datetime import date, datetime

from bot.core.trackers import Snapshot, Stage
from bot.core.updates import Source, SourceKind


@dataclass(frozen=True, slots=True)
class Step:
    """How a ticket stood from one moment on."""

    at: datetime
    stage: Stage
    owner: str | None
    due: date | None


@dataclass(frozen=True, slots=True)
class TicketWait:
    """A time for which a ticket waited for a review or for another ticket."""

    id: str
    hold: str
    text: str
    since: datetime
    is_review: bool
    on: str | None = None
    ended: datetime | None = None


@dataclass(frozen=True, slots=True)
class LinkedTicket:
    """A ticket's latest snapshot, with what has happened to it since the link was made."""

    id: str
    project: str
    label: str
    """Its key and title, which is the wording of its work."""
    now: Snapshot
    steps: tuple[Step, ...]
    waits: tuple[TicketWait, ...] = ()
    is_followed: bool = False
    """It has been a member's live work. Any other ticket is only evidence, or gives a bare key its title."""

    @property
    def owner(self) -> str | None:
        return self.steps[-1].owner

    @property
    def people(self) -> set[str]:
        """Everyone whose work it bears on."""
        return {step.owner for step in self.steps if step.owner}

    def source(self, at: datetime) -> Source:
        kind = SourceKind.PULL_REQUEST if self.now.is_pull else SourceKind.TICKET
        return Source("", at, at.date(), kind=kind, key=self.now.key, url=self.now.url)
