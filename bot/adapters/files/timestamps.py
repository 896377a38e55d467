"""Dates and times as files spell them. Every reader of a user's file parses them here."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone

from bot.domain.calendar import MONTHS

_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")
_CLOCK = re.compile(
    r"(?:t|,? (?:at )?)(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:[.,](?P<fraction>\d+))?)?"
    r" ?(?P<half>[ap]m)? ?(?:z|utc|gmt)? ?(?:(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?)?"
    r"(?: \([^()]*\))?$"
)
_YEAR = r"(?P<year>\d{4}|\d\d)"
_NAMED_MONTH = r"(?P<month>[a-z]{3,9})\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_UNAMBIGUOUS = (
    re.compile(r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)"),
    re.compile(rf"{_DAY}\.?[-/ ]{_NAMED_MONTH},?[-/ ]{_YEAR}"),
    re.compile(rf"{_NAMED_MONTH}[-/ ]{_DAY},?[-/ ]{_YEAR}"),
    re.compile(rf"(?P<day>\d\d?)\.(?P<month>\d\d?)\.{_YEAR}"),
)
_EITHER_WAY = re.compile(rf"(\d\d?)[-/](\d\d?)[-/]{_YEAR}\b")
_YEARS = range(1971, 2200)


class AmbiguousDateError(ValueError):
    """It reads as two different dates, day first and month first."""


def day_comes_first(spellings: Iterable[str]) -> bool | None:
    """The order of a file's dates, if one such as 25/03/2027 settles it and none contradicts it."""
    matches = filter(None, (_EITHER_WAY.match(spelling.strip()) for spelling in spellings))
    orders = {int(match[1]) > 12 for match in matches if max(int(match[1]), int(match[2])) > 12}
    return orders.pop() if len(orders) == 1 else None


def parse_moment(spelling: str, day_first: bool | None = None, default_time: time = time()) -> datetime:
    """The moment in UTC, which is also the zone of a spelling that names none.

    Raises `ValueError` with a cause that can follow a file's name and line.
    """
    text = _WEEKDAY.sub("", " ".join(spelling[:100].lower().split()))
    try:
        moment = _parse(text, day_first, default_time).astimezone(UTC)
    except AmbiguousDateError:
        raise
    except (ValueError, OverflowError):
        raise ValueError(f"{spelling[:60]!r} is not a date. Write it like 2027-03-25T09:30") from None
    if moment.year not in _YEARS:
        raise ValueError(f"{spelling[:60]!r} is not between {_YEARS[0]} and {_YEARS[-1]}. Check the year")
    return moment


def _parse(text: str, day_first: bool | None, default_time: time) -> datetime:
    if re.fullmatch(r"\d{9,10}(\.\d+)?", text):
        return datetime.fromtimestamp(float(text), UTC)
    if re.fullmatch(r"\d{12,13}", text):
        return datetime.fromtimestamp(int(text) / 1000, UTC)
    with suppress(ValueError):
        return datetime.combine(date.fromisoformat(text.upper()), default_time, UTC)
    with suppress(ValueError):
        moment = datetime.fromisoformat(text.upper())
        return moment.replace(tzinfo=moment.tzinfo or UTC)
    if clock := _CLOCK.search(text):
        return datetime.combine(_date(text[: clock.start()], day_first), _time(clock))
    return datetime.combine(_date(text, day_first), default_time, UTC)


def _date(text: str, day_first: bool | None) -> date:
    for form in _UNAMBIGUOUS:
        if match := form.fullmatch(text):
            return date(_year(match["year"]), _month(match["month"]), int(match["day"]))
    if not (match := _EITHER_WAY.fullmatch(text)):
        raise ValueError(text)
    first, second = int(match[1]), int(match[2])
    if day_first is None:
        if first != second and max(first, second) <= 12:
            raise AmbiguousDateError(f"{text!r} could be day first or month first. Write it like 2027-03-25")
        day_first = first > 12
    day, month = (first, second) if day_first else (second, first)
    return date(_year(match["year"]), month, day)


def _year(digits: str) -> int:
    year = int(digits)
    return year if len(digits) == 4 else year + (2000 if year < 70 else 1900)


def _month(word: str) -> int:
    if word.isdigit():
        return int(word)
    return [name.startswith(word) for name in MONTHS].index(True) + 1


def _time(clock: re.Match[str]) -> time:
    hour = int(clock["hour"])
    if clock["half"] and hour <= 12:
        hour = hour % 12 + (12 if clock["half"] == "pm" else 0)
    offset = timedelta(hours=int(clock["hours"] or 0), minutes=int(clock["minutes"] or 0))
    zone = timezone(-offset if clock["sign"] == "-" else offset)
    microsecond = int((clock["fraction"] or "")[:6].ljust(6, "0"))
    return time(hour, int(clock["minute"]), int(clock["second"] or 0), microsecond, zone)
