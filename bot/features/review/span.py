"""The time that a review covers, and what was true of the work in it."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from typing import Self

from bot.core.calendar import DAY, Calendar
from bot.core.updates import Period
from bot.core.work import State, Work, WorkKind
from bot.tracking.risks import STALE_DAYS


@dataclass(frozen=True)
class Span:
    """The time from `since` up to but not including `until`, so that spans which meet share no moment."""

    since: datetime
    until: datetime

    @classmethod
    def of(cls, period: Period, calendar: Calendar, now: datetime) -> Self:
        """The span of a period's days in the team's time zone, ending no later than now."""
        since, until = (calendar.moment(day, time()) for day in (period.first, period.last + DAY))
        return cls(since, min(until, now))

    def __contains__(self, moment: datetime | None) -> bool:
        return moment is not None and self.since <= moment < self.until

    def days(self, calendar: Calendar) -> Period:
        """The days that the span touches."""
        last = max(self.since, self.until - timedelta.resolution)
        return Period(calendar.day_of(self.since), calendar.day_of(last))

    def finished(self, work: Iterable[Work], kind: WorkKind) -> list[Work]:
        """The work of that kind which was finished in the span."""
        return [
            each for each in work if each.kind is kind and each.state is State.FINISHED and each.ended in self
        ]

    def left_open(self, work: Iterable[Work], kind: WorkKind, calendar: Calendar) -> list[Work]:
        """The work of that kind which was open at the span's end, and had not gone stale."""
        last = self.days(calendar).last
        return [
            each
            for each in work
            if each.kind is kind and not each.not_a_risk and each.first.at < self.until
            if each.ended is None or each.ended >= self.until
            if calendar.age(calendar.day_of(each.heard), last) < STALE_DAYS
        ]
