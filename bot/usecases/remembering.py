"""Bringing a channel's bank up to date with the ledger, and following work by its meaning."""

from datetime import datetime

from bot.adapters.ledger.messages import StoredMessage
from bot.domain.agenda import Chore
from bot.domain.channels import Channel
from bot.domain.following import linkable
from bot.usecases.refolding import refold
from bot.usecases.services import Bot

# Recall slows down while Hindsight embeds a batch, so batches stay small.
BATCH = 32


async def remember(bot: Bot, channel: Channel, chore: Chore) -> datetime | None:
    while await store_batch(bot, channel):
        pass
    async with bot.ledger.begin() as tx:
        unlinked = await tx.messages.awaiting_links(channel.id)
    for message in unlinked:
        await _link(bot, channel, message)
    return None


async def store_batch(bot: Bot, channel: Channel) -> int:
    """Returns how many records it stored or removed."""
    async with bot.ledger.begin() as tx:
        backlog = await tx.records.backlog(channel.id, BATCH)
    if size := len(backlog.to_forget) + len(backlog.to_retain):
        await bot.memory.forget(channel.bank, backlog.to_forget)
        if backlog.to_retain:
            await bot.memory.retain(channel.bank, backlog.to_retain)
        async with bot.ledger.begin() as tx:
            await tx.records.settle(channel.id, backlog)
    return size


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
                hits = await bot.memory.recall(channel.bank, new.text, bot.clock(), person=message.author)
                same = (h.id for h in hits if h.id in older and linkable(new, older[h.id], h.semantic))
                if old := next(same, None):
                    links[new.id] = old
    async with bot.ledger.begin(locking=channel.id) as tx:
        if await tx.messages.linked(channel.id, message) and links:
            await tx.work.link(channel.id, message.author or "", links)
            await refold(tx, channel.id, [message.author])
