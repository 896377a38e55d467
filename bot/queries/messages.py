"""How a message was read."""

from bot.adapters.ledger.messages import StoredMessage
from bot.core.team import Team
from bot.queries.viewer import Viewer


async def stored_message(viewer: Viewer, team: Team, ts: str) -> StoredMessage | None:
    async with viewer.ledger(team.channel.id) as tx:
        return (await tx.messages.some(team.channel.id, [ts])).get(ts)
