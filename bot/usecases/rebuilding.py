"""Making the banks equal to the ledger again. It needs no Slack."""

from collections.abc import AsyncIterator
from datetime import datetime, timedelta

from bot.adapters.ledger import Ledger
from bot.adapters.memory import Memory
from bot.domain.agenda import Duty
from bot.domain.channels import Channel
from bot.domain.clock import Clock
from bot.usecases.remembering import BATCH, differences, store

# If a rebuild is cut short, the bot finishes it. Until then it need not do the same work alongside.
HEAD_START = timedelta(minutes=10)


async def distrust_memory(ledger: Ledger, now: datetime) -> list[Channel]:
    """Has the ledger take every channel's bank for empty."""
    async with ledger.begin() as tx:
        channels = await tx.upkeep.every_channel()
    for channel in channels:
        async with ledger.begin(locking=channel.id) as tx:
            await tx.upkeep.retain_again(channel.id)
            await tx.agenda.add(Duty.REMEMBER, channel.id, at=now + HEAD_START)
    return channels


async def rebuild(ledger: Ledger, memory: Memory, channel: Channel, clock: Clock) -> AsyncIterator[int]:
    """Yields the size of each batch."""
    await memory.start_over(channel.bank)
    async for size in _fill(ledger, memory, channel):
        yield size
    # A running bot may have stored some just before the bank was emptied, or changed some since.
    wrong = await differences(ledger, memory, channel)
    async with ledger.begin(locking=channel.id) as tx:
        await tx.records.unsettle(channel.id, wrong, clock())
    async for size in _fill(ledger, memory, channel):
        yield size


async def _fill(ledger: Ledger, memory: Memory, channel: Channel) -> AsyncIterator[int]:
    while True:
        async with ledger.begin() as tx:
            backlog = await tx.records.backlog(channel.id, BATCH)
        if not backlog:
            return
        await store(ledger, memory, channel, backlog)
        yield len(backlog)
