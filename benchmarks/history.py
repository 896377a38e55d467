"""Years of the team's standups, put into the ledger and memory by `standup-pm import`."""

import json
import zipfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

from benchmarks.figures import say
from benchmarks.rig import Rig, rigged
from benchmarks.team import NAMES, Team
from bot.core.clock import wall_clock
from bot.core.ids import ts_of
from standup_pm.embedded import Servers, scratch_database

WORKSPACE = "T0BENCHMARK"
RECORDS = {"short-history": 2_000, "long-history": 20_000}


@dataclass(frozen=True)
class Established:
    """A workspace with a short and a long history."""

    rig: Rig
    short: str
    long: str


def export(rig: Rig, channel: str, records: int, seed: int) -> Path:
    """A Slack export of daily standups up to yesterday, which hold about so many pieces of work."""
    team, days = Team(seed), []
    while team.pieces_of_work < records:
        days.append([team.update(name) for name in NAMES])
    path, name = rig.folder / f"{channel}.zip", rig.slack.workspace.name_of(channel)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(
            "users.json", json.dumps([{"id": id, "name": who} for who, id in rig.people.items()])
        )
        archive.writestr("channels.json", json.dumps([{"id": channel, "name": name}]))
        morning = wall_clock().replace(hour=9, minute=0)
        for updates in reversed(days):
            morning -= timedelta(days={0: 3, 6: 2}.get(morning.weekday(), 1))
            messages = [
                {"type": "message", "user": person, "text": text, "ts": ts_of(morning + timedelta(minutes=n))}
                for n, (person, text) in enumerate(zip(rig.people.values(), updates, strict=True))
            ]
            archive.writestr(f"{name}/{morning.date()}.json", json.dumps(messages))
    return path


@asynccontextmanager
async def established(servers: Servers) -> AsyncIterator[Established]:
    """Works on a copy of the ledger, and takes out of the banks what was added, so that both can be reused."""
    await _build(servers)
    async with (
        scratch_database(servers, template=servers.database_url) as copy,
        rigged(servers, copy, WORKSPACE) as rig,
    ):
        channels = [await rig.channel(name) for name in RECORDS]
        try:
            yield Established(rig, *channels)
        finally:
            await _restore_banks(servers, await rig.column("SELECT bank FROM channels"))


async def _build(servers: Servers) -> None:
    async with rigged(servers, servers.database_url, WORKSPACE) as rig:
        channels = [await rig.channel(name) for name in RECORDS]
        if await _is_built(rig, channels[-1]):
            return
        async with rig.bot():
            for channel, records in zip(channels, RECORDS.values(), strict=True):
                say(f"Importing a history of {records:,} records")
                if not await rig.value(
                    "SELECT EXISTS (SELECT FROM messages WHERE channel = %s AND imported)", channel
                ):
                    await rig.run("import", export(rig, channel, records, seed=records))
                await rig.idle()


async def _is_built(rig: Rig, channel: str) -> bool:
    if not await rig.value("SELECT to_regclass('records')"):
        return False
    return bool(await rig.value("SELECT bool_and(retained) FROM records WHERE channel = %s", channel))


async def _restore_banks(servers: Servers, banks: list[str]) -> None:
    async with rigged(servers, servers.database_url, WORKSPACE) as rig, rig.memory() as memory:
        for bank in banks:
            kept = "SELECT records.id FROM records JOIN channels ON channel = channels.id WHERE bank = %s"
            if ids := set(await rig.column(kept, bank)):
                await memory.forget(bank, await memory.stored_ids(bank) - ids)
            else:
                await memory.erase(bank)
