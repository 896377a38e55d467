"""A person's tasks and blockers, and the inputs besides updates that shape them."""

from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum

from bot.core.timeline import Event
from bot.core.updates import Item, Source

UNTITLED = "Untitled task"
"""Stands in for the words of an assigned task, once they have been deleted or erased."""
NOBODY = "nobody"
"""The owner of an action item that has none. No person has this id."""


class WorkKind(StrEnum):
    """Whether a piece of work is a task or a blocker."""

    TASK = "task"
    BLOCKER = "blocker"


class State(StrEnum):
    """Whether work is open, and if not, how it ended."""

    OPEN = "open"
    FINISHED = "finished"
    """A task that is done, or a blocker that is over."""
    DROPPED = "dropped"
    HANDED_OVER = "handed_over"


@dataclass(frozen=True, slots=True)
class Work:
    """A task or a blocker, followed over time by the fold."""

    id: str
    """The id of the item or assignment that first named it."""
    kind: WorkKind
    owner: str
    text: str
    """The wording that makes most sense alone."""
    quoted: Source
    """The message that `text` is from."""
    first: Source
    latest: Source
    item_ids: tuple[str, ...]
    """Every item and assignment that named it, in order."""
    updates: int = 1
    """How many updates listed it as current."""
    state: State = State.OPEN
    ended: datetime | None = None
    ended_in: Source | None = None
    """The update or ticket that ended it. It is None after a click or a lapse."""
    solution: str | None = None
    """For a blocker, the closest finished item in the update that ended it."""
    due: date | None = None
    earlier_due: date | None = None
    """The date before the latest move, when that move was to a later one."""
    waiting_on: str | None = None
    assigned: bool = False
    routine: bool = False
    tentative: bool = False
    in_latest: bool = True
    """Its owner's latest full update, or a remark since, names it."""
    not_a_risk: bool = False
    """Someone clicked "Not a risk" on it."""
    due_moved: datetime | None = None
    """When `earlier_due` gave way to `due`."""
    confirmed: datetime | None = None
    """When someone last said, by a click, that it is still open."""
    progressed: datetime | None = None
    """When a part of it was last delivered."""
    holds_up: tuple[str, ...] = ()
    """For a blocker, the ids of the tasks that it is about."""
    timeline: tuple[Event, ...] = ()
    """What happened to it, oldest first.

    Of a run of mentions only the last is kept, and a very long timeline loses its middle.
    """
    evidence_only: bool = False
    """It comes from an imported ticket. It shows experience, and is never open work, load or a risk."""
    other_wordings: tuple[str, ...] = ()
    """A few other ways in which it has been put."""
    party: str | None = None
    """The team or outside party that a blocker waits for."""
    holds_release: bool = False
    """The blocker is said to hold up a release, so silence does not make it lapse."""
    action: bool = False
    """The task is an action item from a conversation."""
    unsure: bool = False
    """It is no risk until its owner confirms it."""
    said_done: Source | None = None
    """Where a teammate said that it is done, or someone seemed to. Only its owner can confirm that."""
    held: tuple[tuple[datetime, datetime], ...] = ()
    """For a task, when each wait that held it up began and ended."""
    ticket: Source | None = None
    """The linked ticket or pull request that it is about."""
    ticket_id: str | None = None

    @property
    def is_open(self) -> bool:
        return self.state is State.OPEN

    @property
    def wordings(self) -> tuple[str, ...]:
        return self.text, *self.other_wordings

    @property
    def is_the_trackers_word(self) -> bool:
        """Whether it is a wait that nobody has spoken of, which stands for as long as its tracker shows it."""
        return self.kind is WorkKind.BLOCKER and self.ticket is not None and not self.first.ts

    @property
    def is_a_guess(self) -> bool:
        """Whether it may not be work at all. Nobody but its owner is shown it."""
        return self.unsure and self.said_done is None

    @property
    def is_cleared(self) -> bool:
        """Whether it was finished or someone else took it. Work that was dropped has only ended."""
        return self.state in (State.FINISHED, State.HANDED_OVER)

    @property
    def is_load(self) -> bool:
        """Whether it is a task that counts towards how much its owner has on."""
        current = not self.tentative and (self.assigned or (self.in_latest and not self.routine))
        return self.kind is WorkKind.TASK and self.is_open and current and not self.evidence_only

    @property
    def heard(self) -> datetime:
        """The last time that it was mentioned or confirmed."""
        return max(self.latest.at, self.confirmed or self.latest.at)


class MarkKind(StrEnum):
    """What a click can say about a piece of work or about its owner."""

    FINISHED = "finished"
    DROPPED = "dropped"
    HANDED_OVER = "handed_over"
    NOT_A_RISK = "not_a_risk"
    STILL_OPEN = "still_open"
    REWORDED = "reworded"
    REDATED = "redated"
    NOT_OVERLOADED = "not_overloaded"


@dataclass(frozen=True, slots=True)
class Mark:
    """A click, as input to the fold. It applies to the work that has any of `item_ids`, and so survives edits."""

    kind: MarkKind
    at: datetime
    day: date
    item_ids: tuple[str, ...] = ()
    text: str | None = None
    due: date | None = None


@dataclass(frozen=True, slots=True)
class Assignment:
    """A task that a person was given."""

    id: str
    text: str
    source: Source
    due: date | None = None


@dataclass(frozen=True, slots=True)
class Report:
    """An item about a person's work that is not part of their own update, such as a teammate's reply."""

    source: Source
    item: Item


@dataclass(frozen=True, slots=True)
class ImportedTicket:
    """A ticket that is kept as evidence of what a member has done. It is from an export or a linked tracker."""

    id: str
    """Also the id of its work and of its record."""
    key: str
    """What the tracker calls it, such as `OPS-12`."""
    owner: str
    title: str
    created: datetime
    resolved: datetime | None = None
    project: str = ""
    """The linked project that it came from, if no export had given it before."""
    url: str | None = None
    is_pull: bool = False


@dataclass(frozen=True, slots=True)
class PersonStatus:
    """What a person's updates say about them, apart from any one piece of work."""

    latest: Source | None = None
    """Their latest update, full or not."""
    update_days: tuple[date, ...] = ()
    """The days of their most recent updates, oldest first. Remarks count only if they post nothing else."""
    said_overloaded: Source | None = None
    said_has_room: bool = False
    """They said that they have room, in words or by a click, and have posted no full update since."""
    strained: datetime | None = None
    """When they last said that they are exhausted. It is never shown, so it has no source."""
