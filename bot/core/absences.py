"""From what people said about being away to the days on which they are."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime

from bot.core.calendar import DAY
from bot.core.updates import Period


@dataclass(frozen=True)
class Notice:
    at: datetime
    first: date
    last: date | None
    """None says that they are back on `first`."""
    called_off: bool = False
    """They will not be away from `first` to `last` after all."""


def periods(notices: Iterable[Notice]) -> tuple[Period, ...]:
    away: list[Period] = []
    for notice in sorted(notices, key=_order):
        if notice.last is None:
            cut = (Period(p.first, notice.first - DAY) if notice.first in p else p for p in away)
            away = [period for period in cut if period.first <= period.last]
        elif notice.called_off:
            away = [rest for period in away for rest in period.without(Period(notice.first, notice.last))]
        else:
            away.append(Period(notice.first, notice.last))
    return _joined(away)


def _order(notice: Notice) -> tuple[datetime, int, bool]:
    """Within one message, a return comes first, and fewer days are an exception to more."""
    length = ((notice.last or date.max) - notice.first).days
    return notice.at, -length, notice.called_off


def correcting(known: Iterable[Period], period: Period, at: datetime) -> list[Notice]:
    """For dates that are given outright. An absence that ran on past them now ends with them."""
    ran_on = any(period.last in each and period.last < each.last for each in known)
    return [Notice(at, period.first, period.last), *[Notice(at, period.last + DAY, None)] * ran_on]


def _joined(away: list[Period]) -> tuple[Period, ...]:
    joined: list[Period] = []
    for period in sorted(away, key=lambda period: period.first):
        if joined and period.first <= joined[-1].last + DAY:
            joined[-1] = Period(joined[-1].first, max(joined[-1].last, period.last))
        else:
            joined.append(period)
    return tuple(joined)
