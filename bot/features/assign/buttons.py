"""Accepting, overriding, dismissing and declining a task, and learning from that."""

from collections.abc import Sequence
from dataclasses import replace

from bot.adapters.slack.blocks import note
from bot.core.agenda import Chore, ChoreKind
from bot.core.errors import UserError
from bot.core.ids import stable_id
from bot.core.team import Team
from bot.core.work import Work
from bot.features.assign import button_views
from bot.features.assign.candidates import shortlist
from bot.runtime.access import GONE, authorize, with_assignee
from bot.runtime.bot import Bot
from bot.runtime.posting import post, redraw, replace_buttons, reply, send_direct
from bot.runtime.refolding import refold
from bot.runtime.requests import Click, Request, Submission
from bot.tracking import fit
from bot.tracking.availability import ObstacleKind, obstacle
from bot.tracking.decisions import Decision
from bot.tracking.proposals import ASSIGNING, Proposal, Verdict


async def choose_owner(bot: Bot, click: Click) -> None:
    """Handle **Accept** and **Pick someone else**, which differ only in whom they name."""
    team, proposal = await open_proposal(bot, click)
    await settle_on(bot, team, click, proposal, click.choice)
    await refresh_buttons(bot, team, click, proposal)


async def settle_on(bot: Bot, team: Team, request: Request, proposal: Proposal, owner: str) -> None:
    """Give a proposed task to `owner`, say so in its thread, and warn of anything in their way."""
    team = await with_assignee(bot, team, owner)
    overrides = proposal.suggested not in (None, owner) and proposal.verdict is Verdict.PENDING
    verdict = Verdict.OVERRIDDEN if overrides else Verdict.ACCEPTED
    proposal = await record_verdict(bot, proposal, request.person, verdict, owner)
    if proposal.owner != owner:
        raise UserError(
            f"That has been settled already. To change it, use `{bot.commands.assign} @person task`."
        )
    if overrides or not proposal.plan:
        key = f"verdict:{stable_id(proposal.id, owner)}"
        await post(
            bot,
            team.channel.id,
            key,
            button_views.remembered(bot.formatter(team), proposal, owner),
            proposal.thread,
        )
    if owner != proposal.suggested:
        rules = (await shortlist(bot, team, proposal.text, proposal.due)).rules
        await warn_about(bot, team, request, proposal, owner, rules)


async def dismiss(bot: Bot, click: Click) -> None:
    team, proposal = await open_proposal(bot, click)
    await record_verdict(bot, proposal, click.person, Verdict.DISMISSED, None)
    await refresh_buttons(bot, team, click, proposal)


async def decline(bot: Bot, click: Click) -> None:
    """Let an owner turn a task down, which opens its proposal again."""
    team, proposal = await open_proposal(bot, click)
    async with bot.ledger.begin(locking=proposal.channel) as tx:
        proposal = await tx.proposals.get(proposal.id) or proposal
        if proposal.owner == click.person:
            parties = proposal.parties
            # The ranking has learned from this task once, and a refusal says nothing about fit.
            proposal = replace(
                proposal, verdict=Verdict.DECLINED, owner=None, decided_by=click.person, signals=None
            )
            await tx.proposals.save(proposal)
            await refold(tx, proposal.channel, parties)
    if (proposal.verdict, proposal.decided_by) != (Verdict.DECLINED, click.person):
        raise UserError("That task is not yours, so there is nothing to decline.")
    key = f"declined:{stable_id(proposal.id, click.person)}"
    await post(
        bot,
        proposal.channel,
        key,
        button_views.declined(bot.formatter(team), proposal, click.person),
        proposal.thread,
    )
    await replace_buttons(bot, click, "Declined. I've said so in its thread.")


async def ask_for_reason(bot: Bot, click: Click) -> None:
    """Open the form in which someone says why they overrode the recommendation."""
    _, proposal = await open_proposal(bot, click)
    _require_decider(proposal, click)
    await bot.slack.open_form(click.trigger, button_views.reason_form(proposal))


