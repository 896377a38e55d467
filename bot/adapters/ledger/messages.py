"""Messages and their readings."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

from sqlalchemy import ColumnElement, Subquery, Text, exists, func, null, select, union_all, update

from bot.adapters.ledger.proposals import original
from bot.adapters.ledger.store import Store, among, dump, load
from bot.adapters.ledger.tables import decisions, messages, proposals
from bot.adapters.threads import run_in_thread
from bot.core.updates import Update
from bot.core.work import UNTITLED


@dataclass(frozen=True)
class StoredMessage:
    ts: str
    version: str
    thread: str | None = None
    author: str | None = None
    text: str | None = None
    update: Update | None = None
    deleted: bool = False
    imported: bool = False
    awaits_model: bool = False
    awaits_links: bool = False
    uncredited: bool = False
    """An app posted it as a standup, and it is not clear whose it is."""


class Messages(Store):
    async def some(self, channel: str, stamps: Iterable[str]) -> dict[str, StoredMessage]:
        return {message.ts: message for message in await self._find(channel, among(messages.c.ts, stamps))}

    async def save(self, channel: str, stored: Sequence[StoredMessage]) -> None:
        rows = [dump(message) | {"channel": channel} for message in stored]
        for row in rows:
            row["body"] = row.pop("update")
        await self._upsert(messages, rows)

    async def updates(self, channel: str, author: str) -> list[Update]:
        query = select(messages.c.body.cast(Text)).where(
            messages.c.channel == channel, messages.c.author == author, messages.c.body.is_not(None)
        )
        bodies = (await self._db.scalars(query.order_by(messages.c.ts))).all()
        return await run_in_thread(lambda: [load(Update, json.loads(body)) for body in bodies])

    async def by_form(self, author: str, day: date | None = None) -> list[tuple[str, Update]]:
        """Their updates that came by form, each with its channel."""
        query = select(messages.c.channel, messages.c.body).where(
            messages.c.author == author, messages.c.body["answers"].astext.is_not(None)
        )
        if day:
            query = query.where(messages.c.body["source"]["day"].astext == day.isoformat())
        return [(row.channel, load(Update, row.body)) for row in await self._db.execute(query)]

    async def count_updates(self, channel: str, after: str = "") -> int:
        query = select(func.count()).where(
            messages.c.channel == channel, messages.c.ts > after, messages.c.body.is_not(None)
        )
        return await self._db.scalar(query) or 0

    async def count_uncredited(self, channel: str, after: str) -> int:
        query = select(func.count()).where(
            messages.c.channel == channel, messages.c.ts > after, messages.c.uncredited
        )
        return await self._db.scalar(query) or 0

    async def kept_between(self, channel: str, thread: str | None, after: str, before: str) -> set[str]:
        """The messages of a thread, or of the top level, whose words are kept and should still be in Slack."""
        kept = _kept(channel).c
        query = select(kept.ts).where(
            kept.thread.is_not_distinct_from(thread), kept.ts > after, kept.ts < before
        )
        return set(await self._db.scalars(query))

    async def threads_with_updates(self, channel: str, after: str) -> set[str]:
        """The threads in which a reply's words are kept."""
        kept = _kept(channel).c
        query = select(kept.thread).where(kept.ts > after).distinct()
        return {thread for thread in await self._db.scalars(query) if thread}

    async def awaiting_model(self, channel: str) -> list[StoredMessage]:
        return await self._find(channel, messages.c.awaits_model)

    async def awaiting_links(self, channel: str) -> list[StoredMessage]:
        return await self._find(channel, messages.c.awaits_links)

    async def linked(self, channel: str, message: StoredMessage) -> bool:
        """False if the message has changed meanwhile, and so still awaits its links."""
        unchanged = messages.c.body == dump(message.update) if message.update else messages.c.body.is_(None)
        result = await self._db.execute(
            update(messages)
            .where(messages.c.channel == channel, messages.c.ts == message.ts, unchanged)
            .values(awaits_links=False)
        )
        return result.rowcount > 0

    async def _find(self, channel: str, condition: ColumnElement[bool]) -> list[StoredMessage]:
        query = select(messages).where(messages.c.channel == channel, condition).order_by(messages.c.ts)
        rows = await self._db.execute(query)
        return [load(StoredMessage, row._asdict() | {"update": row.body}) for row in rows]


def _kept(channel: str) -> Subquery:
    """The ts and thread of each message that an update, a task or a decision is from, unless it was imported."""
    here = messages.c.channel == channel
    held = union_all(
        select(messages.c.ts, messages.c.thread).where(here, messages.c.text.is_not(None)),
        select(original("ts"), original("thread")).where(
            proposals.c.channel == channel, proposals.c.body["text"].astext != UNTITLED
        ),
        select(decisions.c.body["source"]["ts"].astext, null()).where(decisions.c.channel == channel),
    ).subquery()
    return (
        select(held).where(~exists().where(here, messages.c.ts == held.c.ts, messages.c.imported)).subquery()
    )
