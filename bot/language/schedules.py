"""Reading time zones, times of day and days of the week, as people type them in settings."""

import re
from datetime import time
from difflib import get_close_matches
from functools import cache
from zoneinfo import available_timezones

from bot.core.calendar import WEEKDAYS
from bot.core.errors import UserError


@cache
def _zones() -> dict[str, str]:
    return {zone.lower(): zone for zone in available_timezones() - {"localtime", "Factory"}}


def is_zone(name: str) -> bool:
    return _zones().get(name.lower()) == name


def parse_zone(text: str) -> str:
    wanted = text.strip().lower().replace(" ", "_")
    if zone := _zones().get(wanted):
        return zone
    cities = {name.rpartition("/")[2]: zone for name, zone in sorted(_zones().items(), reverse=True)}
    close = get_close_matches(wanted.rpartition("/")[2], cities, n=1, cutoff=0.75)
    hint = f"Did you mean `{cities[close[0]]}`?" if close else "Use a name such as `Europe/Berlin`."
    raise UserError(f"I don't know the time zone “{text}”. {hint}")


def parse_time(text: str) -> time:
    if match := re.fullmatch(r"(\d\d?)(?:[:.](\d\d))? ?([ap]m)?", text.strip().lower()):
        hour, minute, half = int(match[1]), int(match[2] or 0), match[3]
        if minute < 60 and (1 <= hour <= 12 if half else hour < 24):
            return time(hour % 12 + 12 * (half == "pm") if half else hour, minute)
    raise UserError(f"“{text}” is not a time of day. Write it like `09:30`.")


def parse_days(text: str) -> frozenset[int]:
    def weekday(name: str) -> int:
        for number, full in enumerate(WEEKDAYS):
            if len(name) >= 2 and full.startswith(name):
                return number
        raise UserError(f"“{text}” is not a list of days. Write it like `mon-fri` or `mon,wed,fri`.")

    days: set[int] = set()
    for part in re.split(r"[,\s]+", re.sub(r"\s*[-–]\s*| to ", "-", text.lower()).strip(", ")):
        first, _, last = part.partition("-")
        start = weekday(first)
        days.update((start + n) % 7 for n in range((weekday(last or first) - start) % 7 + 1))
    return frozenset(days)