async def give_reason(bot: Bot, submission: Submission) -> None:
    """Store the reason for an override."""
    _, proposal = await open_proposal(bot, submission)
    async with bot.ledger.begin(locking=proposal.channel) as tx:
        proposal = await tx.proposals.get(proposal.id) or proposal
        _require_decider(proposal, submission)
        await tx.proposals.save(replace(proposal, reason=submission.values["reason"]))
    there = replace(submission, channel=proposal.channel, thread=proposal.thread)
    await reply(bot, there, note("Noted. I'll weigh that reason when similar work comes up."))


async def tell_owner(bot: Bot, team: Team, chore: Chore) -> None:
    """Send the new owner of a task a direct message about it."""
    async with bot.ledger.begin() as tx:
        proposal = await tx.proposals.get(chore.subject)
    if proposal and proposal.owner == chore.person:
        key = f"yours:{stable_id(proposal.id, chore.person, proposal.decided_at)}"
        told = button_views.you_have_it(bot.formatter(team), proposal, await _blockers_left(bot, proposal))
        await send_direct(bot, chore.person, key, told)


async def _blockers_left(bot: Bot, proposal: Proposal) -> list[Work]:
    """The blockers that held a task up when it was handed over."""
    if not (proposal.takes_over and proposal.decided_at):
        return []
    async with bot.ledger.begin() as tx:
        theirs = await tx.work.alive_since(proposal.channel, proposal.decided_at, proposal.takes_over.owner)
    handed_over = set(proposal.takes_over.item_ids)
    return [work for work in theirs if handed_over.intersection(work.holds_up)]


async def record_verdict(
    bot: Bot, proposal: Proposal, by: str, verdict: Verdict, owner: str | None
) -> Proposal:
    """Store a verdict, learn from it, and return the proposal as it then is. The first verdict stands."""
    channel = proposal.channel
    async with bot.ledger.begin(locking=channel) as tx:
        stored = await tx.proposals.get(proposal.id)
        if stored is None:
            raise UserError(GONE)
        if not stored.is_open:
            return stored
        decided = replace(
            stored,
            source=proposal.source,
            verdict=verdict,
            owner=owner,
            decided_by=by,
            decided_at=bot.clock(),
        )
        await tx.proposals.save(decided)
        if owner and verdict in ASSIGNING:
            await refold(tx, channel, decided.parties)
            if decided.signals:
                weights = fit.learn(await tx.channels.weights(channel), decided.signals, owner)
                await tx.channels.set_weights(channel, weights)
            if owner != by:
                await tx.agenda.add(ChoreKind.TELL_OWNER, channel, owner, decided.id)
    return decided


async def warn_about(
    bot: Bot, team: Team, request: Request, proposal: Proposal, owner: str, rules: Sequence[Decision]
) -> None:
    """Tell the asker privately if the owner whom they chose is away, overloaded or kept off this work."""
    if (found := obstacle(team, owner, proposal.due, rules)) and found.why is not ObstacleKind.STALLED:
        await reply(bot, request, button_views.warning(bot.formatter(team), found), part="warning")


async def open_proposal(bot: Bot, request: Click | Submission) -> tuple[Team, Proposal]:
    """Load the proposal that a click is about, and check that the person may act on it."""
    async with bot.ledger.begin() as tx:
        proposal = await tx.proposals.get(request.subject)
    if proposal is None:
        raise UserError(GONE)
    return await authorize(bot, request, proposal.channel), proposal


async def refresh_buttons(bot: Bot, team: Team, click: Click, proposal: Proposal) -> None:
    """Redraw the clicked message with the verdicts as they now stand."""
    async with bot.ledger.begin() as tx:
        proposals = await tx.proposals.in_thread(proposal.channel, proposal.thread)
        team = await tx.teams.get(team.channel, bot.clock())
    await redraw(bot, click, button_views.with_verdicts(bot.formatter(team), click.blocks, proposals))


def _require_decider(proposal: Proposal, request: Request) -> None:
    if (proposal.verdict, proposal.decided_by) != (Verdict.OVERRIDDEN, request.person):
        raise UserError("Only the person who made this choice can give its reason.")
