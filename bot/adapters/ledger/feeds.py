"""The leave that calendars give, and how each was last read."""

from collections.abc import Collection
from datetime import datetime

from sqlalchemy import delete, select

from bot.adapters.ledger.store import Store, among, dump
from bot.adapters.ledger.tables import absences, feeds
from bot.core.absences import FeedState
from bot.core.ids import stable_id
from bot.core.updates import Period


class Feeds(Store):
    """A feed's absences are in no channel, and have the feed's id in place of a message's."""

    async def states(self) -> list[FeedState]:
        return await self._all(FeedState, select(feeds.c.body))

    async def save(self, state: FeedState) -> None:
        await self._upsert(feeds, [{"id": state.id, "body": dump(state)}])

    async def ahead(self, feed: str, now: datetime) -> set[tuple[str, Period]]:
        """Who is away when, as far as that is not over."""
        query = select(absences).where(absences.c.ts == feed, absences.c.last >= now.date())
        return {(row.person, Period(row.first, row.last)) for row in await self._db.execute(query)}

    async def change(
        self,
        feed: str,
        new: Collection[tuple[str, Period]],
        gone: Collection[tuple[str, Period]],
        now: datetime,
    ) -> None:
        await self._db.execute(
            delete(absences).where(among(absences.c.id, (stable_id(feed, *e) for e in gone)))
        )
        rows = [
            {
                "id": stable_id(feed, person, days),
                "person": person,
                "ts": feed,
                "at": now,
                "first": days.first,
                "last": days.last,
            }
            for person, days in new
        ]
        await self._upsert(absences, rows)

    async def remove(self, ids: Collection[str]) -> None:
        """Deletes feeds with all of their leave."""
        await self._db.execute(delete(absences).where(among(absences.c.ts, ids)))
        await self._db.execute(delete(feeds).where(among(feeds.c.id, ids)))
