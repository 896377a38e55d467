"""Keeping the promise to erase, in a process that cannot start because the app is uninstalled."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.adapters.ledger import schema
from bot.adapters.memory.client import MemoryUnavailable
from bot.core.clock import Clock
from bot.core.errors import UserError
from bot.features.privacy.retention import purge_if_due
from standup_pm.embedded import Servers
from standup_pm.maintenance import stores
from standup_pm.tokens import Uninstalled


@asynccontextmanager
async def purging_if_uninstalled(servers: Servers, clock: Clock) -> AsyncIterator[None]:
    """If the block fails because the app is uninstalled, erases the channels whose grace period is over."""
    try:
        yield
    except Uninstalled:
        await _purge_overdue(servers, clock)
        raise


async def _purge_overdue(servers: Servers, clock: Clock) -> None:
    """Erases only channels whose grace period began while the token worked, as a dead one proves nothing."""
    async with stores(servers, clock) as ours:
        await schema.migrate(ours.engine)
        async with ours.ledger.begin() as tx:
            left = set(await tx.channels.held()) - set(await tx.channels.joined())
        if left:
            await servers.memory_ready()
        try:
            for channel in left:
                await purge_if_due(ours.ledger, ours.memory, channel, clock())
        except MemoryUnavailable as error:
            raise UserError(
                f"The app is uninstalled, and its memory could not be erased ({error}). Check Hindsight and run again."
            ) from None
