"""Finding the days that a text names."""

import re
from calendar import FRIDAY, monthrange
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cache, partial
from itertools import pairwise

from bot.core.calendar import DAY, MONTHS, WEEK, WEEKDAYS
from bot.core.errors import UserError
from bot.core.updates import Period
from bot.language.cues import cue, pattern, plain

ANY_DAY = date(2000, 1, 1)
"""For callers that need to know where the dates are, and not which they are."""
RECENT_PAST = timedelta(days=60)
"""A date with no year is the next such day, unless there was one as recently as this."""

_MONTHS = tuple(name[:3] for name in MONTHS)
ANY_WEEKDAY = "|".join(f"{{weekdays.{name}}}" for name in WEEKDAYS)
_ANY_MONTH = "|".join(f"{{months.{name}}}" for name in _MONTHS)
_DIGIT = re.compile(r"\d")
_COMMAS = (",", "、")
_NO_GAP = ("", " ", ", ")

_Resolver = Callable[[re.Match[str], date], Period]


@dataclass(frozen=True)
class Named:
    """A day or a run of days, and where the text names it."""

    start: int
    end: int
    days: Period | None
    """None for 03/04, or 31 February."""
    floating: bool = False
    """A bare weekday, which may be in a later week if the context says so."""


def _one(day: date) -> Period:
    return Period(day, day)


def _index(word: str, table: str, names: tuple[str, ...]) -> int:
    return next(index for index, name in enumerate(names) if cue(f"{table}.{name}").fullmatch(word))


def _dated(day: int, month: int, year: str | None, today: date) -> date:
    if year:
        return date(int(year) + (2000 if len(year) == 2 else 0), month, day)
    earliest = today - RECENT_PAST
    return date(earliest.year + ((month, day) < (earliest.month, earliest.day)), month, day)


def _month(word: str) -> int:
    return int(word) if word.isdigit() else _index(word, "months", _MONTHS) + 1


def _calendar_days(match: re.Match[str], today: date, listed: re.Match[str] | None = None) -> Period:
    """`listed` is one entry of a list, whose month and year are those of `match`."""
    fields = match.groupdict() | (listed.groupdict() if listed else {})
    first = int(fields["day"])
    last = _dated(int(fields.get("last") or first), _month(fields["month"]), fields.get("year"), today)
    month_of_first = last if first <= last.day else last.replace(day=1) - DAY
    return Period(month_of_first.replace(day=first), last)


def _slashed(match: re.Match[str], today: date) -> Period:
    day, month = sorted((int(match["one"]), int(match["other"])), reverse=True)
    if day != month and day <= 12:
        raise ValueError("day first or month first")
    return _one(_dated(day, month, match["year"], today))


def _day_of_month(match: re.Match[str], today: date) -> Period:
    day = int(match["day"])
    month = today if day >= today.day else _month_end(today) + DAY
    return _one(month.replace(day=day))


def _weekday(match: re.Match[str], today: date) -> Period:
    ahead = _index(match["weekday"], "weekdays", WEEKDAYS) - today.weekday()
    if match["next"] or match["next_after"]:
        return _one(today + ahead * DAY + WEEK)
    if match["past"]:
        return _one(today - (-ahead % 7 or 7) * DAY)
    return _one(today + ahead % 7 * DAY)


def _month_end(today: date) -> date:
    return today.replace(day=monthrange(today.year, today.month)[1])


def _whole_month(match: re.Match[str], today: date) -> Period:
    if match["loose"]:
        raise ValueError("some time in a month")
    month = _month(match["month"])
    first = date(int(match["year"] or today.year + (month < today.month)), month, 1)
    last = _month_end(first)
    if match["second"]:
        last = _month_end(last + DAY)
        if last.month != _month(match["second"]):
            raise ValueError("months that are not one run")
    return Period(today if first < today <= last else first, last)


def _working_week(today: date, weeks_on: int) -> Period:
    monday = today - today.weekday() * DAY + weeks_on * WEEK
    return Period(monday, monday + FRIDAY * DAY)


def _rest_of_week(today: date) -> Period:
    return Period(today, today + (FRIDAY - today.weekday()) % 7 * DAY)


_DAY = r"(?P<day>\d\d?){days.ordinal}?"
_TO_LAST = r"(?: ?{days.to} ?(?:{days.article} )?(?P<last>\d\d?){days.ordinal}?)?"
_YEAR = r"(?:,? (?:de )?(?P<year>20\d\d))?"
_FORMS: dict[str, _Resolver] = {
    r"(?P<year>20\d\d)[-/](?P<month>\d\d?)[-/](?P<day>\d\d?)": _calendar_days,
    rf"{_DAY}{_TO_LAST} ?(?:{{days.of}} )?(?P<month>{_ANY_MONTH}){_YEAR}": _calendar_days,
    rf"(?P<month>{_ANY_MONTH})\.? (?:the )?{_DAY}{_TO_LAST}(?! (?:{_ANY_MONTH})>>){_YEAR}": _calendar_days,
    rf"(?:(?P<year>20\d\d)年)?(?P<month>\d\d?)月{_DAY}{_TO_LAST}(?!月)": _calendar_days,
    r"(?<!\.)(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>20\d\d)?(?!\d)": _calendar_days,
    r"(?<!/)(?P<one>\d\d?)/(?P<other>\d\d?)(?:/(?P<year>20\d\d|\d\d))?(?!/)": _slashed,
    r"(?<!-)(?P<one>\d\d?)-(?P<other>\d\d?)-(?P<year>20\d\d)": _slashed,
    r"(?={days.day_of_month})\D{0,8}(?P<day>\d\d?){days.ordinal}?": _day_of_month,
    r"(?:(?P<next>{days.next}) ?|(?P<past>{days.last}) ?|{days.this} ?)?"
    rf"(?P<weekday>{ANY_WEEKDAY})(?: (?P<next_after>{{days.next_after}})| {{days.this_after}})?": _weekday,
    "{days.today}": lambda _, today: _one(today),
    "{days.tomorrow}": lambda _, today: _one(today + DAY),
    "{days.day_after_tomorrow}": lambda _, today: _one(today + 2 * DAY),
    "{days.yesterday}": lambda _, today: _one(today - DAY),
    "{days.this_week}": lambda _, today: _rest_of_week(today),
    "{days.next_week}": lambda _, today: _working_week(today, 1),
    "{days.last_week}": lambda _, today: _working_week(today, -1),
    "{days.end_of_month}": lambda _, today: _one(_month_end(today)),
    rf"(?:{{days.whole_month}}|(?P<loose>{{days.in_month}})) (?P<month>{_ANY_MONTH})"
    rf"(?:(?:{{days.list}}| ?{{days.to}} ?)(?P<second>{_ANY_MONTH}))?(?! (?:the )?\d\d?(?!\d)){_YEAR}": _whole_month,
}

