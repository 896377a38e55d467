"""Telling an owner, privately and once, that their word and the tracker disagree."""

from bot.core.agenda import Chore
from bot.core.team import Team
from bot.features.trackers import views
from bot.queries.tickets import disagreements
from bot.queries.viewer import channel_viewer
from bot.runtime.bot import Bot
from bot.runtime.posting import send_direct


async def tell_disagreement(bot: Bot, team: Team, chore: Chore) -> None:
    """It is looked at again first, since the ticket may have been put right meanwhile."""
    for work, ticket, kind in await disagreements(channel_viewer(bot, team.channel), team):
        if work.id == chore.subject:
            key = f"disagreement:{chore.person}:{ticket.id}:{kind}"
            await send_direct(
                bot, chore.person, key, views.disagreement(bot.formatter(team), work, ticket, kind)
            )
