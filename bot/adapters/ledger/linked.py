"""The projects that are linked to channels, and their tickets."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from sqlalchemy import ARRAY, ColumnElement, DateTime, Text, and_, bindparam, delete, literal, or_, select

from bot.adapters.ledger.store import Store, among, dump
from bot.adapters.ledger.tables import linked_tickets, milestone_events, tickets, tracker_links
from bot.core.linked_tickets import LinkedTicket
from bot.core.trackers import Link
from bot.core.work import ImportedTicket
from bot.tracking.linked import keys_of

_tickets = linked_tickets.c
_LINKS = select(tracker_links.c.body).where(tracker_links.c.channel == bindparam("in_channel"))
_BEARING_ON = select(_tickets.body).where(
    _tickets.channel == bindparam("in_channel"),
    or_(
        _tickets.people.bool_op("&&")(bindparam("people", type_=ARRAY(Text))),
        _tickets.names.bool_op("&&")(bindparam("names", type_=ARRAY(Text))),
    ),
)


class Linked(Store):
    """Each channel's links to trackers, with what has been read through them."""

    async def links(self, channel: str) -> list[Link]:
        return await self._all(Link, _LINKS.order_by(tracker_links.c.id), in_channel=channel)

    async def link(self, channel: str, project: str) -> Link | None:
        return await self._one(Link, _LINKS.where(tracker_links.c.id == project), in_channel=channel)

    async def save_link(self, channel: str, link: Link) -> None:
        await self._upsert(tracker_links, [{"channel": channel, "id": link.project.id, "body": dump(link)}])

    async def unlink(self, channel: str, project: str) -> list[ImportedTicket]:
        """Deletes a link with its tickets and milestones. Returns the evidence that came from it."""
        await self._db.execute(delete(tracker_links).filter_by(channel=channel, id=project))
        await self._db.execute(delete(linked_tickets).filter_by(channel=channel, project=project))
        dated = milestone_events.c.body["project"].astext == project
        await self._db.execute(delete(milestone_events).where(milestone_events.c.channel == channel, dated))
        from_it = delete(tickets).where(
            tickets.c.channel == channel, tickets.c.body["project"].astext == project
        )
        return await self._all(ImportedTicket, from_it.returning(tickets.c.body))

    async def some(self, channel: str, ids: Iterable[str]) -> dict[str, LinkedTicket]:
        return {each.id: each for each in await self._find(channel, among(_tickets.id, ids))}

    async def bearing_on(self, channel: str, person: str, keys: Iterable[str]) -> list[LinkedTicket]:
        """The tickets that have been the person's live work or have waited, and those with one of these keys."""
        found = await self._all(
            LinkedTicket, _BEARING_ON, in_channel=channel, people=[person], names=list(keys)
        )
        return sorted(found, key=lambda each: each.id)

    async def named(self, channel: str, names: Iterable[str]) -> list[LinkedTicket]:
        """The tickets with one of these keys, or in a target with one of these ids."""
        return await self._find(channel, _tickets.names.bool_op("&&")(literal(list(names), ARRAY(Text))))

    async def titled(self, channel: str, stems: Sequence[str]) -> list[LinkedTicket]:
        """The tickets whose title may hold all of these. A stem's last letter is not always the word's."""
        label = _tickets.body["label"].astext
        return await self._find(
            channel, and_(*(label.icontains(e[:-1] or e, autoescape=True) for e in stems))
        )

    async def open_or_changed(self, channel: str, since: datetime) -> list[LinkedTicket]:
        updated = _tickets.body["now"]["updated"].astext.cast(DateTime(timezone=True))
        return await self._find(channel, or_(_tickets.is_open, updated >= since))

    async def of(self, channel: str, person: str) -> list[LinkedTicket]:
        return await self._find(channel, _tickets.owner == person)

    async def open_ids(self, channel: str, project: str) -> set[str]:
        query = select(_tickets.id).filter_by(channel=channel, project=project, is_open=True)
        return set(await self._db.scalars(query))

    async def after(self, channel: str, id: str, limit: int) -> list[LinkedTicket]:
        """The channel's tickets in the order of their ids, from the one after this."""
        query = select(_tickets.body).where(_tickets.channel == channel, _tickets.id > id)
        return await self._all(LinkedTicket, query.order_by(_tickets.id).limit(limit))

    async def save(self, channel: str, saved: Sequence[LinkedTicket]) -> None:
        rows = [
            {
                "channel": channel,
                "id": each.id,
                "project": each.project,
                "owner": each.owner,
                "is_open": each.now.stage.is_open,
                "people": sorted(each.people if each.is_followed or each.waits else ()),
                "names": sorted(
                    {*keys_of(each), *(f"{each.project}/{target.id}" for target in each.now.targets)}
                ),
                "body": dump(each),
            }
            for each in saved
        ]
        await self._upsert(linked_tickets, rows)

    async def remove(self, channel: str, ids: Iterable[str]) -> None:
        await self._db.execute(
            delete(linked_tickets).where(_tickets.channel == channel, among(_tickets.id, ids))
        )

    async def _find(self, channel: str, condition: ColumnElement[bool]) -> list[LinkedTicket]:
        query = select(_tickets.body).where(_tickets.channel == channel, condition)
        return await self._all(LinkedTicket, query.order_by(_tickets.id))
