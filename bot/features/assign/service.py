"""Finding an owner for a task, or recording the one who was named."""

import asyncio
from dataclasses import replace

from bot.adapters.slack.blocks import note
from bot.core.errors import UserError
from bot.core.ids import stable_id, ts_of
from bot.core.posts import Message
from bot.core.team import Team
from bot.core.text import bare, shorten
from bot.features.assign import button_views, views
from bot.features.assign.buttons import record_verdict, warn_about
from bot.features.assign.candidates import Shortlist, shortlist
from bot.features.assign.prompt import AssignPrompt
from bot.features.assign.rules import Advice
from bot.language.owners import owner_and_task
from bot.language.reading import split_due
from bot.queries.tickets import with_title
from bot.queries.viewer import channel_viewer
from bot.runtime.access import GONE, authorize, with_assignee
from bot.runtime.bot import Bot
from bot.runtime.posting import post, reply, was_sent
from bot.runtime.requests import Click, Request
from bot.runtime.rule_reading import source_of
from bot.tracking.facts import decision_fact
from bot.tracking.proposals import LONGEST_TASK, Proposal, Verdict, given_already, open_work_like
from bot.tracking.titles import title_of


async def assign(bot: Bot, request: Request) -> None:
    """Handle `/assign`, or a mention that asks for an owner: recommend one, or record the one who is named."""
    team = await authorize(bot, request)
    named, task = owner_and_task(request.text)
    if not any(map(str.isalnum, bare(task))):
        example = f"{bot.commands.assign} {'@person ' * bool(named)}fix the login timeout by Friday"
        raise UserError(f"What is the task? For example: `{example}`")
    if task.startswith("@") and not named:
        raise UserError(
            f"I don't know who {task.split()[0]} is. Pick the name from Slack's list as you type."
        )
    proposal = propose(team, request, await with_title(channel_viewer(bot, team.channel), team, task))
    if named:
        await _give(bot, await with_assignee(bot, team, named), request, proposal, named)
    else:
        await _suggest(bot, team, request, proposal, announce=request.ts is None)


async def assign_message(bot: Bot, request: Request) -> None:
    """Recommend an owner for a message chosen with the shortcut, even if it starts with someone's name."""
    team = await authorize(bot, request)
    if not any(map(str.isalnum, bare(request.text))):
        raise UserError(
            f"That message has no text to make a task of. Describe it with `{bot.commands.assign}`."
        )
    await _suggest(bot, team, request, propose(team, request, request.text), announce=False)


async def advise_in_private(bot: Bot, request: Request) -> None:
    """Recommend an owner to the asker alone, with no post in the channel and no proposal kept."""
    await reply(
        bot, request, await advice_for(bot, await authorize(bot, request), request.person, request.text)
    )


async def advice_for(bot: Bot, team: Team, person: str, task: str) -> Message:
    viewer = channel_viewer(bot, team.channel)
    task = await with_title(viewer, team, task)
    proposal = _as_hand_over(team, propose(team, Request(key="advice", person=person), task))
    found = await shortlist(viewer, team, proposal.text, proposal.due, wide=bot.model is not None)
    advice = await _weigh(bot, team, proposal, found)
    return views.in_private(bot.formatter(team), proposal, advice, found.track_records, found.memory_behind)


async def reassign(bot: Bot, click: Click) -> None:
    """Handle the digest's **Find an owner** button, on work whose owner is away or has left."""
    team = await authorize(bot, click)
    work = next((each for each in team.work if click.subject in each.item_ids), None)
    if work is None:
        raise UserError(GONE)
    source = source_of(ts_of(team.now), None, team.people[click.person])
    # Pressed twice in a day, it still asks once.
    id = stable_id("reassign", work.id, team.today)
    proposal = Proposal(id, team.channel.id, shorten(title_of(work), LONGEST_TASK), click.person, source)
    proposal = proposal.taking_over(work, team.today)
    await _suggest(bot, team, click, proposal, announce=True)


def propose(team: Team, request: Request, text: str) -> Proposal:
    """Make a proposal of a task as it was typed, with its deadline split off."""
    asker = team.people[request.person]
    task, due = split_due(shorten(text, LONGEST_TASK), team.now.astimezone(asker.zone).date())
    source = source_of(request.ts or ts_of(team.now), request.thread, asker)
    id = stable_id("proposal", request.key)
    return Proposal(id, team.channel.id, task, request.person, source, due, copied_from=request.original)


