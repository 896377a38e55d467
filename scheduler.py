"""The tick. It only asks the ledger what is due, so restarts, replicas and clock changes need no care here."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from bot.adapters.jobs import Jobs
from bot.usecases import chores
from bot.usecases.services import Bot

TICK_SECONDS = 10


async def tick(bot: Bot, jobs: Jobs) -> None:
    await jobs.recover()
    await chores.queue_due(bot)


@asynccontextmanager
async def ticking(bot: Bot, jobs: Jobs) -> AsyncIterator[None]:
    scheduler = AsyncIOScheduler(timezone=UTC)
    scheduler.add_job(tick, "cron", [bot, jobs], second=f"*/{TICK_SECONDS}", misfire_grace_time=None)
    scheduler.start()
    try:
        yield
    finally:
        scheduler.shutdown(wait=False)
