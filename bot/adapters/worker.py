"""Runs the jobs of one queue.

Procrastinate's own worker is not used. It leaves a job whose lock has come free until its next poll, and it
carries on after a heartbeat or the end of a job could not be recorded. This one calls only public methods.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import structlog
from procrastinate.jobs import Job, Status
from procrastinate.manager import JobManager

from bot.adapters.disk import DISK

log = structlog.get_logger()

HEARTBEAT_SECONDS = 5
STALLED_SECONDS = 20
STOP_SECONDS = 10
RESTART_SECONDS = 1


class Worker:
    """Takes jobs from a queue until it is stopped. After any loss of the database it registers afresh."""

    def __init__(
        self,
        manager: JobManager,
        queue: str,
        handle: Callable[[Job], Awaitable[None]],
        concurrency: int,
        poll_seconds: float,
        listens: bool,
        give_way: Callable[[], Awaitable[None]] | None = None,
    ) -> None:
        """`give_way` is awaited before each job is taken."""
        self._give_way = give_way
        self._manager, self._queue, self._handle = manager, queue, handle
        self._concurrency, self._poll_seconds, self._listens = concurrency, poll_seconds, listens
        self._wake, self._stopped = asyncio.Event(), asyncio.Event()
        self._failure: BaseException | None = None
        self.running: dict[asyncio.Task[None], Job] = {}

    def stop(self) -> None:
        """Makes `run` return once the running jobs have ended, or have been cancelled after `STOP_SECONDS`."""
        self._stopped.set()
        self._wake.set()

    async def run(self) -> None:
        while not self._stopped.is_set():
            try:
                await self._work_registered()
            except Exception as error:
                DISK.note(error)
                log.warning("worker_stopped", queue=self._queue, error=type(error).__name__)
                await wait_at_most(self._stopped, RESTART_SECONDS)

    async def _work_registered(self) -> None:
        self._failure = None
        await self._manager.prune_stalled_workers(STALLED_SECONDS)
        worker_id = await self._manager.register_worker()
        background = [self._start(self._beat(worker_id))]
        if self._listens:
            listening = self._manager.listen_for_jobs(on_notification=self._notified, queues=[self._queue])
            background.append(self._start(listening))
        try:
            await self._take_jobs(worker_id)
        finally:
            for task in background:
                task.cancel()
            if self.running:
                await asyncio.wait(self.running, timeout=STOP_SECONDS)
            for task in self.running:
                task.cancel()
            await asyncio.gather(*background, *self.running, return_exceptions=True)
            # A job whose end was not recorded now has no worker, so that the next tick recovers it.
            await self._manager.unregister_worker(worker_id)

    async def _take_jobs(self, worker_id: int) -> None:
        while not self._stopped.is_set():
            if self._failure:
                raise self._failure
            if self._give_way:
                await self._give_way()
            # It is cleared before the fetch, so that a job announced meanwhile is not left for the poll.
            self._wake.clear()
            has_room = len(self.running) < self._concurrency
            if has_room and (job := await self._manager.fetch_job([self._queue], worker_id)):
                self.running[self._start(self._run_job(job))] = job
            else:
                await wait_at_most(self._wake, self._poll_seconds)

    async def _run_job(self, job: Job) -> None:
        try:
            await self._handle(job)
        except (Exception, asyncio.CancelledError):
            # No job is given up here: its handler knows when to stop, and whom to tell.
            await self._manager.retry_job(job, datetime.now(UTC) + timedelta(seconds=1 + 2 * job.attempts))
        else:
            await self._manager.finish_job(job, status=Status.SUCCEEDED, delete_job=True)

    def _start(self, work: Awaitable[None]) -> asyncio.Task[None]:
        task = asyncio.ensure_future(work)
        task.add_done_callback(self._ended)
        return task

    def _ended(self, task: asyncio.Task[None]) -> None:
        """Wakes the worker if the task has failed, or has freed a lock or a place that a job may wait for."""
        was_full = len(self.running) >= self._concurrency
        job = self.running.pop(task, None)
        if not task.cancelled() and (error := task.exception()):
            self._failure = error
        # Waiting for the last running job lets each lock have one turn before any has a second.
        if self._failure or was_full or (job and job.lock and not self.running):
            self._wake.set()

    async def _beat(self, worker_id: int) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            await self._manager.update_heartbeat(worker_id)

    async def _notified(self, **_: object) -> None:
        self._wake.set()


async def wait_at_most(event: asyncio.Event, seconds: float) -> None:
    """Waits until the event is set or the time is up."""
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
