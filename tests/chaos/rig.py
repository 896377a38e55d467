"""Real `standup-pm run` processes, on servers that a trial may kill, against the sandbox."""

import asyncio
import json
import os
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import psycopg
from psycopg import sql

from bot.adapters.jobs import JobKeepsCrashing
from bot.adapters.memory.client import fingerprint
from bot.adapters.slack.client import key_of

# Longer than Slack's last redelivery. It counts from the last progress, so a slow machine fails no trial.
PATIENCE_SECONDS = 420


async def until_none(pending):
    """Waits until `pending()` returns nothing, and otherwise fails with what it returned last."""
    last, since = None, time.monotonic()
    while left := await pending():
        if left != last:
            last, since = left, time.monotonic()
        assert time.monotonic() - since < PATIENCE_SECONDS, left
        await asyncio.sleep(0.5)


class Replica:
    def __init__(self, environment, log_file):
        self._environment, self._log_file = environment, log_file
        self._process = None

    async def start(self):
        """Returns when it is listening."""

        async def starting():
            assert self._process.poll() is None, self._log_file.read_text()[-2000:]
            return self.logged()["listening"] == before

        self._log_file.touch()
        before = self.logged()["listening"]
        with self._log_file.open("ab") as log:
            self._process = subprocess.Popen(
                [Path(sys.executable).with_name("standup-pm"), "run"],
                env=self._environment,
                cwd=self._log_file.parent,
                stdin=subprocess.DEVNULL,
                stderr=log,
            )
        await until_none(starting)

    @property
    def alive(self):
        return self._process is not None and self._process.poll() is None

    def kill(self):
        if self._process:
            self._process.kill()
            self._process.wait()

    def logged(self):
        lines = self._log_file.read_text().splitlines()
        entries = (json.loads(line) for line in lines if line[:1] + line[-1:] == "{}")
        # Kills can hit one job often enough to have it put off, which is no fault of the job's.
        put_off = JobKeepsCrashing.__name__
        return Counter("job_put_off" if each.get("error") == put_off else each["event"] for each in entries)


class Rig:
    def __init__(self, servers, database_url, slack, groq, memory, folder):
        self.servers, self.slack, self.groq, self.memory = servers, slack, groq, memory
        self.replicas = []
        self._database_url, self._folder = database_url, folder

    def replica(self, **settings):
        environment = os.environ | {
            "SLACK_API_URL": self.slack.api_url,
            "SLACK_BOT_TOKEN": self.slack.bot_token,
            "SLACK_APP_TOKEN": self.slack.app_token,
            "GROQ_BASE_URL": self.groq.url,
            "GROQ_API_KEY": self.groq.api_key,
            "DATABASE_URL": self._database_url,
            "HINDSIGHT_URL": self.servers.hindsight_url,
            "HINDSIGHT_API_KEY": self.servers.hindsight_api_key,
            "STANDUP_PM_HTTP_PORT": "off",
            "STANDUP_PM_LISTENERS": "3",
            **settings,
        }
        self.replicas.append(Replica(environment, self._folder / f"replica-{len(self.replicas)}.log"))
        return self.replicas[-1]

    def logged(self):
        return sum((replica.logged() for replica in self.replicas), Counter())

    async def query(self, statement, *parameters):
        return await _query(self._database_url, statement, parameters)

    async def crash(self, server):
        """`kill -9`. Its supervisor starts it again."""
        child = self.servers.children[server]
        await child.ready()
        os.kill(child.pid, 9)

    async def allow_connections(self, allowed):
        """To the ledger, which to the bot is PostgreSQL being down for as long as a trial likes."""
        name = self._database_url.rpartition("/")[2]
        alter = sql.SQL("ALTER DATABASE {} ALLOW_CONNECTIONS {}").format(sql.Identifier(name), allowed)
        await _query(self.servers.database_url, alter)
        if not allowed:
            cut = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = %s"
            await _query(self.servers.database_url, cut, [name])

    async def unfinished_jobs(self):
        return await self.query("SELECT task_name, lock, status::text, args FROM procrastinate_jobs LIMIT 10")

    async def bank_differences(self):
        """The ids that a bank lacks, should not have, or has with another text."""
        different = []
        for channel, bank in await self.query("SELECT id, bank FROM channels"):
            rows = await self.query("SELECT id, body ->> 'text' FROM records WHERE channel = %s", channel)
            wanted = {record: fingerprint(text or "") for record, text in rows}
            different += dict(wanted.items() ^ (await self.memory.fingerprints(bank)).items())
        return different

    def posts(self, private=False):
        """How often each key has been posted: as a message that stays, or as an ephemeral one."""
        keys = (key_of(sent.blocks) for sent in self.slack.sent if bool(sent.message.only_for) == private)
        return Counter(filter(None, keys))

    def assert_no_harm(self):
        assert [key for key, times in self.posts().items() if times > 1] == []
        assert [refusal for refusal in self.slack.refused if refusal.method != "ack"] == []
        assert not self.groq.refused
        assert not self.logged().keys() & {"chore_failed", "message_unread", "message_not_linked"}


async def _query(url, statement, parameters=()):
    async with await psycopg.AsyncConnection.connect(url, autocommit=True) as connection:
        cursor = await connection.execute(statement, parameters or None)
        return await cursor.fetchall() if cursor.description else []
