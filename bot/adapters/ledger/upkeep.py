"""The ledger as an operator sees it."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, Table, func, select, text

from bot.adapters.jobs import Queue
from bot.adapters.ledger.store import Store
from bot.adapters.ledger.tables import agenda, messages, records


@dataclass(frozen=True)
class Backlog:
    jobs: dict[Queue, int]
    memory: int
    reading: int
    failing_chores: int


class Upkeep(Store):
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

    async def _count(self, table: Table, condition: ColumnElement[bool]) -> int:
        return await self._db.scalar(select(func.count()).select_from(table).where(condition)) or 0
