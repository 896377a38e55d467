"""The private nudge to someone who is overloaded, and the hand-over that can come of it."""

from dataclasses import replace
from datetime import date, timedelta

from bot.core.agenda import Chore, ChoreKind
from bot.core.channels import Nudges
from bot.core.errors import UserError
from bot.core.ids import stable_id
from bot.core.posts import PostKind
from bot.core.team import Team
from bot.core.work import Mark, MarkKind, Work
from bot.features.assign import open_proposal, record_verdict
from bot.features.nudges import views
from bot.queries.suggestions import hand_over_option
from bot.queries.viewer import channel_viewer
from bot.runtime.access import authorize, require_workspace_member, with_assignee
from bot.runtime.bot import Bot
from bot.runtime.marks import mark_own, open_work
from bot.runtime.posting import post, replace_buttons, send_direct
from bot.runtime.requests import Click
from bot.runtime.rule_reading import source_of
from bot.tracking.load import overloaded, reported_load
from bot.tracking.proposals import Proposal, Verdict
from bot.tracking.risks import thresholds

SNOOZE = timedelta(days=14)


async def nudge(bot: Bot, team: Team, chore: Chore) -> None:
    """Tell an overloaded person, at most once in a while, what they could hand over or put off."""
    person = chore.person
    async with bot.ledger.begin() as tx:
        last = await tx.posts.last_sent(person, PostKind.NUDGE)
    snoozed_until = team.people[person].preferences.nudges_snoozed_until
    too_soon = (
        last and team.calendar.age(team.calendar.day_of(last), team.today) < thresholds(team).nudge_days
    )
    unwanted = team.channel.settings.nudges is Nudges.OFF or (snoozed_until and team.now < snoozed_until)
    if too_soon or unwanted or not overloaded(team, person):
        return
    option = await hand_over_option(channel_viewer(bot, team.channel), team, person)
    work = option.work if option else _could_wait(reported_load(team, person))
    message = views.nudge(bot.formatter(team), person, work, option.helper_did if option else None)
    await send_direct(bot, person, f"nudge:{person}:{team.today}", message)


async def not_overloaded(bot: Bot, click: Click) -> None:
    team = await authorize(bot, click, click.subject)
    await mark_own(bot, click, team, [Mark(MarkKind.NOT_OVERLOADED, team.now, team.today)])
    await replace_buttons(bot, click, "Understood. I won't count you as overloaded.")


async def snooze(bot: Bot, click: Click) -> None:
    person = await require_workspace_member(bot, click.person)
    async with bot.ledger.begin() as tx:
        await tx.people.amend(
            person.id, lambda known: known.preferring(nudges_snoozed_until=bot.clock() + SNOOZE)
        )
    await replace_buttons(bot, click, "No more nudges for two weeks.")


async def ask_helper(bot: Bot, click: Click) -> None:
    """Handle **Ask them**, which offers a task privately to the teammate whom the nudge named."""
    team, (work, *_) = await open_work(bot, click)
    if work.owner != click.person or not work.is_open:
        raise UserError("That is no longer an open task of yours, so there is nothing to hand over.")
    team = await with_assignee(bot, team, click.choice)
    proposal = Proposal(
        id=stable_id("hand-off", work.id, click.choice, click.ts),
        channel=team.channel.id,
        text=work.text,
        asked_by=click.person,
        source=work.quoted,
        suggested=click.choice,
        private=True,
    ).taking_over(work, team.today)
    async with bot.ledger.begin() as tx:
        await tx.proposals.offer(proposal)
        await tx.agenda.add(ChoreKind.OFFER_HAND_OVER, proposal.channel, click.choice, proposal.id)
    outcome = (
        f"I'll ask {bot.formatter(team).name(click.choice)} in their working hours, and tell you the answer."
    )
    await replace_buttons(bot, click, outcome)


async def offer_hand_over(bot: Bot, team: Team, chore: Chore) -> None:
    """Send the offer of a task to the teammate, unless the task has ended meanwhile."""
    async with bot.ledger.begin() as tx:
        proposal = await tx.proposals.get(chore.subject)
    if proposal and proposal.is_open and _still_theirs(team, proposal):
        await send_direct(
            bot, chore.person, f"offer:{proposal.id}", views.hand_over_offered(bot.formatter(team), proposal)
        )


async def answer_hand_over(bot: Bot, click: Click, accepts: bool) -> None:
    """Record the teammate's answer to an offer, and tell the team if they accept."""
    team, proposal = await open_proposal(bot, click)
    if click.person != proposal.suggested:
        raise UserError("Only the person who was asked can answer this.")
    if proposal.is_open and not _still_theirs(team, proposal):
        await replace_buttons(bot, click, "That task is no longer open, so never mind.")
        return
    if accepts:
        # The team is told under the latest digest, and that message is the evidence from now on.
        async with bot.ledger.begin() as tx:
            digest = await tx.digests.latest(proposal.channel)
        thread = digest.ts if digest else None
        if proposal.is_open:
            notice = views.handed_over(bot.formatter(team), replace(proposal, owner=click.person))
            ts = await post(bot, proposal.channel, f"handed:{proposal.id}", notice, thread)
            proposal = replace(proposal, source=source_of(ts, thread, team.people[click.person]))
    verdict, owner = (Verdict.ACCEPTED, click.person) if accepts else (Verdict.DISMISSED, None)
    proposal = await record_verdict(bot, proposal, click.person, verdict, owner)
    async with bot.ledger.begin() as tx:
        await tx.agenda.add(ChoreKind.REPORT_HAND_OVER, proposal.channel, proposal.asked_by, proposal.id)
    outcome = "It's yours. Thank you!" if proposal.owner else "No problem. It stays where it is."
    await replace_buttons(bot, click, outcome)


async def report_hand_over(bot: Bot, team: Team, chore: Chore) -> None:
    """Tell the person who offered a task what the answer was."""
    async with bot.ledger.begin() as tx:
        proposal = await tx.proposals.get(chore.subject)
    if proposal:
        answer = views.hand_over_answered(bot.formatter(team), proposal)
        await send_direct(bot, chore.person, f"offer-answer:{proposal.id}", answer)


def _still_theirs(team: Team, proposal: Proposal) -> bool:
    ids = set(proposal.takes_over.item_ids if proposal.takes_over else ())
    return any(ids.intersection(work.item_ids) for work in team.work)


def _could_wait(tasks: list[Work]) -> Work | None:
    """The task to put off: preferably one that has no date, that nobody assigned, and that was begun last."""
    return max(tasks, key=lambda task: (task.due or date.max, not task.assigned, task.first.at), default=None)
