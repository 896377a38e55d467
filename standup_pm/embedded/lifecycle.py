"""Brings the servers up for a command, and takes them down after it."""

import asyncio
import fcntl
import os
import secrets
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager
from dataclasses import dataclass, field, replace
from importlib.util import find_spec
from itertools import count
from urllib.parse import urlsplit

from bot.core.errors import UserError
from standup_pm.embedded import hindsight, postgres
from standup_pm.embedded.advice import advising_on_database, data_folder, reporting_full_disk, require_room
from standup_pm.embedded.folder import Folder, FolderInUse, Holder
from standup_pm.embedded.processes import POLL_SECONDS, Supervisor, end_marked, free_port, supervised
from standup_pm.embedded.programs import INSTALL_EXTRA
from standup_pm.embedded.progress import announce
from standup_pm.embedded.providers import require_provider_package
from standup_pm.embedded.throwaway import sweep, throwaway_folder
from standup_pm.settings import Settings

DATABASE = "standup_pm"
# How long to wait for a server that is not our child, and so cannot be seen to fail.
PATIENCE_SECONDS = 60


@dataclass(frozen=True)
class Servers:
    """The addresses of PostgreSQL and Hindsight, with the supervisors of those that this process runs."""

    database_url: str = field(repr=False)
    hindsight_url: str
    hindsight_api_key: str | None = field(repr=False)
    children: Mapping[str, Supervisor] = field(default_factory=dict, repr=False)
    memory_folder: Folder | None = field(default=None, repr=False)
    """The data folder of an embedded Hindsight."""

    @property
    def pids(self) -> dict[str, int]:
        """The pid of each server that this process runs and that is alive now, by the server's name."""
        return {name: pid for name, child in self.children.items() if (pid := child.pid)}

    async def memory_ready(self) -> None:
        """Waits until Hindsight answers."""
        if self.memory_folder is None:
            if not await _passes_in_time(lambda: hindsight.answers(self.hindsight_url)):
                where = urlsplit(self.hindsight_url).netloc.rpartition("@")[2]
                raise UserError(f"Hindsight does not answer at {where}. Start it, or correct HINDSIGHT_URL.")
            return
        with reporting_full_disk(self.memory_folder.path):
            if child := self.children.get("hindsight"):
                await child.ready()
            elif not await hindsight.answers(self.hindsight_url):
                require_room(self.memory_folder.path)
                if not await _passes_in_time(lambda: hindsight.answers(self.hindsight_url)):
                    raise UserError(
                        "The running standup-pm's Hindsight does not answer. "
                        f"See {self.memory_folder.log('hindsight')}."
                    )


@asynccontextmanager
async def servers(
    settings: Settings, attach: bool = False, rebuilding: bool = False
) -> AsyncIterator[Servers]:
    """Starts whichever server has no URL. On entry PostgreSQL is up, and Hindsight may still be starting.

    With `attach`, borrows the servers of a process that already holds the data folder. With `rebuilding`, a
    memory that another embedding model built is emptied rather than refused.
    """
    with advising_on_database(settings):
        if settings.database_url and settings.hindsight_url:
            yield _with_external(settings, Servers("", "", None))
            return
        _require_extra(settings)
        require_provider_package(
            None if settings.hindsight_url else settings.standup_pm_memory_model_provider
        )
        memory = None if settings.hindsight_url else hindsight.HindsightOptions(settings, rebuilding)
        async with _in_folder(data_folder(settings), memory, attach, is_command=attach) as ours:
            yield _with_external(settings, ours)


@asynccontextmanager
async def database_only(settings: Settings, attach: bool = True) -> AsyncIterator[str]:
    """Yields the ledger's URL without starting Hindsight, for a command that must work when it does not."""
    with advising_on_database(settings):
        if settings.database_url:
            yield settings.database_url.get_secret_value()
        else:
            async with _in_folder(data_folder(settings), None, attach, is_command=True) as ours:
                yield ours.database_url


