"""A person's Home tab, and what they can do to their own work there."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date

from bot.adapters.slack.client import SlackRefused
from bot.core.mentions import as_typed, with_mentions
from bot.core.team import Team
from bot.core.text import bare
from bot.core.work import Mark, MarkKind, Work
from bot.features.assistants import token_lines
from bot.features.home.overview_views import MILESTONES_IN_FULL, ChannelOverview, milestones
from bot.features.home.rules import overview
from bot.features.home.titles import replace_title_request
from bot.features.home.views import correction_form, home
from bot.features.milestones import burn_up_image
from bot.features.trackers import identity_line
from bot.queries.milestones import live_outlooks
from bot.queries.search import search
from bot.queries.suggestions import precedent
from bot.queries.teams import teams_of
from bot.queries.viewer import Viewer, person_viewer
from bot.queries.work import areas_of
from bot.runtime.bot import Bot
from bot.runtime.marks import mark_own, own_work
from bot.runtime.requests import Click, Request, Submission

BLOCKERS_LOOKED_UP = 5


async def show(bot: Bot, request: Request) -> None:
    await publish(bot, request.person)


async def show_after(use_case: Callable[[Bot, Click], Awaitable[None]], bot: Bot, click: Click) -> None:
    """Handle a button of Home's that another feature owns, and draw what it has changed."""
    await use_case(bot, click)
    await publish(bot, click.person)


async def publish(bot: Bot, person_id: str, notice: str = "") -> None:
    """Draw a person's Home tab afresh, with `notice` at its top."""
    viewer = await person_viewer(bot, person_id)
    parts = []
    for part in await parts_for(bot, viewer, await teams_of(viewer), person_id):
        team = part.overview.team
        areas = await areas_of(viewer, team, person_id) if person_id in team.last_active else ()
        parts.append(
            replace(
                part, areas=areas, milestones=[(each, None) for each in await live_outlooks(viewer, team)]
            )
        )

    connections = [identity_line(viewer.person)] if bot.offered.projects else []
    if bot.mcp_url:
        async with viewer.own_ledger() as tx:
            connections += token_lines(await tx.tokens.made(person_id))

    async def show_with(shown: Sequence[ChannelOverview]) -> None:
        await bot.slack.publish_home(
            person_id, home(viewer.person, shown, bot.commands, bot.identity.user, notice, connections)
        )

    # A new chart takes a second or two to draw, so the page goes out first with those that there are.
    at_hand = await _with_charts(bot, parts, may_draw=False)
    try:
        await show_with(at_hand)
    except SlackRefused:
        if at_hand == parts:
            raise
        # Slack refuses the whole page for one picture that it no longer has.
        await show_with(parts)
        return
    if (complete := await _with_charts(bot, parts, may_draw=True)) != at_hand:
        # It may also take a while to accept a new picture, which then shows the next time.
        with suppress(SlackRefused):
            await show_with(complete)


async def _with_charts(bot: Bot, parts: Sequence[ChannelOverview], may_draw: bool) -> list[ChannelOverview]:
    charts = {
        (part.place, found.milestone.id): await burn_up_image(bot, part.fmt.team, found, may_draw)
        for part, found, _ in milestones(parts)[:MILESTONES_IN_FULL]
    }
    return [
        replace(
            part,
            milestones=[(each, charts.get((part.place, each.milestone.id))) for each, _ in part.milestones],
        )
        for part in parts
    ]


async def parts_for(bot: Bot, viewer: Viewer, teams: Sequence[Team], person: str) -> list[ChannelOverview]:
    """A person's overview of each team, with earlier fixes for their newest blockers."""
    parts = {team.channel.id: ChannelOverview(bot.formatter(team), overview(team, person)) for team in teams}
    blockers = [(team, work) for team in teams for work in team.blockers(person)]
    newest = sorted(blockers, key=lambda each: each[1].heard, reverse=True)[:BLOCKERS_LOOKED_UP]
    # All at once, so that without memory there is only one deadline to wait out.
    recalled = await asyncio.gather(*(search(viewer, team, work.text) for team, work in newest))
    for (team, work), found in zip(newest, recalled, strict=True):
        part, solved = parts[team.channel.id], precedent(work, found)
        parts[team.channel.id] = replace(
            part,
            precedents={**part.precedents, work.id: solved} if solved else part.precedents,
            memory_behind=part.memory_behind or found.memory_behind,
        )
    return list(parts.values())


async def end(bot: Bot, click: Click, kind: MarkKind) -> None:
    """Record that a person has finished or dropped a piece of their work."""
    team, work = await own_work(bot, click)
    await mark_own(bot, click, team, [Mark(kind, team.now, team.today, work.item_ids)])
    outcome = ":white_check_mark: Done" if kind is MarkKind.FINISHED else ":wastebasket: Dropped"
    await _report(bot, click.person, work, f"{outcome}: {bot.formatter(team).quote(work.text)}")


async def ask_for_correction(bot: Bot, click: Click) -> None:
    team, work = await own_work(bot, click)
    text = as_typed(team, work.text)
    await bot.slack.open_form(click.trigger, correction_form(work, text))


def check_correction(values: Mapping[str, str]) -> dict[str, str]:
    """The errors in a correction form, by field."""
    has_words = any(map(str.isalnum, bare(values["text"])))
    return {} if has_words else {"text": "Say what it is in a few words. To remove it, choose Drop."}


async def correct(bot: Bot, submission: Submission) -> None:
    """Record a person's new wording or date for a piece of their work."""
    team, work = await own_work(bot, submission)
    text = with_mentions(team, " ".join(submission.values["text"].split()), work.text)
    due = date.fromisoformat(day) if (day := submission.values.get("due")) else None
    mark = Mark(MarkKind.REWORDED, team.now, team.today, work.item_ids)
    marks = [replace(mark, text=text)] * (text != work.text)
    if "due" in submission.values and due != work.due:
        marks.append(replace(mark, kind=MarkKind.REDATED, due=due))
    await mark_own(bot, submission, team, marks)
    await _report(bot, submission.person, work, f":pencil2: Corrected: {bot.formatter(team).quote(text)}")


async def _report(bot: Bot, person: str, work: Work, outcome: str) -> None:
    """Show what came of a click on Home, and in the place of any request for this task's title."""
    await replace_title_request(bot, work, outcome)
    await publish(bot, person, outcome)
