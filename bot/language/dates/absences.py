"""The days of an absence, from the words that give them."""

from calendar import SATURDAY
from dataclasses import replace
from datetime import date, timedelta
from enum import Enum, auto

from bot.core.calendar import DAY, WEEK
from bot.core.errors import UserError
from bot.core.updates import Period
from bot.language.cues import cue, pattern, plain
from bot.language.dates.grammar import NamedDays, named_days, unclear
from bot.language.dates.names import COUNT, count_in
from bot.language.dates.resolving import until_friday
from bot.language.dates.years import days_with_years

LONGEST = timedelta(days=550)
MAX_DATES = 40


class _Role(Enum):
    """What a date does in an absence: it is a day of it, its start, its end, the return or an exception."""

    ON = auto()
    FROM = auto()
    UNTIL = auto()
    BACK = auto()
    EXCEPT = auto()


_Mention = tuple[NamedDays, _Role]


def _ends_with(words: str, name: str) -> bool:
    """Whether the words end with the entry called `name`, filler aside."""
    return bool(pattern(rf"<<{{{name}}}>>[ :]*(?:{{days.filler}} ){{0,3}}$").search(words[-40:]))


def _role(folded: str, named: NamedDays, previous: NamedDays | None) -> _Role:
    before = folded[previous.end if previous else 0 : named.start]
    after = folded[named.end : named.end + 12]
    if _ends_with(before, "period.back") or pattern(" ?{period.back_after}>>").match(after):
        return _Role.BACK
    if previous and _ends_with(before, "period.except"):
        return _Role.EXCEPT
    if _ends_with(before, "period.until") or (previous and _is_a_range(folded, previous, before)):
        return _Role.UNTIL
    if _ends_with(before, "period.from") or pattern("{period.from_after}").match(after):
        return _Role.FROM
    return _Role.ON


def _is_a_range(folded: str, first: NamedDays, joint: str) -> bool:
    """Whether the words between two dates make them the ends of one range."""
    word = "grammar.and" if _ends_with(folded[: first.start], "period.between") else "days.to"
    return bool(pattern(rf" ?(?:{{{word}}}|{{days.to}}) ?(?:{{days.filler}} )?").fullmatch(joint))


def lasting(folded: str, first: date) -> Period | None:
    """The days from `first` that "two weeks" or "3 days" covers. Up to five days are taken as working days."""
    length = rf"(?<![a-z0-9])(?!\d{{3}}){COUNT} ?(?:(?P<weeks>{{period.weeks}})|{{period.days}})>>"
    lengths = pattern(length).finditer(folded)
    match = next(
        (each for each in lengths if not _ends_with(folded[: each.start()], "period.distance")), None
    )
    if match is None:
        return None
    count = count_in(match)
    if match["weeks"] or count > 5:
        return Period(first, first + count * (WEEK if match["weeks"] else DAY) - DAY)
    days = [
        first + offset * DAY
        for offset in range(9)
        if not offset or (first + offset * DAY).weekday() < SATURDAY
    ]
    return Period(first, days[max(count, 1) - 1])


def _adjoin(earlier: Period, later: Period) -> bool:
    """Whether the later days follow the earlier ones with at most a weekend between."""
    gap = (earlier.last + offset * DAY for offset in range(1, (later.first - earlier.last).days))
    return later.first >= earlier.first and all(day.weekday() >= SATURDAY for day in gap)


