"""Imported tickets, which are input to the fold."""

from collections.abc import Iterable, Sequence

from sqlalchemy import delete, select

from bot.adapters.ledger.store import Store, among, dump
from bot.adapters.ledger.tables import tickets, work
from bot.core.work import ImportedTicket


class Tickets(Store):
    """Stores each channel's imported tickets."""

    async def save(self, channel: str, saved: Sequence[ImportedTicket]) -> None:
        rows = [
            {"channel": channel, "id": each.id, "owner": each.owner, "body": dump(each)} for each in saved
        ]
        await self._upsert(tickets, rows)

    async def some(self, channel: str, ids: Iterable[str]) -> list[ImportedTicket]:
        query = select(tickets.c.body).where(tickets.c.channel == channel, among(tickets.c.id, ids))
        return await self._all(ImportedTicket, query)

    async def remove(self, channel: str, ids: Iterable[str]) -> None:
        """Deletes tickets with their work."""
        gone = list(ids)
        await self._db.execute(delete(tickets).where(tickets.c.channel == channel, among(tickets.c.id, gone)))
        await self._db.execute(delete(work).where(work.c.channel == channel, among(work.c.id, gone)))

    async def of(self, channel: str, owner: str) -> list[ImportedTicket]:
        """All of one person's tickets in the channel."""
        query = select(tickets.c.body).where(tickets.c.channel == channel, tickets.c.owner == owner)
        return await self._all(ImportedTicket, query)
