"""How much was shipped, carried over and blocked, step by step."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, time
from itertools import pairwise
from math import ceil

from bot.core.calendar import DAY, WEEK, Calendar
from bot.core.updates import Period
from bot.core.work import Work, WorkKind
from bot.features.review.span import Span

EARLIER_WEEKS = 4
MOST_STEPS = 7
LONGEST_WEEK = 10 * DAY
"""The longest span that counts as a week: from one scheduled review to the next, across a holiday or two."""


@dataclass(frozen=True)
class WeekCounts:
    """The counts for one group of bars in the chart: a week, or a part of the period."""

    days: Period
    shipped: int
    carried: int
    blockers: int
    """The blockers that were cleared in these days, or open at their end."""
    earlier: bool
    """These days are before the review, and are shown for comparison."""


def trend(work: Sequence[Work], span: Span, calendar: Calendar) -> tuple[WeekCounts, ...]:
    """Counts for a week and the weeks before it. A longer period, or one with nothing before it, is cut into parts."""
    began = min((each.first.at for each in work), default=span.until)
    weeks = (_weeks_before(span, n, calendar) for n in range(EARLIER_WEEKS, 0, -1))
    earlier = [week for week in weeks if week.until > began]
    is_a_week = 3 * DAY <= span.until - span.since <= LONGEST_WEEK
    return tuple(
        WeekCounts(
            step.days(calendar),
            shipped=len(step.finished(work, WorkKind.TASK)),
            carried=len(step.left_open(work, WorkKind.TASK, calendar)),
            blockers=len(
                step.finished(work, WorkKind.BLOCKER) + step.left_open(work, WorkKind.BLOCKER, calendar)
            ),
            earlier=step.since < span.since,
        )
        for step in ([*earlier, span] if earlier and is_a_week else _parts(span, calendar))
    )


def _weeks_before(span: Span, weeks: int, calendar: Calendar) -> Span:
    """The same days and local hours in an earlier week, as half a week beside whole ones looks like a slump."""
    since, until = (moment.astimezone(calendar.zone) - weeks * WEEK for moment in (span.since, span.until))
    return Span(since.astimezone(UTC), min(until, since + WEEK).astimezone(UTC))


def _parts(span: Span, calendar: Calendar) -> list[Span]:
    """Cut a span into working days, or into weeks if there would be too many."""
    period = span.days(calendar)
    days = [period.first + n * DAY for n in range((period.last - period.first).days + 1)]
    starts = [day for day in days if calendar.is_working(day)]
    if len(starts) > MOST_STEPS:
        weeks = sorted({calendar.week_of(day).first for day in starts})
        starts = weeks[:: ceil(len(weeks) / MOST_STEPS)]
    edges = [span.since, *(calendar.moment(day, time()) for day in starts[1:]), span.until]
    return [Span(since, until) for since, until in pairwise(edges)]
