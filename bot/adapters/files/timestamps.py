"""Dates and times as files spell them. Every reader of a user's file parses them here."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta

from dateutil import parser

from bot.adapters.files.date_words import in_english

_SPREADSHEET_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)
_YEARS = range(1971, 2200)
_EITHER_WAY = re.compile(r"(\d\d?)[-/](\d\d?)[-/](?:\d{4}|\d\d)\b")
# What says nothing more and trips dateutil up: a weekday, PM after 15:36, and the names in JavaScript's
# "GMT+0100 (Central European Time)", whose sign it would turn round, as POSIX does.
_REDUNDANT = re.compile(
    r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? |(?P<clock>(?<![\d:])(?:1[3-9]|2\d):[\d:]+) ?pm"
    r"|(?:gmt|utc) ?(?=[+-])| \([^()]*\)$"
)


class AmbiguousDateError(ValueError):
    """A date reads as two different days, day first and month first."""


class _Vocabulary(parser.parserinfo):
    """Settings for dateutil that add the words joining a date's parts, and fix the century of a two-digit year."""

    JUMP = [*parser.parserinfo.JUMP, "de", "年", "日", "년", "일"]  # noqa: RUF012

    def convertyear(self, year: int, century_specified: bool = False) -> int:
        return year if century_specified or year >= 100 else year + (2000 if year < 70 else 1900)


def day_comes_first(spellings: Iterable[str]) -> bool | None:
    """Whether a file's dates put the day first. None unless one such as 25/03/2027 settles it uncontradicted."""
    matches = filter(None, (_EITHER_WAY.match(spelling.strip()) for spelling in spellings))
    orders = {int(match[1]) > 12 for match in matches if max(int(match[1]), int(match[2])) > 12}
    return orders.pop() if len(orders) == 1 else None


def parse_moment(spelling: str, day_first: bool | None = None, default_time: time = time()) -> datetime:
    """The moment in UTC, which is also the zone of a spelling that names none.

    Raises `ValueError` with a cause that can follow a file's name and line.
    """
    try:
        moment = _parse(spelling[:100].strip(), day_first, default_time)
        moment = moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC)
    except AmbiguousDateError:
        raise
    except (ValueError, ArithmeticError):
        raise ValueError(f"{spelling[:60]!r} is not a date. Write it like 2027-03-25T09:30") from None
    if moment.year not in _YEARS:
        raise ValueError(f"{spelling[:60]!r} is not between {_YEARS[0]} and {_YEARS[-1]}. Check the year")
    return moment


def _parse(text: str, day_first: bool | None, default_time: time) -> datetime:
    if re.fullmatch(r"\d{5}", text):
        return datetime.combine(_SPREADSHEET_EPOCH + timedelta(days=int(text)), default_time)
    if re.fullmatch(r"\d{5}[.,]\d+", text):
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(float(text.replace(",", ".")) * 86_400))
    if re.fullmatch(r"\d{9,10}(\.\d+)?", text):
        return datetime.fromtimestamp(float(text), UTC)
    if re.fullmatch(r"\d{12,13}", text):
        return datetime.fromtimestamp(int(text) / 1000, UTC)
    with suppress(ValueError):
        return datetime.combine(date.fromisoformat(text.upper()), default_time)
    with suppress(ValueError):
        return datetime.fromisoformat(text.upper())
    return _written(text, day_first, default_time)


def _written(spelling: str, day_first: bool | None, default_time: time) -> datetime:
    """Parse a date in words or in a local order, with none of the guesses that dateutil is willing to make."""
    text = _REDUNDANT.sub(r"\g<clock>", in_english(spelling)).upper()
    if re.match(r"\D*\d{4}", text):
        day_first = False
    elif re.match(r"\D*\d\d?\. ?\d\d?\.", text):
        day_first = True
    # A part that is missing comes from the default, so it differs between the two readings.
    one, other = (
        parser.parse(
            text,
            _Vocabulary(),
            default=datetime.combine(default, default_time),
            dayfirst=order,
            tzinfos=_offset,
        )
        for default, order in ((date(4, 1, 1), day_first is not False), (date(8, 3, 3), day_first is True))
    )
    if one != other:
        if (one.year, one.month, one.day) != (other.year, other.day, other.month):
            raise ValueError(text)
        raise AmbiguousDateError(f"{spelling!r} could be day first or month first. Write it like 2027-03-25")
    # Where the order does not fit, dateutil tries another, and reads 32/03/27 as a day in 2032.
    if start := re.match(r"\D*(\d\d?)[-/. ]+(?:(\d\d?)[-/.])?", text):
        allowed = {None: (one.day, one.month), True: (one.day,), False: (one.month,)}
        if int(start[1]) not in allowed[day_first if start[2] else True]:
            raise ValueError(text)
    return one


def _offset(name: str | None, seconds: int | None) -> int:
    """A zone's offset in seconds. One that is only named is refused, since CST and IST each stand for several."""
    if name and seconds is None:
        raise ValueError(name)
    return seconds or 0
