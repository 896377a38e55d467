"""Teams as they stand now: their people, absences and open work."""

from bot.core.channels import Channel
from bot.core.team import Team
from bot.queries.viewer import Viewer


async def team_in(viewer: Viewer, channel: Channel) -> Team:
    async with viewer.ledger(channel.id) as tx:
        return await tx.teams.get(channel, viewer.now())


async def teams_of(viewer: Viewer) -> list[Team]:
    """Every team that the viewer may see and that the bot is in, by the name of its channel."""
    teams = []
    for id in viewer.channels:
        async with viewer.ledger(id) as tx:
            if (channel := await tx.channels.get(id)) and not channel.left_at:
                teams.append(await tx.teams.get(channel, viewer.now()))
    return sorted(teams, key=lambda team: team.channel.name)
