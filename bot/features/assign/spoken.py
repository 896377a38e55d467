"""Verdicts that are given in words, in a message to the bot, and not with a button."""

from dataclasses import replace

from bot.adapters.slack.blocks import note
from bot.core.errors import UserError
from bot.core.team import Team
from bot.features.assign.buttons import settle_on, turn_down
from bot.features.assign.overrides import may_give_reason, note_reason
from bot.features.assign.service import assign
from bot.language.matching import likeness, related
from bot.language.owners import declined_in, due_and_reason_in, is_accepting, is_volunteering, owner_in
from bot.language.reading import split_due
from bot.language.reasons import is_a_reason_for_a_choice
from bot.language.wording import wording
from bot.runtime.bot import Bot
from bot.runtime.posting import reply
from bot.runtime.requests import Request
from bot.tracking.proposals import Proposal, Verdict


async def settled_in_words(bot: Bot, team: Team, request: Request, proposal: Proposal | None) -> bool:
    """Act on a message that gives out, accepts or declines a task. `proposal` is its thread's. Names are mentions."""
    text = request.text
    if (declined := declined_in(text)) is not None:
        await _decline(bot, team, request, proposal, declined)
    elif proposal is None:
        return False
    elif owner := request.person if is_volunteering(text) else owner_in(text):
        await _give(bot, team, request, proposal, owner)
    elif proposal.verdict is Verdict.PENDING and proposal.suggested and is_accepting(text):
        await _give(bot, team, request, proposal, proposal.suggested)
    elif may_give_reason(proposal, request.person) and is_a_reason_for_a_choice(text):
        await note_reason(bot, request, proposal, text)
    else:
        return False
    return True


async def _give(bot: Bot, team: Team, request: Request, proposal: Proposal, owner: str) -> None:
    """Give the thread's task to the person who is named, with any date and reason that follow the name."""
    due, reason = due_and_reason_in(request.text)
    proposal = replace(proposal, due=split_due(due, team.today)[1] or proposal.due)
    if not proposal.is_open and proposal.owner != owner:
        await assign(
            bot, replace(request, text=f"<@{owner}> {proposal.text}{due}", original=proposal.original)
        )
        return
    await settle_on(bot, team, request, proposal, owner, reason)
    async with bot.ledger.begin() as tx:
        settled = await tx.proposals.get(proposal.id)
    if reason and settled and may_give_reason(settled, request.person):
        await note_reason(bot, request, settled, reason)


async def _decline(bot: Bot, team: Team, request: Request, proposal: Proposal | None, task: str) -> None:
    """Turn down the thread's task, or else the one of the author's that the words name."""
    if not (proposal and request.person in (proposal.owner, proposal.decided_by)):
        async with bot.ledger.begin() as tx:
            given = await tx.proposals.some(id for work in team.tasks(request.person) for id in work.item_ids)
        named = [each for each in given if wording(task).names_nothing or related(task, each.text)]
        if not named or (len(named) > 1 and wording(task).names_nothing):
            raise UserError(
                "I can't tell which task that is, so nothing has changed. Say it in the task's thread, press "
                "*Decline* in my message about it, or drop it in my Home tab."
            )
        proposal = max(named, key=lambda each: likeness(task, each.text))
    await turn_down(bot, team, request, proposal)
    if request.thread != proposal.thread:
        await reply(bot, request, note("Declined. I've said so in its thread."))
