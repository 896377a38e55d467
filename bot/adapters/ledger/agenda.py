"""Chores, and when each is due.

The job queue runs on the database's time, so whatever is due later waits here, on the bot's clock, and becomes
a job only when its time has come.
"""

from collections.abc import Iterable
from datetime import datetime

from sqlalchemy import (
    BigInteger,
    Update,
    bindparam,
    column,
    delete,
    func,
    select,
    table,
    update,
)
from sqlalchemy.dialects.postgresql import JSONB
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.adapters.jobs import Job, Jobs, Queue
from bot.adapters.ledger.store import Store, insertion, load
from bot.adapters.ledger.tables import agenda
from bot.core.agenda import OUTSIDE, PRIVATE, SLOW, Chore, ChoreKind
from bot.core.clock import Clock

_QUEUES = dict.fromkeys(OUTSIDE, Queue.OUTSIDE) | dict.fromkeys(SLOW, Queue.SLOW)
_JOBS = table("procrastinate_jobs", column("args", JSONB), column("task_name"))
_WITH_JOB = select(_JOBS.c.args["chore"].astext.cast(BigInteger)).where(_JOBS.c.task_name == Job.CHORE.value)
_DUE = select(agenda.c.id).where(
    agenda.c.run_at <= bindparam("now"), ~agenda.c.queued | agenda.c.id.not_in(_WITH_JOB)
)
_THIS = agenda.c.id == bindparam("chore")
# A chore that was added again while it ran has more to do, and stays.
_AS_STARTED = _THIS & (agenda.c.revision == bindparam("started"))

_ADD = insertion(
    agenda,
    ("duty", "channel", "person", "subject", "due_at", "run_at"),
    "ON CONSTRAINT one_chore DO UPDATE SET due_at = :due_at, run_at = :run_at, revision = agenda.revision + 1 "
    "RETURNING id, queued",
)
_MARK_QUEUED = update(agenda).values(queued=True).returning(agenda)
_QUEUE_ONE = _MARK_QUEUED.where(_THIS, ~agenda.c.queued)
_QUEUE_DUE = _MARK_QUEUED.where(agenda.c.id.in_(_DUE.with_for_update(skip_locked=True)))
_START = update(agenda).where(_THIS).values(queued=False).returning(agenda)
_REMOVE = delete(agenda).where(_AS_STARTED)
_CHANGE = update(agenda).where(_AS_STARTED)
_NEXT_DUE = select(func.min(agenda.c.run_at))


