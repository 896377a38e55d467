"""Finds the task titles and posts that repeat deleted words, and has them changed."""

from collections.abc import AsyncIterator, Collection, Iterable
from contextlib import asynccontextmanager
from dataclasses import replace

from bot.adapters.ledger import Transaction
from bot.adapters.ledger.wordings import HeldWording
from bot.core.agenda import ChoreKind
from bot.core.origins import Origin
from bot.core.text import is_cut_from
from bot.core.work import UNTITLED
from bot.runtime.refolding import refold
from bot.tracking.proposals import Proposal
from bot.tracking.titles import title_of


@asynccontextmanager
async def withdrawing(tx: Transaction, channel: str, origins: Collection[str] = ()) -> AsyncIterator[None]:
    """Every edit, deletion and erasure changes the ledger inside this, under the channel's lock.

    Whatever wording is gone at the end of the block is taken out of the hand-overs that copied it. Then it is
    taken out of the posts that quote it, along with the other `origins`.
    """
    before = await tx.wordings.all(channel)
    yield
    after = await tx.wordings.all(channel)
    gone = {each.text for each in before - after} - {each.text for each in after if not each.copied}
    gone.discard(UNTITLED)
    copies = {each.holder for each in before if each.copied} if gone else ()
    for copy in await tx.proposals.some(copies):
        if is_cut_from(copy.text, gone) and not still_stands(copy.text, after):
            gone.add(copy.text)
            await retitle(tx, copy, await _title_of_the_work(tx, copy, gone))
    await withdraw_from_posts(tx, channel, {*origins, *map(Origin.WORDS.of, gone)})


def still_stands(title: str, wordings: Iterable[HeldWording]) -> bool:
    """Whether a copied title can be found in a wording that is no copy itself."""
    return is_cut_from(title, (each.text for each in wordings if not each.copied))


async def withdraw_from_posts(tx: Transaction, channel: str, origins: Collection[str]) -> None:
    """Has the posts that quote these origins redacted."""
    if origins:
        await tx.quotations.withdraw(channel, origins)
        await tx.agenda.add(ChoreKind.REDACT, channel)


async def retitle(tx: Transaction, proposal: Proposal, title: str | None) -> None:
    """Gives a task new words, or none. Without words, it is kept only if it has an owner, who is asked for some."""
    channel, owner = proposal.channel, proposal.owner
    if not (title or owner):
        await tx.proposals.remove([proposal.id])
        return
    if owner and (work := (await tx.work.some(channel, [proposal.id])).get(proposal.id)):
        # The owner's updates were matched with the task by its words, and must stay with it without them.
        await tx.work.link(channel, owner, dict(zip(work.item_ids[1:], work.item_ids, strict=False)))
    await tx.proposals.save(replace(proposal, text=title or UNTITLED))
    await refold(tx, channel, proposal.parties)
    if owner and not title:
        await tx.agenda.add(ChoreKind.ASK_FOR_TITLE, channel, owner, proposal.id)


async def _title_of_the_work(tx: Transaction, hand_over: Proposal, gone: Collection[str]) -> str | None:
    ids = hand_over.takes_over.item_ids if hand_over.takes_over else ()
    found = (await tx.work.some(hand_over.channel, ids)).values()
    return next((title_of(work) for work in found if work.text not in gone and work.text != UNTITLED), None)
