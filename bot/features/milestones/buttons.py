"""A milestone's buttons and forms."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date

from bot.adapters.slack.blocks import message, note
from bot.core.calendar import WEEK
from bot.core.errors import UserError
from bot.core.mentions import with_mentions
from bot.core.milestones import Announcement, Change
from bot.core.team import Team
from bot.core.text import bare
from bot.core.work import State
from bot.features.milestones import forms, views
from bot.features.milestones.commands import checked_day, checked_name
from bot.features.milestones.service import end, record, set_date
from bot.queries.milestones import all_milestones, outlook_of
from bot.queries.viewer import channel_viewer
from bot.queries.work import work_since
from bot.runtime.access import authorize
from bot.runtime.bot import Bot
from bot.runtime.posting import reply
from bot.runtime.requests import Click, Request, Submission
from bot.tracking.milestones.fold import Milestone, with_the_name

FINISHED_WITHIN = 4 * WEEK


async def open_form(bot: Bot, request: Request) -> None:
    """Handle `/pm milestone` with nothing after it."""
    await bot.slack.open_form(request.trigger, forms.date_form(await authorize(bot, request), None))


async def ask_for_date(bot: Bot, click: Click) -> None:
    channel, id = click.subject.split(",")
    team, found = await _open(bot, click) if id else (await authorize(bot, click, channel), None)
    await bot.slack.open_form(click.trigger, forms.date_form(team, found))


def check_date(values: Mapping[str, str]) -> dict[str, str]:
    """The errors in a milestone's form, by field."""
    return (
        {}
        if any(map(str.isalnum, bare(values["name"])))
        else {"name": "Give it a name, such as “Spring launch”."}
    )


async def save_date(bot: Bot, submission: Submission) -> None:
    channel, id = submission.subject.split(",")
    team, found = await _open(bot, submission) if id else (await authorize(bot, submission, channel), None)
    name = checked_name(with_mentions(team, submission.values["name"], ""), bot.commands.pm)
    namesake = with_the_name(name, await all_milestones(channel_viewer(bot, team.channel), team))
    if found and namesake and namesake.id != found.id:
        raise UserError("Another milestone has that name, so nothing has changed. Pick a different one.")
    day = date.fromisoformat(submission.values["day"])
    reason = with_mentions(team, " ".join(submission.values.get("reason", "").split()), "")
    day = day if found and day == found.day else checked_day(day, team.today)
    await set_date(bot, team, submission, Announcement(Change.DATED, name, day, reason=reason, milestone=id))


async def ask_for_work(bot: Bot, click: Click) -> None:
    team, found = await _open(bot, click)
    viewer = channel_viewer(bot, team.channel)
    outlook = await outlook_of(viewer, team, found, await all_milestones(viewer, team))
    threatening = (threat.work for threat in outlook.threats)
    inside = {each.id: each for each in (*threatening, *outlook.left, *outlook.unheard, *outlook.done)}
    lately = await work_since(viewer, team, team.now - FINISHED_WITHIN)
    outside = [
        e for e in lately if e.id not in inside and not e.routine and e.state in (State.OPEN, State.FINISHED)
    ]
    outside.sort(key=lambda each: (each.is_open, each.heard), reverse=True)
    await bot.slack.open_form(
        click.trigger, forms.work_form(team, found, [*inside.values(), *outlook.other_waits], outside)
    )


async def save_work(bot: Bot, submission: Submission) -> None:
    team, found = await _open(bot, submission)
    for name, change in (("add", Change.ADDED), ("remove", Change.REMOVED)):
        if chosen := submission.values.get(name):
            said = Announcement(change, milestone=found.id, ids=tuple(chosen.split(",")))
            await record(bot, team, replace(submission, key=f"{submission.key}/{name}"), said)
    team, found = await _open(bot, submission)
    viewer = channel_viewer(bot, team.channel)
    outlook = await outlook_of(viewer, team, found, await all_milestones(viewer, team))
    await reply(
        bot, replace(submission, channel=team.channel.id), message(*views.card(bot.formatter(team), outlook))
    )


async def end_by_click(bot: Bot, click: Click, change: Change) -> None:
    team, found = await _open(bot, click)
    await end(bot, team, click, found, Announcement(change))


async def deny(bot: Bot, click: Click) -> None:
    """Handle the button by which a member says that a milestone, or a change to one, was misheard."""
    channel, ts = click.subject.split(",")
    team = await authorize(bot, click, channel)
    await record(bot, team, click, Announcement(Change.DENIED, ids=(ts,)))
    await reply(
        bot, click, note(f"I've taken that back. `{bot.commands.pm} milestones` shows what stands now.")
    )


async def _open(bot: Bot, request: Click | Submission) -> tuple[Team, Milestone]:
    channel, id = request.subject.split(",")
    team = await authorize(bot, request, channel)
    found = next(
        (e for e in await all_milestones(channel_viewer(bot, team.channel), team) if e.id == id), None
    )
    if found is None:
        raise UserError(f"That milestone is gone. `{bot.commands.pm} milestones` shows those that stand.")
    return team, found
