"""Messages and their readings."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from sqlalchemy import (
    ARRAY,
    Select,
    Subquery,
    Text,
    bindparam,
    exists,
    func,
    literal,
    literal_column,
    select,
    union_all,
    update,
)
from sqlalchemy.dialects.postgresql import JSONB

from bot.adapters.ledger.proposals import original
from bot.adapters.ledger.store import Store, among_parameter, dump, load
from bot.adapters.ledger.tables import decisions, messages, milestone_events, proposals, roles
from bot.adapters.threads import run_in_thread
from bot.core.milestones import Announcement
from bot.core.roles import Told
from bot.core.updates import Item, Update
from bot.core.work import UNTITLED, Report, Work


@dataclass(frozen=True)
class StoredMessage:
    """A message's row. Only a message about work, or one that waits for the model, keeps its author and text."""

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
    """Whether an app posted it as a standup, and it is not clear whose it is."""
    remembered: str | None = None
    """What memory holds of it: its sentences about work."""
    told: Told = field(default=Told(), compare=False)
    """The roles and rules that were just read in it. They are stored apart, and not loaded with it."""
    announced: tuple[Announcement, ...] = field(default=(), compare=False)
    """The same for what it says of milestones."""

    @property
    def items(self) -> tuple[Item, ...]:
        return self.update.reading.items if self.update else ()

    @property
    def people(self) -> set[str]:
        """Everyone whose work its reading bears on."""
        return {self.author, *self.update.concerns} if self.author and self.update else set()


_HERE = messages.c.channel == bindparam("in_channel")


_dated = milestone_events.c.body["source"]


def _kept() -> Subquery:
    """The ts and thread of each message that anything in the ledger is from, unless it was imported."""
    held = union_all(
        select(messages.c.ts, messages.c.thread).where(_HERE, messages.c.text.is_not(None)),
        select(original("ts"), original("thread")).where(
            proposals.c.channel == bindparam("in_channel"), proposals.c.body["text"].astext != UNTITLED
        ),
        select(roles.c.body["source"]["ts"].astext, roles.c.body["source"]["thread"].astext).where(
            roles.c.channel == bindparam("in_channel"), roles.c.body["source"]["ts"].astext != ""
        ),
        select(_dated["ts"].astext, _dated["thread"].astext).where(
            milestone_events.c.channel == bindparam("in_channel"), _dated["ts"].astext != ""
        ),
        select(decisions.c.body["source"]["ts"].astext, decisions.c.body["source"]["thread"].astext).where(
            decisions.c.channel == bindparam("in_channel")
        ),
    ).subquery()
    return (
        select(held).where(~exists().where(_HERE, messages.c.ts == held.c.ts, messages.c.imported)).subquery()
    )


_KEPT = _kept().c
_KEPT_BETWEEN = select(_KEPT.ts).where(
    _KEPT.thread.is_not_distinct_from(bindparam("thread")),
    _KEPT.ts > bindparam("after"),
    _KEPT.ts < bindparam("before"),
)
_KEPT_THREADS = select(_KEPT.thread).where(_KEPT.ts > bindparam("after")).distinct()
_ALL = select(messages).where(_HERE).order_by(messages.c.ts)
_SOME = _ALL.where(among_parameter(messages.c.ts, "stamps"))
_AWAITING_LINKS = _ALL.where(messages.c.awaits_links)
_UPDATES = _ALL.with_only_columns(messages.c.body.cast(Text)).where(
    messages.c.author == bindparam("author"), messages.c.body.is_not(None)
)
_CONCERNING = _ALL.with_only_columns(messages.c.body).where(
    messages.c.concerns.bool_op("@>")(bindparam("people", type_=ARRAY(Text)))
)
_REPLIES = _ALL.where(among_parameter(messages.c.thread, "threads"), messages.c.text.is_not(None))
_LINKED = (
    update(messages)
    .where(_HERE, messages.c.ts == bindparam("stamp"), messages.c.body.is_not_distinct_from(bindparam("was")))
    .values(awaits_links=False)
)


