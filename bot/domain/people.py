"""The people of a workspace."""

from dataclasses import dataclass, field
from datetime import datetime, time
from zoneinfo import ZoneInfo


@dataclass(frozen=True)
class Preferences:
    starts: time = time(9)
    ends: time = time(17)
    days: frozenset[int] | None = None
    """The weekdays that they work, Monday being 0; None for the channel's."""
    nudges_snoozed_until: datetime | None = None


@dataclass(frozen=True)
class Person:
    id: str
    name: str
    timezone: str = "UTC"
    active: bool = True
    is_bot: bool = False
    is_admin: bool = False
    is_outsider: bool = False
    """From another organisation, in a shared channel."""
    out_of_office: bool = False
    """Their Slack status says so."""
    aliases: tuple[str, ...] = ()
    """Their other names in Slack: the full name and the handle."""
    preferences: Preferences = field(default_factory=Preferences)
    opted_out: bool = False
    erased_at: datetime | None = None
    """Nothing that they wrote before this is read again."""

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)
