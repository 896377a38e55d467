"""Years that `named_days` passes over: those of two digits, and those outside this century."""

import re
from dataclasses import replace
from datetime import date

from bot.core.updates import Period
from bot.language.cues import pattern
from bot.language.dates.grammar import NamedDays, named_days

_ODD_YEAR = r"(?!20\d\d(?!\d))\d{4,9}"
_IN_FIGURES = re.compile(
    rf"(?<![a-z0-9./-])(?:{_ODD_YEAR}(?:([-/])\d\d?\1\d\d?|年\d\d?月\d\d?[日号]?)"
    rf"|[0-3]?\d([-/.])(?:0?[1-9]|[1-3]\d)\2{_ODD_YEAR})(?![a-z0-9])"
)
# In "3 May, 12 tests to go", "3 May 10:00" and "3 May 1400-1600", the number is something else.
_YEAR_AFTER = (
    r"(?: (?:de )?(?=\d{4})|,? (?:de )?'?(?=\d+ *(?:$|[^\w ]))|, (?=\d{4,9} {grammar.connective}>>))"
    r"(?P<year>\d{2,9})(?![a-z0-9%]|[-–:/.,]\d)"
)


def days_with_years(folded: str, today: date) -> list[NamedDays]:
    """Like `named_days`, but any year is part of its date. A date outside this century has no days."""
    odd = [NamedDays(*match.span(), None) for match in _IN_FIGURES.finditer(folded)]
    taken = {at for named in odd for at in range(named.start, named.end)}
    others = (named for named in named_days(folded, today) if named.end - 1 not in taken)
    return sorted([*odd, *(_with_year(folded, named) for named in others)], key=lambda named: named.start)


def _with_year(folded: str, named: NamedDays) -> NamedDays:
    """The date, extended over a year that is written after it."""
    written = folded[named.start : named.end]
    takes_a_year = re.search(r"\d", written) and not re.search(r"\d{4}|/", written)
    if not (takes_a_year and (after := pattern(_YEAR_AFTER).match(folded, named.end))):
        return named
    year = int(after["year"]) + (2000 if len(after["year"]) == 2 else 0)
    return replace(named, end=after.end(), days=named.days and _in_year(named.days, year))


def _in_year(days: Period, year: int) -> Period | None:
    if year // 100 != 20:
        return None
    try:
        first = days.first.replace(year=year - (days.last.year - days.first.year))
        return Period(first, days.last.replace(year=year))
    except ValueError:
        return None
