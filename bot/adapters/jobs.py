"""The job queue: Procrastinate, in the ledger's own database."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from enum import StrEnum
from functools import partial
from typing import Any

import procrastinate
import psycopg
import structlog
from psycopg_pool import AsyncConnectionPool
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.adapters.pooling import adapt_to_pooler, closed_by_server, driver_of
from bot.adapters.worker import STALLED_SECONDS, Worker, wait_at_most

log = structlog.get_logger()


class Job(StrEnum):
    """The kinds of job, by the task names under which they are stored."""

    DELIVERY = "delivery"
    CHORE = "chore"


class Queue(StrEnum):
    """The queues. Each has its own worker, so that a person who is waiting never queues behind an import."""

    REQUESTS = "requests"
    EVENTS = "events"
    CHORES = "chores"
    SLOW = "slow"
    OUTSIDE = "outside"


CONCURRENCY = {Queue.REQUESTS: 8, Queue.EVENTS: 2, Queue.CHORES: 4, Queue.SLOW: 3, Queue.OUTSIDE: 3}
# New jobs are announced at once. Polling finds only retries and some jobs whose lock has come free.
POLL_SECONDS = 0.5
# No announcement comes through a pooler, so the queue that people wait on is polled more often there.
POOLED_POLL_SECONDS = 0.1
# While someone waits for an answer, other queues start at most one job in this time.
BETWEEN_OTHER_JOBS = 0.25
# Long work waits at most this long at a time, so that a stream of requests cannot stop it.
LONGEST_GIVING_WAY = 3.0
CONNECT_SECONDS = 5
# A database that has vanished without closing its connections is otherwise waited for, for hours.
CONNECTION = {"connect_timeout": CONNECT_SECONDS, "keepalives_idle": 10, "tcp_user_timeout": 30_000}
# A job under which the process has died this often is not run again.
MOST_DEATHS = 4

_IS_ANSWERING = f"""
SELECT EXISTS (SELECT FROM procrastinate_jobs WHERE status = 'doing' AND queue_name = '{Queue.REQUESTS}') AS busy
"""
# One statement, so that of two replicas only one requeues a job. Jobs that have died together twice come
# back at different moments, in case one of them is what kills the process.
_RECOVER = """
UPDATE procrastinate_jobs AS job
SET status = 'todo',
    args = args || jsonb_build_object('deaths', coalesce((args -> 'deaths')::int, 0) + 1),
    scheduled_at = now() + random() * coalesce((args -> 'deaths')::int, 0) * interval '15 s'
