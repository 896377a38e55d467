"""Decisions, standing or not."""

from collections.abc import Iterable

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

    async def remove_from(self, channel: str, stamps: Iterable[str]) -> list[str]:
        """Removes the decisions that were recorded in these messages, and returns their ids."""
        there = among(_body["source"]["ts"].astext, stamps)
        statement = delete(decisions).where(decisions.c.channel == channel, there)
        return list(await self._db.scalars(statement.returning(decisions.c.id)))

    async def _find(self, *conditions: ColumnElement[bool]) -> list[Decision]:
        rows = await self._db.execute(select(decisions).where(*conditions))
        found = [load(Decision, row.body | {"channel": row.channel}) for row in rows]
        return sorted(found, key=lambda decision: decision.source.at, reverse=True)