def require_data(settings: Settings) -> None:
    """Raises if there is no data yet, where a command would work on an empty database and report success."""
    if not settings.database_url and not (folder := data_folder(settings)).cluster.exists():
        raise UserError(
            f"There is no data in {folder.path}. Set STANDUP_PM_DATA_DIR or DATABASE_URL as for the bot."
        )


@asynccontextmanager
async def throwaway_servers(settings: Settings) -> AsyncIterator[Servers]:
    """Runs both servers in a temporary folder, whatever the URLs and the data folder are set to."""
    _require_extra(None)
    require_provider_package(settings.standup_pm_memory_model_provider)
    await asyncio.to_thread(sweep)
    with throwaway_folder() as folder:
        async with _run(folder, hindsight.HindsightOptions(settings), durable=False) as ours:
            yield ours


@asynccontextmanager
async def scratch_database(servers: Servers, template: str | None = None) -> AsyncIterator[str]:
    """Yields the URL of a new database, dropped on exit. `template` is the name or URL of one to copy."""
    name = f"scratch_{secrets.token_hex(8)}"
    await postgres.create_database(
        servers.database_url, name, template and urlsplit(template).path.lstrip("/")
    )
    try:
        yield urlsplit(servers.database_url)._replace(path=f"/{name}").geturl()
    finally:
        await postgres.drop_database(servers.database_url, name)


@asynccontextmanager
async def _in_folder(
    folder: Folder, memory: hindsight.HindsightOptions | None, attach: bool, is_command: bool
) -> AsyncIterator[Servers]:
    """Starts the folder's servers or, with `attach`, borrows them from the process that holds it."""
    async with AsyncExitStack() as stack:
        with reporting_full_disk(folder.path):
            ours = await _hold_or_borrow(stack, folder, memory, attach)
            if ours is None:
                await asyncio.to_thread(sweep)
                take = stack.enter_context(folder.borrowing_lock())
                ours = await stack.enter_async_context(
                    _run(folder, memory, durable=True, is_command=is_command)
                )
                if is_command:
                    stack.push_async_callback(_wait_for_borrowers, take)
        yield ours


async def _hold_or_borrow(
    stack: AsyncExitStack, folder: Folder, memory: hindsight.HindsightOptions | None, attach: bool
) -> Servers | None:
    """Returns another process's servers, or None once this one holds the folder, until `stack` closes."""
    deadline, awaited = time.monotonic() + PATIENCE_SECONDS, None
    while True:
        try:
            stack.enter_context(folder.held())
            return None
        except FolderInUse:
            if not attach:
                raise
        with ExitStack() as attempt:
            holder = (
                folder.holder() if attempt.enter_context(folder.borrowing_lock())(fcntl.LOCK_SH) else None
            )
            if holder and await postgres.answers(_addresses(folder, holder).database_url):
                if not (unfit := _why_unusable(folder, holder, memory)):
                    stack.enter_context(attempt.pop_all())
                    return _addresses(folder, holder)
                if not holder.is_command:
                    raise UserError(unfit)
                if awaited != holder:
                    announce(f"Waiting for another standup-pm command (process {holder.pid}) to finish.")
                deadline, awaited = time.monotonic() + PATIENCE_SECONDS, holder
            elif holder:
                require_room(folder.path)
        if time.monotonic() > deadline:
            raise UserError(
                f"The standup-pm that is using {folder.path} has no database up. "
                f"See {folder.log('postgres')}, and restart it."
            )
        await asyncio.sleep(POLL_SECONDS)


async def _wait_for_borrowers(take: Callable[[int], bool]) -> None:
    """Keeps the servers up for the commands that use them, unless this one was interrupted."""
    if (task := asyncio.current_task()) and task.cancelling():
        return
    for tries in count():
        if take(fcntl.LOCK_EX):
            return
        # One that only looks at the folder has the lock for a moment too.
        if tries == 1:
            announce("Waiting for another standup-pm command, which is using this one's servers, to finish.")
        await asyncio.sleep(POLL_SECONDS)


