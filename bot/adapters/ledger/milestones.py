"""What has been said and done about milestones and sprints."""

from collections.abc import Iterable

from sqlalchemy import bindparam, delete, select

from bot.adapters.ledger.store import Store, among_parameter, dump
from bot.adapters.ledger.tables import milestone_events
from bot.core.milestones import MilestoneEvent

_HERE = milestone_events.c.channel == bindparam("in_channel")
_ALL = select(milestone_events.c.body).where(_HERE)
_REMOVE = (
    delete(milestone_events)
    .where(_HERE, among_parameter(milestone_events.c.body["source"]["ts"].astext, "stamps"))
    .returning(milestone_events.c.id)
)


class Milestones(Store):
    """The events from which each channel's milestones and sprints are folded."""

    async def events(self, channel: str) -> list[MilestoneEvent]:
        return await self._all(MilestoneEvent, _ALL, in_channel=channel)

    async def save(self, channel: str, events: Iterable[MilestoneEvent]) -> None:
        await self._upsert(
            milestone_events, [{"channel": channel, "id": e.id, "body": dump(e)} for e in events]
        )

    async def remove_from(self, channel: str, stamps: Iterable[str]) -> bool:
        """Removes the events of these messages, and returns whether they had any."""
        wanted = list(stamps)
        return bool(wanted and await self._dicts(_REMOVE, in_channel=channel, stamps=wanted))
