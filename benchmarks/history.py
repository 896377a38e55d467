"""Years of the team's standups, put into the ledger and memory by `standup-pm import`."""

import json
import zipfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

from benchmarks.figures import say
from benchmarks.team import NAMES, Team
from benchmarks.testbed import Testbed, open_testbed
from bot.core.clock import wall_clock
from bot.core.ids import ts_of
from standup_pm.embedded import Servers, scratch_database

WORKSPACE = "T0BENCHMARK"
RECORDS = {"short-history": 2_000, "long-history": 20_000}


@dataclass(frozen=True)
class WorkspaceWithHistory:
    """A workspace with two channels, one with a short history and one with a long one."""

    testbed: Testbed
    short: str
    long: str


def export(testbed: Testbed, channel: str, records: int, seed: int) -> Path:
    """Writes a Slack export of daily standups up to yesterday, with about `records` pieces of work."""
    team, days = Team(seed), []
    while team.pieces_of_work < records:
        days.append([team.update(name) for name in NAMES])
    path, name = testbed.folder / f"{channel}.zip", testbed.slack.workspace.name_of(channel)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(
            "users.json", json.dumps([{"id": id, "name": who} for who, id in testbed.people.items()])
        )
        archive.writestr("channels.json", json.dumps([{"id": channel, "name": name}]))
        morning = wall_clock().replace(hour=9, minute=0)
        for updates in reversed(days):
            morning -= timedelta(days={0: 3, 6: 2}.get(morning.weekday(), 1))
            messages = [
                {"type": "message", "user": person, "text": text, "ts": ts_of(morning + timedelta(minutes=n))}
                for n, (person, text) in enumerate(zip(testbed.people.values(), updates, strict=True))
            ]
            archive.writestr(f"{name}/{morning.date()}.json", json.dumps(messages))
    return path


@asynccontextmanager
async def workspace_with_history(servers: Servers) -> AsyncIterator[WorkspaceWithHistory]:
    """Yields a workspace on a copy of the ledger, and cleans the banks afterwards so both can be reused."""
    await _build(servers)
    async with (
        scratch_database(servers, template=servers.database_url) as copy,
        open_testbed(servers, copy, WORKSPACE) as testbed,
    ):
        channels = [await testbed.channel(name) for name in RECORDS]
        try:
            yield WorkspaceWithHistory(testbed, *channels)
        finally:
            await _restore_banks(servers, await testbed.column("SELECT bank FROM channels"))


async def _build(servers: Servers) -> None:
    """Imports both histories, unless an earlier run has."""
    async with open_testbed(servers, servers.database_url, WORKSPACE) as testbed:
        channels = [await testbed.channel(name) for name in RECORDS]
        if await _is_built(testbed, channels[-1]):
            return
        async with testbed.bot():
            for channel, records in zip(channels, RECORDS.values(), strict=True):
                say(f"Importing a history of {records:,} records")
                if not await testbed.value(
                    "SELECT EXISTS (SELECT FROM messages WHERE channel = %s AND imported)", channel
                ):
                    await testbed.run("import", export(testbed, channel, records, seed=records))
                await testbed.idle()


async def _is_built(testbed: Testbed, channel: str) -> bool:
    if not await testbed.value("SELECT to_regclass('records')"):
        return False
    return bool(await testbed.value("SELECT bool_and(retained) FROM records WHERE channel = %s", channel))


async def _restore_banks(servers: Servers, banks: list[str]) -> None:
    """Removes from the banks whatever the original ledger does not have."""
    async with open_testbed(servers, servers.database_url, WORKSPACE) as testbed, testbed.memory() as memory:
        for bank in banks:
            kept = "SELECT records.id FROM records JOIN channels ON channel = channels.id WHERE bank = %s"
            if ids := set(await testbed.column(kept, bank)):
                await memory.forget(bank, await memory.stored_ids(bank) - ids)
            else:
                await memory.erase(bank)
