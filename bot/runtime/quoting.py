"""Noting what each post quotes, so that an edit, a deletion or an erasure can find it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from bot.adapters.ledger import Transaction
from bot.adapters.ledger.quotations import QuotingPost
from bot.core.agenda import ChoreKind
from bot.core.origins import Quotation
from bot.core.posts import Message


async def note_quotations(
    tx: Transaction,
    conversation: str,
    id: str,
    thread: str | None,
    now: datetime,
    lines: Sequence[Quotation],
    is_file: bool = False,
) -> None:
    """Records what a new post quotes. A direct message can quote several channels, and is noted under each."""
    for channel in sorted({line.channel for line in lines}):
        direct = "" if conversation == channel else conversation
        theirs = tuple(line for line in lines if line.channel == channel)
        await _save(tx, QuotingPost(channel, direct, id, thread, now, theirs, is_file))


async def note_edit(
    tx: Transaction, conversation: str, ts: str, thread: str | None, now: datetime, message: Message
) -> None:
    """Records what an edited post quotes. A block that came back with a click has no tags, and keeps its own."""
    carried = {block.get("block_id") for block in message.blocks} - {e.block for e in message.quotations}
    noted = await tx.quotations.of_post(conversation, ts)
    for post in noted:
        lines = [line for line in post.lines if line.block in carried]
        lines += [line for line in message.quotations if line.channel == post.channel]
        await _save(tx, replace(post, lines=tuple(lines)))
    new = [line for line in message.quotations if all(line.channel != post.channel for post in noted)]
    await note_quotations(tx, conversation, ts, thread, now, new)


async def _save(tx: Transaction, post: QuotingPost) -> None:
    if await tx.quotations.save(post):
        await tx.agenda.add(ChoreKind.REDACT, post.channel)
