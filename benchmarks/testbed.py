"""Real `standup-pm` processes on real servers. The stand-ins and the load stay in this process."""

import asyncio
import os
import sys
import tempfile
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import psycopg

from benchmarks import model
from benchmarks.team import NAMES
from bot.adapters.memory.client import Memory
from bot.core.clock import wall_clock
from standup_pm.embedded import Servers, scratch_database
from standup_pm.manifest import manifest
from standup_pm.sandbox.groq import GroqSandbox
from standup_pm.sandbox.slack import SlackSandbox
from standup_pm.settings import Settings

STANDUP_PM = Path(sys.executable).with_name("standup-pm")
MODEL_SECONDS = 0.5
PATIENCE_SECONDS = 1800


class InvalidRun(Exception):
    """A run went wrong, so that its figure would not measure what it is meant to."""


@dataclass(frozen=True)
class Testbed:
    """The servers, stand-ins and invented team on which a benchmark runs `standup-pm`."""

    servers: Servers
    database_url: str
    slack: SlackSandbox
    groq: GroqSandbox
    people: dict[str, str]
    """Slack's id for each name."""
    folder: Path
    settings: dict[str, str] = field(default_factory=dict)
    """Further settings for its processes."""

    async def channel(self, name: str) -> str:
        """Adds a channel with everybody and the bot in it, and returns its id."""
        channel = self.slack.add_channel(name)
        for person in self.people.values():
            await self.slack.join(person, channel)
        await self.slack.invite_bot(channel, self.people[NAMES[0]])
        return channel

    @asynccontextmanager
    async def bot(self, with_model: bool = True) -> AsyncIterator[int]:
        """Starts `standup-pm run`, and yields its pid once it has done its start-up work."""
        without_model = () if with_model else ("env", "-u", "GROQ_API_KEY", "-u", "GROQ_BASE_URL")
        async with self.connected(self.slack, *without_model, STANDUP_PM, "run") as pid:
            await asyncio.sleep(1)
            await self.idle()
            yield pid

    @asynccontextmanager
    async def connected(self, slack: SlackSandbox, *command: str | Path) -> AsyncIterator[int]:
        """Starts a command, and yields its pid once it has connected to this Slack."""
        async with self._process(slack, *command) as (process, log):
            await until(lambda: len(slack.socket) > 0 or process.returncode is not None, every=0.1)
            if process.returncode is not None:
                raise InvalidRun(log.read_text()[-2000:])
            yield process.pid

    async def run(self, *arguments: str | Path) -> None:
        """Runs a `standup-pm` command to its end."""
        async with self._process(self.slack, STANDUP_PM, *arguments) as (process, log):
            if await process.wait():
                raise InvalidRun(log.read_text()[-2000:])

    async def idle(self) -> None:
        """Waits until the job queue is empty."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            while await self.value("SELECT EXISTS (SELECT FROM procrastinate_jobs)"):
                await asyncio.sleep(0.25)

    async def records(self, channel: str) -> int:
        """How many of a channel's records are in memory."""
        return int(await self.value("SELECT count(*) FROM records WHERE channel = %s AND retained", channel))

    async def bank(self, channel: str) -> str:
        return str(await self.value("SELECT bank FROM channels WHERE id = %s", channel))

    async def value(self, statement: str, *parameters: object) -> Any:
        """Runs SQL on the ledger, and returns the first value."""
        return (await self.column(statement, *parameters))[0]

    async def column(self, statement: str, *parameters: object) -> list[Any]:
        """Runs SQL on the ledger, and returns the first column."""
        async with await psycopg.AsyncConnection.connect(self.database_url, autocommit=True) as connection:
            return [row[0] async for row in await connection.execute(statement, parameters)]

    @asynccontextmanager
    async def memory(self) -> AsyncIterator[Memory]:
        memory = Memory(self.servers.hindsight_url, self.servers.hindsight_api_key)
        try:
            yield memory
        finally:
            await memory.close()

    @asynccontextmanager
    async def _process(
        self, slack: SlackSandbox, *command: str | Path
    ) -> AsyncIterator[tuple[asyncio.subprocess.Process, Path]]:
        with tempfile.NamedTemporaryFile(dir=self.folder, suffix=".log", delete=False) as log:
            process = await asyncio.create_subprocess_exec(
                *command, env=self._environment(slack), cwd=self.folder, stdout=log, stderr=log
            )
        try:
            yield process, Path(log.name)
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()

    def _environment(self, slack: SlackSandbox) -> dict[str, str]:
        """A process's environment, without the caller's own settings, which could name a real workspace."""
        neutral = {
            name: value for name, value in os.environ.items() if name.lower() not in Settings.model_fields
        }
        return neutral | {
            "SLACK_API_URL": slack.api_url,
            "SLACK_BOT_TOKEN": slack.bot_token,
            "SLACK_APP_TOKEN": slack.app_token,
            "GROQ_BASE_URL": self.groq.url,
            "GROQ_API_KEY": self.groq.api_key,
            "DATABASE_URL": self.database_url,
            "HINDSIGHT_URL": self.servers.hindsight_url,
            "HINDSIGHT_API_KEY": self.servers.hindsight_api_key or "",
            "STANDUP_PM_HTTP_PORT": "0",
            **self.settings,
        }


def slack_sandbox() -> SlackSandbox:
    return SlackSandbox(manifest(Settings.model_construct().commands), wall_clock)


@asynccontextmanager
async def open_testbed(
    servers: Servers, database_url: str, workspace: str | None = None
) -> AsyncIterator[Testbed]:
    """Starts the Slack and Groq stand-ins, and yields them with the team and this ledger."""
    async with AsyncExitStack() as stack:
        slack = await stack.enter_async_context(slack_sandbox())
        slack.team_id = slack.workspace.id = workspace or slack.team_id
        groq = await stack.enter_async_context(GroqSandbox(wall_clock, quota=False))
        groq.answer, groq.delay = model.answer, MODEL_SECONDS
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="standup-pm-bench-")))
        yield Testbed(
            servers, database_url, slack, groq, {name: slack.add_person(name) for name in NAMES}, folder
        )


@asynccontextmanager
async def new_workspace(servers: Servers) -> AsyncIterator[Testbed]:
    """Yields a workspace with a ledger and banks of its own, which are removed afterwards."""
    async with scratch_database(servers) as database_url, open_testbed(servers, database_url) as testbed:
        yield testbed
        async with testbed.memory() as memory:
            for bank in await testbed.column("SELECT bank FROM channels"):
                await memory.erase(bank)


async def until(holds: Callable[[], bool], every: float = 0.02) -> None:
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not holds():
            await asyncio.sleep(every)
