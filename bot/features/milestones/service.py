"""Setting, moving, ending and listing milestones, and starting and stopping sprints."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches

from bot.adapters.slack.blocks import message, note
from bot.adapters.slack.formatter import listed
from bot.core.errors import UserError
from bot.core.ids import stable_id, ts_of
from bot.core.milestones import Announcement, Change, MilestoneEvent
from bot.core.posts import Message
from bot.core.team import Team
from bot.features.milestones import views
from bot.features.milestones.commands import milestone_command, sprint_command
from bot.queries.milestones import MOST_LIVE, live_outlooks, milestone_events, outlook_of
from bot.queries.viewer import channel_viewer
from bot.runtime.access import authorize
from bot.runtime.bot import Bot
from bot.runtime.heard_milestones import redraw_latest_digest
from bot.runtime.posting import post, reply
from bot.runtime.requests import Request
from bot.runtime.rule_reading import source_of
from bot.tracking.milestones.fold import Milestone, milestones_of, named, with_the_name
from bot.tracking.milestones.outlook import is_live
from bot.tracking.milestones.sprints import sprint_on

EARLIER_SHOWN = 5
A_TYPO = 0.85


async def milestone(bot: Bot, request: Request) -> None:
    """Handle `/pm milestone`, which sets, moves or ends one, or shows how it stands."""
    team = await authorize(bot, request)
    viewer = channel_viewer(bot, team.channel)
    said = milestone_command(request.text, team.today, bot.commands.pm)
    every = await _before(bot, team, request)
    if isinstance(said, str):
        found = await outlook_of(viewer, team, _the_one(bot, team, said, every), every)
        await reply(bot, request, message(*views.card(bot.formatter(team), found)))
    elif said.change is Change.DATED:
        await set_date(bot, team, request, said)
    else:
        await end(bot, team, request, _the_one(bot, team, said.name, every), said)


async def list_milestones(bot: Bot, request: Request) -> None:
    await reply(bot, request, await all_as_they_stand(bot, await authorize(bot, request)))


async def all_as_they_stand(bot: Bot, team: Team) -> Message:
    viewer = channel_viewer(bot, team.channel)
    events = await milestone_events(viewer, team)
    over = [each for each in reversed(milestones_of(events)) if not is_live(team, each)][:EARLIER_SHOWN]
    live = await live_outlooks(viewer, team)
    return views.listing(bot.formatter(team), live, over, sprint_on(events, team.today))


async def sprint(bot: Bot, request: Request) -> None:
    """Handle `/pm sprint start`, `goal` and `stop`."""
    team, pm = await authorize(bot, request), bot.commands.pm
    said = sprint_command(request.text, team.today, pm)
    events = [
        e for e in await milestone_events(channel_viewer(bot, team.channel), team) if e.id != _id(request)
    ]
    current = sprint_on(events, team.today)
    if said.change is Change.SPRINT_GOAL and current:
        # On its last day a sprint is as good as over, and a goal is for the next.
        is_over = team.calendar.age(team.today, current.days.last) == 0
        said = replace(said, day=current.shifted(is_over).first)
    event = _event(team, request, said, ts_of(team.now))
    meant = sprint_on([*events, event], said.day) if said.day else current
    if meant is None:
        raise UserError(
            f"No sprint is running. Start one with `{pm} sprint start Monday for 2 weeks: its goal`."
        )
    await record(
        bot,
        team,
        request,
        said,
        views.sprint_changed(bot.formatter(team), request.person, said.change, meant),
    )


async def set_date(bot: Bot, team: Team, request: Request, said: Announcement) -> None:
    """Set a milestone, or move the one that has this id or just this name."""
    every, fmt = await _before(bot, team, request), bot.formatter(team)
    before = next((e for e in every if e.id == said.milestone), None) or with_the_name(said.name, every)
    if not before and sum(is_live(team, each) for each in every) >= MOST_LIVE:
        raise UserError(f"A channel can have {MOST_LIVE} live milestones. Mark one as done or drop it first.")
    is_no_news = before and (before.day, before.name) == (said.day, said.name) and not said.reason
    if before and is_no_news and not (before.ended or before.is_only_heard):
        await reply(bot, request, note(f"*{fmt.words(before.name)}* is due {fmt.day(before.day)} already."))
    else:
        await record(bot, team, request, said, views.changed(fmt, request.person, said, before))
    live = {each.name.lower(): each for each in every if not each.ended}
    if not before and (close := get_close_matches(said.name.lower(), live, n=1, cutoff=A_TYPO)):
        hint = (
            f"That is a new milestone, beside *{fmt.words(live[close[0]].name)}*. Drop it if that was a typo."
        )
        await reply(bot, request, note(hint))


async def end(bot: Bot, team: Team, request: Request, ending: Milestone, said: Announcement) -> None:
    """Mark a milestone as done or dropped."""
    if ending.ended and ending.ended.id != _id(request):
        raise UserError(
            f"That milestone has been {'marked as done' if ending.is_met else 'dropped'} already."
        )
    said = replace(said, name="", milestone=ending.id)
    await record(bot, team, request, said, views.changed(bot.formatter(team), request.person, said, ending))


async def record(
    bot: Bot, team: Team, request: Request, said: Announcement, notice: Message | None = None
) -> None:
    """Store an event. Its notice in the channel, if it has one, is the evidence that is linked to."""
    channel, id = team.channel.id, _id(request)
    ts = await post(bot, channel, f"milestone:{id}", notice) if notice else ""
    async with bot.ledger.begin(locking=channel) as tx:
        await tx.milestones.save(channel, [_event(team, request, said, ts)])
        await redraw_latest_digest(tx, channel)


def _id(request: Request) -> str:
    return stable_id("milestone", request.key)


def _event(team: Team, request: Request, said: Announcement, ts: str) -> MilestoneEvent:
    source = source_of(ts or ts_of(team.now), None, team.people[request.person])
    return MilestoneEvent(_id(request), said, request.person, replace(source, ts=ts, day=team.today))


async def _before(bot: Bot, team: Team, request: Request) -> list[Milestone]:
    """The milestones without what an earlier attempt at this request did to them."""
    events = await milestone_events(channel_viewer(bot, team.channel), team)
    return milestones_of(each for each in events if each.id != _id(request))


def _the_one(bot: Bot, team: Team, name: str, every: Sequence[Milestone]) -> Milestone:
    found = named(name, [each for each in every if not each.ended]) or named(name, every)[-1:]
    if len(found) == 1:
        return found[0]
    if found:
        raise UserError(
            f"Do you mean {listed((f'“{each.name}”' for each in found), 'or')}? Give its whole name."
        )
    pm = bot.commands.pm
    raise UserError(
        f"I know of no milestone “{name[:80]}”. `{pm} milestones` lists them, "
        f"and `{pm} milestone name by 3 May` sets one."
    )
