"""The tick. It only asks the ledger what is due, so restarts, replicas and clock changes need no care here."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import UTC

import structlog
from apscheduler.schedulers.asyncio import AsyncIOScheduler

from bot.adapters.jobs import Jobs
from bot.adapters.ledger import LEDGER_UNAVAILABLE
from bot.runtime import agenda, pruning
from bot.runtime.bot import Bot

log = structlog.get_logger()

TICK_SECONDS = 10
PRUNE_AT_MINUTE = 17


async def tick(bot: Bot, jobs: Jobs) -> None:
    """Queues the chores that are due, and the jobs of processes that have died."""
    try:
        await agenda.queue_due(bot)
        await jobs.recover()
    except LEDGER_UNAVAILABLE as error:
        log.warning("tick_missed", cause=type(error).__name__)


async def prune(bot: Bot) -> None:
    with suppress(*LEDGER_UNAVAILABLE):
        if any((pruned := await pruning.prune(bot)).values()):
            log.info("pruned", **pruned)


@asynccontextmanager
async def ticking(bot: Bot, jobs: Jobs) -> AsyncIterator[None]:
    """Runs the tick and the hourly pruning during the block."""
    scheduler = AsyncIOScheduler(timezone=UTC)
    scheduler.add_job(tick, "cron", [bot, jobs], second=f"*/{TICK_SECONDS}", misfire_grace_time=None)
    scheduler.add_job(prune, "cron", [bot], minute=PRUNE_AT_MINUTE, misfire_grace_time=None)
    scheduler.start()
    try:
        yield
    finally:
        scheduler.shutdown(wait=False)
