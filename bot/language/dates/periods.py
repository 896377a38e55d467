"""The period that a question or a review is about."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from bot.core.calendar import DAY, MONTHS, WEEKDAYS, Calendar
from bot.core.errors import UserError
from bot.core.updates import Period
from bot.language.dates.grammar import DatePhrase, find_dates
from bot.language.dates.names import full_name
from bot.language.dates.resolving import YEAR, Anchor
from bot.language.word_lists import fold

EARLIEST = date(2000, 1, 1)
FURTHEST_AHEAD = 31 * DAY
"""A period may run on past today, as "this month" does, but by no more than this."""

_WEEKDAY, _MONTH = "|".join(WEEKDAYS), "|".join(MONTHS)
_SHORT_MONTH = "|".join(month[:3] for month in MONTHS)
_SURELY_A_DATE = re.compile(
    rf"\b(?:today|yesterday|tomorrow|{_WEEKDAY}|(?:this|last|next|past) .*(?:day|week|month)s?"
    rf"|(?:in|since|before) .*(?:{_MONTH})|\d{{4}}-\d\d-\d\d|\d\d?(?:st|nd|rd|th)|ago"
    rf"|\d\d? (?:{_SHORT_MONTH})[a-z]*|(?:{_SHORT_MONTH})[a-z]* \d\d?)\b"
)
"""Any other date in a question may be part of its topic: "the EOD report", "24/7 support", "March invoices"."""
# "between 3 and 7 May" is read as " 3 to 7 May", which leaves its last word where it was.
_BETWEEN = re.compile(r"(?<=between )((?:the )?\d\d?(?:st|nd|rd|th)?) and(?= )")
_AROUND_DATES = re.compile(r"from|between|since|on|to|until|till|through|and|[-–—.,\s]")
_EXAMPLES = (
    "Write `this week`, `last week`, `last month`, `March`, `last 10 days`, `last 3 weeks` "
    "or `1 March to 12 March`."
)


def _dates_in(sentence: str, loosely: bool = False) -> Iterator[DatePhrase]:
    """The phrases of a sentence that are surely dates, each with the "since", "before", "by" or "on" before it."""
    folded = _BETWEEN.sub(r" \1 to", fold(sentence).replace("'", " "))
    for phrase in find_dates(folded, periods=True):
        # The "on" belongs to the date in "on Friday", but not in "working on today".
        on = "(?:on )?" if re.match(rf"\d|{_WEEKDAY}|{_MONTH}", folded[phrase.start :]) else ""
        before = re.search(rf"\b(?:since |before |by )?{on}$", folded[: phrase.start])
        start = before.start() if before else phrase.start
        if loosely or _SURELY_A_DATE.search(folded, start, phrase.end):
            yield replace(phrase, start=start)


def _without(phrases: list[DatePhrase], text: str) -> str:
    for phrase in reversed(phrases):
        text = text[: phrase.start] + text[phrase.end :]
    return text


def without_dates(sentence: str) -> str:
    """The sentence without the phrases that `period_in` would take for dates."""
    return _without([*_dates_in(sentence)], sentence)


def period_in(sentence: str, anchor: Anchor, loosely: bool = False) -> Period | None:
    """The first period that a sentence names. Taken `loosely`, "the April summary" names one too."""
    phrases, folded = [*_dates_in(sentence, loosely)][:2], fold(sentence)
    if not phrases:
        return None
    first, last = phrases[0], phrases[-1]
    if folded.startswith("since", first.start):
        days = first.days(replace(anchor, backward=True))
        return days and Period(days.first, anchor.today)
    if not (days := first.days(anchor)):
        return None
    if folded.startswith(("before", "by"), first.start) and not anchor.backward:
        end = days.last if folded.startswith("by", first.start) else days.first - DAY
        return Period(min(anchor.today, end), end)
    if last is not first and not _AROUND_DATES.sub("", folded[first.end : last.start]):
        until = last.days(replace(anchor, earliest=days.first))
        return Period(days.first, until.last) if until and until.last >= days.first else days
    return days


def past_period(text: str, today: date, calendar: Calendar) -> Period:
    """The period that the whole text names, as far as it has come. An empty text means this week."""
    typed = " ".join(text.split())[:80]
    period = _one_date_or_two(fold(typed) or "this week", Anchor(today, backward=True, calendar=calendar))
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


def _one_date_or_two(folded: str, anchor: Anchor) -> Period | None:
    """The days from the first date to the second. With no year, the second is the one that follows the first."""
    folded = re.sub("[a-z]{3,}", lambda word: full_name(word[0], MONTHS) or word[0], folded)
    phrases = find_dates(folded, periods=True)
    if len(phrases) not in (1, 2) or _AROUND_DATES.sub("", _without(phrases, folded)):
        return None
    first, last = phrases[0].days(anchor), phrases[-1].days(anchor)
    if not (first and last):
        return None
    following = phrases[-1].days(replace(anchor, earliest=first.first))
    if following and following.last <= anchor.today + FURTHEST_AHEAD:
        last = following
    return Period(first.first, anchor.today if folded.startswith("since") else last.last)
