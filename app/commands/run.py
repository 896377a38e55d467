"""`standup-pm run`: the bot, against real Slack."""

import asyncio

import structlog

from app import logs
from app.embedded import servers
from app.settings import Settings, load_settings
from app.stopping import until_stopped
from app.tokens import app_token, bot_token
from app.wiring import assembled, listening
from bot.domain.clock import wall_clock
from scheduler import ticking

log = structlog.get_logger()


def run() -> None:
    """Run the bot against Slack, until it is stopped."""
    logs.configure()
    settings = load_settings()
    # A missing token should not cost the start of two servers.
    bot_token(settings)
    app_token(settings)
    asyncio.run(until_stopped(_run(settings)))


async def _run(settings: Settings) -> None:
    async with (
        servers(settings) as ours,
        assembled(settings, ours, wall_clock) as installation,
        installation.jobs.working(),
        ticking(installation.bot, installation.jobs),
        listening(installation),
    ):
        log.info("listening", workspace=installation.bot.identity.team, model=bool(installation.bot.model))
        # The bot works without memory meanwhile, but a server that cannot start at all is worth stopping for.
        if not settings.hindsight_url:
            await ours.memory_ready()
            log.info("memory_ready")
        await asyncio.Event().wait()
