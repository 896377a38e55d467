"""Keeps one process's calibration current, in the background."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import asdict

import structlog

from bot.adapters.memory.calibration import Calibration

log = structlog.get_logger()

# The server behind a URL can be replaced at any time, and nothing announces it.
TRUSTED_SECONDS = 60.0
RETRY_SECONDS = 3.0


class Calibrator:
    """Runs one look-up at a time, which carries on when whoever asked for it stops waiting."""

    def __init__(self, look_up: Callable[[], Awaitable[Calibration]]) -> None:
        self._look_up = look_up
        self._checking: asyncio.Task[Calibration] | None = None
        self._starting: asyncio.Task[None] | None = None
        self._trusted_until = 0.0
        self.last: Calibration | None = None

    def start(self) -> None:
        """Keep trying until the server has answered once, so that the first recall need not wait."""
        self._starting = self._starting or asyncio.create_task(self._until_calibrated())

    def current(self) -> asyncio.Future[Calibration]:
        """The calibration, which is looked up again from this moment if it is no longer trusted."""
        if not self._checking or (self._checking.done() and time.monotonic() >= self._trusted_until):
            self._checking = asyncio.create_task(self._check())
            # A failure that nobody waits for any more would otherwise be logged as unhandled.
            self._checking.add_done_callback(lambda task: task.cancelled() or task.exception())
        return self._checking

    async def close(self) -> None:
        tasks = [task for task in (self._starting, self._checking) if task]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _until_calibrated(self) -> None:
        while not self.last:
            await asyncio.wait([self.current()])
            if not self.last:
                await asyncio.sleep(RETRY_SECONDS)

    async def _check(self) -> Calibration:
        found = await self._look_up()
        if found != self.last and found.tells_pairs_apart:
            log.info("memory_calibrated", **{name: round(each, 3) for name, each in asdict(found).items()})
        elif found != self.last:
            log.error("memory_embedder_unusable", fix="run standup-pm doctor")
        self.last, self._trusted_until = found, time.monotonic() + TRUSTED_SECONDS
        return found
