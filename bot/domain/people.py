"""The people of a workspace."""

from dataclasses import dataclass, field
from datetime import date, datetime, time
from zoneinfo import ZoneInfo


@dataclass(frozen=True)
class HalfDay:
    day: date | int
    """One date, or a weekday for every week."""
    starts: time
    ends: time


@dataclass(frozen=True)
class Preferences:
    starts: time = time(9)
    ends: time = time(17)
    days: frozenset[int] | None = None
    """The weekdays that they work, Monday being 0; None for the channel's."""
    half_days: tuple[HalfDay, ...] = ()
    nudges_snoozed_until: datetime | None = None
    brief: bool = False
    """They have asked for a private morning brief."""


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
    """Their Slack status says so, or did until `status_expires`."""
    status_expires: datetime | None = None
    aliases: tuple[str, ...] = ()
    """Their other names in Slack: the full name and the handle."""
    preferences: Preferences = field(default_factory=Preferences)
    opted_out: bool = False
    erased_at: datetime | None = None
    """Nothing that they wrote before this is read again."""

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    def is_out_of_office(self, now: datetime) -> bool:
        return self.out_of_office and (self.status_expires is None or now < self.status_expires)

    def hours_on(self, day: date) -> tuple[time, time]:
        half_days = {each.day: each for each in self.preferences.half_days}
        hours = half_days.get(day) or half_days.get(day.weekday()) or self.preferences
        return hours.starts, hours.ends
