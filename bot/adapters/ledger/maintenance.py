"""The ledger as an operator sees it."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, Table, TextClause, delete, func, select, text, update

from bot.adapters.jobs import Queue
from bot.adapters.ledger.store import Store, load
from bot.adapters.ledger.tables import agenda, channels, digests, inbox, messages, posts, records
from bot.core.channels import Channel


@dataclass(frozen=True)
class Backlog:
    """How much waits: jobs by queue, records for memory, messages for the model, and failing chores."""

    jobs: dict[Queue, int]
    memory: int
    reading: int
    failing_chores: int


class Maintenance(Store):
    """The queries for monitoring, pruning and rebuilding memory."""

    async def ping(self) -> None:
        await self._db.execute(select(1))

    async def backlog(self) -> Backlog:
        queued = (
            "SELECT queue_name, count(*) FROM procrastinate_jobs WHERE status IN ('todo', 'doing') GROUP BY 1"
        )
        jobs = dict((await self._db.execute(text(queued))).tuples().all())
        return Backlog(
            jobs={queue: jobs.get(queue, 0) for queue in Queue},
            memory=await self._count(records, ~records.c.retained),
            reading=await self._count(messages, messages.c.awaits_model),
            failing_chores=await self._count(agenda, agenda.c.failures > 0),
        )

    async def every_channel(self) -> list[Channel]:
        """All channels that have not been purged, including those that the bot has left."""
        rows = await self._db.execute(select(channels).where(channels.c.name != "").order_by(channels.c.name))
        return [load(Channel, row._asdict()) for row in rows]

    async def retain_again(self, channel: str) -> None:
        """Marks all of a channel's records as missing from its bank."""
        await self._db.execute(update(records).where(records.c.channel == channel).values(retained=False))

    async def prune_inbox(self, before: datetime) -> int:
        """Deletes old deliveries, apart from any whose job still waits."""
        done_with = text("NOT EXISTS (SELECT FROM procrastinate_jobs WHERE args ->> 'key' = inbox.key)")
        return await self._delete(inbox, inbox.c.at < before, done_with)

    async def prune_chatter(self, before: str) -> int:
        """Deletes old rows without text. Edited and deleted ones stay, or an import could bring their text back."""
        untouched = (messages.c.version == messages.c.ts) & ~messages.c.deleted
        return await self._delete(
            messages, messages.c.ts < before, messages.c.text.is_(None), messages.c.body.is_(None), untouched
        )

    async def prune_posts(self, before: datetime) -> int:
        return await self._delete(posts, posts.c.at < before)

    async def prune_digests(self, before: datetime) -> int:
        """Deletes old digests. A channel's last one stays, since the next counts updates from it."""
        later = digests.alias()
        superseded = select(later).where(later.c.channel == digests.c.channel, later.c.day > digests.c.day)
        return await self._delete(digests, digests.c.at < before, superseded.exists())

    async def _count(self, table: Table, condition: ColumnElement[bool]) -> int:
        return await self._db.scalar(select(func.count()).select_from(table).where(condition)) or 0

    async def _delete(self, table: Table, *conditions: ColumnElement[bool] | TextClause) -> int:
        return (await self._db.execute(delete(table).where(*conditions))).rowcount
