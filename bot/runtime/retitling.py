"""Keeping a task in step with the message that it was made from."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.adapters.ledger import Transaction
from bot.adapters.slack.messages import SlackMessage
from bot.core.errors import UserError
from bot.core.text import shorten, storable
from bot.language.matching import same_but_for_typos, same_work
from bot.language.owners import title_in
from bot.language.reading import split_due
from bot.runtime.bot import Bot
from bot.runtime.withdrawing import retitle, withdrawing
from bot.tracking.proposals import LONGEST_TASK, Proposal


async def follow_edits(bot: Bot, channel: str, batch: Sequence[SlackMessage]) -> None:
    """Rewords the tasks that were made from an earlier version of one of these messages."""
    if not (edited := {each.ts: each for each in batch if each.version != each.ts}):
        return
    async with bot.ledger.begin(locking=channel) as tx:
        stored = await tx.messages.some(channel, edited)
        live = [ts for ts in edited if not (ts in stored and stored[ts].deleted)]
        for proposal in await tx.proposals.worded_in(channel, live):
            message = edited[proposal.original.ts]
            if not proposal.private and float(message.version) > float(proposal.original.version):
                async with withdrawing(tx, channel):
                    await _reword(tx, proposal, message, bot.identity.user)


async def follow_deletions(tx: Transaction, channel: str, stamps: Collection[str]) -> None:
    """Takes the words of deleted messages out of the tasks made from them. A task with no owner is removed."""
    for proposal in await tx.proposals.worded_in(channel, stamps):
        await retitle(tx, replace(proposal, copied_from=None), None)
    await tx.proposals.remove_unowned_from(channel, stamps)


async def _reword(tx: Transaction, proposal: Proposal, message: SlackMessage, bot_user: str) -> None:
    title = title_in(storable(message.text), bot_user)
    if title == "":
        return  # It only points at a task, as "assign this" does.
    proposal = replace(proposal, copied_from=replace(proposal.original, version=message.version))
    if title:
        title = shorten(title, LONGEST_TASK)
        try:
            title, due = split_due(title, proposal.source.day)
        except UserError:
            due = None
        proposal = replace(proposal, due=due or proposal.due)
    # The advice under an open question was for the old words.
    still_fits = proposal.owner or any(
        same(title or "", proposal.text) for same in (same_work, same_but_for_typos)
    )
    await retitle(tx, proposal, title if still_fits else None)
