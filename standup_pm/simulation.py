"""The unchanged bot against the sandbox, on a clock that can be moved: for the demo, replay and tests."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from pydantic import SecretStr

from bot.adapters.ledger import schema
from bot.core.agenda import ChoreKind
from bot.runtime import agenda
from bot.runtime.bot import Bot
from scheduler import tick
from standup_pm.embedded import Servers, scratch_database
from standup_pm.listening import listening
from standup_pm.manifest import manifest
from standup_pm.sandbox.clock import MovedClock
from standup_pm.sandbox.slack import SlackSandbox
from standup_pm.settings import Settings
from standup_pm.wiring import Installation, assembled

# What is done next must come after what was done last, even on a clock that stands still.
INSTANT = timedelta(milliseconds=1)
# The same story should play the same way on a busy machine.
RECALL_SECONDS = 60
MORNING = timedelta(hours=4)


@dataclass(frozen=True)
class Simulation:
    """A running bot, with the Slack sandbox and the clock that drive it."""

    slack: SlackSandbox
    clock: MovedClock
    installation: Installation

    @property
    def bot(self) -> Bot:
        return self.installation.bot

    async def settle(self) -> None:
        """Returns when the bot has done all that is due."""
        await self.slack.settle()
        await self.installation.jobs.until_empty()
        self.clock.move_to(self.clock() + INSTANT)

    async def run_until(self, moment: datetime) -> None:
        """Moves the clock to `moment`, stopping to do each chore that falls due on the way."""
        await self.settle()
        while (due := await agenda.next_due(self.bot)) and due <= max(moment, self.clock()):
            self.clock.move_to(max(due, self.clock()))
            await tick(self.bot, self.installation.jobs)
            await self.settle()
        self.clock.move_to(max(moment, self.clock()))

    async def next_morning(self) -> None:
        """Runs on through the next digest, the messages that follow from it, and that morning's reminders."""
        await self.run_until(await self._next(ChoreKind.DIGEST) or self.clock() + timedelta(days=1))
        noon = self.clock() + MORNING
        while (reminders := await self._next(ChoreKind.PLAN_REMINDERS)) and reminders <= noon:
            await self.run_until(reminders)

    async def _next(self, duty: ChoreKind) -> datetime | None:
        async with self.bot.ledger.begin() as tx:
            due = [await tx.agenda.due_at(duty, channel) for channel in await tx.channels.joined()]
        return min(filter(None, due), default=None)


def sandbox_for(settings: Settings, clock: MovedClock) -> SlackSandbox:
    return SlackSandbox(manifest(settings.commands), clock)


def pointed_at(settings: Settings, slack: SlackSandbox) -> Settings:
    """The settings, changed so that the bot talks to the sandbox."""
    return settings.model_copy(
        update={
            "slack_api_url": slack.api_url,
            "slack_bot_token": SecretStr(slack.bot_token),
            "slack_app_token": SecretStr(slack.app_token),
            "hindsight_url": None,
            "standup_pm_recall_seconds": RECALL_SECONDS,
            "standup_pm_reading_seconds": settings.standup_pm_model_timeout,
        }
    )


@asynccontextmanager
async def running(
    settings: Settings, servers: Servers, slack: SlackSandbox, clock: MovedClock
) -> AsyncIterator[Simulation]:
    """Runs the bot on `servers`' own database, connected to a sandbox that is already there."""
    async with (
        assembled(pointed_at(settings, slack), servers, clock) as installation,
        installation.jobs.working(),
        listening(installation.settings, installation.bot),
    ):
        await slack.connected()
        await installation.jobs.until_empty()
        yield Simulation(slack, clock, installation)


@asynccontextmanager
async def template_database(servers: Servers) -> AsyncIterator[str]:
    """The URL of a migrated database for `simulated` to copy, which is quicker than migrating each one."""
    async with scratch_database(servers) as url:
        async with schema.connected(url) as engine:
            await schema.migrate(engine)
        yield url


@asynccontextmanager
async def simulated(
    settings: Settings, servers: Servers, clock: MovedClock, template: str | None = None
) -> AsyncIterator[Simulation]:
    """Runs the bot in a new workspace and a new database, both of which are gone afterwards."""
    async with AsyncExitStack() as stack:
        slack = await stack.enter_async_context(sandbox_for(settings, clock))
        database = await stack.enter_async_context(scratch_database(servers, template))
        yield await stack.enter_async_context(
            running(settings, replace(servers, database_url=database), slack, clock)
        )
