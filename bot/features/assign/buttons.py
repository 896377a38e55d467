"""Accepting, overriding, dismissing and declining a task, and learning from that."""

from dataclasses import replace

from bot.core.agenda import Chore, ChoreKind
from bot.core.errors import UserError
from bot.core.ids import stable_id
from bot.core.team import Team
from bot.core.work import Work
from bot.features.assign import button_views
from bot.features.assign.candidates import Shortlist, shortlist
from bot.queries.viewer import channel_viewer
from bot.runtime.access import GONE, authorize, with_assignee
from bot.runtime.bot import Bot
from bot.runtime.posting import post, redraw, replace_buttons, reply, send_direct
from bot.runtime.refolding import refold
from bot.runtime.requests import Click, Request, Submission
from bot.tracking import fit
from bot.tracking.availability import ObstacleKind, obstacle
from bot.tracking.proposals import ASSIGNING, Proposal, Verdict, given_already


async def choose_owner(bot: Bot, click: Click) -> None:
    """Handle **Accept** and **Pick someone else**, which differ only in whom they name."""
    team, proposal = await open_proposal(bot, click)
    await settle_on(bot, team, click, proposal, click.choice)
    await refresh_buttons(bot, team, click, proposal)


async def settle_on(
    bot: Bot, team: Team, request: Request, proposal: Proposal, owner: str, reason: str = ""
) -> None:
    """Give a proposed task to `owner`, say so in its thread, and warn of anything in their way."""
    team = await with_assignee(bot, team, owner)
    if await _was_taken_meanwhile(bot, team, request, proposal, owner):
        return
    overrides = proposal.suggested not in (None, owner) and proposal.verdict is Verdict.PENDING
    verdict = Verdict.OVERRIDDEN if overrides else Verdict.ACCEPTED
    proposal = await record_verdict(bot, proposal, request.person, verdict, owner)
    if proposal.owner != owner:
        raise UserError(
            f"That has been settled already. To change it, use `{bot.commands.assign} @person task`."
        )
    if overrides or not proposal.plan:
        key = f"verdict:{stable_id(proposal.id, owner, proposal.decided_at)}"
        await post(
            bot,
            team.channel.id,
            key,
            button_views.remembered(bot.formatter(team), replace(proposal, reason=reason or None), owner),
            proposal.thread,
        )
    if owner != proposal.suggested:
        await warn_about(
            bot,
            team,
            request,
            proposal,
            owner,
            await shortlist(channel_viewer(bot, team.channel), team, proposal.text, proposal.due),
        )


async def _was_taken_meanwhile(
    bot: Bot, team: Team, request: Request, proposal: Proposal, owner: str
) -> bool:
    """If someone else has been given this task since it was proposed, ask whether to hand it over."""
    held = None if proposal.takes_over or not proposal.is_open else given_already(team, proposal)
    if held is None or held.owner == owner:
        return False
    proposal = replace(proposal.taking_over(held, team.today, copied=False), suggested=owner, signals=None)
    async with bot.ledger.begin(locking=proposal.channel) as tx:
        await tx.proposals.offer(proposal)
    question = button_views.taken_meanwhile(bot.formatter(team), proposal, held, owner)
    await post(bot, proposal.channel, f"taken:{request.key}", question, proposal.thread)
    return True


async def dismiss(bot: Bot, click: Click) -> None:
    team, proposal = await open_proposal(bot, click)
    await record_verdict(bot, proposal, click.person, Verdict.DISMISSED, None)
    await refresh_buttons(bot, team, click, proposal)


async def decline(bot: Bot, click: Click) -> None:
    team, proposal = await open_proposal(bot, click)
    await turn_down(bot, team, click, proposal)
    await replace_buttons(bot, click, "Declined. I've said so in its thread.")


async def turn_down(bot: Bot, team: Team, request: Request, proposal: Proposal) -> None:
    """Let an owner turn a task down, which opens its proposal again."""
    async with bot.ledger.begin(locking=proposal.channel) as tx:
        proposal = await tx.proposals.get(proposal.id) or proposal
        if proposal.owner == request.person:
            parties = proposal.parties
            # The ranking has learned from this task once, and a refusal says nothing about fit.
            proposal = replace(
                proposal, verdict=Verdict.DECLINED, owner=None, decided_by=request.person, signals=None
            )
            await tx.proposals.save(proposal)
            await refold(tx, proposal.channel, parties)
    if (proposal.verdict, proposal.decided_by) != (Verdict.DECLINED, request.person):
        raise UserError("That task is not yours, so there is nothing to decline.")
    key = f"declined:{stable_id(proposal.id, request.person, proposal.decided_at)}"
    await post(
        bot,
        proposal.channel,
        key,
        button_views.declined(bot.formatter(team), proposal, request.person),
        proposal.thread,
    )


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
            due=proposal.due,
            verdict=verdict,
            owner=owner,
            decided_by=by,
            decided_at=bot.clock(),
        )
        if owner and verdict in ASSIGNING and decided.signals:
            before = await tx.channels.weights(channel)
            after = fit.learn(before, decided.signals, owner)
            await tx.channels.set_weights(channel, after)
            if verdict is Verdict.OVERRIDDEN and after != before:
                decided = replace(decided, lesson=fit.difference(before, after))
        await tx.proposals.save(decided)
        if owner and verdict in ASSIGNING:
            await refold(tx, channel, decided.parties)
            if owner != by:
                await tx.agenda.add(ChoreKind.TELL_OWNER, channel, owner, decided.id)
    return decided


async def warn_about(
    bot: Bot, team: Team, request: Request, proposal: Proposal, owner: str, found: Shortlist
) -> None:
    """Tell the asker privately what is in the way of the owner whom they chose, and what went badly before."""
    in_the_way = obstacle(team, owner, proposal.due, found.rules)
    in_the_way = in_the_way if in_the_way and in_the_way.why is not ObstacleKind.STALLED else None
    if warning := button_views.warning(
        bot.formatter(team), owner, in_the_way, found.track_records.get(owner)
    ):
        await reply(bot, request, warning, part="warning")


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
