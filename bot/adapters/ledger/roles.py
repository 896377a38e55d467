"""What the bot has been told that people do or know."""

from collections.abc import Iterable

from sqlalchemy import delete, select

from bot.adapters.ledger.store import Store, among, dump
from bot.adapters.ledger.tables import roles
from bot.core.roles import Role


class Roles(Store):
    """The roles of each channel's people."""

    async def of(self, channel: str) -> list[Role]:
        return await self._all(Role, select(roles.c.body).where(roles.c.channel == channel))

    async def save(self, channel: str, saved: Iterable[Role]) -> None:
        rows = [{"channel": channel, "id": e.id, "person": e.person, "body": dump(e)} for e in saved]
        await self._upsert(roles, rows)

    async def remove(self, channel: str, gone: Iterable[Role]) -> None:
        ids = (role.id for role in gone)
        await self._db.execute(delete(roles).where(roles.c.channel == channel, among(roles.c.id, ids)))
