"""A channel that the bot is in, and what its members can set."""

import math
from dataclasses import dataclass, field
from datetime import datetime, time, timedelta
from enum import StrEnum


class Nudges(StrEnum):
    """Where a channel's nudges are sent, if anywhere."""

    PRIVATE = "private"
    CHANNEL = "channel"
    OFF = "off"


@dataclass(frozen=True)
class Thresholds:
    """The limits at which work becomes a risk or a person counts as overloaded. Days are working days."""

    quiet_days: int = 5
    """A blocker that is unmentioned, or a person who is silent, for this long is unknown."""
    stalled_days: int = 5
    stalled_updates: int = 3
    slipping_days: int = 10
    """A missed date lapses after this long without an update from its owner."""
    overload_tasks: int = 4
    nudge_days: int = 5


@dataclass(frozen=True)
class Questions:
    """What the standup form asks. The first three keep their meaning, however they are worded."""

    done: str = "What did you get done?"
    doing: str = "What are you working on today?"
    blockers: str = "Is anything in your way?"
    extra: tuple[str, ...] = ()


@dataclass(frozen=True)
class ChannelSettings:
    """All that a channel's members can set."""

    timezone: str = "UTC"
    digest_at: time = time(9)
    days: frozenset[int] = frozenset(range(5))
    """Working weekdays, Monday being 0."""
    holidays: str | None = None
    """A country, or a country and a region: `DE`, `DE-BY`."""
    nudges: Nudges = Nudges.PRIVATE
    thresholds: Thresholds = field(default_factory=Thresholds)
    paused: bool = False
    review: bool = True
    """Whether the week's last digest gets a review in its thread."""
    collecting: bool = False
    """Members are reminded to fill in the standup form."""
    remind_at: time | None = None
    """The time of the reminder in each person's own zone. None means the start of their day."""
    remind_on: frozenset[int] | None = None
    """The weekdays with a reminder. None means every working day."""
    questions: Questions = field(default_factory=Questions)
    observers: frozenset[str] = frozenset()
    """Members who only read along, and get no reminder."""
    retention_days: int | None = None
    """What is older than this is erased. None keeps everything."""
    conversation: bool | None = None
    """Whether all talk about work is kept and read by the model. None means that the channel has yet to be asked."""

    def keeps_less_than(self, other: "ChannelSettings") -> bool:
        """Whether these settings have a shorter retention period than the other."""
        return (self.retention_days or math.inf) < (other.retention_days or math.inf)


@dataclass(frozen=True)
class Channel:
    """A Slack channel that the bot is or was in."""

    id: str
    name: str
    bank: str
    """Its memory bank, which stays the same when Slack changes the channel's id."""
    joined_at: datetime
    settings: ChannelSettings = field(default_factory=ChannelSettings)
    left_at: datetime | None = None
    read_until: datetime | None = None
    """Slack's history is known to have been read up to here."""
    erased_until: datetime | None = None
    """Nothing that was written until then is read again."""

    def lets_keep(self, written: datetime, now: datetime) -> bool:
        """Whether something written at that time may be stored, given the channel's retention and erasures."""
        days = self.settings.retention_days
        return not (self.has_erased(written) or (days and written <= now - timedelta(days=days)))

    def has_erased(self, written: datetime) -> bool:
        """Whether an erasure of the channel covers something written at that time."""
        return self.erased_until is not None and written <= self.erased_until
