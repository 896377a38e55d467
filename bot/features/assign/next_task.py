"""Suggesting what to pick up to someone who has finished their work, and letting them take it."""

from datetime import timedelta

from bot.adapters.slack.actions import Action
from bot.adapters.slack.blocks import actions, button, context, message, note, section
from bot.adapters.slack.formatter import Formatter
from bot.core.agenda import Chore
from bot.core.channels import Nudges
from bot.core.errors import UserError
from bot.core.ids import stable_id
from bot.core.posts import Block, Message
from bot.core.team import Team
from bot.core.work import NOBODY
from bot.features.assign.buttons import record_verdict
from bot.queries.next_tasks import Opening, Why, openings
from bot.queries.viewer import channel_viewer
from bot.runtime.access import with_assignee
from bot.runtime.bot import Bot
from bot.runtime.marks import open_work
from bot.runtime.posting import post, replace_buttons, send_direct, was_sent
from bot.runtime.requests import Click
from bot.tracking.facts import work_fact
from bot.tracking.load import is_strained, reported_load
from bot.tracking.proposals import Proposal, Verdict

MOST_SUGGESTED = 3
STILL_TIMELY = timedelta(days=4)


async def suggest_next(bot: Bot, team: Team, chore: Chore) -> None:
    """Tell someone with nothing open what they could pick up, at most once in a week."""
    person = chore.person
    key = f"next:{person}:{team.calendar.week_of(team.today).first}"
    snoozed_until = team.people[person].preferences.nudges_snoozed_until
    unwanted = team.channel.settings.nudges is Nudges.OFF or (snoozed_until and team.now < snoozed_until)
    has_enough = reported_load(team, person) or is_strained(team, person)
    if unwanted or has_enough or team.now - chore.due_at > STILL_TIMELY or await was_sent(bot, key):
        return
    found, _ = await openings(channel_viewer(bot, team.channel), team, person)
    if found:
        await send_direct(bot, person, key, _suggestions(bot.formatter(team), found[:MOST_SUGGESTED]))


async def take(bot: Bot, click: Click) -> None:
    """Handle **I'll take it**, on an action item that has no owner."""
    team, (work, *_) = await open_work(bot, click)
    id, fmt = stable_id("taken", work.id, click.person), bot.formatter(team)
    async with bot.ledger.begin() as tx:
        is_a_retry = await tx.proposals.get(id) is not None
    if not (is_a_retry or (work.is_open and work.owner == NOBODY)):
        raise UserError("Someone has taken that or closed it since, so there is nothing to pick up.")
    team = await with_assignee(bot, team, click.person)
    proposal = Proposal(id, team.channel.id, work.text, click.person, work.quoted).taking_over(
        work, team.today
    )
    async with bot.ledger.begin(locking=team.channel.id) as tx:
        await tx.proposals.offer(proposal)
    await record_verdict(bot, proposal, click.person, Verdict.GIVEN, click.person)
    taken = note(f"*{fmt.name(click.person)}* has taken {fmt.quote(work.text)}{fmt.due(proposal.due)}.")
    await post(bot, team.channel.id, f"verdict:{id}", taken, proposal.thread)
    await replace_buttons(bot, click, f"{fmt.quote(work.text, 60)} is yours. I've said so in its thread.")


def _suggestions(fmt: Formatter, found: list[Opening]) -> Message:
    return message(
        section(f"I see nothing open for you in <#{fmt.team.channel.id}>. In case it helps:"),
        *(block for each in found for block in _opening(fmt, each)),
        context("There is nothing to press if you have other plans."),
        actions(button("Snooze", Action.SNOOZE_NUDGES, fmt.team.channel.id)),
    )


def _opening(fmt: Formatter, opening: Opening) -> list[Block]:
    work, because = work_fact(opening.work), opening.because
    if because and opening.why is Why.FOLLOWED:
        return [
            section(f"• Last time, after {fmt.quote(because.text)} ({fmt.cite(because)}), {fmt.fact(work)}.")
        ]
    knows = f" It is like your {fmt.quote(because.text)} ({fmt.cite(because)})." if because else ""
    stuck = " They may welcome a hand." * (opening.why is Why.STUCK)
    line = section(f"• {fmt.fact(work)}.{knows}{stuck}")
    return [line] if stuck else [line, actions(button("I'll take it", Action.TAKE, opening.work.id))]
