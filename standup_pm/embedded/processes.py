"""Keeps a server running as a child process, and ends those that an earlier run left behind."""

import asyncio
import os
import random
import re
import signal
import socket
import subprocess
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Literal

import psutil
import structlog

from bot.core.errors import UserError
from standup_pm.embedded.folder import private

LOOPBACK = "127.0.0.1"
# Below the range that the kernel hands out, so that no connection takes a port while its server restarts.
PORTS = range(20_000, 32_000)
POLL_SECONDS = 0.1
STOP_SECONDS = 15
LONGEST_PAUSE_SECONDS = 30
CHECK_SECONDS = 30
# Counted, not timed, so that a machine that has slept does not take its servers for hung.
HUNG_AFTER_CHECKS = 10
LONGEST_LOG_BYTES = 5_000_000
# Where a folder's mark stands in a command line. PostgreSQL's own children have it in their titles.
MARKED = {
    "postgres": r"/postgres -c .* cluster_name={0}$|^postgres: {0}: ",
    "hindsight": r"/hindsight_main\.py {0}$",
}

log = structlog.get_logger()

Child = subprocess.Popen[bytes]


@dataclass(frozen=True)
class Server:
    """How to start, check and stop one server process."""

    name: str
    log_file: Path
    spawn: Callable[[IO[bytes]], Awaitable[Child]]
    """Starts the process, with its output going to the given file."""
    answers: Callable[[], Awaitable[bool]]
    stop_signal: signal.Signals
    advice: str
    """What to try when it will not start."""
    start_over: Callable[[], Awaitable[None]] | None = None
    """Prepares a second try, for a server whose first start can fail through no fault of its own."""


class Supervisor:
    """Restarts a server whenever it dies or hangs. One that never came up is reported instead."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self._child: Child | None = None
        self._watchdog: Child | None = None
        self._has_answered = False
        self._task = asyncio.create_task(self._keep_running())

    @property
    def pid(self) -> int | None:
        return self._child.pid if self._child and self._child.poll() is None else None

    async def ready(self) -> None:
        """Waits until the server answers, through a restart if need be."""
        while not (self.pid and await self._server.answers()):
            if self._task.done():
                self._task.result()
            await asyncio.sleep(POLL_SECONDS)
        self._has_answered = True

    async def stop(self) -> None:
        self._task.cancel()
        await asyncio.gather(self._task, return_exceptions=True)
        if self._child:
            await asyncio.to_thread(_stop, self._child, self._server.stop_signal)
        self._stop_watchdog()

    async def _keep_running(self) -> None:
        pause, start_over = POLL_SECONDS, self._server.start_over
        while True:
            started = time.monotonic()
            try:
                status = await self._run_once()
            except OSError as error:
                if not self._has_answered:
                    raise self._failure(str(error)) from None
                status = None
            if not self._has_answered:
                if not start_over:
                    raise self._failure(_exit_reason(self._server.log_file, status))
                await start_over()
                start_over = None
                continue
            ran_well = time.monotonic() - started > LONGEST_PAUSE_SECONDS
            pause = POLL_SECONDS if ran_well else min(pause * 2, LONGEST_PAUSE_SECONDS)
            log.warning("server_died", server=self._server.name, status=status, restart_in=pause)
            await asyncio.sleep(pause)

    async def _run_once(self) -> int:
        with _open_log(self._server.log_file) as output:
            self._child = child = await self._server.spawn(output)
        self._watchdog = _watchdog(child, self._server.stop_signal)
        watching = asyncio.create_task(self._stop_if_it_hangs(child))
        try:
            while (status := child.poll()) is None:
                await asyncio.sleep(5 * POLL_SECONDS)
        finally:
            watching.cancel()
        self._stop_watchdog()
        return status

    async def _stop_if_it_hangs(self, child: Child) -> None:
        # A start has no limit: it may be downloading a model, or recovering from a crash.
        while not await self._server.answers():
            await asyncio.sleep(5 * POLL_SECONDS)
        self._has_answered, missed = True, 0
        while missed < HUNG_AFTER_CHECKS:
            await asyncio.sleep(CHECK_SECONDS)
            missed = 0 if await self._server.answers() else missed + 1
        log.warning("server_hung", server=self._server.name)
        await asyncio.to_thread(_stop, child, self._server.stop_signal)

    def _stop_watchdog(self) -> None:
        if self._watchdog:
            with self._watchdog:
                self._watchdog.kill()
            self._watchdog = None

    def _failure(self, cause: str) -> UserError:
        server = self._server
        return UserError(f"{server.name} did not start: {cause}\nSee {server.log_file}. {server.advice}")


@asynccontextmanager
async def supervised(server: Server) -> AsyncIterator[Supervisor]:
    """Keeps a server running until the block ends."""
    supervisor = Supervisor(server)
    try:
        yield supervisor
    finally:
        await supervisor.stop()


def end_marked(mark: str, server: Literal["postgres", "hindsight"]) -> None:
    """Ends a server's processes that carry `mark`. Only the holder of the mark's folder may call this."""
    for ending in (signal.SIGINT, signal.SIGKILL):
        deadline = time.monotonic() + STOP_SECONDS
        for process in (left := _marked(MARKED[server].format(mark))):
            with suppress(psutil.NoSuchProcess):
                process.send_signal(ending)
        while any(map(is_alive, left)) and time.monotonic() < deadline:
            time.sleep(POLL_SECONDS)


def is_alive(process: psutil.Process) -> bool:
    """Whether a process runs. A zombie does not, and an orphan stays one in a container that has no init."""
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def free_port(besides: int | None = None) -> int:
    """Picks an unused loopback port. `besides` is one that is already chosen, but not yet listened on."""
    for port in random.SystemRandom().sample(PORTS, 100):
        if port == besides:
            continue
        with socket.socket() as probe, suppress(OSError):
            probe.bind((LOOPBACK, port))
            return port
    raise UserError(f"Cannot listen on {LOOPBACK}. Check that the loopback interface is up.")


def _exit_reason(log_file: Path, status: int | None) -> str:
    """Says why a server ended, from its exit status or the end of its log."""
    if status == -signal.SIGKILL:
        return "it was killed, which usually means that the machine ran out of memory"
    lines = log_file.read_text(errors="replace").strip().splitlines() or [f"it ended with status {status}"]
    # PostgreSQL says why it gives up, and then that it has shut down.
    return next((line for line in reversed(lines[-3:]) if "FATAL" in line), lines[-1])


def _marked(pattern: str) -> list[psutil.Process]:
    return [
        process
        for process in psutil.process_iter(["cmdline", "uids"])
        if re.search(pattern, " ".join(process.info["cmdline"] or ()).strip())
        and os.geteuid() in (0, process.info["uids"].real)
    ]


def _open_log(file: Path) -> IO[bytes]:
    file.parent.mkdir(0o700, exist_ok=True)
    if file.exists() and file.stat().st_size > LONGEST_LOG_BYTES:
        file.replace(file.with_suffix(".old"))
    return open(file, "ab", opener=private)


def _watchdog(child: Child, stop_signal: signal.Signals) -> Child:
    """Starts a shell that stops `child` when its input closes, as it does even if we are killed."""
    return subprocess.Popen(
        ["/bin/sh", "-c", f"read -r _; kill -{stop_signal.value} {child.pid}"],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env={},
        start_new_session=True,
    )


def _stop(child: Child, stop_signal: signal.Signals) -> None:
    child.send_signal(stop_signal)
    try:
        child.wait(STOP_SECONDS)
    except subprocess.TimeoutExpired:
        child.kill()
        child.wait()