@asynccontextmanager
async def _run(
    folder: Folder, memory: hindsight.HindsightOptions | None, durable: bool, is_command: bool = False
) -> AsyncIterator[Servers]:
    # Our Hindsight keeps its data in our PostgreSQL even when the ledger is elsewhere, so that an external
    # database needs neither pgvector nor the right to create databases.
    postgres_port = free_port()
    holder = Holder(
        os.getpid(), postgres_port, free_port(besides=postgres_port) if memory else None, is_command
    )
    await asyncio.to_thread(end_marked, folder.mark, "hindsight")
    database = await asyncio.to_thread(postgres.prepare, folder, postgres_port, durable)
    admin_url = postgres.url(folder, postgres_port, "postgres")
    async with AsyncExitStack() as stack:
        children = {"postgres": await stack.enter_async_context(supervised(database))}
        await children["postgres"].ready()
        await postgres.create_database(admin_url, DATABASE)
        if memory and holder.hindsight_port:
            if await hindsight.prepare_database(folder, postgres_port, memory) and durable:
                announce("Setting up an empty memory. Hindsight starts in the background.")
            server = hindsight.prepare(
                memory, folder, holder.hindsight_port, postgres_port, children["postgres"].ready
            )
            children["hindsight"] = await stack.enter_async_context(supervised(server))
        ours = replace(_addresses(folder, holder), children=children)
        folder.publish(holder)
        yield ours


def _why_unusable(folder: Folder, holder: Holder, memory: hindsight.HindsightOptions | None) -> str | None:
    """Says why the holder's servers will not do for this command, or returns None if they will."""
    if memory and not holder.hindsight_port:
        return (
            f"The running standup-pm (process {holder.pid}) uses an external Hindsight. "
            "Set the same HINDSIGHT_URL for this command."
        )
    if memory and memory.rebuilding and hindsight.built_with(folder) != memory.model:
        return (
            f"The running standup-pm (process {holder.pid}) uses another embedding model. "
            "Stop it, and run this again."
        )
    return None


def _addresses(folder: Folder, holder: Holder) -> Servers:
    database_url = postgres.url(folder, holder.postgres_port, DATABASE)
    if holder.hindsight_port is None:
        return Servers(database_url, "", None)
    key = folder.secret(hindsight.API_KEY)
    return Servers(database_url, hindsight.url(holder.hindsight_port), key, memory_folder=folder)


def _with_external(settings: Settings, ours: Servers) -> Servers:
    """Replaces each embedded server's address with the external one, where that is set."""
    if settings.database_url:
        ours = replace(ours, database_url=settings.database_url.get_secret_value())
    if settings.hindsight_url:
        key = settings.hindsight_api_key.get_secret_value() if settings.hindsight_api_key else None
        ours = replace(ours, hindsight_url=settings.hindsight_url, hindsight_api_key=key, memory_folder=None)
    return ours


def _require_extra(settings: Settings | None) -> None:
    """Raises if the embedded servers are not installed. `settings` is None where no URL would do instead."""
    needed = ["pg0"] if settings and settings.hindsight_url else ["pg0", "hindsight_api", "onnxruntime"]
    if all(map(find_spec, needed)):
        return
    fix = INSTALL_EXTRA
    if settings:
        urls = {"DATABASE_URL": settings.database_url, "HINDSIGHT_URL": settings.hindsight_url}
        fix += f", or set {' and '.join(name for name, url in urls.items() if not url)} to use your own"
    raise UserError(f"The embedded servers are not installed. {fix}.")


async def _passes_in_time(check: Callable[[], Awaitable[bool]]) -> bool:
    """Polls `check` for up to `PATIENCE_SECONDS`, and returns whether it passed."""
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not await check():
                await asyncio.sleep(POLL_SECONDS)
    except TimeoutError:
        return False
    return True