class Messages(Store):
    """The messages that the bot has seen in each channel, by ts."""

    async def some(self, channel: str, stamps: Iterable[str]) -> dict[str, StoredMessage]:
        found = await self._find(_SOME, channel, stamps=wanted) if (wanted := list(stamps)) else []
        return {message.ts: message for message in found}

    async def save(self, channel: str, stored: Sequence[StoredMessage]) -> None:
        rows = [dump(message) | {"channel": channel} for message in stored]
        for row, message in zip(rows, stored, strict=True):
            del row["told"], row["announced"]
            row["body"] = row.pop("update")
            row["concerns"] = sorted(message.update.concerns) if message.update else []
        await self._upsert(messages, rows)

    async def updates(self, channel: str, author: str) -> list[Update]:
        bodies = (await self._db.scalars(_UPDATES, {"in_channel": channel, "author": author})).all()
        return await run_in_thread(lambda: [load(Update, json.loads(body)) for body in bodies])

    async def reports(self, channel: str, person: str) -> list[Report]:
        """What anyone's messages say about a person's work, outside that person's own updates."""
        updates = await self._all(Update, _CONCERNING, in_channel=channel, people=[person])
        return [Report(e.source, item) for e in updates for item in e.reading.items if item.about == person]

    async def replies(self, channel: str, threads: Iterable[str]) -> list[StoredMessage]:
        """The replies in these threads whose words are kept."""
        return await self._find(_REPLIES, channel, threads=wanted) if (wanted := list(threads)) else []

    async def in_threads(self, channel: str, threads: Iterable[str], limit: int) -> list[str]:
        """The ts of the newest replies in these threads that memory holds."""
        query = _REPLIES.with_only_columns(messages.c.ts).where(messages.c.remembered.is_not(None))
        query = query.order_by(None).order_by(messages.c.ts.desc()).limit(limit)
        return list(await self._db.scalars(query, {"in_channel": channel, "threads": list(threads)}))

    async def naming(self, channel: str, work: Work) -> list[str]:
        """The ts of the owner's messages that gave the work one of its items."""
        items = func.jsonb_path_query_array(
            messages.c.body, literal_column("'$.reading.items[*].id'"), type_=JSONB
        )
        query = _ALL.with_only_columns(messages.c.ts).where(
            messages.c.author == work.owner,
            messages.c.ts.between(work.first.ts, (work.ended_in or work.latest).ts),
            items.has_any(literal(list(work.item_ids), ARRAY(Text))),
        )
        return list(await self._db.scalars(query, {"in_channel": channel}))

    async def with_text(self, channel: str, after: str, limit: int) -> list[StoredMessage]:
        """The next messages whose words are kept, oldest first."""
        query = _ALL.where(messages.c.text.is_not(None), messages.c.ts > after).limit(limit)
        return await self._find(query, channel)

    async def by_form(self, author: str, day: date | None = None) -> list[tuple[str, Update]]:
        """A person's updates that came by form, each with its channel."""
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
        window = {"in_channel": channel, "thread": thread, "after": after, "before": before}
        return set(await self._db.scalars(_KEPT_BETWEEN, window))

    async def threads_with_updates(self, channel: str, after: str) -> set[str]:
        """The threads in which a reply's words are kept."""
        threads = await self._db.scalars(_KEPT_THREADS, {"in_channel": channel, "after": after})
        return {thread for thread in threads if thread}

    async def awaiting_model(self, channel: str, limit: int) -> list[StoredMessage]:
        """The newest of the messages that wait for the model, oldest first."""
        query = _ALL.where(messages.c.awaits_model).order_by(None).order_by(messages.c.ts.desc()).limit(limit)
        return (await self._find(query, channel))[::-1]

    async def count_awaiting_model(self, channel: str, after: str = "") -> int:
        query = select(func.count()).where(
            messages.c.channel == channel, messages.c.ts > after, messages.c.awaits_model
        )
        return await self._db.scalar(query) or 0

    async def awaiting_links(self, channel: str) -> list[StoredMessage]:
        """The messages whose items have yet to be compared with older work by their meaning."""
        return await self._find(_AWAITING_LINKS, channel)

    async def linked(self, channel: str, message: StoredMessage) -> bool:
        """Marks a message as linked. Returns False if it has changed meanwhile, and so still awaits its links."""
        was = message.update and dump(message.update)
        result = await self._db.execute(_LINKED, {"in_channel": channel, "stamp": message.ts, "was": was})
        return result.rowcount > 0

    async def _find(self, query: Select[Any], channel: str, **parameters: object) -> list[StoredMessage]:
        rows = await self._dicts(query, in_channel=channel, **parameters)
        return [load(StoredMessage, row | {"update": row["body"]}) for row in rows]
