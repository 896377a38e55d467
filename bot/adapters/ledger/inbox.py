"""What Slack has sent and the bot has acknowledged."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from sqlalchemy import bindparam, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.adapters.jobs import Job, Jobs, Queue
from bot.adapters.ledger.store import Store, insertion, storable_json
from bot.adapters.ledger.tables import inbox

_THIS = inbox.c.key == bindparam("delivery")
_ACCEPT = insertion(inbox, ("key", "at", "payload"), "DO NOTHING RETURNING key")
_PAYLOAD = select(inbox.c.payload).where(_THIS)
_HANDLED = update(inbox).where(_THIS).values(payload=None).returning(inbox.c.at)


class Inbox(Store):
    """The deliveries from Slack. Each keeps its payload until it is handled, and then only its key."""

    def __init__(self, connection: AsyncConnection, jobs: Jobs) -> None:
        super().__init__(connection)
        self._jobs = jobs

    async def accept(
        self, key: str, payload: Mapping[str, Any], queue: Queue, lock: str | None, now: datetime
    ) -> None:
        """Stores a delivery together with the job that will handle it. A redelivery changes nothing."""
        if await self._dicts(_ACCEPT, key=key, at=now, payload=payload):
            await self._jobs.defer(self._db, Job.DELIVERY, queue, lock, key=key)

    async def accept_missed(self, channel: str, message: Mapping[str, Any], now: datetime) -> None:
        """Accepts a question that was found in history, under the key that its event had or would have had."""
        payload = {"type": "event_callback", "event": {**message, "type": "message", "channel": channel}}
        await self.accept(f"{channel}:{message['ts']}", storable_json(payload), Queue.REQUESTS, None, now)

    async def unhandled(self, key: str) -> dict[str, Any] | None:
        """The delivery's payload, unless it has been handled."""
        payload: dict[str, Any] | None = await self._db.scalar(_PAYLOAD, {"delivery": key})
        return payload

    async def handled(self, key: str) -> datetime | None:
        """Marks the delivery as handled, and returns when it came."""
        at: datetime | None = await self._db.scalar(_HANDLED, {"delivery": key})
        return at