def _on_or_after(days: Period, floor: date) -> Period:
    """The days, moved on by whole weeks until they start no earlier than `floor`."""
    weeks = max(0, -((days.first - floor).days // 7))
    return Period(days.first + weeks * WEEK, days.last + weeks * WEEK)


def _roles(folded: str, today: date) -> list[_Mention]:
    """Each date in the text, with what it does in the absence."""
    roles: list[_Mention] = []
    for named in named_days(folded, today):
        role = _role(folded, named, roles[-1][0] if roles else None)
        if named.days and _ends_with(folded[: named.start], "period.week_of"):
            named = replace(named, days=until_friday(named.days.first))
        is_a_range = named.days and named.days.first < named.days.last and folded[named.start].isdigit()
        roles.append((named, _Role.ON if role is _Role.FROM and is_a_range else role))
    return roles


def _within_next_week(folded: str, roles: list[_Mention]) -> _Mention | None:
    """The mention of next week that says which Tuesday is meant in "next week, Tue to Thu"."""
    weeks = (each for each in roles if cue("days.next_week").search(folded, each[0].start, each[0].end))
    week = next(weeks, None)
    weekdays = [named.days for named, role in roles if named.floating and role is not _Role.BACK]
    if not (week and week[0].days and weekdays and weekdays[0]) or week[1] is _Role.BACK:
        return None
    days = week[0].days
    comes_first = week is roles[0] and days.first < days.last
    ends_the_run = days.first == days.last and weekdays[0].first.weekday() < days.first.weekday()
    return week if comes_first or ends_the_run else None


def _runs(roles: list[_Mention], start: date, floor: date) -> list[Period]:
    """Join dates into runs. An end with no beginning runs from `start`. No bare weekday precedes `floor`."""
    periods: list[Period] = []
    for named, role in roles:
        if named.days is None:
            return []
        is_end = role in (_Role.UNTIL, _Role.BACK)
        days = _on_or_after(named.days, floor + is_end * DAY) if named.floating else named.days
        if is_end:
            first = periods.pop().first if periods else start
            periods.append(Period(first, days.first - DAY if role is _Role.BACK else days.last))
        elif periods and _adjoin(periods[-1], days):
            periods[-1] = Period(periods[-1].first, max(periods[-1].last, days.last))
        else:
            periods.append(days)
        floor = max(floor, days.last)
    return periods


def _days_away(folded: str, roles: list[_Mention], today: date) -> list[Period]:
    """The runs of days that the dates and any length give, before exceptions are taken out."""
    start = floor = today
    if cue("period.starts_tomorrow").search(folded):
        start += DAY
        roles = [
            (named, role) for named, role in roles if named.floating or named.days != Period(today, today)
        ]
    if (week := _within_next_week(folded, roles)) and (days := week[0].days):
        floor = days.first - days.first.weekday() * DAY
        roles = [each for each in roles if each != week or days.first == days.last]
    periods = _runs(roles, start, floor)
    open_ended = bool(roles) and roles[-1][1] is _Role.FROM
    if not roles and (start > today or cue("period.starts_now").search(folded)):
        periods, open_ended = [Period(start, start)], True
    if len(roles) <= 1 and periods and (longer := lasting(folded, periods[0].first)):
        return [longer] if open_ended or periods[0].first == periods[0].last else periods
    return [] if open_ended else periods


def periods_in(text: str, today: date) -> list[Period]:
    """The runs of days in `text`. There is none if a date is unclear, or if the absence has no end."""
    folded = plain(text)
    roles = _roles(folded, today)[:MAX_DATES]
    if any(named.days is None for named, _ in roles):
        return []
    # In "next week except Tuesday and Friday", each day from the first exception on is one at work.
    cut = next((at for at, (_, role) in enumerate(roles) if role is _Role.EXCEPT), len(roles))
    returns = [each for each in roles[cut:] if each[1] is _Role.BACK]
    periods = _days_away(folded, roles[:cut] + returns, today)
    first = periods[0].first if periods else today
    for gap in _runs([each for each in roles[cut:] if each not in returns], first, first):
        periods = [side for period in periods for side in period.without(gap)]
    return periods


def is_plausible(period: Period) -> bool:
    """Whether the period runs forward and is short enough to be an absence."""
    return period.first <= period.last <= period.first + LONGEST


def parse_absence(text: str, today: date) -> Period | None:
    """Parse one absence, such as "from 3 May until 7 May". Dates that cannot be meant raise `UserError`."""
    folded = plain(text)
    mentions = days_with_years(folded, today)
    for named in mentions:
        if named.days is None:
            raise unclear(text[named.start : named.end])
    periods = periods_in(text, today)
    if not periods and not mentions:
        return lasting(folded, today)
    if len(periods) > 1:
        raise UserError("Those days are not in one run. Give one absence at a time.")
    if periods and not is_plausible(periods[0]):
        raise UserError("That absence ends before it starts, or lasts over 18 months. Check the dates.")
    return periods[0] if periods else None
