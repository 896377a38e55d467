"""Heeding a worry about someone's workload, without keeping or passing on its words."""

from collections.abc import Sequence
from datetime import timedelta

from bot.core.errors import UserError
from bot.core.team import Team
from bot.core.text import mentioned
from bot.features.roles import views
from bot.language.concerns import calls_something_off, is_about_workload, may_end_a_concern
from bot.language.people import with_bare_names
from bot.queries.teams import teams_of
from bot.queries.viewer import person_viewer
from bot.runtime.access import require_workspace_member
from bot.runtime.bot import Bot
from bot.runtime.posting import redraw, reply
from bot.runtime.requests import Click, Request
from bot.runtime.rule_reading import may_follow

LASTS = timedelta(days=14)
MOST_PEOPLE = 5


async def heed(bot: Bot, request: Request, teams: Sequence[Team], text: str) -> None:
    """Answer a worry in private. One about a named teammate's workload holds in each of these channels."""
    people = _named(teams, text)
    if people and is_about_workload(text) and not may_end_a_concern(text):
        await _keep(bot, request, teams, people)
        await reply(bot, request, views.heeded(bot.formatter(teams[0]), _names(teams, people), LASTS))
    else:
        await reply(bot, request, views.not_kept(_names(teams, people)))


async def heed_by_click(bot: Bot, click: Click) -> None:
    """Handle the button by which someone says that their worry was about a workload after all."""
    teams = await teams_of(await person_viewer(bot, click.person))
    teams = [team for team in teams if click.is_direct or team.channel.id == click.channel]
    if not (people := _named(teams, f"<@{click.subject}>")):
        raise UserError("I no longer follow that person's work in a channel of yours.")
    await _keep(bot, click, teams, people)
    await redraw(bot, click, views.heeded(bot.formatter(teams[0]), _names(teams, people), LASTS))


async def drop_if_told(bot: Bot, request: Request, teams: Sequence[Team], text: str) -> bool:
    """Drop the author's concerns about those whom the text names, or else all, if it calls them off."""
    if not may_end_a_concern(text):
        return False
    async with bot.ledger.begin() as tx:
        standing = await tx.concerns.raised_by(request.person, bot.clock())
        named = _named(teams, text)
        # "Staging is fine" names nobody, and is not about a concern.
        people = standing.intersection(named or (standing if calls_something_off(text) else ()))
        await tx.concerns.drop(people, request.person)
    if people:
        await reply(bot, request, views.dropped())
    return bool(people)


async def drop(bot: Bot, click: Click) -> None:
    await require_workspace_member(bot, click.person)
    async with bot.ledger.begin() as tx:
        await tx.concerns.drop(click.subject.split(","), click.person)
    await redraw(bot, click, views.dropped())


async def _keep(bot: Bot, request: Request, teams: Sequence[Team], people: Sequence[str]) -> None:
    for team in teams:
        async with bot.ledger.begin(locking=team.channel.id) as tx:
            await tx.concerns.add(
                team.channel.id, team.members.intersection(people), request.person, team.now + LASTS
            )


def _named(teams: Sequence[Team], text: str) -> list[str]:
    members = {id: each for team in teams for id, each in team.people.items() if id in team.members}
    named = mentioned(with_bare_names(text, members.values())[0])
    return [id for id in dict.fromkeys(named) if id in members and may_follow(members[id])][:MOST_PEOPLE]


def _names(teams: Sequence[Team], people: Sequence[str]) -> dict[str, str]:
    return {id: team.name(id) for id in people for team in teams if id in team.people}
