"""The job queue: Procrastinate, in the ledger's own database."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from enum import StrEnum

import procrastinate
import structlog
from sqlalchemy.ext.asyncio import AsyncConnection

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
STOP_SECONDS = 10


class Jobs:
    def __init__(self, database_url: str) -> None:
        connector = procrastinate.PsycopgConnector(
            conninfo=database_url.replace("+psycopg", "", 1),
            min_size=1,
            max_size=6,
        )
        self.app = procrastinate.App(connector=connector)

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
        """Requeues the jobs of workers that have died."""
        for job in await self.app.job_manager.get_stalled_jobs(seconds_since_heartbeat=STALLED_SECONDS):
            log.warning("job_recovered", job=job.id)
            await self.app.job_manager.retry_job(job)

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
            try:
                await self.app.run_worker_async(
                    name=queue,
                    queues=[queue],
                    concurrency=CONCURRENCY[queue],
                    delete_jobs="always",
                    fetch_job_polling_interval=POLL_SECONDS,
                    update_heartbeat_interval=HEARTBEAT_SECONDS,
                    stalled_worker_timeout=STALLED_SECONDS,
                    shutdown_graceful_timeout=STOP_SECONDS,
                    install_signal_handlers=False,
                )
            except Exception as error:
                log.warning("worker_stopped", queue=queue, error=type(error).__name__)
            await asyncio.sleep(1)
