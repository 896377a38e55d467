"""Who is away when. Only dates are kept, and they hold in every channel."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from datetime import datetime, timedelta

from sqlalchemy import bindparam, delete, func, select

from bot.adapters.ledger.store import Store, among, among_parameter
from bot.adapters.ledger.tables import absences
from bot.core.absences import Notice, periods
from bot.core.ids import stable_id
from bot.core.updates import Period

# Long enough for "what changed while I was away?" and for the age of any open blocker.
LOOK_BACK = timedelta(days=120)

_RECENT = select(absences).where(
    among_parameter(absences.c.person, "people"),
    func.coalesce(absences.c.last, absences.c.first) >= bindparam("since"),
)


class Absences(Store):
    """People's notices of absence and of return."""

    async def of(self, people: Iterable[str], now: datetime) -> dict[str, tuple[Period, ...]]:
        """Each person's recent and coming periods of absence."""
        notices = defaultdict(list)
        for row in await self._db.execute(
            _RECENT, {"people": list(people), "since": (now - LOOK_BACK).date()}
        ):
            notices[row.person].append(Notice(row.at, row.first, row.last, row.called_off))
        return {person: periods(given) for person, given in notices.items()}

    async def add(
        self, person: str, notices: Sequence[Notice], channel: str | None = None, ts: str | None = None
    ) -> None:
        origin = {"person": person, "channel": channel, "ts": ts}
        rows = {stable_id(person, ts, notice): asdict(notice) for notice in notices}
        await self._upsert(absences, [{"id": key, **origin, **row} for key, row in rows.items()])

    async def withdraw(self, channel: str, stamps: Iterable[str]) -> None:
        """Removes the notices that were given in these messages."""
        await self._db.execute(
            delete(absences).where(absences.c.channel == channel, among(absences.c.ts, stamps))
        )
