"""Deadlines: the day by which a task is due."""

import re
from datetime import date, timedelta

from bot.core.errors import UserError
from bot.language.cues import cue, pattern, plain
from bot.language.dates.grammar import NamedDays, unclear
from bot.language.dates.resolving import RECENT_PAST
from bot.language.dates.years import days_with_years

MOST_YEARS_AHEAD = 5

_EITHER_WAY = re.compile(r"(?:0?[1-9]|1[0-2])[-/](?:0?[1-9]|1[0-2])(?:[-/](?:20)?\d\d)?")
_REACH = 60
"""How far before a date its cue may begin."""
_BEFORE = "<<{due.before}>>[ :~]*(?:{days.filler} ){0,3}$"
_PROMISE = "<<{due.promise}>> (?:{days.filler} ){0,3}$"
_HOUR = r" (?:{due.hour}|(?:at )?\d\d?(?::\d\d(?: ?[ap]m)?| ?[ap]m))>>"
_SOON = "{days.today}|{days.tomorrow}|{days.this_week}|{days.next_week}"


def _deadlines(folded: str, today: date, promises: bool = False) -> list[tuple[int, NamedDays, int]]:
    """Each date that is given as a deadline, with the start and the end of the phrase that says so."""
    found = []
    for named in days_with_years(folded, today):
        reach = max(0, named.start - _REACH)
        before = pattern(_BEFORE).search(folded, reach, named.start)
        if promises and not before and not pattern(_SOON).match(folded, named.start):
            before = pattern(_PROMISE).search(folded, reach, named.start)
        after = pattern(r" ?{due.after}>>").match(folded, named.end)
        hour = pattern(_HOUR).match(folded, named.end)
        # In "by Friday's build" or "para segunda versão", the day only describes something else.
        tail = after or hour
        ends = tail or pattern(r" *(?:$|[^\w ]|\d|{grammar.connective}>>)").match(folded, named.end)
        is_no_day = named.days is None and re.search(r"\d{4}$", folded[named.start : named.end])
        missed = pattern(r"<<{due.missed}>>[^,.;]*$").search(folded, reach, named.start)
        if (before or after) and (ends or is_no_day) and not missed:
            found.append(
                (before.start() if before else named.start, named, tail.end() if tail else named.end)
            )
    return found


def too_far(day: date, today: date) -> str | None:
    """Words that say how the day is too far from today to be a deadline, or None if it is not."""
    if day < today - RECENT_PAST:
        return f"more than {RECENT_PAST.days} days ago"
    if day > today + MOST_YEARS_AHEAD * timedelta(days=366):
        return f"more than {MOST_YEARS_AHEAD} years away"
    return None


def _no_such_day(spelling: str) -> UserError:
    if _EITHER_WAY.fullmatch(spelling):
        return unclear(spelling)
    return UserError(
        f"“{spelling}” can't be a due date. Check the day, the month and the year, or leave the date out."
    )


def due_in(text: str, today: date) -> date | None:
    """The last deadline in `text`, since an earlier one is usually the date that it replaces."""
    folded = plain(text)
    deadlines = [] if cue("due.hedge").search(folded) else _deadlines(folded, today, promises=True)
    days = deadlines[-1][1].days if deadlines else None
    return days.last if days and not too_far(days.last, today) else None


def split_due(text: str, today: date) -> tuple[str, date | None]:
    """Split a task from its deadline. A deadline that is unclear or impossible raises `UserError`."""
    if not (deadlines := _deadlines(plain(text), today)):
        return text.strip(), None
    start, named, end = deadlines[-1]
    spelling = text[named.start : named.end]
    if named.days is None:
        raise _no_such_day(spelling)
    if distance := too_far(named.days.last, today):
        raise UserError(
            f"“{spelling}” is {distance}, so it can't be a due date. Check the year, or leave the date out."
        )
    before, after = text[:start].rstrip(" ,;:-–—，"), text[end:].rstrip(" .!。")
    if before.endswith("(") and after.startswith(")"):
        before, after = before[:-1].rstrip(), after[1:]
    return (before + after).strip(" ,:，"), named.days.last
