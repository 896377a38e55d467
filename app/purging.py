"""Keeping the promise to erase, in a process that cannot start because the app is uninstalled."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from app.embedded import Servers
from app.tokens import Uninstalled
from bot.adapters.jobs import Jobs
from bot.adapters.ledger import Ledger, schema
from bot.adapters.memory import Memory, MemoryAway
from bot.domain.clock import Clock
from bot.domain.errors import UserError
from bot.usecases.expiring import purge_if_due


@asynccontextmanager
async def purging_if_uninstalled(servers: Servers, clock: Clock) -> AsyncIterator[None]:
    try:
        yield
    except Uninstalled:
        await _purge_overdue(servers, clock)
        raise


async def _purge_overdue(servers: Servers, clock: Clock) -> None:
    """Only channels whose grace period began while the token still worked, since this one proves nothing."""
    async with AsyncExitStack() as stack:
        engine = schema.engine_for(servers.database_url)
        stack.push_async_callback(engine.dispose)
        await schema.migrate(engine)
        jobs = Jobs(servers.database_url)
        await stack.enter_async_context(jobs.app.open_async())
        memory = Memory(servers.hindsight_url, servers.hindsight_api_key)
        stack.push_async_callback(memory.close)

        ledger = Ledger(engine, jobs, clock)
        async with ledger.begin() as tx:
            left = set(await tx.channels.held()) - set(await tx.channels.joined())
        if left:
            await servers.memory_ready()
        try:
            for channel in left:
                await purge_if_due(ledger, memory, channel, clock())
        except MemoryAway as away:
            raise UserError(
                f"The app is uninstalled, and its memory could not be erased ({away}). Check Hindsight and run again."
            ) from None
