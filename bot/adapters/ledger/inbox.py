"""What Slack has sent and the bot has acknowledged."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from sqlalchemy import select, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.adapters.jobs import Job, Jobs, Queue
from bot.adapters.ledger.store import Store, storable_json
from bot.adapters.ledger.tables import inbox


class Inbox(Store):
    def __init__(self, connection: AsyncConnection, jobs: Jobs) -> None:
        super().__init__(connection)
        self._jobs = jobs

    async def accept(
        self, key: str, payload: Mapping[str, Any], queue: Queue, lock: str | None, now: datetime
    ) -> None:
        """Stores a delivery together with the job that will handle it. A redelivery changes nothing."""
        statement = insert(inbox).values(key=key, at=now, payload=payload).on_conflict_do_nothing()
        if await self._db.scalar(statement.returning(inbox.c.key)):
            await self._jobs.defer(self._db, Job.DELIVERY, queue, lock, key=key)

    async def accept_missed(self, channel: str, message: Mapping[str, Any], now: datetime) -> None:
        """A question that was found in history, under the key that its event had or would have had."""
        payload = {"type": "event_callback", "event": {**message, "type": "message", "channel": channel}}
        await self.accept(f"{channel}:{message['ts']}", storable_json(payload), Queue.REQUESTS, None, now)

    async def unhandled(self, key: str) -> dict[str, Any] | None:
        payload: dict[str, Any] | None = await self._db.scalar(
            select(inbox.c.payload).where(inbox.c.key == key)
        )
        return payload

    async def handled(self, key: str) -> datetime | None:
        """Returns when it came."""
        statement = update(inbox).where(inbox.c.key == key).values(payload=None)
        at: datetime | None = await self._db.scalar(statement.returning(inbox.c.at))
        return at
