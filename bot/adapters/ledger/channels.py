"""Channels, and what is kept for each as a whole."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import delete, func, select, update
from sqlalchemy.dialects.postgresql import insert

from bot.adapters.ledger.store import Store, dump, load
from bot.adapters.ledger.tables import channels
from bot.domain.channels import Channel, ChannelSettings
from bot.domain.fit import DEFAULT_WEIGHTS, Weights


@dataclass(frozen=True)
class Bookmark:
    """How far an unfinished read of Slack's history has come. It goes from the newest message back."""

    started: datetime
    since: datetime
    before: str | None = None
    thread: str | None = None
    replies_after: str | None = None


class Channels(Store):
    async def get(self, channel: str) -> Channel | None:
        row = (await self._db.execute(select(channels).where(channels.c.id == channel))).first()
        return load(Channel, row._asdict()) if row else None

    async def joined(self) -> list[str]:
        return list(await self._db.scalars(select(channels.c.id).where(channels.c.left_at.is_(None))))

    async def named(self, name: str) -> list[str]:
        return list(await self._db.scalars(select(channels.c.id).where(channels.c.name == name)))

    async def lock(self, channel: str) -> None:
        await self._db.execute(select(func.pg_advisory_xact_lock(func.hashtextextended(channel, 0))))

    async def join(self, channel: Channel) -> bool:
        """False if the bot was there already. A channel that it comes back to keeps its settings."""
        statement = insert(channels).values(
            id=channel.id,
            name=channel.name,
            bank=channel.bank,
            joined_at=channel.joined_at,
            settings=dump(channel.settings),
        )
        rejoin = statement.on_conflict_do_update(
            index_elements=[channels.c.id],
            set_={"name": channel.name, "joined_at": channel.joined_at, "left_at": None},
            where=channels.c.left_at.is_not(None),
        )
        return await self._db.scalar(rejoin.returning(channels.c.id)) is not None

    async def leave(self, channel: str, now: datetime) -> None:
        await self._set(channel, left_at=func.coalesce(channels.c.left_at, now))

    async def rename(self, channel: str, name: str) -> None:
        await self._set(channel, name=name)

    async def change_id(self, old: str, new: str) -> None:
        if await self.get(old):
            # An event may have come under the new id first. Its messages return with the next history read.
            await self._db.execute(delete(channels).where(channels.c.id == new))
            await self._set(old, id=new, left_at=None)

    async def configure(self, channel: str, settings: ChannelSettings) -> None:
        await self._set(channel, settings=dump(settings))

    async def bookmark(self, channel: str) -> Bookmark | None:
        return await self._one(Bookmark, select(channels.c.bookmark).where(channels.c.id == channel))

    async def move_bookmark(self, channel: str, bookmark: Bookmark) -> None:
        await self._set(channel, bookmark=dump(bookmark))

    async def finish_reading(self, channel: str, until: datetime) -> None:
        await self._set(channel, bookmark=None, read_until=until)

    async def weights(self, channel: str) -> Weights:
        learned = await self._one(Weights, select(channels.c.weights).where(channels.c.id == channel))
        return learned or DEFAULT_WEIGHTS

    async def set_weights(self, channel: str, weights: Weights) -> None:
        await self._set(channel, weights=dump(weights))

    async def _set(self, channel: str, **values: Any) -> None:
        await self._db.execute(update(channels).where(channels.c.id == channel).values(values))
