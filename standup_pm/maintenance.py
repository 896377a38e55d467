"""The ledger and memory without Slack, for an operator's commands."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.adapters.jobs import Jobs
from bot.adapters.ledger import Ledger, schema
from bot.adapters.ledger.tables import workspace
from bot.adapters.memory.client import Memory
from bot.adapters.slack.formatter import count
from bot.core.channels import Channel
from bot.core.clock import Clock, wall_clock
from bot.runtime import rebuilding
from standup_pm.embedded import Servers
from standup_pm.settings import Settings
from standup_pm.terminal import progress_bar, wait_for_memory

RECALL_SECONDS = 30


@dataclass(frozen=True)
class Stores:
    """The ledger and memory, with the servers that they are on."""

    servers: Servers
    engine: AsyncEngine
    ledger: Ledger
    memory: Memory


@asynccontextmanager
async def stores(servers: Servers, clock: Clock = wall_clock) -> AsyncIterator[Stores]:
    """Opens the ledger and memory. Nothing is migrated, and nothing is connected until it is used."""
    async with schema.connected(servers.database_url) as engine:
        memory = Memory(servers.hindsight_url, servers.hindsight_api_key, RECALL_SECONDS)
        try:
            yield Stores(servers, engine, Ledger(engine, Jobs(servers.database_url), clock), memory)
        finally:
            await memory.close()


async def rebuild_banks(ours: Stores) -> int:
    """Fills every channel's bank anew from the ledger, and returns how many records memory then holds."""
    channels = await rebuilding.distrust_memory(ours.ledger, wall_clock())
    await wait_for_memory(ours.servers)
    await _reset(ours, await rebuilding.banks_to_reset(ours.ledger))
    with progress_bar() as progress:
        bar = progress.add_task("Filling memory", total=await _records(ours.ledger, channels))
        for channel in channels:
            async for size in rebuilding.rebuild(ours.ledger, ours.memory, channel, wall_clock):
                progress.advance(bar, size)
    return await _records(ours.ledger, channels)


def owns_every_bank(settings: Settings) -> bool:
    """Whether the ledger and memory are both in the data folder, so that no other ledger has banks there."""
    return not (settings.database_url or settings.hindsight_url)


async def unknown_banks(ours: Stores, settings: Settings) -> set[str]:
    """The banks that may be this installation's, though the ledger has no channel for them."""
    if owns_every_bank(settings):
        return await rebuilding.unknown_banks(ours.ledger, ours.memory, None)
    async with ours.engine.connect() as connection:
        owner = await connection.scalar(select(workspace.c.id))
    return await rebuilding.unknown_banks(ours.ledger, ours.memory, owner) if owner else set()


async def settle_unknown_banks(ours: Stores, settings: Settings, remove: bool = False) -> set[str]:
    """Removes the unknown banks if told to, or if they can be nobody else's, and returns those left."""
    banks = await unknown_banks(ours, settings)
    if remove or owns_every_bank(settings):
        await _reset(ours, banks)
        return set()
    return banks


def describe_unknown(banks: set[str]) -> str:
    """Says which banks were left alone, and how to remove them."""
    return (
        f"Hindsight also holds {count(len(banks), 'bank')} of this workspace that the ledger has no channel "
        f"for: {', '.join(sorted(banks))}. Unless another installation shares this Hindsight and this "
        "workspace, run `standup-pm rebuild-memory --remove-unknown`."
    )


async def _reset(ours: Stores, banks: set[str]) -> None:
    for bank in sorted(banks):
        await rebuilding.reset_bank(ours.ledger, ours.memory, bank, wall_clock() + rebuilding.HEAD_START)


async def _records(ledger: Ledger, channels: Sequence[Channel]) -> int:
    async with ledger.begin() as tx:
        return sum([await tx.records.count(channel.id) for channel in channels])
