"""Finding the dates in a text. Which days they are is settled afterwards, from an `Anchor`."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import cache, partial
from itertools import pairwise

from bot.core.errors import UserError
from bot.core.updates import Period
from bot.language.cues import cue, pattern, plain
from bot.language.dates import resolving
from bot.language.dates.names import ANY_MONTH, ANY_WEEKDAY, LENGTH
from bot.language.dates.resolving import Anchor, calendar_days

_DIGIT = re.compile(r"\d")
_COMMAS = (",", "、")
_NO_GAP = ("", " ", ", ")

_Resolver = Callable[[re.Match[str], Anchor], Period]


@dataclass(frozen=True)
class NamedDays:
    """A day or a run of days, and where the text names it."""

    start: int
    end: int
    days: Period | None
    """None if they are unclear or do not exist, as with 03/04 or 31 February."""
    floating: bool = False
    """It is a bare weekday, which may be in a later week if the context says so."""


@dataclass(frozen=True)
class DatePhrase:
    """Words that name a day or a run of days, and their place in the text."""

    start: int
    end: int
    resolver: Callable[[Anchor], Period]
    floating: bool = False

    def days(self, anchor: Anchor) -> Period | None:
        """The days that it names, or None if they are unclear or do not exist."""
        try:
            return self.resolver(anchor)
        except ValueError:
            return None


_DAY = r"(?P<day>\d\d?){days.ordinal}?"
_TO_LAST = r"(?: ?{days.to} ?(?:{days.article} )?(?P<last>\d\d?){days.ordinal}?)?"
_YEAR = r"(?:,? (?:de )?(?P<year>20\d\d))?"
_FORMS: dict[str, _Resolver] = {
    r"(?P<year>20\d\d)[-/](?P<month>\d\d?)[-/](?P<day>\d\d?)": calendar_days,
    rf"{_DAY}{_TO_LAST} ?(?:{{days.of}} )?(?P<month>{ANY_MONTH}){_YEAR}": calendar_days,
    rf"(?P<month>{ANY_MONTH})\.? (?:the )?{_DAY}{_TO_LAST}(?! (?:{ANY_MONTH})>>){_YEAR}": calendar_days,
    rf"(?:(?P<year>20\d\d)年)?(?P<month>\d\d?)月{_DAY}{_TO_LAST}(?!月)": calendar_days,
    r"(?<!\.)(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>20\d\d)?(?!\d)": calendar_days,
    r"(?<!/)(?P<one>\d\d?)/(?P<other>\d\d?)(?:/(?P<year>20\d\d|\d\d))?(?!/)": resolving.slashed,
    r"(?<!-)(?P<one>\d\d?)-(?P<other>\d\d?)-(?P<year>20\d\d)": resolving.slashed,
    r"(?={days.day_of_month})\D{0,8}(?P<day>\d\d?){days.ordinal}?": resolving.day_of_month,
    rf"(?:{ANY_WEEKDAY}),? (?:the )?(?P<day>\d\d?)(?:st|nd|rd|th)"
    rf"(?! (?:of )?(?:{ANY_MONTH})>>)": resolving.day_of_month,
    r"(?:(?P<next>{days.next}) ?|(?P<past>{days.last}) ?|{days.this} ?)?"
    rf"(?P<weekday>{ANY_WEEKDAY})(?: (?P<next_after>{{days.next_after}})| {{days.this_after}})?": resolving.weekday,
    "{days.today}": lambda _, anchor: anchor.day(),
    "{days.tomorrow}": lambda _, anchor: anchor.day(1),
    "{days.day_after_tomorrow}": lambda _, anchor: anchor.day(2),
    "{days.yesterday}": lambda _, anchor: anchor.day(-1),
    "{days.this_week}": lambda _, anchor: anchor.week(),
    "{days.next_week}": lambda _, anchor: anchor.week(1),
    "{days.last_week}": lambda _, anchor: anchor.week(-1),
    "{days.end_of_month}": resolving.end_of_month,
    rf"(?:the )?end of (?P<month>{ANY_MONTH})(?! \d\d?(?!\d)){_YEAR}": resolving.end_of_named_month,
    rf"(?:{{days.whole_month}}|(?P<loose>{{days.in_month}})) (?P<month>{ANY_MONTH})"
    rf"(?:(?:{{days.list}}| ?{{days.to}} ?)(?P<second>{ANY_MONTH}))?"
    rf"(?! (?:the )?\d\d?(?!\d)){_YEAR}": resolving.named_months,
}
# In an update these are part of a task: "the March invoices", "last month's figures".
_PERIOD_FORMS: dict[str, _Resolver] = {
    r"(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)": calendar_days,
    rf"(?:in )?(?P<month>{ANY_MONTH}){_YEAR}": resolving.named_months,
    "(?P<which>this|last|next) month": resolving.nearby_month,
    rf"(?:in |over )?(?:the )?(?:last|past) (?!a ){LENGTH}": resolving.recent_days,
    rf"{LENGTH} ago": resolving.some_time_ago,
}

_ENTRY = rf"(?:(?:{ANY_WEEKDAY}) )?(?:{{days.article}} )?{_DAY}{_TO_LAST}"
_ENTRIES = r"(?P<list>{0}(?:{{days.list}}{0}){{1,20}})".format(re.sub(r"\?P<\w+>", "?:", _ENTRY))
# The words on the open side tell a list from "sprint 12, 14 June" and "June 14, 20 tests to go".
_OPENS_A_LIST = r"(?:^|[^\w\s#./-]|<<(?:{away.lead_in}|{away.any}|{away.absent}|{grammar.connective})) ?$"
_ENDS_A_LIST = (
    r"(?= ?(?:$|[^\w\s%:/-]|[\u3400-\u9fff]|(?:{grammar.connective}|{grammar.auxiliary}|{away.any})>>))"
)
_LISTS = (
    rf"{_ENTRIES} ?(?:{{days.of}} )?(?P<month>{ANY_MONTH}){_YEAR}",
    rf"(?P<month>{ANY_MONTH})\.? {_ENTRIES}{_YEAR}{_ENDS_A_LIST}",
    rf"(?P<month>\d\d?)月{_ENTRIES}(?![\d月])",
)


@cache
def _compiled(form: str) -> re.Pattern[str]:
    # These ends are looser than a word's, because a dash joins the two sides of "Mon-Wed".
    return pattern(
        rf"(?:(?<![a-z0-9_])|(?![a-z0-9]))(?:{form})(?:(?![a-z0-9_]|'s(?! (?:a|my) ))|(?<![a-z0-9]))"
    )


def _phrase(match: re.Match[str], resolve: _Resolver) -> DatePhrase:
    floating = resolve is resolving.weekday and not (match["next"] or match["next_after"] or match["past"])
    return DatePhrase(*match.span(), partial(resolve, match), floating)


def _listed(match: re.Match[str]) -> list[DatePhrase]:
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
        DatePhrase(start, end, partial(calendar_days, match, listed=entry))
        for entry, start, end in zip(entries, starts, ends, strict=True)
    ]


def _readings(folded: str, periods: bool) -> Iterator[list[DatePhrase]]:
    """Every match of every form, overlapping or not. A list of days gives one phrase for each."""
    for form, resolve in (_PERIOD_FORMS | _FORMS if periods else _FORMS).items():
        yield from ([_phrase(match, resolve)] for match in _compiled(form).finditer(folded))
    for form in _LISTS if _DIGIT.search(folded) else ():
        yield from filter(None, map(_listed, _compiled(form).finditer(folded)))


def find_dates(folded: str, periods: bool = False) -> list[DatePhrase]:
    """Every date in a folded text, in the order written. The longest reading of a phrase wins.

    `periods` adds the forms that only questions and reviews have, such as "last month".
    """
    found: list[DatePhrase] = []
    for first, *rest in sorted(_readings(folded, periods), key=lambda days: (days[0].start, -days[-1].end)):
        if found and first.start < found[-1].end:
            continue
        follows_a_weekday = found and found[-1].floating and folded[found[-1].end : first.start] in _NO_GAP
        if follows_a_weekday and _DIGIT.search(folded, first.start, first.end):
            first = replace(first, start=found.pop().start)  # "Monday 3 May" is one day.
        found += [first, *rest]
    return found


def named_days(folded: str, today: date) -> list[NamedDays]:
    """Every date in a `plain` text, resolved forward from today."""
    return [
        NamedDays(each.start, each.end, each.days(Anchor(today)), each.floating)
        for each in find_dates(folded)
    ]


def unclear(spelling: str) -> UserError:
    """The error for a date that could be more than one day, or none."""
    return UserError(f"I can't tell which day “{spelling}” is. Write it like “3 May” or “2027-05-03”.")


def parse_day(text: str, today: date) -> date | None:
    """The day that the whole of `text` names, looking forward. For a week, that is its last working day."""
    folded = plain(text)
    match named_days(folded, today):
        case [named] if (
            not cue("days.filler").sub("", folded[: named.start] + folded[named.end :]).strip(" .,!")
        ):
            if named.days is None:
                raise unclear(text[named.start : named.end])
            return named.days.last
    return None
