"""Turning a brief into tasks with owners."""

from collections import Counter
from dataclasses import replace

from bot.adapters.slack.blocks import note
from bot.adapters.slack.formatter import count
from bot.core.errors import UserError
from bot.core.ids import stable_id
from bot.features.assign import Advice, propose, record_verdict, refresh_buttons, shortlist, spread
from bot.features.plans import views
from bot.features.plans.prompt import PlanPrompt
from bot.features.plans.rules import MOST_REQUIREMENTS, Breakdown, as_written, requirements
from bot.runtime.access import GONE, authorize
from bot.runtime.bot import Bot
from bot.runtime.posting import post, was_sent
from bot.runtime.requests import Click, Request
from bot.tracking.proposals import Proposal, Verdict


async def plan(bot: Bot, request: Request) -> None:
    """Handle `/pm plan`: split a brief into tasks, and propose an owner for each."""
    team = await authorize(bot, request)
    asked = requirements(request.text)
    if not asked:
        raise UserError(
            f"Paste the brief after the command: `{bot.commands.pm} plan Add CSV export. Email it daily.`"
        )
    if len(asked) > MOST_REQUIREMENTS:
        raise UserError(
            f"That brief has {len(asked)} points and I plan {MOST_REQUIREMENTS} at most. Send it in parts."
        )
    channel, fmt, plan_id = team.channel.id, bot.formatter(team), stable_id("plan", request.key)
    if await was_sent(bot, f"plan:{plan_id}"):
        return
    ts = await post(bot, channel, f"brief:{plan_id}", views.brief_posted(fmt, request.person, request.text))
    breakdown = await _break_down(bot, asked)

    tasks: list[tuple[Proposal, Advice]] = []
    taken: Counter[str] = Counter()
    memory_behind = False
    for task in breakdown.tasks:
        proposal = propose(team, replace(request, key=f"{request.key}/{task}", ts=ts), task)
        found = await shortlist(bot, team, proposal.text, proposal.due)
        advice = spread(found.advice, found.ranking.shares, taken)
        owner = advice.owner.person if advice.owner else None
        taken.update(filter(None, [owner]))
        memory_behind |= found.memory_behind
        tasks.append((replace(proposal, suggested=owner, signals=found.signals, plan=plan_id), advice))
    async with bot.ledger.begin() as tx:
        for proposal, _ in tasks:
            await tx.proposals.offer(proposal)
    if breakdown.uncovered:
        left_out = views.uncovered(fmt, breakdown, request.person, ts)
        await post(bot, channel, f"uncovered:{plan_id}", left_out, ts)
    await post(bot, channel, f"plan:{plan_id}", views.plan(fmt, plan_id, breakdown, tasks, memory_behind), ts)


async def accept_plan(bot: Bot, click: Click) -> None:
    """Handle **Accept all**, which gives every open task of a plan to its proposed owner."""
    team = await authorize(bot, click)
    async with bot.ledger.begin() as tx:
        proposals = await tx.proposals.in_plan(team.channel.id, click.subject)
    if not proposals:
        raise UserError(GONE)
    decided = [
        await record_verdict(bot, each, click.person, Verdict.ACCEPTED, each.suggested)
        if each.verdict is Verdict.PENDING and each.suggested and not team.is_gone(each.suggested)
        else each
        for each in proposals
    ]
    await refresh_buttons(bot, team, click, proposals[0])
    owned = count(sum(each.owner is not None for each in decided), "task")
    summary = note(
        f"I'll remember who took {owned} of this plan, tell each owner, and follow them in the updates."
    )
    await post(bot, team.channel.id, f"accepted:{click.subject}", summary, proposals[0].thread)


async def _break_down(bot: Bot, asked: list[str]) -> Breakdown:
    return (await bot.model.answer(PlanPrompt(asked)) if bot.model else None) or as_written(asked)
