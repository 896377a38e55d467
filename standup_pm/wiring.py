"""Builds every client once, and connects the bot to its queue and to Slack."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from functools import partial
from urllib.parse import urlsplit

import aiohttp
import httpx
from pydantic import SecretStr
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.adapters.jobs import Job, Jobs
from bot.adapters.ledger import Ledger, schema
from bot.adapters.memory.client import CALLS_PER_REFLECTION, Memory
from bot.adapters.model.client import GROQ_URL, Model
from bot.adapters.slack.client import Slack, web_client
from bot.core.clock import Clock
from bot.runtime import agenda
from bot.runtime.bot import Bot
from handlers import deliveries
from handlers.chores import CHORES
from standup_pm.embedded import Servers
from standup_pm.offering import offered_by
from standup_pm.settings import Settings
from standup_pm.tokens import bot_token, identified


@dataclass(frozen=True)
class Installation:
    """The wired bot, with its settings, its job queue and its database engine."""

    settings: Settings
    bot: Bot
    jobs: Jobs
    engine: AsyncEngine


@asynccontextmanager
async def assembled(settings: Settings, servers: Servers, clock: Clock) -> AsyncIterator[Installation]:
    """Builds the bot and migrates its database. Nothing is listening or working yet."""
    async with AsyncExitStack() as stack:
        session = await stack.enter_async_context(aiohttp.ClientSession(trust_env=True))
        slack = Slack(web_client(bot_token(settings), settings.slack_api_url, session))
        identity = await identified(slack)

        engine = schema.engine_for(servers.database_url)
        stack.push_async_callback(engine.dispose)
        await schema.migrate(engine)
        await schema.claim(engine, identity.team)
        jobs = Jobs(servers.database_url)

        memory = Memory(
            servers.hindsight_url,
            servers.hindsight_api_key,
            settings.standup_pm_recall_seconds,
            reflect_seconds=CALLS_PER_REFLECTION * settings.standup_pm_model_timeout,
        )
        stack.push_async_callback(memory.close)
        memory.calibrate_in_background()
        if model := model_for(settings, clock):
            stack.push_async_callback(model.close)

        outside = await stack.enter_async_context(httpx.AsyncClient())
        bot = Bot(
            clock=clock,
            ledger=Ledger(engine, jobs, clock),
            memory=memory,
            model=model,
            slack=slack,
            identity=identity,
            commands=settings.commands,
            memory_host=urlsplit(settings.hindsight_url or "").hostname,
            model_host=urlsplit(settings.groq_base_url or GROQ_URL).hostname if model else None,
            reading_seconds=settings.standup_pm_reading_seconds,
            offered=offered_by(settings, outside, clock),
            mcp_url=settings.mcp_url,
        )
        jobs.handlers[Job.DELIVERY] = partial(deliveries.handle, bot)
        jobs.handlers[Job.CHORE] = lambda _, chore, deaths=0: agenda.run(bot, CHORES, chore, deaths)
        await stack.enter_async_context(jobs.app.open_async())
        yield Installation(settings, bot, jobs, engine)


def model_for(settings: Settings, clock: Clock) -> Model | None:
    """The language model's client, or None if no model is set up."""
    key: SecretStr | None = settings.groq_api_key
    if not settings.has_model:
        return None
    answers, reads = settings.standup_pm_answer_model, settings.standup_pm_reading_model
    secret = key.get_secret_value() if key else None
    return Model(secret, settings.groq_base_url, answers, reads, clock, settings.standup_pm_model_timeout)
