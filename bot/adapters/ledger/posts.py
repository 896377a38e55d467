"""Every post of the bot's, under its key. The text is not kept."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import bindparam, func, select, update

from bot.adapters.ledger.store import Store, insertion, load
from bot.adapters.ledger.tables import posts
from bot.core.posts import Message, PostKind

_THIS = posts.c.key == bindparam("post")
_GET = select(posts).where(_THIS)
_ATTEMPT = insertion(posts, ("key", "kind", "recipient", "at", "claims"), "DO NOTHING RETURNING key")
_HOLD = select(posts.c.ts).where(_THIS).with_for_update()
_CHANGE = update(posts).where(_THIS)


@dataclass(frozen=True)
class Post:
    """What is recorded about a message that the bot has sent, or has tried to."""

    kind: PostKind
    at: datetime
    ts: str | None
    """The message's ts, which is None until Slack has confirmed it."""
    claims: dict[str, Any]


class Posts(Store):
    """The record of the bot's posts, by which each is sent only once."""

    async def get(self, key: str) -> Post | None:
        return next((load(Post, row) for row in await self._dicts(_GET, post=key)), None)

    async def latest(self, prefix: str) -> Post | None:
        """The newest post that was sent under a key with this prefix."""
        query = select(posts).where(posts.c.key.startswith(prefix, autoescape=True), posts.c.ts.is_not(None))
        row = (await self._db.execute(query.order_by(posts.c.at.desc()).limit(1))).first()
        return load(Post, row._asdict()) if row else None

    async def attempt(self, key: str, recipient: str, message: Message, now: datetime) -> Post | None:
        """Records that the post is about to be sent. Returns the earlier attempt, if there was one."""
        row = {"key": key, "kind": message.kind, "recipient": recipient, "at": now, "claims": message.claims}
        return None if await self._dicts(_ATTEMPT, **row) else await self.get(key)

    async def attempt_upload(self, key: str, recipient: str, file: str, now: datetime) -> None:
        """Records which file is about to be shared, in place of any earlier attempt's."""
        row = {"key": key, "kind": PostKind.OTHER, "recipient": recipient, "at": now}
        await self._upsert(posts, [row | {"claims": {"file": file}}])

    async def hold(self, key: str) -> str | None:
        """Waits for whoever is sending the post, and keeps others waiting. Returns its ts, if it is sent."""
        ts: str | None = await self._db.scalar(_HOLD, {"post": key})
        return ts

    async def confirm(self, key: str, ts: str) -> None:
        await self._db.execute(_CHANGE, {"post": key, "ts": ts})

    async def last_claiming(
        self, recipient: str, claims: Mapping[str, str], before: datetime
    ) -> datetime | None:
        """When the recipient was last sent an answer with these claims."""
        query = select(func.max(posts.c.at)).where(
            posts.c.recipient == recipient,
            posts.c.kind == PostKind.ANSWER,
            posts.c.claims.contains(claims),
            posts.c.at < before,
        )
        at: datetime | None = await self._db.scalar(query)
        return at

    async def last_sent(self, recipient: str, kind: PostKind) -> datetime | None:
        query = select(func.max(posts.c.at)).where(
            posts.c.recipient == recipient, posts.c.kind == kind, posts.c.ts.is_not(None)
        )
        at: datetime | None = await self._db.scalar(query)
        return at
