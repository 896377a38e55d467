"""Who is worried about whose workload, and until when that is heeded."""

from collections.abc import Iterable
from datetime import datetime

from sqlalchemy import delete, select

from bot.adapters.ledger.store import Store, among
from bot.adapters.ledger.tables import concerns


class Concerns(Store):
    """Concerns about workloads. They have no words."""

    async def add(self, channel: str, people: Iterable[str], by: str, until: datetime) -> None:
        rows = [{"channel": channel, "person": person, "by": by, "until": until} for person in people]
        await self._upsert(concerns, rows)

    async def raised_by(self, person: str, now: datetime) -> set[str]:
        """The people about whom this person's concerns stand, in any channel."""
        query = select(concerns.c.person).where(concerns.c.by == person, concerns.c.until > now)
        return set(await self._db.scalars(query))

    async def drop(self, people: Iterable[str], by: str) -> None:
        await self._db.execute(delete(concerns).where(among(concerns.c.person, people), concerns.c.by == by))

    async def remove_lapsed(self, channel: str, now: datetime) -> None:
        await self._db.execute(delete(concerns).where(concerns.c.channel == channel, concerns.c.until <= now))
