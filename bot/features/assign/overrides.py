"""The reason why someone was chosen over the suggested owner, and what the ranking takes from it."""

from dataclasses import replace

from bot.core.errors import UserError
from bot.features.assign import button_views
from bot.features.assign.buttons import open_proposal
from bot.runtime.bot import Bot
from bot.runtime.posting import reply
from bot.runtime.requests import Click, Request, Submission
from bot.tracking import fit
from bot.tracking.proposals import Proposal, Verdict


async def ask_for_reason(bot: Bot, click: Click) -> None:
    """Open the form in which someone says why they overrode the recommendation."""
    _, proposal = await open_proposal(bot, click)
    _require_decider(proposal, click)
    await bot.slack.open_form(click.trigger, button_views.reason_form(proposal))


async def give_reason(bot: Bot, submission: Submission) -> None:
    _, proposal = await open_proposal(bot, submission)
    _require_decider(proposal, submission)
    there = replace(submission, channel=proposal.channel, thread=proposal.thread)
    await note_reason(bot, there, proposal, submission.values["reason"])


async def note_reason(bot: Bot, request: Request, proposal: Proposal, reason: str) -> None:
    """Store an override's reason. The weights keep what they learned from it only if it speaks of ability."""
    async with bot.ledger.begin(locking=proposal.channel) as tx:
        before = await tx.proposals.get(proposal.id) or proposal
        _require_decider(before, request)
        after = replace(before, reason=reason[: button_views.LONGEST_REASON])
        await tx.proposals.save(after)
        if after.lesson and (times := before.is_a_stand_in - after.is_a_stand_in):
            weights = fit.shifted(await tx.channels.weights(proposal.channel), after.lesson, times)
            await tx.channels.set_weights(proposal.channel, weights)
    await reply(bot, request, button_views.reason_noted(after), part="reason")


def may_give_reason(proposal: Proposal, person: str) -> bool:
    return (proposal.verdict, proposal.decided_by) == (Verdict.OVERRIDDEN, person)


def _require_decider(proposal: Proposal, request: Request) -> None:
    if not may_give_reason(proposal, request.person):
        raise UserError("Only the person who made this choice can give its reason.")
