"""What a message says about its author's work."""

from dataclasses import dataclass
from datetime import date, datetime, timedelta
from enum import StrEnum

_DAY = timedelta(days=1)


class Kind(StrEnum):
    """What an item says about its author."""

    DONE = "done"
    DOING = "doing"
    BLOCKER = "blocker"
    UNBLOCKED = "unblocked"
    AWAY = "away"
    OVERLOADED = "overloaded"


@dataclass(frozen=True, slots=True)
class Period:
    """A run of days, including the first and the last."""

    first: date
    last: date

    def __contains__(self, day: date) -> bool:
        return self.first <= day <= self.last

    def without(self, gap: "Period") -> list["Period"]:
        """What is left of the period outside `gap`: none, one or two periods."""
        if gap.last < self.first or gap.first > self.last:
            return [self]
        sides = (Period(self.first, gap.first - _DAY), Period(gap.last + _DAY, self.last))
        return [side for side in sides if side.first <= side.last]


@dataclass(frozen=True, slots=True)
class Item:
    """One thing that an update says."""

    kind: Kind
    text: str
    """The author's words. Never the reason for an absence: an `away` item's text is only its dates."""
    due: date | None = None
    away: Period | None = None
    """Set on an `away` item whose days are known."""
    waiting_on: str | None = None
    """The person whom a blocker waits for."""
    routine: bool = False
    """Reviews, meetings, triage, on-call, a support queue: work that is never finished, so not a task.
    For a blocker, a full diary ("meetings all day"), which passes by itself."""
    unfinished: bool = False
    """A `done` item that reports progress ("worked on", "started") and not an end."""
    abandoned: bool = False
    """A `done` item that says the work was given up."""
    tentative: bool = False
    """A `doing` item that is a maybe ("if there is time"), so not part of anyone's load. Or an
    `unblocked` item that is only good news ("got the mockups"), and ends nothing that it does not name."""
    id: str = ""
    """It is given when the reading is stored, and kept when the message is edited."""


@dataclass(frozen=True, slots=True)
class Reading:
    """All that was read in one message."""

    items: tuple[Item, ...] = ()
    full: bool = False
    """It lists what the author is on now, and so replaces their last update. A remark only amends it."""
    no_blockers: bool = False
    has_room: bool = False
    back: bool = False
    """The author says that an absence is over."""
    unsure: bool = False
    """It holds prose that may be about work and that the rules could not read: worth the model's time."""
    called_off: tuple[Period, ...] = ()
    """Days on which the author says that they will not be away after all."""

    def of(self, kind: Kind) -> list[Item]:
        """The items of one kind."""
        return [item for item in self.items if item.kind is kind]

    @property
    def is_update(self) -> bool:
        """Whether the message says anything about its author's work or absence."""
        return bool(self.items or self.called_off) or self.no_blockers or self.has_room or self.back


class SourceKind(StrEnum):
    """The kinds of evidence that a claim can cite."""

    MESSAGE = "message"
    TICKET = "ticket"
    PULL_REQUEST = "pull_request"
    CALENDAR_ENTRY = "calendar_entry"


@dataclass(frozen=True, slots=True)
class Source:
    """The dated evidence for a claim: a Slack message, unless `kind` says otherwise."""

    ts: str
    """Slack's id of the message. It is empty for the other kinds."""
    at: datetime
    day: date
    """The date where its author was."""
    thread: str | None = None
    kind: SourceKind = SourceKind.MESSAGE
    key: str | None = None
    """What people call a ticket or a pull request, such as `OPS-12` or `shop#461`."""
    url: str | None = None
    """The address of a ticket or a pull request, if it is known."""


@dataclass(frozen=True, slots=True)
class Answers:
    """What was typed into the standup form."""

    done: str = ""
    doing: str = ""
    blockers: str = ""
    extra: tuple[tuple[str, str], ...] = ()
    """Each of the channel's own questions that was answered, with its answer."""

    @property
    def text(self) -> str:
        sections = [("Done:", self.done), ("Today:", self.doing), ("Blockers:", self.blockers), *self.extra]
        return "\n\n".join(f"{heading}\n{answer}" for heading, answer in sections if answer)


@dataclass(frozen=True, slots=True)
class Update:
    """A message's reading, with its source."""

    source: Source
    reading: Reading
    answers: Answers | None = None
    """Set if it came by form, and so was posted by the bot."""

    @property
    def ends_other_blockers(self) -> bool:
        """Whether blockers that it leaves out are over. The form starts with every open one, so those were removed."""
        return self.reading.no_blockers or self.answers is not None
