"""From when and until when something is to hold."""

import re
from datetime import date, timedelta

from bot.core.calendar import DAY
from bot.core.updates import Period
from bot.language.cues import pattern
from bot.language.dates.grammar import find_dates
from bot.language.dates.names import LENGTH, days_in
from bot.language.dates.resolving import Anchor
from bot.language.word_lists import fold

_BEFORE_A_DATE = re.compile(
    r"\b(?:(?P<until>until|untill|till|til|through|thru|up to|up until)|(?P<to>to|and)"
    r"|(?P<from>from|starting(?: from| on| in)?|beginning|as of|as from|effective|between)|(?P<after>after)"
    r"|(?P<during>in|during|throughout|for(?: all of| the rest of| the whole of)?|on))"
    r" (?:the )?(?:(?P<end>end of (?:the )?)|(?P<start>(?:start|beginning) of (?:the )?)"
    r"|(?P<middle>mid[ -]|middle of ))?$"
)
_UNTIL = r"\b(?:until|untill|till|til|through|thru)"
_BETWEEN = re.compile(r"\bbetween ((?:the )?\d\d?(?:st|nd|rd|th)?) and\b", re.I)
_LENGTH = rf",? for (?:the next )?{LENGTH}"
_CURRENT = re.compile(
    rf",? (?:(?:for (?:the rest of )?)?this|for the rest of the|{_UNTIL} (?:the )?end of(?: the| this)?) "
    r"(?P<unit>week|month|quarter|year)\b"
)
_UNKNOWN_END = re.compile(
    rf",? (?:{_UNTIL} .*|(?:for |during )?(?:this|the next) (?:\w+ )?(?:sprint|release|cycle|day|week|month)s?)$"
)


def split_span(text: str, today: date) -> tuple[str, date | None, date | None]:
    """A text without words like "from 1 May", "until Friday" or "for two weeks", and its first and last day.

    There is no last day if it cannot be known, as with the end of a sprint.
    """
    first = last = None
    text = _BETWEEN.sub(r"from \1 to", text)
    if current := _CURRENT.search(fold(text)):
        text, last = _without(text, *current.span()), _end_of(current["unit"], today)
    while found := _bound(text, first, today):
        text, first, last = found[0], found[1] or first, found[2] or last
    if length := pattern(_LENGTH).search(fold(text)):
        text, last = _without(text, *length.span()), (first or today) + timedelta(days=days_in(length))
    if unknown := _UNKNOWN_END.search(fold(text)):
        text = text[: unknown.start()]
    return text, first if first and first > today else None, last


def _bound(text: str, start: date | None, today: date) -> tuple[str, date | None, date | None] | None:
    """The text without its first date that says from or until when, and the first and last day that it gives."""
    folded = fold(text)
    for phrase in find_dates(folded, periods=True):
        words = folded[phrase.start : phrase.end]
        before = _BEFORE_A_DATE.search(folded[: phrase.start])
        if not (days := phrase.days(Anchor(today, earliest=start))):
            continue
        if before and (start or not before["to"]):
            return _without(text, before.start(), phrase.end), *_days_meant(before, words, days)
        if words.startswith(("in ", "next ")):
            return _without(text, phrase.start, phrase.end), days.first, days.last
    return None


def _days_meant(before: re.Match[str], words: str, days: Period) -> tuple[date | None, date | None]:
    """The first and the last day that a date gives, going by the words before it."""
    middle = days.first + (days.last - days.first) // 2
    edge = (
        days.last
        if before["end"]
        else days.first
        if before["start"]
        else middle
        if before["middle"]
        else None
    )
    if before["during"]:
        return days.first, days.last
    if before["after"]:
        return days.last + DAY, None
    if before["from"]:
        is_a_range = days.first != days.last and any(map(str.isdigit, words))
        return edge or days.first, days.last if is_a_range else None
    # "Until March" ends as March begins, and "through March" as it ends.
    is_included = days.first == days.last or "end " in words or before[0].startswith(("thr", "to", "and"))
    return None, edge or (days.last if is_included else days.first - DAY)


def _end_of(unit: str, today: date) -> date:
    if unit == "week":
        return today + timedelta(days=6 - today.weekday())
    return Anchor(today).month(-today.month % {"month": 1, "quarter": 3, "year": 12}[unit]).last


def _without(text: str, start: int, end: int) -> str:
    return f"{text[:start].rstrip(', ')} {text[end:].lstrip(', ')}".strip()
