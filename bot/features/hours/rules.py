"""Reading a change of one's own working hours."""

import re
from dataclasses import replace
from datetime import date, time

from bot.core.errors import UserError
from bot.core.people import HalfDay, Preferences
from bot.language.dates.grammar import parse_day
from bot.language.dates.names import parse_weekdays
from bot.language.schedules import parse_time

_TIME = r"\d\d?(?:[:.]\d\d)? ?(?:[ap]m)?"
_SPAN = re.compile(rf"(?<![\w:./-])(?:from )?({_TIME}) ?(?:[-–]|to ) ?({_TIME})(?![\w:./-])")


def changed(preferences: Preferences, text: str, today: date) -> Preferences:
    """The preferences after `hours 8-16 mon-thu`, `hours half fri 9-13` or `hours reset`."""
    text = " ".join(text.lower().split())
    if text == "reset":
        usual = Preferences()
        return replace(preferences, starts=usual.starts, ends=usual.ends, days=None, half_days=())
    if text == "half none":
        return replace(preferences, half_days=())
    span = _SPAN.search(text)
    days = _SPAN.sub("", text, count=1).strip(" ,")
    if days.startswith("half"):
        days = days.removeprefix("half").strip()
        if not (span and days):
            raise UserError("A half day needs the day and the hours that you work, as in `half fri 9-13`.")
        return _with_half_days(preferences, _days(days, today), *_hours(span), today)
    if any(map(str.isdigit, days)):
        raise UserError(f"I can't read “{text}” as hours and days. Write it like `8:30-16:30 mon-thu`.")
    starts, ends = _hours(span) if span else (preferences.starts, preferences.ends)
    return replace(
        preferences, starts=starts, ends=ends, days=parse_weekdays(days) if days else preferences.days
    )


def _hours(span: re.Match[str]) -> tuple[time, time]:
    starts, ends = parse_time(span[1]), parse_time(span[2])
    # "9-5" ends in the afternoon. "22-6", "9-05:00" and "9-5am" end on the next day.
    if ends < starts < time(13) and re.fullmatch(r"[1-9][\d:. ]*", span[2]) and ends.hour < 12:
        ends = ends.replace(hour=ends.hour + 12)
    if starts == ends:
        raise UserError("Your day has to end at another time than it starts.")
    return starts, ends


def _days(text: str, today: date) -> list[date | int]:
    """The weekdays, or else the one date, that a half day is for."""
    try:
        return [*sorted(parse_weekdays(text))]
    except UserError:
        day = parse_day(text, today)
    if day is None or day < today:
        raise UserError(f"“{text}” should be a weekday, or a day still to come: `fri`, `tomorrow`, `3 May`.")
    return [day]


def _with_half_days(
    preferences: Preferences, days: list[date | int], starts: time, ends: time, today: date
) -> Preferences:
    kept = [each for each in preferences.half_days if each.day not in days and each.lies_ahead(today)]
    return replace(preferences, half_days=(*kept, *(HalfDay(day, starts, ends) for day in days)))
