"""Reading time zones and times of day as people type them in settings."""

import re
from datetime import time
from difflib import get_close_matches
from functools import cache
from zoneinfo import available_timezones

from bot.core.errors import UserError


@cache
def _zones() -> dict[str, str]:
    return {zone.lower(): zone for zone in available_timezones() - {"localtime", "Factory"}}


def is_zone(name: str) -> bool:
    """Whether the name is exactly that of an IANA time zone."""
    return _zones().get(name.lower()) == name


def parse_zone(text: str) -> str:
    """The IANA name of a time zone typed in any case. The error for an unknown one suggests the closest."""
    wanted = text.strip().lower().replace(" ", "_")
    if zone := _zones().get(wanted):
        return zone
    cities = {name.rpartition("/")[2]: zone for name, zone in sorted(_zones().items(), reverse=True)}
    close = get_close_matches(wanted.rpartition("/")[2], cities, n=1, cutoff=0.75)
    hint = f"Did you mean `{cities[close[0]]}`?" if close else "Use a name such as `Europe/Berlin`."
    raise UserError(f"I don't know the time zone “{text}”. {hint}")


def parse_time(text: str) -> time:
    """Parse a time of day such as `09:30`, `9.30` or `5pm`."""
    if match := re.fullmatch(r"(\d\d?)(?:[:.](\d\d))? ?([ap]m)?", text.strip().lower()):
        hour, minute, half = int(match[1]), int(match[2] or 0), match[3]
        if minute < 60 and (1 <= hour <= 12 if half else hour < 24):
            return time(hour % 12 + 12 * (half == "pm") if half else hour, minute)
    raise UserError(f"“{text}” is not a time of day. Write it like `09:30`.")
