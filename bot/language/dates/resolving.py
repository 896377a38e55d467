"""The days that each form of date stands for. A resolver raises `ValueError` if they are unclear or do not exist."""

import re
from calendar import FRIDAY
from dataclasses import dataclass
from datetime import date, timedelta

from bot.core.calendar import DAY, WEEK, Calendar
from bot.core.updates import Period
from bot.language.dates.names import days_in, month_number, weekday_number

YEAR = 365 * DAY
RECENT_PAST = timedelta(days=60)
"""Looking forward, a date with no year is the next such day, unless there was one as recently as this."""


@dataclass(frozen=True)
class Anchor:
    """The day from which a date is counted, and the direction in which to look for it."""

    today: date
    backward: bool = False
    """A weekday, a month or a date with no year is the latest one and not the next."""
    calendar: Calendar | None = None
    """With a team's calendar, weeks and months are whole. Without one, they are the working days to come."""
    earliest: date | None = None
    """If set, a date with no year is the first such day from this one on."""
    recent: bool = False
    """Looking backward, a day with no month is the latest such day, where otherwise it would be unclear."""

    def day(self, shift: int = 0) -> Period:
        """The day that is `shift` days from today."""
        return _one(self.today + shift * DAY)

    def week(self, shift: int = 0) -> Period:
        """The week that is `shift` weeks from this one."""
        if self.calendar:
            return self.calendar.week_of(self.today + shift * WEEK)
        first = self.today - self.today.weekday() * DAY + shift * WEEK if shift else self.today
        return until_friday(first)

    def month(self, shift: int = 0) -> Period:
        """All of the month that is `shift` months from this one."""
        return _month(self.today.year, self.today.month + shift)

    def dated(self, day: int, month: int, year: str | None) -> date:
        """The date with that day and month, in the year given or else in the one that is meant."""
        if year:
            return date(int(year) + (2000 if len(year) == 2 else 0), month, day)
        earliest = self.earliest or self.today - (YEAR - DAY if self.backward else RECENT_PAST)
        return date(earliest.year + ((month, day) < (earliest.month, earliest.day)), month, day)

    def steps(self, difference: int, cycle: int) -> int:
        """The signed distance to a weekday or a month, given the difference between its number and today's."""
        return -(-difference % cycle) if self.backward else difference % cycle


def _one(day: date) -> Period:
    return Period(day, day)


def _month(year: int, month: int) -> Period:
    """All of a month. A number outside 1 to 12 is in another year."""
    first, following = (date(year + (n - 1) // 12, (n - 1) % 12 + 1, 1) for n in (month, month + 1))
    return Period(first, following - DAY)


def until_friday(first: date) -> Period:
    """The days from `first` to the Friday on or after it."""
    return Period(first, first + (FRIDAY - first.weekday()) % 7 * DAY)


def calendar_days(match: re.Match[str], anchor: Anchor, listed: re.Match[str] | None = None) -> Period:
    """Resolve "3 May" or "3-7 May". `listed` is one entry of a list, whose month and year are in `match`."""
    fields = match.groupdict() | (listed.groupdict() if listed else {})
    first = int(fields["day"])
    last = anchor.dated(int(fields.get("last") or first), month_number(fields["month"]), fields.get("year"))
    month_of_first = last if first <= last.day else last.replace(day=1) - DAY
    return Period(month_of_first.replace(day=first), last)


def slashed(match: re.Match[str], anchor: Anchor) -> Period:
    """Resolve "25/3" or "3/25", where only one of the numbers can be the month."""
    day, month = sorted((int(match["one"]), int(match["other"])), reverse=True)
    if day != month and day <= 12:
        raise ValueError("day first or month first")
    return _one(anchor.dated(day, month, match["year"]))


def day_of_month(match: re.Match[str], anchor: Anchor) -> Period:
    """Resolve "the 3rd" to the next such day, or to the latest."""
    if anchor.backward and not anchor.recent:
        raise ValueError("any month in the past")
    day = int(match["day"])
    shift = -(day > anchor.today.day) if anchor.backward else int(day < anchor.today.day)
    return _one(anchor.month(shift).first.replace(day=day))


def weekday(match: re.Match[str], anchor: Anchor) -> Period:
    """Resolve "Friday", "next Friday" or "last Friday"."""
    ahead = weekday_number(match["weekday"]) - anchor.today.weekday()
    if match["next"] or match["next_after"]:
        return anchor.day(ahead + 7)
    if match["past"] and not anchor.backward:
        return anchor.day(-(-ahead % 7 or 7))
    return anchor.day(anchor.steps(ahead, 7))


def end_of_month(_: re.Match[str], anchor: Anchor) -> Period:
    """Resolve "the end of the month": its last day, or all of it where months are whole."""
    return anchor.month() if anchor.calendar else _one(anchor.month().last)


def end_of_named_month(match: re.Match[str], anchor: Anchor) -> Period:
    """Resolve "the end of May" to its last day."""
    return _one(named_months(match, anchor).last)


def named_months(match: re.Match[str], anchor: Anchor) -> Period:
    """Resolve "all of May" or "all of May and June"."""
    fields, today = match.groupdict(), anchor.today
    if fields.get("loose") and not anchor.calendar:
        raise ValueError("some time in a month")
    number = month_number(match["month"])
    days = (
        _month(int(match["year"]), number)
        if match["year"]
        else anchor.month(anchor.steps(number - today.month, 12))
    )
    if fields.get("second"):
        days = Period(days.first, _month(days.first.year, number + 1).last)
        if days.last.month != month_number(match["second"]):
            raise ValueError("months that are not one run")
    return Period(today, days.last) if today in days and not anchor.calendar else days


def nearby_month(match: re.Match[str], anchor: Anchor) -> Period:
    """Resolve "last month", "this month" or "next month"."""
    return anchor.month({"last": -1, "this": 0, "next": 1}[match["which"]])


def recent_days(match: re.Match[str], anchor: Anchor) -> Period:
    """Resolve "the last 10 days"."""
    return Period(anchor.today - days_in(match) * DAY, anchor.today)


def some_time_ago(match: re.Match[str], anchor: Anchor) -> Period:
    """Resolve "3 days ago" to that day, and "two weeks ago" to that week."""
    then = anchor.today - days_in(match) * DAY
    return anchor.calendar.week_of(then) if anchor.calendar and "week" in match[0] else _one(then)
