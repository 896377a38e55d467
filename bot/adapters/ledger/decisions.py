"""Decisions, standing or not."""

from collections.abc import Iterable
from datetime import datetime

from sqlalchemy import ColumnElement, delete, select

from bot.adapters.ledger.store import Store, among, dump, load
from bot.adapters.ledger.tables import decisions
from bot.tracking.decisions import Decision

_body = decisions.c.body


class Decisions(Store):
    """The decisions that each channel has recorded."""

    async def get(self, decision: str) -> Decision | None:
        return next(iter(await self._find(decisions.c.id == decision)), None)

    async def save(self, decision: Decision) -> None:
        await self._upsert(
            decisions, [{"id": decision.id, "channel": decision.channel, "body": dump(decision)}]
        )

    async def standing(self, channel: str) -> list[Decision]:
        """The channel's standing decisions, newest first."""
        return await self._find(decisions.c.channel == channel, _body["standing"].as_boolean())

    async def standing_at(self, channel: str, moment: datetime) -> list[Decision]:
        """The decisions that stood at that time, newest first."""
        every = {each.id: each for each in await self._find(decisions.c.channel == channel)}
        later = {id for id, each in every.items() if each.source.at >= moment}
        return [e for e in every.values() if e.id not in later and (e.standing or e.replaced_by in later)]

    async def some(self, ids: Iterable[str]) -> list[Decision]:
        return await self._find(among(decisions.c.id, ids))

    async def replaced_by(self, ids: Iterable[str]) -> list[Decision]:
        return await self._find(among(_body["replaced_by"].astext, ids))

    async def remove(self, ids: Iterable[str]) -> None:
        await self._db.execute(delete(decisions).where(among(decisions.c.id, ids)))

    async def remove_from(self, channel: str, stamps: Iterable[str]) -> list[str]:
        """Removes the decisions that were recorded in these messages, and returns their ids."""
        there = among(_body["source"]["ts"].astext, stamps)
        statement = delete(decisions).where(decisions.c.channel == channel, there)
        return list(await self._db.scalars(statement.returning(decisions.c.id)))

    async def _find(self, *conditions: ColumnElement[bool]) -> list[Decision]:
        rows = await self._db.execute(select(decisions).where(*conditions))
        found = [load(Decision, row.body | {"channel": row.channel}) for row in rows]
        return sorted(found, key=lambda decision: decision.source.at, reverse=True)
