"""The people of a workspace."""

from dataclasses import dataclass, field, replace
from datetime import date, datetime, time
from typing import Any
from zoneinfo import ZoneInfo

from bot.core.trackers import Service, fingerprint


@dataclass(frozen=True)
class HalfDay:
    """Working hours that differ from the usual ones on one date or weekday."""

    day: date | int
    """One date, or a weekday for every week."""
    starts: time
    ends: time

    def lies_ahead(self, today: date) -> bool:
        return isinstance(self.day, int) or self.day >= today


@dataclass(frozen=True)
class Preferences:
    """What a person has told the bot about their hours and its messages."""

    starts: time = time(9)
    ends: time = time(17)
    days: frozenset[int] | None = None
    """The weekdays that they work, Monday being 0; None for the channel's."""
    half_days: tuple[HalfDay, ...] = ()
    nudges_snoozed_until: datetime | None = None
    brief: bool = False
    """They have asked for a private morning brief."""
    accounts: tuple[tuple[Service, str], ...] = ()
    """Who they say they are in each tracker."""

    @property
    def account_keys(self) -> set[str]:
        return {fingerprint(service, name) for service, name in self.accounts}


@dataclass(frozen=True)
class Person:
    """A Slack user's profile, with their preferences and privacy choices."""

    id: str
    name: str
    timezone: str = "UTC"
    active: bool = True
    is_bot: bool = False
    is_admin: bool = False
    is_outsider: bool = False
    """They belong to another organisation, and are here through a shared channel."""
    out_of_office: bool = False
    """Their Slack status says so, or did until `status_expires`."""
    status_expires: datetime | None = None
    aliases: tuple[str, ...] = ()
    """Their other names in Slack: the full name and the handle."""
    title: str = ""
    """The job title in their Slack profile."""
    email_key: str = ""
    """The fingerprint of their verified email address, if Slack shows that to the bot."""
    preferences: Preferences = field(default_factory=Preferences)
    opted_out: bool = False
    opted_at: tuple[datetime, ...] = ()
    """When they opted out, when in again, and so on."""
    erased_at: datetime | None = None
    """Nothing that they wrote before this is read again."""

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    def is_out_of_office(self, now: datetime) -> bool:
        return self.out_of_office and (self.status_expires is None or now < self.status_expires)

    def hours_on(self, day: date) -> tuple[time, time]:
        """When they start and stop work on that day."""
        half_days = {each.day: each for each in self.preferences.half_days}
        hours = half_days.get(day) or half_days.get(day.weekday()) or self.preferences
        return hours.starts, hours.ends

    def lets_keep(self, written: datetime) -> bool:
        """Whether something that they wrote or did then may be stored."""
        was_out = sum(moment <= written for moment in self.opted_at) % 2
        return not (self.opted_out or was_out or self.has_erased(written))

    def has_erased(self, written: datetime) -> bool:
        """Whether their erasure covers something written at that time."""
        return self.erased_at is not None and written <= self.erased_at

    def preferring(self, **changes: Any) -> "Person":
        """A copy with these preferences changed."""
        return replace(self, preferences=replace(self.preferences, **changes))

    def opting(self, out: bool, now: datetime) -> "Person":
        """A copy that has opted out, or in again, as of `now`."""
        return self if out == self.opted_out else replace(self, opted_out=out, opted_at=(*self.opted_at, now))

    def erased(self, now: datetime) -> "Person":
        """A copy as it stands after erasure, without preferences or earlier opt-outs."""
        return replace(self, preferences=Preferences(), opted_at=(now,) * self.opted_out, erased_at=now)
