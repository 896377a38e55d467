"""`standup-pm run`: the bot, against real Slack."""

import asyncio
import gc
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from enum import StrEnum
from typing import Annotated

import structlog
import typer

from bot.adapters.model.client import Model, NotListed
from bot.core.clock import wall_clock
from bot.core.errors import UserError
from bot.runtime.bot import Bot
from scheduler import ticking
from standup_pm import logs
from standup_pm.embedded import Servers, servers
from standup_pm.listening import listening
from standup_pm.mcp_serving import serving_mcp
from standup_pm.purging import purging_if_uninstalled
from standup_pm.settings import Settings, load_settings
from standup_pm.stopping import until_stopped
from standup_pm.tokens import bot_token, require_delivery_settings
from standup_pm.watching import watching_database
from standup_pm.web import Routes, serving
from standup_pm.wiring import assembled

log = structlog.get_logger()

SWITCH_SECONDS = 0.0002
OBJECTS_BETWEEN_COLLECTIONS = 50_000


class Role(StrEnum):
    """Which part of the bot's work one process does."""

    ALL = "all"
    LISTENER = "listener"
    WORKER = "worker"


def run(
    role: Annotated[
        Role, typer.Option(help="A listener only takes in what Slack sends. A worker does the rest.")
    ] = Role.ALL,
) -> None:
    """Run the bot against Slack, until it is stopped."""
    settings = load_settings()
    logs.configure(settings.standup_pm_log_level)
    _require_settings(settings, role)
    _keep_pauses_short()
    asyncio.run(until_stopped(_run(settings, role)))
    log.info("stopped")


def _require_settings(settings: Settings, role: Role) -> None:
    """Checks the settings first, so that a missing token does not cost the start of two servers."""
    bot_token(settings)
    if role is not Role.ALL and not (settings.database_url and settings.hindsight_url):
        raise UserError(
            f"--role {role} shares its servers with other processes, so it needs DATABASE_URL and "
            "HINDSIGHT_URL. Set both, or leave out --role."
        )
    if role is not Role.WORKER:
        require_delivery_settings(settings)


def _keep_pauses_short() -> None:
    """Tunes the interpreter so that threads and garbage collection do not hold up the event loop."""
    # While a thread reads or folds, the event loop waits this long for the GIL after each system call.
    sys.setswitchinterval(SWITCH_SECONDS)
    # Otherwise every full collection walks all that has been imported.
    gc.freeze()
    # Loading a long history makes thousands of objects, none of them garbage, with the GIL held.
    # Collections being rarer, the older generations get their turn after fewer of them.
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS, 2, 2)


async def _run(settings: Settings, role: Role) -> None:
    async with (
        serving(settings) as routes,
        servers(settings) as ours,
        purging_if_uninstalled(ours, wall_clock),
        acting_as(role, settings, ours, routes) as bot,
    ):
        started = "working" if role is Role.WORKER else "listening"
        log.info(started, role=role, workspace=bot.identity.team, model=bool(bot.model))
        if bot.model:
            await _look_for_models(bot.model)
        # The bot works without memory meanwhile, but a server that cannot start at all is worth stopping for.
        if not settings.hindsight_url:
            await ours.memory_ready()
            log.info("memory_ready")
        await asyncio.Event().wait()


@asynccontextmanager
async def acting_as(role: Role, settings: Settings, ours: Servers, routes: Routes) -> AsyncIterator[Bot]:
    """Runs the parts of the bot that a role needs. On exit it stops listening, then lets jobs finish."""
    async with assembled(settings, ours, wall_clock) as installation, AsyncExitStack() as stack:
        bot, listener = installation.bot, None
        await stack.enter_async_context(watching_database(installation))
        if role is not Role.LISTENER:
            await stack.enter_async_context(installation.jobs.working())
            await stack.enter_async_context(ticking(bot, installation.jobs))
        if role is not Role.WORKER:
            listener = await stack.enter_async_context(listening(settings, bot))
            await stack.enter_async_context(serving_mcp(settings, bot))
        stack.enter_context(routes.open_for(bot, listener))
        stack.callback(log.info, "stopping")
        yield bot


async def _look_for_models(model: Model) -> None:
    """Logs each configured model that the provider does not offer. The bot answers without it."""
    try:
        for name in await model.missing():
            log.error("model_missing", model=name, fix="set STANDUP_PM_ANSWER_MODEL or _READING_MODEL")
    except NotListed as cause:
        log.warning("models_not_listed", cause=str(cause), fix="check GROQ_API_KEY and GROQ_BASE_URL")
