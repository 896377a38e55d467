"""The job queue: Procrastinate, in the ledger's own database."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from enum import StrEnum
from typing import Any

import procrastinate
import psycopg
import structlog
from procrastinate.worker import Worker
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.adapters.disk import DISK
from bot.adapters.pooling import adapt_to_pooler

log = structlog.get_logger()


class Job(StrEnum):
    DELIVERY = "delivery"
    CHORE = "chore"


class Queue(StrEnum):
    """Each has workers of its own, so that a person who is waiting never queues behind an import."""

    REQUESTS = "requests"
    EVENTS = "events"
    CHORES = "chores"
    SLOW = "slow"


CONCURRENCY = {Queue.REQUESTS: 8, Queue.EVENTS: 2, Queue.CHORES: 4, Queue.SLOW: 3}
HEARTBEAT_SECONDS = 5
STALLED_SECONDS = 20
# New jobs are announced at once. Polling finds only retries and jobs whose lock has come free.
POLL_SECONDS = 0.5
# No announcement comes through a pooler, so the queue that people wait on is polled more often there.
POOLED_POLL_SECONDS = 0.1
STOP_SECONDS = 10
CONNECT_SECONDS = 5
# A database that has vanished without closing its connections is otherwise waited for, for hours.
CONNECTION = {"connect_timeout": CONNECT_SECONDS, "keepalives_idle": 10, "tcp_user_timeout": 30_000}
# No job is given up here: its handler knows when to stop, and whom to tell.
RETRY = procrastinate.RetryStrategy(wait=1, linear_wait=2)
# A job under which the process has died this often is not run again.
MOST_DEATHS = 4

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
    """The process has died under this job time and again, and the job may be why."""


class _Worker(Worker):
    """Stops at any loss of the database. Procrastinate's own can limp on in two ways."""

    async def _periodic_deferrer(self) -> None:
        # Only the first side task to end is checked for an error. With no periodic tasks that is this one,
        # and a heartbeat that fails later would go unnoticed.
        await asyncio.Event().wait()

    async def _process_job(self, context: procrastinate.JobContext) -> None:
        try:
            await super()._process_job(context)
        except procrastinate.exceptions.ConnectorException as error:
            DISK.note(error)
            # Its end was not recorded, so the job and its lock stay taken for as long as this worker lives.
            self.stop()  # type: ignore[no-untyped-call]

    @property
    def running(self) -> list[int | None]:
        return [context.job.id for context in self._running_jobs.values()]


class Jobs:
    def __init__(self, database_url: str) -> None:
        connector = procrastinate.PsycopgConnector(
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
        self._workers: dict[Queue, _Worker] = {}
        self.pooled = False
        """Whether the database is behind a pooler, which is known once the queue is open."""

    async def _adapt(self, connection: psycopg.AsyncConnection[Any]) -> None:
        self.pooled = await adapt_to_pooler(connection)

    async def defer(
        self, connection: AsyncConnection, job: Job, queue: Queue, lock: str | None = None, **ids: str | int
    ) -> None:
        """Queues a job as part of the connection's transaction. Arguments are stored, so they are ids."""
        driver = (await connection.get_raw_connection()).driver_connection
        await self.app.configure_task(job, queue=queue, lock=lock, connection=driver).defer_async(**ids)

    async def backlog(self) -> int:
        query = "SELECT count(*) AS jobs FROM procrastinate_jobs WHERE status IN ('todo', 'doing')"
        return int((await self.app.connector.execute_query_one_async(query))["jobs"])

    async def recover(self) -> None:
        """Requeues the jobs of workers that have died, counting that in their argument `deaths`."""
        # After the database has hung, this process's own heartbeats are late too.
        running = [job for worker in self._workers.values() for job in worker.running]
        query = self.app.connector.execute_query_all_async(_RECOVER, running=running, stalled=STALLED_SECONDS)
        for job in await query:
            log.warning("job_recovered", job=job["id"])

    @asynccontextmanager
    async def working(self, queues: Iterable[Queue] = Queue) -> AsyncIterator[None]:
        workers = [asyncio.create_task(self._work(queue)) for queue in queues]
        try:
            yield
        finally:
            for worker in workers:
                worker.cancel()
            await asyncio.gather(*workers, return_exceptions=True)

    async def _work(self, queue: Queue) -> None:
        task = asyncio.current_task()
        # A worker stops when it loses the database, so another is started in its place.
        while task and not task.cancelling():
            eager = self.pooled and queue is Queue.REQUESTS
            worker = self._workers[queue] = _Worker(
                self.app,
                name=queue,
                queues=[queue],
                concurrency=CONCURRENCY[queue],
                delete_jobs="always",
                fetch_job_polling_interval=POOLED_POLL_SECONDS if eager else POLL_SECONDS,
                listen_notify=not self.pooled,
                update_heartbeat_interval=HEARTBEAT_SECONDS,
                stalled_worker_timeout=STALLED_SECONDS,
                shutdown_graceful_timeout=STOP_SECONDS,
                install_signal_handlers=False,
            )
            try:
                await worker.run()  # type: ignore[no-untyped-call]
            except Exception as error:
                DISK.note(error)
                log.warning("worker_stopped", queue=queue, error=type(error).__name__)
            await asyncio.sleep(1)
