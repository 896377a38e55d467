"""The words for weekdays, months and lengths of time, and the numbers that they stand for."""

import re
from collections.abc import Iterable

from bot.core.calendar import MONTHS, WEEKDAYS
from bot.core.errors import UserError
from bot.language.cues import cue

DAYS_IN = {"days": 1, "weeks": 7, "months": 30, "years": 365}
_COUNTS = ("one", "two", "three", "four", "five", "six")

ANY_WEEKDAY = "|".join(f"{{weekdays.{name}}}" for name in WEEKDAYS)
ANY_MONTH = "|".join(f"{{months.{name[:3]}}}" for name in MONTHS)
COUNT = r"(?:(?P<digits>\d{1,3})|" + "|".join(f"(?P<{name}>{{counts.{name}}})" for name in _COUNTS) + ")"
LENGTH = rf"(?:{COUNT}|a) (?P<unit>day|week|month)s?"


def weekday_number(word: str) -> int:
    """The number of a weekday in any language, Monday being 0."""
    return next(at for at, name in enumerate(WEEKDAYS) if cue(f"weekdays.{name}").fullmatch(word))


def month_number(word: str) -> int:
    """The number of a month in any language or in figures, January being 1."""
    numbers = (at for at, name in enumerate(MONTHS, 1) if cue(f"months.{name[:3]}").fullmatch(word))
    return int(word) if word.isdigit() else next(numbers)


def count_in(match: re.Match[str]) -> int:
    """The number that `COUNT` matched, or 1 for the "a" of `LENGTH`."""
    return int(match["digits"] or next((at for at, name in enumerate(_COUNTS, 1) if match[name]), 1))


def days_in(match: re.Match[str]) -> int:
    """The number of days that `LENGTH` matched."""
    return count_in(match) * DAYS_IN[f"{match['unit']}s"]


def full_name(short: str, names: Iterable[str]) -> str | None:
    """The first name that begins with `short`. A command may cut a name short, as nothing else fits there."""
    return next((name for name in names if name.startswith(short)), None)


def parse_weekdays(text: str) -> frozenset[int]:
    """Parse days of the week such as `mon-fri` or `mon,wed,fri`, Monday being 0."""

    def weekday(short: str) -> int:
        if len(short) >= 2 and (name := full_name(short, WEEKDAYS)):
            return WEEKDAYS.index(name)
        raise UserError(f"“{text}” is not a list of days. Write it like `mon-fri` or `mon,wed,fri`.")

    days: set[int] = set()
    for part in re.split(r"[,\s]+", re.sub(r"\s*[-–]\s*| to ", "-", text.lower()).strip(", ")):
        first, _, last = part.partition("-")
        start = weekday(first)
        days.update((start + n) % 7 for n in range((weekday(last or first) - start) % 7 + 1))
    return frozenset(days)
