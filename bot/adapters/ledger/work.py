"""Tasks and blockers as last folded, and the clicks and links that go into the fold."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from pydantic import TypeAdapter
from sqlalchemy import ARRAY, ColumnElement, Text, delete, literal, or_, select, update

from bot.adapters.ledger.store import Store, among, dump, load
from bot.adapters.ledger.tables import links, marks, work
from bot.adapters.ledger.tickets import Tickets
from bot.adapters.threads import run_in_thread
from bot.core.ids import stable_id
from bot.core.work import Mark, Work

_WORK = TypeAdapter(Work)
_FOLLOWED = ~work.c.evidence_only


@dataclass(frozen=True)
class StoredMark:
    """A click, with who made it."""

    id: str
    by: str
    mark: Mark


class WorkItems(Store):
    """Stores work. Only `some` and `channel_of` find the work of imported tickets, which is evidence only."""

    @property
    def tickets(self) -> Tickets:
        return Tickets(self._db)

    async def open(self, channel: str) -> list[Work]:
        return await self._find(channel, _FOLLOWED & work.c.ended.is_(None))

    async def some(self, channel: str, ids: Iterable[str]) -> dict[str, Work]:
        """Finds work by any of its item ids, so that an id from before an edit still finds its work."""
        wanted = set(ids)
        found = await self._find(channel, _naming(wanted))
        return {item: each for each in found for item in wanted.intersection(each.item_ids)}

    async def channel_of(self, ids: Iterable[str]) -> str | None:
        """The channel whose work has one of these item ids."""
        channel: str | None = await self._db.scalar(select(work.c.channel).where(_naming(ids)).limit(1))
        return channel

    async def alive_since(self, channel: str, since: datetime, owner: str | None = None) -> list[Work]:
        """The work that is open, or ended no earlier than `since`."""
        alive = _FOLLOWED & or_(work.c.ended.is_(None), work.c.ended >= since)
        return await self._find(channel, alive & (work.c.owner == owner) if owner else alive)

    async def replace(self, channel: str, owner: str, folded: Sequence[Work]) -> tuple[list[Work], set[str]]:
        """Stores one person's work. Returns what is new or changed, and the ids that are gone."""
        theirs = (work.c.channel == channel) & (work.c.owner == owner) & _FOLLOWED
        rows = await self._db.execute(select(work.c.id, work.c.checksum).where(theirs))
        stored = {row.id: row.checksum for row in rows}
        checksums = await run_in_thread(lambda: {each.id: _checksum(each) for each in folded})
        changed = [each for each in folded if stored.get(each.id) != checksums[each.id]]
        if gone := stored.keys() - checksums.keys():
            await self._db.execute(delete(work).where(theirs, among(work.c.id, gone)))
        await self.save(channel, changed)
        return changed, gone

    async def save(self, channel: str, folded: Sequence[Work]) -> None:
        await self._upsert(work, [_row(channel, each) for each in folded])

    async def marks(self, channel: str, person: str) -> list[Mark]:
        query = select(marks.c.body).where(marks.c.channel == channel, marks.c.person == person)
        return await self._all(Mark, query)

    async def mark(self, channel: str, person: str, mark: Mark, by: str, key: str) -> None:
        """Stores a click on `person`'s work. The request's `key` makes a repeat of it change nothing."""
        row = {"channel": channel, "person": person, "by": by, "body": dump(mark)}
        await self._upsert(marks, [row | {"id": stable_id(key, person, mark.item_ids)}])

    async def last_click(self, channel: str, work: Work) -> StoredMark | None:
        """The newest click on a piece of work."""
        query = select(marks).where(
            marks.c.channel == channel, marks.c.person == work.owner, _on(work.item_ids)
        )
        found = [StoredMark(row.id, row.by, load(Mark, row.body)) for row in await self._db.execute(query)]
        return max(found, key=lambda each: each.mark.at, default=None)

    async def remove_mark(self, channel: str, id: str) -> None:
        await self._db.execute(delete(marks).where(marks.c.channel == channel, marks.c.id == id))

    async def unmark(self, channel: str, person: str, ids: Iterable[str]) -> None:
        """Takes these items out of the marks. A mark is deleted with its last item, or at once if it has wording."""
        gone = set(ids)
        theirs = (marks.c.channel == channel) & (marks.c.person == person)
        for row in (await self._db.execute(select(marks.c.id, marks.c.body).where(theirs, _on(gone)))).all():
            mark, this = load(Mark, row.body), theirs & (marks.c.id == row.id)
            left = tuple(item for item in mark.item_ids if item not in gone)
            if left and mark.text is None:
                body = dump(replace(mark, item_ids=left))
                await self._db.execute(update(marks).where(this).values(body=body))
            else:
                await self._db.execute(delete(marks).where(this))

    async def links(self, channel: str, person: str) -> dict[str, str]:
        """Maps an item's id to that of an earlier item which was found to be the same work."""
        rows = await self._db.execute(
            select(links).where(links.c.channel == channel, links.c.person == person)
        )
        return {row.item: row.earlier for row in rows}

    async def link(self, channel: str, person: str, earlier: Mapping[str, str]) -> None:
        theirs = {"channel": channel, "person": person}
        await self._upsert(links, [theirs | {"item": item, "earlier": old} for item, old in earlier.items()])

    async def unlink(self, channel: str, items: Iterable[str]) -> None:
        """Deletes the links that have one of these items at either end."""
        ids = list(items)
        either_end = among(links.c.item, ids) | among(links.c.earlier, ids)
        await self._db.execute(delete(links).where(links.c.channel == channel, either_end))

    async def unlink_later(self, channel: str, items: Iterable[str]) -> None:
        """Deletes the links from these items to earlier ones."""
        await self._db.execute(delete(links).where(links.c.channel == channel, among(links.c.item, items)))

    async def _find(self, channel: str, condition: ColumnElement[bool]) -> list[Work]:
        bodies = await self._db.scalars(select(work.c.body).where(work.c.channel == channel, condition))
        found = [load(Work, body) for body in bodies]
        return sorted(found, key=lambda each: (each.first.at, each.id))


def _on(ids: Iterable[str]) -> ColumnElement[bool]:
    """The condition that a mark is on one of these items."""
    on_them: ColumnElement[bool] = marks.c.body["item_ids"].has_any(literal(list(ids), ARRAY(Text)))
    return on_them


def _naming(ids: Iterable[str]) -> ColumnElement[bool]:
    return work.c.item_ids.bool_op("&&")(literal(list(ids), ARRAY(Text)))


def _checksum(each: Work) -> str:
    # Every refold does this for all of a person's work, and JSON is much quicker to make than a repr.
    return stable_id(_WORK.dump_json(each).decode())


def _row(channel: str, each: Work) -> dict[str, object]:
    return {
        "channel": channel,
        "id": each.id,
        "owner": each.owner,
        "item_ids": list(each.item_ids),
        "ended": None if each.is_open else each.ended or each.latest.at,
        "evidence_only": each.evidence_only,
        "checksum": _checksum(each),
        "body": dump(each),
    }
