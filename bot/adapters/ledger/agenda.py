"""Chores, and when each is due.

The job queue runs on the database's time, so whatever is due later waits here, on the bot's clock, and becomes
a job only when its time has come.
"""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from sqlalchemy import BigInteger, ColumnElement, Row, column, delete, func, select, table, true, update
from sqlalchemy.dialects.postgresql import JSONB, insert
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.adapters.jobs import Job, Jobs, Queue
from bot.adapters.ledger.store import Store, load
from bot.adapters.ledger.tables import agenda
from bot.core.agenda import PRIVATE, SLOW, Chore, Duty
from bot.core.clock import Clock

_JOBS = table("procrastinate_jobs", column("args", JSONB), column("task_name"))


class Agenda(Store):
    def __init__(self, connection: AsyncConnection, jobs: Jobs, clock: Clock) -> None:
        super().__init__(connection)
        self._jobs = jobs
        self._clock = clock

    async def add(
        self, duty: Duty, channel: str = "", person: str = "", subject: str = "", at: datetime | None = None
    ) -> None:
        """Due at once unless `at` is given. Adding a chore that is there already moves it."""
        now = self._clock()
        when = {"due_at": at or now, "run_at": at or now}
        statement = insert(agenda).values(
            duty=duty, channel=channel or None, person=person, subject=subject, **when
        )
        moved = statement.on_conflict_do_update(
            constraint="one_chore", set_=when | {"revision": agenda.c.revision + 1}
        )
        row = (await self._db.execute(moved.returning(agenda.c.id, agenda.c.queued))).one()
        if when["run_at"] <= now and not row.queued:
            await self._queue(agenda.c.id == row.id)

    async def add_by(self, duty: Duty, channel: str, at: datetime) -> None:
        """Like `add`, but a chore that is due sooner is not put off."""
        due = await self.due_at(duty, channel)
        if due is None or due > at:
            await self.add(duty, channel, at=at)

    async def hasten(self, duty: Duty, channel: str) -> None:
        """Has a chore run at once, and again if it is running. One that is overdue keeps the time it fell due."""
        now = self._clock()
        await self.add(duty, channel, at=min(now, await self.due_at(duty, channel) or now))

    async def call_off(self, duty: Duty, channel: str, person: str, subject: str) -> None:
        await self._db.execute(
            delete(agenda).filter_by(duty=duty, channel=channel or None, person=person, subject=subject)
        )

    async def cancel(self, channel: str, duties: Iterable[Duty]) -> None:
        await self._db.execute(delete(agenda).where(agenda.c.channel == channel, agenda.c.duty.in_(duties)))

    async def bring_forward(self, person: str) -> None:
        """Has the messages that wait for a person's working hours look again at when those are."""
        theirs = (agenda.c.person == person) & agenda.c.duty.in_(PRIVATE)
        await self._db.execute(update(agenda).where(theirs).values(run_at=self._clock()))
        await self._queue(theirs & ~agenda.c.queued)

    async def due_at(self, duty: Duty, channel: str) -> datetime | None:
        return await self._earliest(agenda.c.due_at, (agenda.c.duty == duty) & (agenda.c.channel == channel))

    async def subjects(self, duty: Duty) -> set[str]:
        """What the chores of this duty are about."""
        return set(await self._db.scalars(select(agenda.c.subject).where(agenda.c.duty == duty)))

    async def next_due(self) -> datetime | None:
        return await self._earliest(agenda.c.run_at, true())

    async def queue_due(self) -> None:
        """Those whose job has been lost are queued again."""
        with_job = select(_JOBS.c.args["chore"].astext.cast(BigInteger)).where(
            _JOBS.c.task_name == Job.CHORE.value
        )
        waiting = ~agenda.c.queued | agenda.c.id.not_in(with_job)
        due = select(agenda.c.id).where(agenda.c.run_at <= self._clock(), waiting)
        await self._queue(agenda.c.id.in_(due.with_for_update(skip_locked=True)))

    async def start(self, chore: int) -> Chore | None:
        """The chore, unless it has been done or put off since its job was queued."""
        statement = update(agenda).where(agenda.c.id == chore).values(queued=False).returning(agenda)
        row = (await self._db.execute(statement)).first()
        if row is None or row.run_at > self._clock():
            return None
        return load(Chore, row._asdict() | {"channel": row.channel or ""})

    async def finish(self, chore: Chore, again: datetime | None) -> None:
        if again is None:
            await self._db.execute(delete(agenda).where(_as_started(chore)))
        else:
            await self._db.execute(
                update(agenda).where(_as_started(chore)).values(due_at=again, run_at=again, failures=0)
            )
            if again <= self._clock():
                await self._queue((agenda.c.id == chore.id) & ~agenda.c.queued)

    async def fail(self, chore: Chore, retry_at: datetime) -> None:
        await self._db.execute(
            update(agenda).where(_as_started(chore)).values(run_at=retry_at, failures=chore.failures + 1)
        )

    async def _earliest(self, column: ColumnElement[Any], condition: ColumnElement[bool]) -> datetime | None:
        at: datetime | None = await self._db.scalar(select(func.min(column)).where(condition))
        return at

    async def _queue(self, condition: ColumnElement[bool]) -> None:
        rows = await self._db.execute(update(agenda).where(condition).values(queued=True).returning(agenda))
        for row in sorted(rows, key=lambda row: (row.run_at, row.id)):
            queue = Queue.SLOW if row.duty in SLOW else Queue.CHORES
            await self._jobs.defer(self._db, Job.CHORE, queue, lock=_lock(row), chore=row.id)


def _as_started(chore: Chore) -> ColumnElement[bool]:
    # A chore that was added again while it ran has more to do, and stays.
    return (agenda.c.id == chore.id) & (agenda.c.revision == chore.revision)


def _lock(row: Row[Any]) -> str:
    """One job at a time for each duty of a channel, and for each duty to a person across their channels."""
    return f"{row.duty}:{row.person or row.channel}"
