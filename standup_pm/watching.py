"""A running bot's background checks of its disk and its database."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from bot.adapters.disk import DISK
from bot.adapters.ledger import LEDGER_UNAVAILABLE, schema
from bot.adapters.pooling import ACTIVE_SECONDS
from standup_pm.embedded import data_folder_in_use
from standup_pm.wiring import Installation

MEASURE_SECONDS = 2


@asynccontextmanager
async def watching_database(installation: Installation) -> AsyncIterator[None]:
    """Logs a full disk as soon as it can be known, and lets a restore see the bot through a pooler."""
    settings = installation.settings
    DISK.reset(data_folder_in_use(settings), holds_ledger=not settings.database_url)
    DISK.measure()
    with suppress(*LEDGER_UNAVAILABLE):
        await schema.try_writing(installation.engine)
    tasks = [asyncio.create_task(_measure_disk())]
    if installation.jobs.pooled:
        tasks.append(asyncio.create_task(_stay_active(installation)))
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        DISK.reset()


async def _measure_disk() -> None:
    while True:
        await asyncio.sleep(MEASURE_SECONDS)
        DISK.measure()


async def _stay_active(installation: Installation) -> None:
    """Queries the database at intervals, so that a restore can tell that a bot is running."""
    while True:
        with suppress(*LEDGER_UNAVAILABLE):
            async with installation.bot.ledger.begin() as tx:
                await tx.maintenance.ping()
        await asyncio.sleep(ACTIVE_SECONDS)
