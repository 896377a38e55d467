"""The ledger and memory without Slack, for an operator's commands."""

from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass

from sqlalchemy.ext.asyncio import AsyncEngine

from app.embedded import Servers
from app.terminal import progress_bar, wait_for_memory
from bot.adapters.jobs import Jobs
from bot.adapters.ledger import Ledger, schema
from bot.adapters.memory import Memory
from bot.domain.channels import Channel
from bot.domain.clock import Clock, wall_clock
from bot.usecases import rebuilding

RECALL_SECONDS = 30


@dataclass(frozen=True)
class Stores:
    servers: Servers
    engine: AsyncEngine
    ledger: Ledger
    memory: Memory


@asynccontextmanager
async def stores(servers: Servers, clock: Clock = wall_clock) -> AsyncIterator[Stores]:
    """Nothing is migrated, and nothing is connected until it is used."""
    async with schema.connected(servers.database_url) as engine:
        memory = Memory(servers.hindsight_url, servers.hindsight_api_key, RECALL_SECONDS)
        try:
            yield Stores(servers, engine, Ledger(engine, Jobs(servers.database_url), clock), memory)
        finally:
            await memory.close()


async def rebuild_banks(ours: Stores, obsolete: Iterable[str] = ()) -> int:
    """Returns how many records memory then holds."""
    channels = await rebuilding.distrust_memory(ours.ledger, wall_clock())
    await wait_for_memory(ours.servers)
    for bank in obsolete:
        await ours.memory.erase(bank)
    with progress_bar() as progress:
        bar = progress.add_task("Filling memory", total=await _records(ours.ledger, channels))
        for channel in channels:
            async for size in rebuilding.rebuild(ours.ledger, ours.memory, channel, wall_clock):
                progress.advance(bar, size)
    return await _records(ours.ledger, channels)


async def _records(ledger: Ledger, channels: Sequence[Channel]) -> int:
    async with ledger.begin() as tx:
        return sum([await tx.records.count(channel.id) for channel in channels])
