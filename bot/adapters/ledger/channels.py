"""Channels, and what is kept for each as a whole."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

import structlog
from sqlalchemy import bindparam, delete, func, select, update
from sqlalchemy.dialects.postgresql import insert

from bot.adapters.ledger.store import Store, dump, load
from bot.adapters.ledger.tables import channels
from bot.core.calendar import Calendar, public_holidays
from bot.core.channels import Channel, ChannelSettings
from bot.tracking.fit import DEFAULT_WEIGHTS, Weights

log = structlog.get_logger()

_GET = select(channels).where(channels.c.id == bindparam("channel"))
_LOCK = select(func.pg_advisory_xact_lock(func.hashtextextended(bindparam("channel"), 0)))


@dataclass(frozen=True)
class ReadPosition:
    """How far an unfinished read of Slack's history has come. It goes from the newest message back."""

    started: datetime
    since: datetime
    before: str | None = None
    thread: str | None = None
    replies_after: str | None = None
    follow_up: bool = False
    """Whether the read covers only what was posted during a long one, and so misses changes to older messages."""


class Channels(Store):
    """The channels that the bot is or was in, with their settings and how far their history has been read."""

    async def get(self, channel: str) -> Channel | None:
        for row in await self._dicts(_GET, channel=channel):
            return load(Channel, row | {"settings": _settings(channel, row["settings"])})
        return None

    async def joined(self) -> list[str]:
        return list(await self._db.scalars(select(channels.c.id).where(channels.c.left_at.is_(None))))

    async def held(self) -> list[str]:
        """The ids of the channels whose data is held: those joined, and those left but not yet purged."""
        return list(await self._db.scalars(select(channels.c.id).where(channels.c.name != "")))

    async def named(self, name: str) -> list[str]:
        return list(await self._db.scalars(select(channels.c.id).where(channels.c.name == name)))

    async def lock(self, channel: str) -> None:
        """Waits for the channel's lock, and holds it until the transaction ends."""
        await self._db.execute(_LOCK, {"channel": channel})

    async def join(self, channel: Channel) -> bool:
        """Records that the bot is in a channel, and returns whether that is new. Earlier settings are kept."""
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

    async def seal(self, channel: str, until: datetime) -> None:
        """Records an erasure, so that no message from before `until` is taken in again."""
        await self._set(channel, erased_until=func.greatest(channels.c.erased_until, until))

    async def purge(self, channel: Channel) -> None:
        """Deletes a channel's rows. The time of any erasure stays, under no name, in case the bot is invited back."""
        await self._db.execute(delete(channels).where(channels.c.id == channel.id))
        if channel.erased_until:
            await self.join(replace(channel, name="", settings=ChannelSettings(channel.settings.timezone)))
            await self._set(channel.id, left_at=channel.left_at, erased_until=channel.erased_until)

    async def rename(self, channel: str, name: str) -> None:
        await self._set(channel, name=name)

    async def change_id(self, old: str, new: str) -> None:
        if await self.get(old):
            # An event may have come under the new id first. Its messages return with the next history read.
            await self._db.execute(delete(channels).where(channels.c.id == new))
            await self._set(old, id=new, left_at=None)

    async def configure(self, channel: str, settings: ChannelSettings) -> None:
        await self._set(channel, settings=dump(settings))

    async def bookmark(self, channel: str) -> ReadPosition | None:
        return await self._one(ReadPosition, select(channels.c.bookmark).where(channels.c.id == channel))

    async def move_bookmark(self, channel: str, bookmark: ReadPosition) -> None:
        await self._set(channel, bookmark=dump(bookmark))

    async def finish_reading(self, channel: str, until: datetime | None) -> None:
        """Ends a read of history. Without `until`, the channel counts as read no further than before."""
        await self._set(channel, bookmark=None, read_until=until or channels.c.read_until)

    async def forget_reading(self, channel: str) -> None:
        await self._set(channel, bookmark=None, read_until=None)

    async def weights(self, channel: str) -> Weights:
        learned = await self._one(Weights, select(channels.c.weights).where(channels.c.id == channel))
        return learned or DEFAULT_WEIGHTS

    async def set_weights(self, channel: str, weights: Weights) -> None:
        await self._set(channel, weights=dump(weights))

    async def _set(self, channel: str, **values: Any) -> None:
        await self._db.execute(update(channels).where(channels.c.id == channel).values(values))


def _settings(channel: str, stored: Any) -> ChannelSettings:
    """Loads stored settings. One that no longer works, such as a zone that was dropped, takes its default."""
    if settings := _usable(stored):
        return settings
    fields = stored if isinstance(stored, dict) else {}
    broken = sorted(name for name, value in fields.items() if not _usable({name: value}))
    log.warning("settings_broken", channel=channel, settings=broken, fix="set them again in that channel")
    return _usable({name: fields[name] for name in fields.keys() - broken}) or ChannelSettings()


def _usable(stored: Any) -> ChannelSettings | None:
    try:
        settings = load(ChannelSettings, stored)
        Calendar.of(settings)
        if settings.holidays:
            public_holidays(settings.holidays)
    except (ValueError, LookupError, OSError, NotImplementedError):
        return None
    return settings if settings.days & set(range(7)) else None