_ENTRY = rf"(?:(?:{ANY_WEEKDAY}) )?(?:{{days.article}} )?{_DAY}{_TO_LAST}"
_ENTRIES = r"(?P<list>{0}(?:{{days.list}}{0}){{1,20}})".format(re.sub(r"\?P<\w+>", "?:", _ENTRY))
# The words on the open side tell a list from "sprint 12, 14 June" and "June 14, 20 tests to go".
_OPENS_A_LIST = r"(?:^|[^\w\s#./-]|<<(?:{away.lead_in}|{away.any}|{away.absent}|{grammar.connective})) ?$"
_ENDS_A_LIST = (
    r"(?= ?(?:$|[^\w\s%:/-]|[\u3400-\u9fff]|(?:{grammar.connective}|{grammar.auxiliary}|{away.any})>>))"
)
_LISTS = (
    rf"{_ENTRIES} ?(?:{{days.of}} )?(?P<month>{_ANY_MONTH}){_YEAR}",
    rf"(?P<month>{_ANY_MONTH})\.? {_ENTRIES}{_YEAR}{_ENDS_A_LIST}",
    rf"(?P<month>\d\d?)月{_ENTRIES}(?![\d月])",
)


@cache
def _compiled(form: str) -> re.Pattern[str]:
    # Looser than a word's ends, because a dash joins the two sides of "Mon-Wed".
    return pattern(
        rf"(?:(?<![a-z0-9_])|(?![a-z0-9]))(?:{form})(?:(?![a-z0-9_]|'s(?! (?:a|my) ))|(?<![a-z0-9]))"
    )


def _named(match: re.Match[str], resolve: _Resolver, today: date) -> Named:
    try:
        days = resolve(match, today)
    except ValueError:
        days = None
    floating = resolve is _weekday and not (match["next"] or match["next_after"] or match["past"])
    return Named(*match.span(), days, floating)


def _listed(match: re.Match[str], today: date) -> list[Named]:
    """The days of "14, 15 and 18 June". There are none if the numbers do not read as a list of days."""
    folded, start = match.string, match.start()
    if start == match.start("list") and not pattern(_OPENS_A_LIST).search(folded, max(0, start - 30), start):
        return []
    entries = list(pattern(_ENTRY).finditer(folded, *match.span("list")))
    if any(int(one["last"] or one["day"]) >= int(other["day"]) for one, other in pairwise(entries)):
        return []
    starts = [start, *(entry.start() for entry in entries[1:])]
    # A day takes its comma with it, so that no clause ends inside the list.
    ends = [*(entry.end() + folded.startswith(_COMMAS, entry.end()) for entry in entries[:-1]), match.end()]
    return [
        replace(_named(match, partial(_calendar_days, listed=entry), today), start=start, end=end)
        for entry, start, end in zip(entries, starts, ends, strict=True)
    ]


def _phrases(folded: str, today: date) -> Iterator[list[Named]]:
    for form, resolve in _FORMS.items():
        yield from ([_named(match, resolve, today)] for match in _compiled(form).finditer(folded))
    for form in _LISTS if _DIGIT.search(folded) else ():
        yield from filter(None, (_listed(match, today) for match in _compiled(form).finditer(folded)))


def named_days(folded: str, today: date) -> list[Named]:
    """Every day that a `plain` text names, in the order written. The longest reading of a phrase wins."""
    found: list[Named] = []
    for first, *rest in sorted(_phrases(folded, today), key=lambda days: (days[0].start, -days[-1].end)):
        if found and first.start < found[-1].end:
            continue
        follows_a_weekday = found and found[-1].floating and folded[found[-1].end : first.start] in _NO_GAP
        if follows_a_weekday and _DIGIT.search(folded, first.start, first.end):
            first = replace(first, start=found.pop().start)  # "Monday 3 May" is one day.
        found += [first, *rest]
    return found


def unclear(spelling: str) -> UserError:
    return UserError(f"I can't tell which day “{spelling}” is. Write it like “3 May” or “2027-05-03”.")


def parse_day(text: str, today: date) -> date | None:
    """The day that the whole of `text` names; for a week, its last working day."""
    folded = plain(text)
    match named_days(folded, today):
        case [named] if (
            not cue("days.filler").sub("", folded[: named.start] + folded[named.end :]).strip(" .,!")
        ):
            if named.days is None:
                raise unclear(text[named.start : named.end])
            return named.days.last
    return None
