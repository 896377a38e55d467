"""Bringing a channel's bank up to date with the ledger, and following work by its meaning."""

from datetime import datetime, timedelta

import structlog

from bot.adapters.ledger import LEDGER_UNAVAILABLE, Ledger
from bot.adapters.ledger.messages import StoredMessage
from bot.adapters.ledger.records import Backlog
from bot.adapters.memory.client import Memory, MemoryRefused, MemoryUnavailable, fingerprint
from bot.core.agenda import Chore, ChoreKind
from bot.core.channels import Channel
from bot.core.records import EXTRACTED
from bot.runtime.bot import Bot
from bot.runtime.refolding import refold
from bot.tracking.pairing import linkable

log = structlog.get_logger()

# Recall slows down while Hindsight embeds a batch, so batches stay small, and more so while people ask.
BATCH, WHILE_PEOPLE_ASK = 64, 16
# Linking a message takes a few recalls, and meanwhile new records wait and the process cannot stop.
LINKED_AT_A_TIME = 10
AFTER_A_REFUSAL = timedelta(minutes=5)
AUDIT_EVERY = timedelta(days=1)
# This is long enough for Hindsight to finish a write that the bot has stopped waiting for.
AUDIT_AFTER_DOUBT = timedelta(minutes=2)


async def remember(bot: Bot, channel: Channel, chore: Chore) -> datetime | None:
    """The chore that stores a channel's waiting records in its bank, and then links new items to older work."""
    try:
        refused = await _store_backlog(bot, channel)
    except MemoryUnavailable:
        await schedule_audit(bot, channel.id)
        raise
    async with bot.ledger.begin() as tx:
        unlinked = await tx.messages.awaiting_links(channel.id)
    for message in unlinked[:LINKED_AT_A_TIME]:
        await bot.ledger.give_way()
        await _link_if_possible(bot, channel, message)
    if len(unlinked) > LINKED_AT_A_TIME:
        return bot.clock()
    return bot.clock() + AFTER_A_REFUSAL if refused else None


async def schedule_audit(bot: Bot, channel: str) -> None:
    """Plans an audit soon, because the bank may not hold what the ledger believes it does."""
    async with bot.ledger.begin() as tx:
        await tx.agenda.add_by(ChoreKind.AUDIT_MEMORY, channel, bot.clock() + AUDIT_AFTER_DOUBT)


async def audit(bot: Bot, channel: Channel, chore: Chore) -> datetime:
    """Finds what Hindsight has lost, and what it stored late, over a newer text or after a deletion."""
    if wrong := await differences(bot.ledger, bot.memory, channel):
        log.warning("memory_differed", channel=channel.id, records=len(wrong))
        async with bot.ledger.begin(locking=channel.id) as tx:
            await tx.records.mark_out_of_sync(channel.id, wrong, bot.clock())
            await tx.agenda.add(ChoreKind.REMEMBER, channel.id)
    return bot.clock() + AUDIT_EVERY


async def differences(ledger: Ledger, memory: Memory, channel: Channel) -> set[str]:
    """The ids about which the bank and the ledger disagree."""
    async with ledger.begin() as tx:
        believed = await tx.records.retained_texts(channel.id)
        on_their_way = await tx.records.outdated(channel.id)
    held = await memory.fingerprints(channel.bank)
    wrong = {each for each, text in believed.items() if held.get(each) != fingerprint(text)}
    return wrong | (held.keys() - believed.keys() - on_their_way)


async def _store_backlog(bot: Bot, channel: Channel) -> set[str]:
    """Stores the backlog, and returns the records that Hindsight refuses. A batch with one of those goes singly."""
    refused: set[str] = set()
    # More than a batch of them is a fault of Hindsight's after all.
    while len(refused) <= BATCH:
        size = WHILE_PEOPLE_ASK if await bot.ledger.give_way() else BATCH
        async with bot.ledger.begin() as tx:
            backlog = await tx.records.backlog(channel.id, size, skipping=refused)
        if not backlog:
            break
        if not await _accepted(bot, channel, backlog):
            for record, alone in backlog.singly().items():
                if not await _accepted(bot, channel, alone):
                    log.warning("record_refused", channel=channel.id, record=record)
                    refused.add(record)
    return refused


async def _accepted(bot: Bot, channel: Channel, backlog: Backlog) -> bool:
    try:
        await store(bot.ledger, bot.memory, channel, backlog)
    except MemoryRefused:
        if not await bot.memory.is_up():
            raise
        return False
    return True


async def store(ledger: Ledger, memory: Memory, channel: Channel, backlog: Backlog) -> None:
    """Applies a backlog to the bank, and notes that in the ledger."""
    await memory.forget(channel.bank, backlog.to_forget)
    if backlog.to_retain:
        await memory.retain(channel.bank, backlog.to_retain)
    async with ledger.autocommit() as tx:
        await tx.records.settle(channel.id, backlog)


async def _link_if_possible(bot: Bot, channel: Channel, message: StoredMessage) -> None:
    try:
        await _link(bot, channel, message)
    except LEDGER_UNAVAILABLE:
        raise
    except Exception as error:
        if isinstance(error, MemoryUnavailable) and not (
            isinstance(error, MemoryRefused) and await bot.memory.is_up()
        ):
            raise
        log.exception("message_not_linked", channel=channel.id, ts=message.ts)
        async with bot.ledger.begin() as tx:
            await tx.messages.linked(channel.id, message)


async def _link(bot: Bot, channel: Channel, message: StoredMessage) -> None:
    """Asks memory whether what looks new in an update is older work in other words."""
    links: dict[str, str] = {}
    if message.author and message.update:
        async with bot.ledger.begin() as tx:
            work = await tx.work.alive_since(channel.id, message.update.source.at, message.author)
        for new in (each for each in work if each.first.ts == message.ts):
            # At a similarity of 1, only the rules can refuse a link; most work then needs no recall.
            older = {old.id: old for old in work if old.id not in links.values() and linkable(new, old, 1.0)}
            if older:
                hits = await bot.memory.recall(channel.bank, new.text, bot.clock(), EXTRACTED, message.author)
                same = (h.id for h in hits if h.id in older and linkable(new, older[h.id], h.semantic))
                if old := next(same, None):
                    links[new.id] = old
    async with bot.ledger.begin(locking=channel.id) if links else bot.ledger.autocommit() as tx:
        if await tx.messages.linked(channel.id, message) and links:
            await tx.work.link(channel.id, message.author or "", links)
            await refold(tx, channel.id, [message.author])
