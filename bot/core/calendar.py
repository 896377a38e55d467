"""Working days and working hours."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from itertools import count
from typing import Self
from zoneinfo import ZoneInfo

import holidays

from bot.core.channels import ChannelSettings
from bot.core.people import Person
from bot.core.updates import Period

DAY = timedelta(days=1)
WEEK = timedelta(weeks=1)
# The standard library's names follow the locale.
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905


@cache
def public_holidays(code: str, year: int | None = None) -> holidays.HolidayBase:
    """The holidays of a country or region, given as a code such as `DE` or `DE-BY`."""
    country, _, region = code.partition("-")
    return holidays.country_holidays(country, subdiv=region or None, years=year)


@cache
def _holidays_in(code: str, year: int) -> frozenset[date]:
    return frozenset(public_holidays(code, year))


@dataclass(frozen=True)
class Calendar:
    """A time zone with its working weekdays and public holidays."""

    zone: ZoneInfo
    days: frozenset[int]
    holidays: str | None = None

    @classmethod
    def of(cls, settings: ChannelSettings) -> Self:
        return cls(ZoneInfo(settings.timezone), settings.days, settings.holidays)

    def day_of(self, moment: datetime) -> date:
        return moment.astimezone(self.zone).date()

    def moment(self, day: date, at: time) -> datetime:
        """The UTC time of a local day and time."""
        return datetime.combine(day, at, self.zone).astimezone(UTC)

    def is_working(self, day: date) -> bool:
        return day.weekday() in self.days and day not in self._holidays_in(day.year)

    def working_days(self, start: date) -> Iterator[date]:
        """Every working day from `start` on."""
        return filter(self.is_working, (start + n * DAY for n in count()))

    def age(self, since: date, today: date, skipping: tuple[Period, ...] = ()) -> int:
        """Counts the working days after `since`, up to and including `today`, that are not in `skipping`."""
        span = max(0, (today - since).days)
        weeks, rest = divmod(span, 7)
        weekdays = weeks * len(self.days) + sum((today.weekday() - n) % 7 in self.days for n in range(rest))
        off = {day for year in range(since.year, today.year + 1) for day in self._holidays_in(year)}
        for period in skipping:
            first, last = max(period.first, since), min(period.last, today)
            off.update(first + n * DAY for n in range((last - first).days + 1))
        return weekdays - sum(since < day <= today and day.weekday() in self.days for day in off)

    def week_of(self, day: date) -> Period:
        """The team's week that holds `day`. It starts after the weekend, which is the longest run of days off."""

        def days_off_before(weekday: int) -> int:
            return next(n for n in range(7) if (weekday - n - 1) % 7 in self.days)

        first = day - (day.weekday() - max(sorted(self.days), key=days_off_before)) % 7 * DAY
        return Period(first, first + 6 * DAY)

    def ends_week(self, day: date) -> bool:
        """Whether no working day is left in the week after `day`."""
        return next(self.working_days(day + DAY)) not in self.week_of(day)

    def next_at(self, at: time, after: datetime) -> datetime:
        """The first time after `after` that it is `at` o'clock on a working day."""
        moments = (self.moment(day, at) for day in self.working_days(self.day_of(after)))
        return next(moment for moment in moments if moment > after)

    def for_person(self, person: Person) -> "Calendar":
        """This calendar with the person's own time zone and working days."""
        return Calendar(person.zone, person.preferences.days or self.days, self.holidays)

    def shift(self, person: Person, day: date) -> tuple[datetime, datetime]:
        """When the person starts work on that day and when they stop, which may be on the next day."""
        starts, ends = person.hours_on(day)
        return self.moment(day, starts), self.moment(day + DAY * (ends <= starts), ends)

    def _holidays_in(self, year: int) -> frozenset[date]:
        return _holidays_in(self.holidays, year) if self.holidays else frozenset()


def next_working_moment(person: Person, team: Calendar, away: tuple[Period, ...], now: datetime) -> datetime:
    """`now` if the person is at work, or else when they next start."""
    own = team.for_person(person)
    shifts = (
        own.shift(person, day)
        for day in own.working_days(own.day_of(now) - DAY)
        if not any(day in period for period in away)
    )
    return next(max(start, now) for start, end in shifts if end > now)
