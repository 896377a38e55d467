"""The real `standup-pm` program, started against the sandbox."""

import asyncio
import json
import os
import sys
from contextlib import asynccontextmanager
from pathlib import Path
from subprocess import PIPE

import pytest

from bot.core.clock import wall_clock
from standup_pm.embedded import scratch_database
from standup_pm.sandbox.clock import MovedClock
from standup_pm.sandbox.groq import GroqSandbox
from standup_pm.settings import Settings
from standup_pm.simulation import sandbox_for

PROGRAM = Path(sys.executable).with_name("standup-pm")
PATIENCE_SECONDS = 180
UPDATE = "Yesterday: fixed gift voucher payments\nToday: zebra crossing signs"
TASK = "/assign vouchers are refused at the till"


async def eventually(condition):
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not (result := condition()):
            await asyncio.sleep(0.05)
    return result


class Site:
    """A workspace with Tom in its channel, and the settings that point the command at it."""

    def __init__(self, slack, groq, folder):
        self.slack, self.groq, self.folder, self.log = slack, groq, folder, []
        self.tom, self.channel = slack.add_person("Tom"), slack.add_channel("standup")
        # A busy machine is not what these tests are about.
        slack.faults.ack_seconds = 30
        self.env = os.environ | {
            "SLACK_API_URL": slack.api_url,
            "SLACK_BOT_TOKEN": slack.bot_token,
            "SLACK_APP_TOKEN": slack.app_token,
            "GROQ_BASE_URL": groq.url,
            "GROQ_API_KEY": groq.api_key,
            "STANDUP_PM_HTTP_PORT": "0",
            "STANDUP_PM_LOG_LEVEL": "debug",
            "STANDUP_PM_DATA_DIR": str(folder / "data"),
        }

    def use(self, servers, database_url):
        self.env |= {
            "DATABASE_URL": database_url,
            "HINDSIGHT_URL": servers.hindsight_url,
            "HINDSIGHT_API_KEY": servers.hindsight_api_key,
        }

    def logged(self, event):
        return [line for line in self.log if line["event"] == event]

    def said(self, words):
        return [each for each in self.slack.sent if words in each.text]

    async def command(self, *arguments, **env):
        """Returns its exit code and all that it printed."""
        process = await self._start(arguments, env, stdout=PIPE)
        printed = await process.communicate()
        return process.returncode, b"".join(printed).decode()

    @asynccontextmanager
    async def running(self, *options, until="listening", **env):
        """Stopped by SIGTERM, if it has not been already."""

        async def read_log():
            async for line in process.stderr:
                self.log.append(json.loads(line))

        earlier = len(self.logged(until))
        process = await self._start(["run", *options], env)
        reader = asyncio.create_task(read_log())
        try:
            await eventually(lambda: len(self.logged(until)) > earlier or reader.done())
            assert not reader.done(), reader.exception()
            yield process
        finally:
            if process.returncode is None:
                process.terminate()
            await process.wait()
            await reader
        assert process.returncode == 0

    async def open_for_business(self):
        await self.slack.join(self.tom, self.channel)
        await self.slack.invite_bot(self.channel, self.tom)
        ts = await self.slack.say(self.tom, self.channel, UPDATE)
        return lambda: self.slack.reactions(self.channel, ts)

    async def _start(self, arguments, env, **streams):
        return await asyncio.create_subprocess_exec(
            PROGRAM, *arguments, env=self.env | env, cwd=self.folder, stderr=PIPE, **streams
        )


@pytest.fixture
async def site(tmp_path):
    clock = MovedClock(wall_clock(), running=True)
    async with sandbox_for(Settings(), clock) as slack, GroqSandbox(clock) as groq:
        yield Site(slack, groq, tmp_path)


@pytest.fixture
async def external(site, servers):
    async with scratch_database(servers) as url:
        site.use(servers, url)
        yield url