async def _suggest(bot: Bot, team: Team, request: Request, proposal: Proposal, announce: bool) -> None:
    """Post a recommendation in the task's thread. With `announce`, the task is first posted to start one."""
    key, fmt = f"advice:{proposal.id}", bot.formatter(team)
    if await was_sent(bot, key):
        return

    if held := None if proposal.takes_over else given_already(team, proposal):
        proposal = proposal.taking_over(held, team.today, copied=False)
    leaving = [proposal.takes_over.owner] if proposal.takes_over else []
    found = await shortlist(
        channel_viewer(bot, team.channel),
        team,
        proposal.text,
        proposal.due,
        leaving,
        wide=bot.model is not None,
    )

    async def put_forward(proposal: Proposal) -> Proposal:
        proposal = proposal if leaving else _as_hand_over(team, proposal)
        if announce:
            ts = await post(bot, team.channel.id, f"task:{proposal.id}", views.task_posted(fmt, proposal))
            proposal = replace(proposal, source=replace(proposal.source, ts=ts))
        return await _offer(bot, replace(proposal, signals=found.signals), found.advice)

    # The model takes longest, so all that can be is done meanwhile.
    advice, proposal = await asyncio.gather(_weigh(bot, team, proposal, found), put_forward(proposal))
    if advice.owner != found.advice.owner:
        proposal = await _offer(bot, proposal, advice)
    answer = views.recommendation(fmt, proposal, advice, found.track_records, found.memory_behind, held)
    await post(bot, team.channel.id, key, answer, proposal.thread)
    if note := views.track_record_note(fmt, advice, found.track_records):
        await reply(
            bot, replace(request, channel=team.channel.id, thread=proposal.thread), note, "track-record"
        )


async def _weigh(bot: Bot, team: Team, proposal: Proposal, found: Shortlist) -> Advice:
    """Have the model weigh the shortlist. Without a usable reply, the ranking's advice stands."""
    advice = found.advice
    if bot.model and advice.shortlist:
        standing = [decision_fact(decision) for decision in found.decisions]
        prompt = AssignPrompt(team, proposal.text, proposal.due, advice, standing, found.track_records)
        advice = await bot.model.answer(prompt) or advice
    return advice.in_the_light_of(found.track_records)


async def _offer(bot: Bot, proposal: Proposal, advice: Advice) -> Proposal:
    """Store the proposal with the owner that the advice names."""
    proposal = replace(proposal, suggested=advice.owner.person if advice.owner else None)
    await _save(bot, proposal)
    return proposal


async def _save(bot: Bot, proposal: Proposal) -> None:
    """Store a proposal, unless the words that it was made from were deleted while an owner was being found."""
    channel, ts, hand_over = proposal.channel, proposal.original.ts, proposal.takes_over
    async with bot.ledger.begin() as tx:
        deleted = any(each.deleted for each in (await tx.messages.some(channel, [ts])).values())
        if deleted or (hand_over and not await tx.work.some(channel, hand_over.item_ids)):
            raise UserError(GONE)
        await tx.proposals.offer(proposal)


async def _give(bot: Bot, team: Team, request: Request, proposal: Proposal, owner: str) -> None:
    """Announce and record a task whose owner was named outright."""
    held = given_already(team, proposal)
    if held and held.owner == owner and proposal.due in (None, held.due):
        await reply(bot, request, note(button_views.has_it_already(bot.formatter(team), held)))
        return
    proposal = _as_hand_over(team, proposal)
    found = await shortlist(channel_viewer(bot, team.channel), team, proposal.text, proposal.due)
    proposal = replace(proposal, signals=found.signals, owner=owner)
    announcement = button_views.given(bot.formatter(team), proposal, owner)
    thread = proposal.thread if request.ts else None
    ts = await post(bot, team.channel.id, f"task:{proposal.id}", announcement, thread)
    proposal = replace(proposal, source=replace(proposal.source, ts=request.ts or ts), owner=None)
    await _save(bot, proposal)
    await record_verdict(bot, proposal, request.person, Verdict.GIVEN, owner)
    await warn_about(bot, team, request, proposal, owner, found)


def _as_hand_over(team: Team, proposal: Proposal) -> Proposal:
    """Make the proposal a hand-over if its task is already someone's open work."""
    work = open_work_like(team, proposal)
    return proposal.taking_over(work, team.today, copied=False) if work else proposal
