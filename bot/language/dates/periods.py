"""The stretch of time that a question or a command names."""

import re
from collections.abc import Mapping
from datetime import date, timedelta

from bot.core.calendar import DAY, MONTHS, WEEKDAYS, Calendar
from bot.core.errors import UserError
from bot.core.updates import Period
from bot.language.cues import plain
from bot.language.dates.grammar import RECENT_PAST, named_days

YEAR = 365 * DAY
EARLIEST = date(2000, 1, 1)
FURTHEST_AHEAD = 31 * DAY
"""A period may run on past today, as "this month" does, but by no more than this."""

WHEN = re.compile(
    rf"\b(?P<since>since )?(?:(?P<day>today|yesterday|tomorrow)|(?P<which>this|last|next) (?P<unit>week|month)"
    rf"|(?:in |over )?(?:the )?(?:last|past) (?P<count>\d{{1,3}}) (?P<units>day|week)s?"
    rf"|(?:on |last )?(?P<weekday>{'|'.join(WEEKDAYS)})|(?:in |(?<=since ))(?P<month>{'|'.join(MONTHS)})"
    rf"|(?:on )?(?P<iso>\d{{4}}-\d\d-\d\d))\b",
    re.I,
)
_MONTH = re.compile(r"(?:in )?([a-z]{3,9})(?: (20\d\d))?")
_DATE = re.compile(r"(?!the \w+$).*\d.*")
"""It has a number, and more to go on than "the 3rd" has."""
_AROUND_DATES = re.compile(r"from|between|since|on|to|until|till|through|and|[-–—.,\s]")
_EXAMPLES = (
    "Write `this week`, `last week`, `last month`, `March`, `last 10 days`, `last 3 weeks` "
    "or `1 March to 12 March`."
)


def period_in(text: str, today: date, calendar: Calendar, ahead: bool = False) -> Period | None:
    """The first period that a sentence names. With `ahead`, "Friday" is the next one and not the last."""
    match = WHEN.search(text)
    if not match:
        return None
    period = _named(
        {name: word.lower() for name, word in match.groupdict("").items()}, today, calendar, ahead
    )
    return Period(period.first, today) if period and match["since"] else period


def past_period(text: str, today: date, calendar: Calendar) -> Period:
    """The period that the whole text names, as far as it has come. No text is this week."""
    typed = " ".join(text.split())[:80]
    said = typed.lower() or "this week"
    if WHEN.fullmatch(said):
        period = period_in(said, today, calendar)
    else:
        period = _month(said, today) or _dates(said, today, calendar)
    if period is None:
        raise UserError(f"I can't tell which days “{typed}” means. {_EXAMPLES}")
    if period.first < EARLIEST:
        raise UserError(f"“{typed}” is too long ago. {_EXAMPLES}")
    if period.first > today:
        raise UserError(f"“{typed}” has not begun yet. {_EXAMPLES}")
    if period.first > period.last:
        raise UserError(f"“{typed}” ends before it begins. Put the earlier date first.")
    if min(period.last, today) - period.first > YEAR:
        raise UserError(f"“{typed}” is more than a year. Ask for a year or less at a time.")
    return Period(period.first, min(period.last, today))


def _named(said: Mapping[str, str], today: date, calendar: Calendar, ahead: bool) -> Period | None:
    if said["count"]:
        return Period(today - int(said["count"]) * (7 if said["units"] == "week" else 1) * DAY, today)
    shift = {"last": -1, "yesterday": -1, "next": 1, "tomorrow": 1}.get(said["which"] or said["day"], 0)
    if said["unit"] == "week":
        return calendar.week_of(today + timedelta(weeks=shift))
    if said["unit"] or said["month"]:
        if said["month"]:
            shift = MONTHS.index(said["month"]) + 1 - today.month
            shift = shift % 12 if ahead else -(-shift % 12)
        return _whole_month(today.year, today.month + shift)
    if said["weekday"]:
        shift = WEEKDAYS.index(said["weekday"]) - today.weekday()
        shift = shift % 7 if ahead else -(-shift % 7)
    try:
        day = date.fromisoformat(said["iso"]) if said["iso"] else today + shift * DAY
    except ValueError:
        return None
    return Period(day, day)


def _month(said: str, today: date) -> Period | None:
    if match := _MONTH.fullmatch(said):
        for number, name in enumerate(MONTHS, start=1):
            if name.startswith(match[1]):
                return _whole_month(int(match[2] or today.year - (number > today.month)), number)
    return None


def _dates(said: str, today: date, calendar: Calendar) -> Period | None:
    """One date or two. A first date with no year is the latest such day, and a second one follows it."""

    def days(words: str, earliest: date) -> Period | None:
        if WHEN.fullmatch(words):
            return period_in(words, today, calendar)
        # The reader of updates looks ahead from its today, so it is given one in the past.
        return named_days(plain(words), earliest + RECENT_PAST)[0].days if _DATE.fullmatch(words) else None

    named = [said[each.start : each.end] for each in named_days(plain(said), today)]
    rest = re.sub("|".join(map(re.escape, named)), "", said)
    if len(named) not in (1, 2) or _AROUND_DATES.sub("", rest):
        return None
    first, last = (days(words, today - YEAR + DAY) for words in (named[0], named[-1]))
    if not (first and last):
        return None
    following = days(named[-1], first.first)
    if following and following.last <= today + FURTHEST_AHEAD:
        last = following
    return Period(first.first, today if said.startswith("since") else last.last)


def _whole_month(year: int, month: int) -> Period:
    """A month outside 1 to 12 is in another year."""
    first, following = (date(year + (n - 1) // 12, (n - 1) % 12 + 1, 1) for n in (month, month + 1))
    return Period(first, following - DAY)
