"""What each bank should hold, and how far it is behind."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import case, delete, func, literal, select, update
from sqlalchemy.dialects.postgresql import insert

from bot.adapters.ledger.store import Store, among, dump, load
from bot.adapters.ledger.tables import records
from bot.core.ids import stable_id
from bot.core.records import Record, RecordKind

_REMOVED = ""
REMOVAL = {"body": None, "checksum": _REMOVED, "retained": False}


@dataclass(frozen=True)
class Backlog:
    """The records that a bank has yet to retain, and the ids that it has yet to forget."""

    to_retain: list[Record]
    to_forget: list[str]

    def __len__(self) -> int:
        return len(self.to_retain) + len(self.to_forget)

    def singly(self) -> dict[str, "Backlog"]:
        """Splits it into one backlog for each record, by id."""
        forgetting = {each: Backlog([], [each]) for each in self.to_forget}
        return forgetting | {record.id: Backlog([record], []) for record in self.to_retain}


class Records(Store):
    """Stores what each bank should hold, and whether it holds it yet."""

    async def save(self, channel: str, saved: Sequence[Record]) -> None:
        """Stores records. One whose text, kind or person has changed has to be retained again."""
        if not saved:
            return
        statement = insert(records)
        new = statement.excluded
        changes = {name: new[name] for name in ("kind", "person", "seen", "body", "checksum")}
        same_in_bank = case((records.c.checksum == new.checksum, records.c.retained), else_=False)
        await self._db.execute(
            statement.on_conflict_do_update(
                index_elements=list(records.primary_key), set_=changes | {"retained": same_in_bank}
            ),
            [_row(channel, record) for record in saved],
        )

    async def remove(self, channel: str, ids: Iterable[str]) -> None:
        """Removes records from answers at once, and from the bank when it is next brought up to date."""
        await self._db.execute(
            update(records).where(records.c.channel == channel, among(records.c.id, ids)).values(REMOVAL)
        )

    async def some(self, channel: str, ids: Iterable[str]) -> list[Record]:
        query = select(records.c.body).where(records.c.channel == channel, records.c.body.is_not(None))
        return await self._all(Record, query.where(among(records.c.id, ids)))

    async def newest(
        self, channel: str, kinds: Sequence[RecordKind], limit: int, person: str | None = None
    ) -> list[Record]:
        query = select(records.c.body).where(
            records.c.channel == channel, records.c.body.is_not(None), among(records.c.kind, kinds)
        )
        if person:
            query = query.where(records.c.person == person)
        return await self._all(Record, query.order_by(records.c.seen.desc(), records.c.id).limit(limit))

    async def ids_of(self, channel: str, kind: RecordKind) -> set[str]:
        query = select(records.c.id).where(
            records.c.channel == channel, records.c.kind == kind, records.c.body.is_not(None)
        )
        return set(await self._db.scalars(query))

    async def holding(
        self, channel: str, stems: Sequence[str], among_newest: int, limit: int
    ) -> list[Record]:
        """Those of the newest records that have the most of these strings, in any case."""
        newest = (
            select(records.c.body, records.c.seen, func.lower(records.c.body["text"].astext).label("text"))
            .where(records.c.channel == channel, records.c.body.is_not(None))
            .order_by(records.c.seen.desc())
            .limit(among_newest)
            .subquery()
        )
        held = sum((func.sign(func.strpos(newest.c.text, stem)) for stem in stems), literal(0))
        query = select(newest.c.body).where(held > 0).order_by(held.desc(), newest.c.seen.desc())
        return await self._all(Record, query.limit(limit))

    async def said_between(
        self, channel: str, start: datetime, end: datetime, people: Collection[str], limit: int
    ) -> list[Record]:
        """The newest records of messages from that time, by these people or else by anyone."""
        query = select(records.c.body).where(
            records.c.channel == channel,
            records.c.kind == RecordKind.MESSAGE,
            records.c.body.is_not(None),
            records.c.seen.between(start, end),
        )
        if people:
            query = query.where(among(records.c.person, people))
        return await self._all(Record, query.order_by(records.c.seen.desc()).limit(limit))

    async def count(self, channel: str) -> int:
        return await self._db.scalar(select(func.count()).where(records.c.channel == channel)) or 0

    async def sizes(self, channel: str, kinds: Sequence[RecordKind]) -> tuple[int, int]:
        """Counts the records of these kinds, and those among them that the bank has yet to retain or forget."""
        query = select(func.count(), func.count().filter(~records.c.retained))
        query = query.where(records.c.channel == channel, among(records.c.kind, kinds))
        size, behind = (await self._db.execute(query)).one()
        return size, behind

    async def count_behind(self, channel: str) -> int:
        """Counts the records that the bank has yet to retain or forget."""
        query = select(func.count()).where(records.c.channel == channel, ~records.c.retained)
        return await self._db.scalar(query) or 0

    async def outdated(self, channel: str) -> set[str]:
        """The ids under which the bank may hold another text."""
        query = select(records.c.id).where(records.c.channel == channel, ~records.c.retained)
        return set(await self._db.scalars(query))

    async def retained_texts(self, channel: str) -> dict[str, str]:
        """What the bank is believed to hold, by id."""
        query = select(records.c.id, records.c.body["text"].astext)
        rows = await self._db.execute(query.where(records.c.channel == channel, records.c.retained))
        return dict(rows.tuples().all())

    async def mark_out_of_sync(self, channel: str, ids: Collection[str], now: datetime) -> None:
        """Notes that the bank is wrong about these ids. Each is retained again, or forgotten if it has no record."""
        if ids:
            removed = {"kind": "", "person": "", "seen": now, "checksum": _REMOVED, "retained": False}
            statement = insert(records).on_conflict_do_update(
                index_elements=list(records.primary_key), set_={"retained": False}
            )
            await self._db.execute(statement, [removed | {"channel": channel, "id": each} for each in ids])

    async def backlog(self, channel: str, limit: int, skipping: Iterable[str] = ()) -> Backlog:
        """The next changes for the bank: removals first, then the newest records."""
        query = select(records.c.id, records.c.body).where(
            records.c.channel == channel, ~records.c.retained, ~among(records.c.id, skipping)
        )
        query = query.order_by(records.c.body.is_not(None), records.c.seen.desc()).limit(limit)
        rows = (await self._db.execute(query)).all()
        return Backlog(
            [load(Record, row.body) for row in rows if row.body], [row.id for row in rows if not row.body]
        )

    async def settle(self, channel: str, done: Backlog) -> None:
        """Marks a backlog as worked off, apart from the records that have changed meanwhile."""
        here = records.c.channel == channel
        ids, checksums = [each.id for each in done.to_retain], map(_checksum, done.to_retain)
        unchanged = among(records.c.id, ids) & among(records.c.checksum, checksums)
        await self._db.execute(update(records).where(here, unchanged).values(retained=True))
        await self._db.execute(
            delete(records).where(here, among(records.c.id, done.to_forget), records.c.body.is_(None))
        )


def _checksum(record: Record) -> str:
    return stable_id(record.id, record.kind, record.person, record.text)


def _row(channel: str, record: Record) -> dict[str, object]:
    return {
        "channel": channel,
        "id": record.id,
        "kind": record.kind,
        "person": record.person,
        "seen": record.seen,
        "body": dump(record),
        "checksum": _checksum(record),
        "retained": False,
    }
