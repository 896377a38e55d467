"""Every post of the bot's, under its key. The text is not kept."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import func, select, update
from sqlalchemy.dialects.postgresql import insert

from bot.adapters.ledger.store import Store, load
from bot.adapters.ledger.tables import posts
from bot.core.posts import Message, PostKind


@dataclass(frozen=True)
class Post:
    kind: PostKind
    at: datetime
    ts: str | None
    """None until Slack has confirmed it."""
    claims: dict[str, Any]


class Posts(Store):
    async def get(self, key: str) -> Post | None:
        row = (await self._db.execute(select(posts).where(posts.c.key == key))).first()
        return load(Post, row._asdict()) if row else None

    async def latest(self, prefix: str) -> Post | None:
        """The newest that was sent under a key that starts so."""
        query = select(posts).where(posts.c.key.startswith(prefix, autoescape=True), posts.c.ts.is_not(None))
        row = (await self._db.execute(query.order_by(posts.c.at.desc()).limit(1))).first()
        return load(Post, row._asdict()) if row else None

    async def attempt(self, key: str, recipient: str, message: Message, now: datetime) -> Post | None:
        """Records that the post is about to be sent. Returns the earlier attempt, if there was one."""
        row = {"key": key, "kind": message.kind, "recipient": recipient, "at": now, "claims": message.claims}
        first = await self._db.scalar(
            insert(posts).values(row).on_conflict_do_nothing().returning(posts.c.key)
        )
        return None if first else await self.get(key)

    async def attempt_upload(self, key: str, recipient: str, file: str, now: datetime) -> None:
        """Records which file is about to be shared, in place of any earlier attempt's."""
        row = {"key": key, "kind": PostKind.OTHER, "recipient": recipient, "at": now}
        await self._upsert(posts, [row | {"claims": {"file": file}}])

    async def hold(self, key: str) -> str | None:
        """Waits for whoever is sending the post, and keeps others waiting. Returns its ts, if it is sent."""
        ts: str | None = await self._db.scalar(select(posts.c.ts).where(posts.c.key == key).with_for_update())
        return ts

    async def confirm(self, key: str, ts: str) -> None:
        await self._db.execute(update(posts).where(posts.c.key == key).values(ts=ts))

    async def last_sent(self, recipient: str, kind: PostKind) -> datetime | None:
        query = select(func.max(posts.c.at)).where(
            posts.c.recipient == recipient, posts.c.kind == kind, posts.c.ts.is_not(None)
        )
        at: datetime | None = await self._db.scalar(query)
        return at
