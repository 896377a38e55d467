"""The real command, in a process of its own."""

import asyncio
import json
import os
import signal
import sys
from contextlib import asynccontextmanager
from pathlib import Path
from subprocess import PIPE

import aiohttp
import psutil
import psycopg
import pytest
from huggingface_hub import snapshot_download

from bot.core.clock import wall_clock
from standup_pm.embedded import scratch_database
from standup_pm.embedded.hindsight_main import MODEL_FILES
from standup_pm.embedded.processes import is_alive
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


@pytest.mark.slow
async def test_sigterm_lets_a_running_job_finish_and_failures_log_no_words_or_keys(site, external):
    slack = site.slack
    async with site.running(STANDUP_PM_READING_MODEL="invented/gone") as process:
        await eventually(await site.open_for_business())
        # PostgreSQL's errors quote the row: once in a listener, and once in a job.
        for table in ("inbox", "decisions"):
            with psycopg.connect(external, autocommit=True) as database:
                database.execute(f"ALTER TABLE {table} ADD CONSTRAINT full_up CHECK (false) NOT VALID")
                slack.faults.ack_seconds = 1 if table == "inbox" else 30
                await slack.command(site.tom, site.channel, "/decide zebra stripes stay")
                await eventually(lambda table=table: table == "inbox" or site.said("failed on my side"))
                database.execute(f"ALTER TABLE {table} DROP CONSTRAINT full_up")
        async with aiohttp.request(
            "GET", f"http://127.0.0.1:{site.logged('serving')[0]['port']}/metrics"
        ) as reply:
            assert (
                'standup_pm_problems_total{event="delivery_failed",level="error"} 1.0' in await reply.text()
            )

        site.groq.delay, site.groq.answer = 1.5, lambda _: "zebra"
        await slack.command(site.tom, site.channel, TASK)
        await eventually(lambda: "refused at the till" in str(site.groq.requests))
        process.send_signal(signal.SIGTERM)
        await process.wait()

    assert site.said("Confidence")
    assert site.logged("model_missing")[0]["model"] == "invented/gone"
    assert site.logged("model_failed")
    assert site.log[-1]["event"] == "stopped"
    secrets = [value for name, value in site.env.items() if name.endswith(("_TOKEN", "_API_KEY")) and value]
    assert not [word for word in ("zebra", "voucher", "Tom", external, *secrets) if word in str(site.log)]


@pytest.mark.slow
async def test_a_listener_only_takes_things_in_and_a_worker_needs_no_socket(site, external):
    async with site.running("--role", "listener"):
        noted = await site.open_for_business()
    assert not site.slack.sent

    async with site.running(
        "--role", "worker", until="working", SLACK_APP_TOKEN="", STANDUP_PM_HTTP_PORT="off"
    ):
        await eventually(noted)
    assert len(site.logged("serving")) == 1


@pytest.mark.slow
async def test_an_external_database_is_backed_up_and_restored_without_slack(site, servers, external):
    async with site.running():
        await eventually(await site.open_for_business())
        assert (await site.command("backup", "saved.zip", SLACK_BOT_TOKEN=""))[0] == 0
        assert "Stop it" in (await site.command("restore", "saved.zip", "--replace"))[1]
    assert "exists already" in (await site.command("backup", "saved.zip"))[1]

    async with scratch_database(servers) as url:
        site.use(servers, url)
        code, printed = await site.command(
            "restore", "saved.zip", SLACK_BOT_TOKEN="", HINDSIGHT_API_KEY="guess"
        )
        assert code == 1
        assert "The ledger is restored, but memory is not" in printed
        assert "with 2 records" in (await site.command("rebuild-memory", SLACK_BOT_TOKEN=""))[1]
        assert (await site.command("doctor"))[0] == 0


@pytest.mark.slow
async def test_a_round_trip_into_a_new_data_folder_and_then_to_another_embedding_model(site):
    assert "There is no data in" in (await site.command("backup"))[1]
    async with site.running(until="memory_ready") as process:
        await eventually(await site.open_for_business())
        code, printed = await site.command("doctor")
        assert code == 0, printed
        assert "Saved 1 channel and 2 records" in (await site.command("backup"))[1]
        children = psutil.Process(process.pid).children(recursive=True)
    assert children
    assert not any(map(is_alive, children))

    site.env["STANDUP_PM_DATA_DIR"] = str(site.folder / "new")
    code, printed = await site.command("restore", *site.folder.glob("standup-pm-*.zip"))
    assert code == 0, printed

    # The same files under another name, which is all that tells two models apart.
    site.env["STANDUP_PM_EMBEDDING_MODEL"] = snapshot_download(
        Settings().standup_pm_embedding_model, allow_patterns=MODEL_FILES
    )
    assert "rebuild-memory" in (await site.command("run"))[1]
    assert "with 2 records" in (await site.command("rebuild-memory"))[1]
    async with site.running(until="memory_ready"):
        assert "Equal to the ledger in 1 channel." in (await site.command("doctor"))[1]
        await site.slack.command(site.tom, site.channel, TASK)
        (answer,) = await eventually(lambda: site.said("Confidence"))
    assert "gift voucher payments" in answer.text