class Agenda(Store):
    """The table of chores. A chore that is due is given a job in the same transaction."""

    def __init__(self, connection: AsyncConnection, jobs: Jobs, clock: Clock) -> None:
        super().__init__(connection)
        self._jobs = jobs
        self._clock = clock

    async def add(
        self,
        duty: ChoreKind,
        channel: str = "",
        person: str = "",
        subject: str = "",
        at: datetime | None = None,
    ) -> None:
        """Adds a chore, due at once unless `at` is given. Adding one that is there already moves it."""
        now = self._clock()
        at = at or now
        (row,) = await self._dicts(
            _ADD, duty=duty, channel=channel or None, person=person, subject=subject, due_at=at, run_at=at
        )
        if at <= now and not row["queued"]:
            await self._queue(_QUEUE_ONE, chore=row["id"])

    async def add_by(self, duty: ChoreKind, channel: str, at: datetime) -> None:
        """Like `add`, but a chore that is due sooner is not put off."""
        due = await self.due_at(duty, channel)
        if due is None or due > at:
            await self.add(duty, channel, at=at)

    async def hasten(self, duty: ChoreKind, channel: str) -> None:
        """Has a chore run at once, and again if it is running. One that is overdue keeps the time it fell due."""
        now = self._clock()
        await self.add(duty, channel, at=min(now, await self.due_at(duty, channel) or now))

    async def call_off(self, duty: ChoreKind, channel: str, person: str, subject: str) -> None:
        """Removes one chore."""
        await self._db.execute(
            delete(agenda).filter_by(duty=duty, channel=channel or None, person=person, subject=subject)
        )

    async def cancel(self, channel: str, duties: Iterable[ChoreKind]) -> None:
        """Removes all of a channel's chores with these duties."""
        await self._db.execute(delete(agenda).where(agenda.c.channel == channel, agenda.c.duty.in_(duties)))

    async def bring_forward(self, person: str) -> None:
        """Has the messages that wait for a person's working hours look again at when those are."""
        theirs = (agenda.c.person == person) & agenda.c.duty.in_(PRIVATE)
        await self._db.execute(update(agenda).where(theirs).values(run_at=self._clock()))
        await self._queue(_MARK_QUEUED.where(theirs, ~agenda.c.queued))

    async def due_at(self, duty: ChoreKind, channel: str) -> datetime | None:
        """When the channel's next chore of this duty is due, if it has one."""
        query = select(func.min(agenda.c.due_at)).filter_by(duty=duty, channel=channel)
        at: datetime | None = await self._db.scalar(query)
        return at

    async def has(self, duty: ChoreKind, channel: str, subject: str) -> bool:
        query = select(agenda.c.id).filter_by(duty=duty, channel=channel, subject=subject)
        return await self._db.scalar(query) is not None

    async def has_for(self, duty: ChoreKind, channel: str, person: str) -> bool:
        query = select(agenda.c.id).filter_by(duty=duty, channel=channel, person=person).limit(1)
        return await self._db.scalar(query) is not None

    async def subjects(self, duty: ChoreKind) -> set[str]:
        """What the chores of this duty are about."""
        return set(await self._db.scalars(select(agenda.c.subject).where(agenda.c.duty == duty)))

    async def next_due(self) -> datetime | None:
        at: datetime | None = await self._db.scalar(_NEXT_DUE)
        return at

    async def queue_due(self) -> None:
        """Queues a job for each chore that is due and has none, including those whose job has been lost."""
        await self._queue(_QUEUE_DUE, now=self._clock())

    async def start(self, chore: int) -> Chore | None:
        """Returns the chore for its job to do, unless it has been done or put off since the job was queued."""
        rows = await self._dicts(_START, chore=chore)
        if not rows or rows[0]["run_at"] > self._clock():
            return None
        return load(Chore, rows[0] | {"channel": rows[0]["channel"] or ""})

    async def finish(self, chore: Chore, again: datetime | None) -> None:
        """Removes a chore that is done, or moves it to the time when it is due again."""
        if again is None:
            await self._db.execute(_REMOVE, _as_started(chore))
        else:
            await self._db.execute(
                _CHANGE, _as_started(chore) | {"due_at": again, "run_at": again, "failures": 0}
            )
            if again <= self._clock():
                await self._queue(_QUEUE_ONE, chore=chore.id)

    async def fail(self, chore: Chore, retry_at: datetime) -> None:
        """Counts a failure of the chore, and puts it off until `retry_at`."""
        await self._db.execute(
            _CHANGE, _as_started(chore) | {"run_at": retry_at, "failures": chore.failures + 1}
        )

    async def _queue(self, marking: Update, **parameters: object) -> None:
        rows = await self._dicts(marking, **parameters)
        for row in sorted(rows, key=lambda row: (row["run_at"], row["id"])):
            queue = _QUEUES.get(row["duty"], Queue.CHORES)
            # One job runs at a time for each duty of a channel, and for each duty to a person in any channel.
            lock = f"{row['duty']}:{row['person'] or row['channel']}"
            lock += f":{row['subject']}" * (row["duty"] == ChoreKind.POLL)
            await self._jobs.defer(self._db, Job.CHORE, queue, lock=lock, chore=row["id"])


def _as_started(chore: Chore) -> dict[str, object]:
    return {"chore": chore.id, "started": chore.revision}
