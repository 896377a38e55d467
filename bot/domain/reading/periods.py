"""The days of an absence, from the words that give them."""

from calendar import SATURDAY
from datetime import date, timedelta
from enum import Enum, auto

from bot.domain.errors import UserError
from bot.domain.reading.cues import cue, pattern, plain
from bot.domain.reading.days import DAY, WEEK, Named, named_days, unclear
from bot.domain.updates import Period

LONGEST = timedelta(days=550)
_COUNTS = ("one", "two", "three", "four", "five", "six")


class _Role(Enum):
    ON = auto()
    FROM = auto()
    UNTIL = auto()
    BACK = auto()


def _role(folded: str, named: Named, since: int) -> _Role:
    before, after = folded[since : named.start][-40:], folded[named.end : named.end + 12]

    def follows(name: str) -> bool:
        return bool(pattern(rf"<<{{{name}}}>>[ :]*(?:{{days.filler}} ){{0,3}}$").search(before))

    if follows("period.back") or pattern(" ?{period.back_after}>>").match(after):
        return _Role.BACK
    if follows("period.until") or (since and pattern(r" ?{days.to} ?(?:{days.filler} )?").fullmatch(before)):
        return _Role.UNTIL
    if follows("period.from") or pattern("{period.from_after}").match(after):
        return _Role.FROM
    return _Role.ON


def _lasting(folded: str, first: date) -> Period | None:
    """For "two weeks" or "3 days". Up to five days are taken to be working days."""
    counts = "|".join(f"(?P<{name}>{{counts.{name}}})" for name in _COUNTS)
    length = (
        rf"(?<![a-z0-9])(?:(?P<digits>\d\d?)|{counts}) ?(?:(?P<weeks>{{period.weeks}})|{{period.days}})>>"
    )
    if not (match := pattern(length).search(folded)):
        return None
    count = int(match["digits"] or next(index for index, name in enumerate(_COUNTS, 1) if match[name]))
    if match["weeks"] or count > 5:
        return Period(first, first + count * (WEEK if match["weeks"] else DAY) - DAY)
    days = [
        first + offset * DAY
        for offset in range(9)
        if not offset or (first + offset * DAY).weekday() < SATURDAY
    ]
    return Period(first, days[max(count, 1) - 1])


def _adjoin(earlier: Period, later: Period) -> bool:
    gap = (earlier.last + offset * DAY for offset in range(1, (later.first - earlier.last).days))
    return later.first >= earlier.first and all(day.weekday() >= SATURDAY for day in gap)


def _on_or_after(days: Period, floor: date) -> Period:
    weeks = max(0, -((days.first - floor).days // 7))
    return Period(days.first + weeks * WEEK, days.last + weeks * WEEK)


def _roles(folded: str, today: date) -> list[tuple[Named, _Role]]:
    roles, since = [], 0
    for named in named_days(folded, today):
        role = _role(folded, named, since)
        is_a_range = named.days and named.days.first < named.days.last and folded[named.start].isdigit()
        roles.append((named, _Role.ON if role is _Role.FROM and is_a_range else role))
        since = named.end
    return roles


def _within_next_week(folded: str, roles: list[tuple[Named, _Role]]) -> tuple[Named, _Role] | None:
    """In "next week, Tue to Thu" and "Tue and Wed next week", the mention that says which Tuesday."""
    weeks = (each for each in roles if cue("days.next_week").search(folded, each[0].start, each[0].end))
    week = next(weeks, None)
    weekdays = [named.days for named, role in roles if named.floating and role is not _Role.BACK]
    if not (week and week[0].days and weekdays and weekdays[0]) or week[1] is _Role.BACK:
        return None
    days = week[0].days
    comes_first = week is roles[0] and days.first < days.last
    ends_the_run = days.first == days.last and weekdays[0].first.weekday() < days.first.weekday()
    return week if comes_first or ends_the_run else None


def periods_in(text: str, today: date) -> list[Period]:
    """The runs of days in `text`. There is none if a date is unclear, or if the absence has no end."""
    folded = plain(text)
    roles = _roles(folded, today)
    periods: list[Period] = []
    start = today + DAY if cue("period.starts_tomorrow").search(folded) else today
    floor, open_ended = today, False
    if (week := _within_next_week(folded, roles)) and (days := week[0].days):
        floor = days.first - days.first.weekday() * DAY
        roles = [each for each in roles if each != week or days.first == days.last]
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
        floor, open_ended = max(floor, days.last), role is _Role.FROM
    if not periods and cue("period.starts_now").search(folded):
        periods, open_ended = [Period(today, today)], True
    if len(roles) <= 1 and periods and (longer := _lasting(folded, periods[0].first)):
        return [longer] if open_ended or periods[0].first == periods[0].last else periods
    return [] if open_ended else periods


def is_plausible(period: Period) -> bool:
    return period.first <= period.last <= period.first + LONGEST


def parse_absence(text: str, today: date) -> Period | None:
    """One absence, such as "from 3 May until 7 May". Dates that cannot be meant raise `UserError`."""
    folded = plain(text)
    for named in named_days(folded, today):
        if named.days is None:
            raise unclear(text[named.start : named.end])
    periods = periods_in(text, today)
    if not periods and not named_days(folded, today):
        return _lasting(folded, today)
    if len(periods) > 1:
        raise UserError("Those days are not in one run. Give one absence at a time.")
    if periods and not is_plausible(periods[0]):
        raise UserError("That absence ends before it starts, or lasts over 18 months. Check the dates.")
    return periods[0] if periods else None
