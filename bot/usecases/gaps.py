"""Noticing that the bot may have missed events, which Slack sends again for only five minutes."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

import structlog

from bot.adapters.ledger import LEDGER_AWAY
from bot.domain.agenda import Duty
from bot.usecases.services import Bot

log = structlog.get_logger()

LOOK_SECONDS = 5.0
# Slack renews a connection every few hours, in a moment. That is no reason to read every channel again.
GAP_SECONDS = 30.0


@asynccontextmanager
async def making_up_for_gaps(
    bot: Bot, connected: Callable[[], Awaitable[bool]] | None
) -> AsyncIterator[None]:
    """Reads history now, and after any time without Slack, without the database, or asleep."""
    async with bot.ledger.begin() as tx:
        await tx.agenda.add(Duty.RESUME)
    watch = asyncio.create_task(_watch(bot, connected))
    try:
        yield
    finally:
        watch.cancel()
        await asyncio.gather(watch, return_exceptions=True)


async def _watch(bot: Bot, connected: Callable[[], Awaitable[bool]] | None) -> None:
    # The wall clock, since the monotonic one stops while a machine sleeps.
    heard = time.time()
    while True:
        await asyncio.sleep(LOOK_SECONDS)
        if connected is None or await connected():
            with suppress(*LEDGER_AWAY):
                async with bot.ledger.begin() as tx:
                    now = time.time()
                    if now - heard > GAP_SECONDS:
                        log.warning("hearing_again", seconds=round(now - heard))
                        await tx.agenda.add(Duty.RESUME)
                heard = now
