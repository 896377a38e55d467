"""What a message says about work."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from enum import StrEnum

_DAY = timedelta(days=1)


class Kind(StrEnum):
    """What an item says."""

    DONE = "done"
    DOING = "doing"
    BLOCKER = "blocker"
    UNBLOCKED = "unblocked"
    AWAY = "away"
    OVERLOADED = "overloaded"
    ACTION = "action"
    """Work that is given to someone in conversation, or that somebody should do."""
    DECISION = "decision"
    HANDED_OVER = "handed_over"
    MENTION = "mention"
    """It speaks of open work, and changes nothing but perhaps its date."""


class Basis(StrEnum):
    """How an item was found."""

    WORDING = "wording"
    """By the rules, wherever it stands."""
    HEADING = "heading"
    PROSE = "prose"
    """By a phrase that the rules know, under no heading."""
    GUESS = "guess"
    """By the sentence classifier."""
    TIE = "tie"
    """By comparing the message with open work."""
    MODEL = "model"
    AUTHOR = "author"
    """Its author added it as a correction."""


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
    """The author's words, or the model's title. An `away` item has only its dates, and never the reason."""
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
    paused: bool = False
    """The task is put aside. It stays open, but loses its date."""
    id: str = ""
    """It is given when the reading is stored, and kept when the message is edited."""
    basis: Basis = Basis.WORDING
    quote: str = ""
    """The passage that the model found it in."""
    about: str | None = None
    """Whose work it is, if the item is not the author's own account of theirs."""
    refers_to: str | None = None
    """An item id of the work that it is about, or the decision that it replaces, where that is known."""
    party: str | None = None
    """The team or outside party that a blocker waits for."""
    holds_release: bool = False
    taken_from: str | None = None
    """The teammate from whom the author says that they take a task over."""
    unsure: bool = False
    """It may be a joke or a misreading, so it is no risk until its owner confirms it."""

    @property
    def words(self) -> str:
        """The words of the message that it rests on."""
        return self.quote or self.text

    @property
    def is_own(self) -> bool:
        """Whether it is the author's account of their own work, load or absence."""
        return self.about is None and self.kind is not Kind.DECISION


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
    daily: bool = False
    """It is an account of the day in prose. Work that it leaves out stays open, but is no longer current."""
    same_blockers: bool = False
    """The author says that their blockers have not changed."""
    by_questions: bool = False
    """It answers an app's questions about both what was done and what is next."""
    strained: bool = False
    """The author says that they are exhausted. The words themselves are in no item."""

    def of(self, kind: Kind) -> list[Item]:
        """The items of one kind."""
        return [item for item in self.items if item.kind is kind]

    @property
    def is_update(self) -> bool:
        """Whether the message says anything that the bot follows."""
        flags = self.no_blockers, self.same_blockers, self.has_room, self.back
        return bool(self.items or self.called_off) or any(flags)


class SourceKind(StrEnum):
    """The kinds of evidence that a claim can cite."""

    MESSAGE = "message"
    TICKET = "ticket"
    PULL_REQUEST = "pull_request"
    CALENDAR_ENTRY = "calendar_entry"
    PROFILE = "profile"
    """A job title in Slack, or a role that was set in a form."""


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
    """A message's reading, with its source and any corrections."""

    source: Source
    reading: Reading
    answers: Answers | None = None
    """Set if it came by form, and so was posted by the bot."""
    reader: str = "rules/1"
    """What read it, and in which version."""
    rejected: tuple[Item, ...] = ()
    """The items that someone has said are wrong, which no later reading brings back."""
    superseded: tuple[str, ...] = ()
    """The wordings of earlier readings of the same text, which the bot's posts may still quote."""

    @property
    def concerns(self) -> set[str]:
        """The people whose work its items are about, besides the author's own account."""
        return {item.about for item in self.reading.items if item.about}

    def with_items(self, items: Iterable[Item]) -> "Update":
        return replace(self, reading=replace(self.reading, items=tuple(items)))

    @property
    def ends_other_blockers(self) -> bool:
        """Whether blockers that it leaves out are over. The form starts with every open one, so those were removed."""
        return self.reading.no_blockers or self.answers is not None
