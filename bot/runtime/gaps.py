"""Noticing that the bot may have missed events, which Slack sends again for only five minutes."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Protocol

import structlog

from bot.adapters.ledger import LEDGER_UNAVAILABLE
from bot.core.agenda import ChoreKind
from bot.runtime.bot import Bot

log = structlog.get_logger()

LOOK_SECONDS = 5.0
# Slack renews a connection every few hours, in a moment. That is no reason to read every channel again.
GAP_SECONDS = 30.0
# A connection that keeps dropping has history read no more often than this.
DROP_PAUSE_SECONDS = 300.0


class Connection(Protocol):
    """The part of the Socket Mode connection that is used here, since its class lives in a higher layer."""

    drops: int

    async def is_connected(self) -> bool: ...


@asynccontextmanager
async def making_up_for_gaps(bot: Bot, connection: Connection | None) -> AsyncIterator[None]:
    """Reads history now, after a dropped connection, and after time asleep or without Slack or the database."""
    async with bot.ledger.begin() as tx:
        await tx.agenda.add(ChoreKind.RESUME)
    watch = asyncio.create_task(_watch(bot, connection))
    try:
        yield
    finally:
        watch.cancel()
        await asyncio.gather(watch, return_exceptions=True)


async def _watch(bot: Bot, connection: Connection | None) -> None:
    # The wall clock, since the monotonic one stops while a machine sleeps.
    heard, last_read, drops_read = time.time(), 0.0, 0
    while True:
        await asyncio.sleep(LOOK_SECONDS)
        if connection and not await connection.is_connected():
            continue
        # A silent connection counts as connected until it is given up, so its gap can look short.
        drops = connection.drops if connection else 0
        with suppress(*LEDGER_UNAVAILABLE):
            async with bot.ledger.begin() as tx:
                now = time.time()
                dropped = drops > drops_read and now - last_read > DROP_PAUSE_SECONDS
                if missed := dropped or now - heard > GAP_SECONDS:
                    log.warning("hearing_again", seconds=round(now - heard))
                    await tx.agenda.add(ChoreKind.RESUME)
            heard = now
            if missed:
                last_read, drops_read = now, drops
