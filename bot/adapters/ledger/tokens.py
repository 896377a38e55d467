"""People's tokens for the MCP server. Only a hash of each is stored."""

from datetime import datetime
from hashlib import sha256

from sqlalchemy import delete, select

from bot.adapters.ledger.store import Store
from bot.adapters.ledger.tables import tokens


class Tokens(Store):
    """Each person has at most one."""

    async def replace(self, person: str, token: str, now: datetime) -> None:
        await self._upsert(tokens, [{"person": person, "hash": _hashed(token), "made": now}])

    async def revoke(self, person: str) -> None:
        await self._db.execute(delete(tokens).where(tokens.c.person == person))

    async def holder(self, token: str) -> str | None:
        person: str | None = await self._db.scalar(
            select(tokens.c.person).where(tokens.c.hash == _hashed(token))
        )
        return person

    async def made(self, person: str) -> datetime | None:
        at: datetime | None = await self._db.scalar(select(tokens.c.made).where(tokens.c.person == person))
        return at


def _hashed(token: str) -> str:
    """A token is 256 random bits, so it needs no salt and no slow hash."""
    return sha256(token.encode(errors="replace")).hexdigest()
