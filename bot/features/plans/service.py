"""Turning a brief into tasks with owners."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.adapters.slack.blocks import note
from bot.adapters.slack.formatter import count
from bot.core.errors import UserError
from bot.core.ids import stable_id
from bot.core.milestones import Announcement, Change, MilestoneEvent
from bot.core.team import Team
from bot.features.assign import propose, record_verdict, refresh_buttons, shortlist, spread
from bot.features.plans import views
from bot.features.plans.prompt import PlanPrompt
from bot.features.plans.rules import MOST_REQUIREMENTS, as_written, conflicts, deadlines
from bot.language.briefs import Brief, Requirement, read_brief
from bot.language.milestones import name_words
from bot.language.people import with_bare_names
from bot.queries.milestones import all_milestones
from bot.queries.viewer import channel_viewer
from bot.runtime.access import GONE, authorize
from bot.runtime.bot import Bot
from bot.runtime.posting import post, was_sent
from bot.runtime.requests import Click, Request
from bot.tracking.availability import obstacle
from bot.tracking.milestones.fold import Milestone
from bot.tracking.proposals import Proposal, Verdict


async def plan(bot: Bot, request: Request) -> None:
    """Handle `/pm plan`: split a brief into tasks, and propose an owner for each."""
    team = await authorize(bot, request)
    today = team.now.astimezone(team.people[request.person].zone).date()
    brief = read_brief(with_bare_names(request.text, team.people.values())[0], today)
    _require_tasks(bot, brief)
    meant = _milestone_of(brief, request.text, await all_milestones(channel_viewer(bot, team.channel), team))
    brief = replace(brief, due=brief.due or meant.day) if meant and meant.day >= today else brief
    channel, fmt, plan_id = team.channel.id, bot.formatter(team), stable_id("plan", request.key)
    if await was_sent(bot, f"plan:{plan_id}"):
        return
    ts = await post(bot, channel, f"brief:{plan_id}", views.brief_posted(fmt, request.person, request.text))
    breakdown = (await bot.model.answer(PlanPrompt(brief)) if bot.model else None) or as_written(brief)

    tasks: list[views.Task] = []
    taken = Counter(task.owner for task in breakdown.tasks if task.owner)
    for task, due in zip(breakdown.tasks, deadlines(breakdown.tasks, brief.due), strict=True):
        proposal = propose(team, replace(request, key=f"{request.key}/{task.text}", ts=ts), task.text)
        tasks.append(await _with_owner(bot, team, task, replace(proposal, due=due, plan=plan_id), taken))
    proposals = [task.proposal for task in tasks]
    async with bot.ledger.begin() as tx:
        for proposal in proposals:
            await tx.proposals.offer(proposal)
        if meant:
            # A task counts only once it has been accepted, since until then it is nobody's work.
            said = Announcement(Change.ADDED, milestone=meant.id, ids=tuple(each.id for each in proposals))
            await tx.milestones.save(
                channel, [MilestoneEvent(plan_id, said, request.person, proposals[0].source)]
            )
    if breakdown.uncovered:
        left_out = views.uncovered(fmt, breakdown, request.person, ts)
        await post(bot, channel, f"uncovered:{plan_id}", left_out, ts)
    misfits = list(conflicts(team, breakdown.tasks, proposals, brief.due))
    await post(
        bot, channel, f"plan:{plan_id}", views.plan(fmt, plan_id, brief, breakdown, tasks, misfits), ts
    )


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


def _milestone_of(brief: Brief, text: str, every: Sequence[Milestone]) -> Milestone | None:
    """The milestone that the brief names, unless only as out of scope, or else the one on its date."""
    for ruled_out in brief.out_of_scope:
        text = text.replace(ruled_out, "")
    live = [each for each in every if not each.ended]
    named = [each for each in live if name_words(each.name) and name_words(each.name) <= name_words(text)]
    found = named or [each for each in live if each.day == brief.due]
    return found[0] if len(found) == 1 else None


def _require_tasks(bot: Bot, brief: Brief) -> None:
    example = f"`{bot.commands.pm} plan Add CSV export. Email it daily.`"
    if not brief.requirements and (brief.background or brief.out_of_scope or brief.title):
        raise UserError(
            f"I found background in that brief, but nothing to do. List the work, as in {example}"
        )
    if not brief.requirements:
        raise UserError(f"Paste the brief after the command: {example}")
    if (asked := len(brief.requirements)) > MOST_REQUIREMENTS:
        raise UserError(
            f"That brief has {asked} points and I plan {MOST_REQUIREMENTS} at most. Send it in parts."
        )


async def _with_owner(
    bot: Bot, team: Team, task: Requirement, proposal: Proposal, taken: Counter[str]
) -> views.Task:
    """Propose the owner whom the brief names, or else the best fit, whose share of the plan is then counted."""
    found = await shortlist(
        channel_viewer(bot, team.channel), team, replace(task, text=proposal.text).subject, proposal.due
    )
    if task.owner and team.may_message(task.owner):
        in_the_way = obstacle(team, task.owner, proposal.due, found.rules)
        return views.Task(
            task, replace(proposal, suggested=task.owner), None, in_the_way, found.memory_behind
        )
    owner = spread(found.advice, found.ranking.shares, taken).owner
    taken.update([owner.person] if owner else [])
    proposal = replace(proposal, suggested=owner.person if owner else None, signals=found.signals)
    evidence = owner.evidence[0] if owner else None
    return views.Task(task, proposal, evidence, owner.obstacle if owner else None, found.memory_behind)
