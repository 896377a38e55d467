"""Works out the days on which people are away from what they said about it."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime

from bot.core.calendar import DAY
from bot.core.trackers import Fault
from bot.core.updates import Period


@dataclass(frozen=True)
class Notice:
    """One statement about an absence: that it will happen, is over, or is called off."""

    at: datetime
    first: date
    last: date | None
    """The last day away. None means that they are back on `first`."""
    called_off: bool = False
    """They will not be away from `first` to `last` after all."""


@dataclass(frozen=True)
class FeedState:
    """How the reading of a calendar of leave has gone."""

    id: str
    read_at: datetime | None = None
    fault: Fault | None = None
    unmatched: int = 0
    """How many of its coming entries name nobody, or more than one person."""


def periods(notices: Iterable[Notice]) -> tuple[Period, ...]:
    """The days away that remain once the notices are applied in order, with adjoining periods joined."""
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
    """Sorts notices by time. Within one message a return comes first, then longer periods before their exceptions."""
    length = ((notice.last or date.max) - notice.first).days
    return notice.at, -length, notice.called_off


def correcting(known: Iterable[Period], period: Period, at: datetime) -> list[Notice]:
    """The notices for dates that were given outright. A known absence that ran past them now ends with them."""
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
