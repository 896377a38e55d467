"""Making the banks equal to the ledger again. It needs no Slack."""

import re
from collections.abc import AsyncIterator
from datetime import datetime, timedelta

from bot.adapters.ledger import Ledger
from bot.adapters.memory.client import Memory
from bot.core.agenda import Chore, ChoreKind
from bot.core.channels import Channel
from bot.core.clock import Clock
from bot.runtime.bot import Bot
from bot.runtime.memory import AUDIT_AFTER_DOUBT, BATCH, differences, store

# If a rebuild is cut short, the bot finishes it. Until then it need not do the same work alongside.
HEAD_START = timedelta(minutes=10)
BANK_PREFIX = "standup-pm-"
# A workspace's id and a channel's follow the prefix. Scratch banks, such as the doctor's, have other names.
_CHANNEL_BANK = re.compile(rf"{BANK_PREFIX}[te][a-z0-9]+-[cg][a-z0-9]+")


async def distrust_memory(ledger: Ledger, now: datetime) -> list[Channel]:
    """Marks every channel's records as missing from its bank, and returns the channels."""
    async with ledger.begin() as tx:
        channels = await tx.maintenance.every_channel()
    for channel in channels:
        async with ledger.begin(locking=channel.id) as tx:
            await tx.maintenance.retain_again(channel.id)
            await tx.agenda.add(ChoreKind.REMEMBER, channel.id, at=now + HEAD_START)
    return channels


async def rebuild(ledger: Ledger, memory: Memory, channel: Channel, clock: Clock) -> AsyncIterator[int]:
    """Empties a channel's bank and fills it from the ledger, yielding the size of each batch."""
    await memory.start_over(channel.bank)
    async for size in _fill(ledger, memory, channel):
        yield size
    # A running bot may have stored some just before the bank was emptied, or changed some since.
    wrong = await differences(ledger, memory, channel)
    async with ledger.begin(locking=channel.id) as tx:
        await tx.records.mark_out_of_sync(channel.id, wrong, clock())
    async for size in _fill(ledger, memory, channel):
        yield size


async def finish_restore(bot: Bot, chore: Chore) -> None:
    """The chore that resets a bank which an interrupted restore did not reach."""
    await reset_bank(bot.ledger, bot.memory, chore.subject, bot.clock())


async def reset_bank(ledger: Ledger, memory: Memory, bank: str, refill_at: datetime) -> None:
    """Removes the bank. If a channel uses it, as one that the bot has joined again does, it is refilled."""
    await memory.erase(bank)
    async with ledger.begin() as tx:
        channels = [channel for channel in await tx.maintenance.every_channel() if channel.bank == bank]
    for channel in channels:
        await memory.start_over(bank)
        async with ledger.begin(locking=channel.id) as tx:
            await tx.maintenance.retain_again(channel.id)
            await tx.agenda.add(ChoreKind.REMEMBER, channel.id, at=refill_at)
            # A batch that was on its way meanwhile may be taken for stored.
            await tx.agenda.add_by(ChoreKind.AUDIT_MEMORY, channel.id, refill_at + AUDIT_AFTER_DOUBT)
    async with ledger.begin() as tx:
        await tx.agenda.call_off(ChoreKind.RESET_BANK, "", "", bank)


async def banks_to_reset(ledger: Ledger) -> set[str]:
    """The banks that still hold what they held before a restore."""
    async with ledger.begin() as tx:
        return await tx.agenda.subjects(ChoreKind.RESET_BANK)


async def unknown_banks(ledger: Ledger, memory: Memory, workspace: str | None) -> set[str]:
    """The banks of channels that the ledger does not have: in one workspace, or with None in any."""
    # Listed first, because a channel is in the ledger before its bank is made.
    banks = await memory.banks(f"{BANK_PREFIX}{workspace}-".lower() if workspace else BANK_PREFIX)
    async with ledger.begin() as tx:
        known = {channel.bank for channel in await tx.maintenance.every_channel()}
    return set(filter(_CHANNEL_BANK.fullmatch, banks)) - known


async def _fill(ledger: Ledger, memory: Memory, channel: Channel) -> AsyncIterator[int]:
    while True:
        async with ledger.begin() as tx:
            backlog = await tx.records.backlog(channel.id, BATCH)
        if not backlog:
            return
        await store(ledger, memory, channel, backlog)
        yield len(backlog)
