"""What a channel's earlier digests have said."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from bot.core.ids import moment_of, ts_of
from bot.core.team import Team
from bot.queries.viewer import Viewer
from bot.tracking.digests import ReportedRisk


@dataclass(frozen=True)
class SinceLastDigest:
    """What a new digest is measured against."""

    reported: dict[str, ReportedRisk]
    """By the id of the work."""
    updates: int
    """How many updates have been posted since."""
    at: datetime


async def since_last_digest(viewer: Viewer, team: Team) -> SinceLastDigest:
    channel = team.channel
    async with viewer.ledger(channel.id) as tx:
        last = await tx.digests.latest(channel.id)
        # Before the first digest, what was posted in the day before the bot came is news too.
        since = last.ts if last else ts_of(channel.joined_at - timedelta(days=1))
        reported = await tx.digests.told(channel.id)
        return SinceLastDigest(reported, await tx.messages.count_updates(channel.id, since), moment_of(since))
