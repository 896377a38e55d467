"""Who is away when. Only dates are kept, and they hold in every channel."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, datetime, timedelta

from sqlalchemy import delete, func, select

from bot.adapters.ledger.store import Store, among
from bot.adapters.ledger.tables import absences
from bot.domain.absences import Notice, periods
from bot.domain.calendar import DAY
from bot.domain.ids import stable_id
from bot.domain.updates import Period

# Long enough for "what changed while I was away?" and for the age of any open blocker.
LOOK_BACK = timedelta(days=120)


def _columns(notice: Notice) -> dict[str, date | None]:
    """A row calls days off if its `first` is after its `last`, by as many days as it calls off.

    No absence has that shape. `last` keeps its meaning, as rows are looked up and expired by it.
    """
    first, last = notice.first, notice.last
    if notice.called_off and last:
        first = _mirrored(first, last)
    return {"at": notice.at, "first": first, "last": last}


def _notice(at: datetime, first: date, last: date | None) -> Notice:
    if last and last < first:
        return Notice(at, _mirrored(first, last), last, called_off=True)
    return Notice(at, first, last)


def _mirrored(day: date, last: date) -> date:
    """As far on the other side of the midnight that ends `last`."""
    return last + (last - day) + DAY


class Absences(Store):
    async def of(self, people: Iterable[str], now: datetime) -> dict[str, tuple[Period, ...]]:
        recent = func.coalesce(absences.c.last, absences.c.first) >= (now - LOOK_BACK).date()
        notices = defaultdict(list)
        for row in await self._db.execute(select(absences).where(among(absences.c.person, people), recent)):
            notices[row.person].append(_notice(row.at, row.first, row.last))
        return {person: periods(given) for person, given in notices.items()}

    async def add(
        self, person: str, notices: Sequence[Notice], channel: str | None = None, ts: str | None = None
    ) -> None:
        origin = {"person": person, "channel": channel, "ts": ts}
        rows = {stable_id(person, ts, notice): _columns(notice) for notice in notices}
        await self._upsert(absences, [{"id": key, **origin, **row} for key, row in rows.items()])

    async def withdraw(self, channel: str, stamps: Iterable[str]) -> None:
        """Removes what these messages said."""
        await self._db.execute(
            delete(absences).where(absences.c.channel == channel, among(absences.c.ts, stamps))
        )
