"""Checking the dates that the model gives against the message's own words and day."""

from datetime import date

from bot.core.updates import Period
from bot.language.cues import plain
from bot.language.dates.absences import is_plausible
from bot.language.dates.due import due_in, too_far
from bot.language.dates.grammar import named_days


def checked_deadline(given: str | None, quote: str, today: date) -> date | None:
    """The deadline that the model gave. Models miscount days, so the rules' reading of the quote corrects it."""
    if not (day := _day(given)) or too_far(day, today):
        return None
    named = [each.days for each in named_days(plain(quote), today) if each.days]
    return day if any(day in days for days in named) else due_in(quote, today) or day


def checked_absence(given: str | None, today: date) -> Period | None:
    """The days in "2027-05-03" or "2027-05-03/2027-05-07", unless they are over or cannot be meant."""
    start, _, end = (given or "").partition("/")
    first, last = _day(start), _day(end or start)
    if not (first and last) or last < today or too_far(first, today):
        return None
    return days if is_plausible(days := Period(first, last)) else None


def _day(text: str | None) -> date | None:
    try:
        return date.fromisoformat((text or "").strip())
    except ValueError:
        return None
