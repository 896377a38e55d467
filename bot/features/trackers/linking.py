"""`/pm link` and `/pm unlink`."""

import re
from collections.abc import Collection
from datetime import timedelta

from bot.adapters.slack.blocks import note
from bot.adapters.slack.formatter import listed
from bot.core.agenda import ChoreKind
from bot.core.errors import UserError
from bot.core.team import Team
from bot.core.trackers import Cursor, Link, Project
from bot.features.trackers import views
from bot.runtime import people
from bot.runtime.access import authorize
from bot.runtime.bot import Bot
from bot.runtime.linked_tickets import forget_project
from bot.runtime.posting import post, redraw, reply
from bot.runtime.requests import Click, Request

HISTORY = timedelta(days=180)
MOST_LINKS = 10


async def link(bot: Bot, request: Request) -> None:
    """Handle `/pm link`. It asks first, since the whole channel will see the project's titles."""
    team = await authorize(bot, request)
    if not bot.offered.projects:
        raise UserError(
            "No tracker is set up. Whoever runs me can add GitHub, Jira or Linear: see docs/trackers.md."
        )
    wanted = (
        [_named(request.text, bot.offered.projects, "may be linked")]
        if request.text
        else bot.offered.projects
    )
    await reply(bot, request, views.offer(bot.formatter(team), wanted))


async def unlink(bot: Bot, request: Request) -> None:
    team = await authorize(bot, request)
    if not (linked := [each.project for each in team.links]):
        raise UserError(f"Nothing is linked to this channel. `{bot.commands.pm} link` shows what can be.")
    wanted = [_named(request.text, linked, "is linked here")] if request.text else linked
    await reply(bot, request, views.offer(bot.formatter(team), wanted))


async def switch(bot: Bot, click: Click) -> None:
    """Handle **Link** and **Unlink**."""
    channel, _, project = click.subject.partition(",")
    team = await authorize(bot, click, channel)
    linked = {each.project.id for each in team.links}
    await set_links(bot, team, click, linked | {project} if click.choice == "on" else linked - {project})
    await redraw(
        bot, click, note("Linked. I'm reading it now." if click.choice == "on" else "Unlinked and erased.")
    )


async def set_links(bot: Bot, team: Team, request: Request, wanted: Collection[str]) -> None:
    """Make these the channel's links, by their projects' ids, and tell the channel of each change."""
    channel, fmt = team.channel.id, bot.formatter(team)
    linked, offered = (
        {each.project.id: each.project for each in team.links},
        {e.id: e for e in bot.offered.projects},
    )
    new = [id for id in sorted(wanted) if id not in linked]
    if any(id not in offered for id in new):
        raise UserError(f"That can no longer be linked. `{bot.commands.pm} link` shows what can be.")
    if len(wanted) > MOST_LINKS:
        raise UserError(f"A channel can have {MOST_LINKS} links. Unlink one first.")
    if new:
        # Profiles that were fetched before the bot could see email addresses have none.
        await people.refreshed(
            bot, team.members if len(team.members) <= people.MEMBERS_LOOKED_UP else team.last_active
        )
    for id in new:
        await post(bot, channel, f"linked:{request.key}:{id}", views.linked(fmt, request.person, offered[id]))
        await add_link(bot, channel, offered[id])
    for id in (each for each in linked if each not in wanted):
        await post(
            bot, channel, f"unlinked:{request.key}:{id}", views.unlinked(fmt, request.person, linked[id])
        )
        async with bot.ledger.begin(locking=channel) as tx:
            await forget_project(tx, channel, id)


async def add_link(bot: Bot, channel: str, project: Project) -> None:
    now = bot.clock()
    async with bot.ledger.begin(locking=channel) as tx:
        await tx.linked.save_link(channel, Link(project, now, Cursor(now - HISTORY)))
        await tx.agenda.add(ChoreKind.POLL, channel, subject=project.id)


def _named(text: str, projects: Collection[Project], what: str) -> Project:
    """The project that the words name, as in "PAY", "jira PAY", "acme/shop" or a repository's address."""
    typed = re.sub(r"https?://[^/]+/|:", " ", text.lower()).strip(" /").split()
    found = [each for each in projects if typed in _ways_to_name(each)]
    if len(found) > 1:
        raise UserError(
            f"Do you mean {listed(map(str, found), 'or')}? Write it like `{found[0].service} {found[0].key}`."
        )
    if not found:
        raise UserError(f"Nothing by that name {what}. There is {listed(map(str, projects))}.")
    return found[0]


def _ways_to_name(project: Project) -> list[list[str]]:
    key, service = project.key.lower(), project.service.lower()
    names = (key, key.rpartition("/")[2])
    return [way for name in names for way in ([name], [service, name], [name, "in", service])]