WHERE status = 'doing' AND id <> ALL(%(running)s::bigint[]) AND NOT EXISTS (
    SELECT FROM procrastinate_workers
    WHERE id = job.worker_id AND last_heartbeat > now() - %(stalled)s * interval '1 s'
)
RETURNING id
"""


class JobKeepsCrashing(Exception):
    """The process has died under this job several times, and the job may be why."""


class Jobs:
    """Queues jobs, runs workers for them, and recovers the jobs of processes that have died."""

    def __init__(self, database_url: str) -> None:
        connector = procrastinate.PsycopgConnector(
            pool_factory=lambda check, **options: AsyncConnectionPool(check=_check, **options),
            conninfo=database_url.replace("+psycopg", "", 1),
            min_size=1,
            max_size=6,
            kwargs=CONNECTION,
            configure=self._adapt,
            timeout=CONNECT_SECONDS,
            # The pool doubles its pause after each failure, and would be minutes late after a long outage.
            reconnect_timeout=CONNECT_SECONDS,
        )
        self.app = procrastinate.App(connector=connector)
        self.handlers: dict[str, Callable[..., Awaitable[None]]] = {}
        """The function for each kind of job. It gets the number of earlier attempts, then the job's arguments."""
        self.pooled = False
        """Whether the database is behind a pooler, which is known once the queue is open."""
        self._workers: set[Worker] = set()
        self._job_started = asyncio.Event()
        self._answering = 0
        self._nobody_waits = asyncio.Event()
        self._nobody_waits.set()

    async def _adapt(self, connection: psycopg.AsyncConnection[Any]) -> None:
        # Each of the queue's operations is one statement, which needs no BEGIN or COMMIT.
        await connection.set_autocommit(True)
        self.pooled = await adapt_to_pooler(connection)

    async def defer(
        self, connection: AsyncConnection, job: Job, queue: Queue, lock: str | None = None, **ids: str | int
    ) -> None:
        """Queues a job as part of the connection's transaction. Arguments are stored, so they are ids."""
        queued = procrastinate.jobs.Job(
            task_name=job, queue=queue, lock=lock, queueing_lock=None, task_kwargs=dict(ids)
        )
        await self.app.job_manager.defer_job_async(queued, connection=await driver_of(connection))

    async def until_empty(self) -> None:
        """Returns when no job waits or runs, in this process or any other."""
        query = "SELECT EXISTS (SELECT FROM procrastinate_jobs WHERE status IN ('todo', 'doing')) AS busy"
        while True:
            while running := [task for worker in self._workers for task in worker.running]:
                await asyncio.wait(running)
            self._job_started.clear()
            if not (await self.app.connector.execute_query_one_async(query))["busy"]:
                return
            await wait_at_most(self._job_started, POLL_SECONDS)

    async def give_way(self) -> bool:
        """Waits a while if any process has a person's request to answer, and returns whether one had."""
        for turn in range(round(LONGEST_GIVING_WAY / POOLED_POLL_SECONDS)):
            if not (await self.app.connector.execute_query_one_async(_IS_ANSWERING))["busy"]:
                return turn > 0
            await asyncio.sleep(POOLED_POLL_SECONDS)
        return True

    async def recover(self) -> None:
        """Requeues the jobs of workers that have died, counting that in their argument `deaths`."""
        # After the database has hung, this process's own heartbeats are late too.
        running = [job.id for worker in self._workers for job in worker.running.values()]
        query = self.app.connector.execute_query_all_async(_RECOVER, running=running, stalled=STALLED_SECONDS)
        for job in await query:
            log.warning("job_recovered", job=job["id"])

    @asynccontextmanager
    async def working(self, queues: Iterable[Queue] = Queue) -> AsyncIterator[None]:
        """Runs a worker for each of these queues during the block."""
        workers = {self._worker(queue) for queue in queues}
        tasks = [asyncio.create_task(worker.run()) for worker in workers]
        self._workers |= workers
        try:
            yield
        finally:
            for worker in workers:
                worker.stop()
            await asyncio.gather(*tasks)
            self._workers -= workers

    def _worker(self, queue: Queue) -> Worker:
        poll = POOLED_POLL_SECONDS if self.pooled and queue is Queue.REQUESTS else POLL_SECONDS
        give_way = (
            None if queue is Queue.REQUESTS else partial(wait_at_most, self._nobody_waits, BETWEEN_OTHER_JOBS)
        )
        return Worker(
            self.app.job_manager, queue, self._handle, CONCURRENCY[queue], poll, not self.pooled, give_way
        )

    async def _handle(self, job: procrastinate.jobs.Job) -> None:
        self._job_started.set()
        self._count_requests(job.queue == Queue.REQUESTS)
        try:
            await self.handlers[job.task_name](job.attempts, **job.task_kwargs)
        finally:
            self._count_requests(-(job.queue == Queue.REQUESTS))

    def _count_requests(self, change: int) -> None:
        self._answering += change
        if self._answering:
            self._nobody_waits.clear()
        else:
            self._nobody_waits.set()


async def _check(connection: psycopg.AsyncConnection[Any]) -> None:
    """Pings only a connection that looks closed. When the ping fails, the pool replaces it."""
    if closed_by_server(connection):
        await AsyncConnectionPool.check_connection(connection)
