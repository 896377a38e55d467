"""Deleting what a channel has held for too long, or all of it."""

from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Table, cast, delete, exists, func, or_, select, update

from bot.adapters.ledger.personal import naming
from bot.adapters.ledger.records import REMOVAL
from bot.adapters.ledger.store import Store, among
from bot.adapters.ledger.tables import (
    Moment,
    absences,
    concerns,
    decisions,
    digests,
    inbox,
    linked_tickets,
    links,
    marks,
    members,
    messages,
    milestone_events,
    posts,
    proposals,
    quotations,
    records,
    roles,
    tickets,
    told,
    work,
)
from bot.core.data_counts import DataCounts
from bot.core.ids import ts_of
from bot.core.records import RecordKind


def _moment(field: ColumnElement[Any]) -> ColumnElement[datetime]:
    return cast(field.astext, Moment)


_asked, _settled = _moment(proposals.c.body["source"]["at"]), _moment(proposals.c.body["decided_at"])
_decided = _moment(decisions.c.body["source"]["at"])
_opened, _created = _moment(records.c.body["opened"]), _moment(tickets.c.body["created"])


class Expiry(Store):
    """Deletes a channel's rows by their age."""

    async def held_until(self, channel: str, until: datetime) -> DataCounts:
        """Counts what `erase_until` would delete."""

        async def count(table: Table, *conditions: ColumnElement[bool]) -> int:
            return (
                await self._db.scalar(select(func.count()).where(table.c.channel == channel, *conditions))
                or 0
            )

        return DataCounts(
            updates=await count(messages, messages.c.body.is_not(None), messages.c.ts <= ts_of(until)),
            work=await count(work, ~work.c.evidence_only, _moment(work.c.body["latest"]["at"]) <= until),
            tickets=await count(tickets, _created <= until),
            decisions=await count(decisions, decisions.c.body["standing"].as_boolean(), _decided <= until),
        )

    async def erase_until(self, channel: str, until: datetime) -> set[str]:
        """Deletes what was said or done until then. Returns the people whose work is to be refolded."""

        async def erase(table: Table, old: ColumnElement[bool], *named: ColumnElement[Any]) -> set[str]:
            statement = (
                delete(table).where(table.c.channel == channel, old).returning(*named or [table.c.channel])
            )
            return {value for row in await self._db.execute(statement) for value in row if value}

        parties = proposals.c.body["owner"].astext, proposals.c.body["takes_over"]["owner"].astext
        old = messages.c.ts <= ts_of(until)
        concerned = select(func.unnest(messages.c.concerns)).where(messages.c.channel == channel, old)
        touched = set(await self._db.scalars(concerned)) | await erase(messages, old, messages.c.author)
        touched |= await erase(marks, _moment(marks.c.body["at"]) <= until, marks.c.person)
        touched |= await erase(proposals, func.greatest(_asked, _settled) <= until, *parties)
        touched |= await erase(tickets, _created <= until, tickets.c.owner)
        untouched = _moment(linked_tickets.c.body["now"]["updated"]) <= until
        touched |= await erase(linked_tickets, untouched, linked_tickets.c.owner)
        await erase(work, work.c.evidence_only & (_moment(work.c.body["first"]["at"]) <= until))
        await erase(decisions, _decided <= until)
        await erase(roles, _moment(roles.c.body["source"]["at"]) <= until)
        await erase(milestone_events, _moment(milestone_events.c.body["source"]["at"]) <= until)
        await erase(concerns, concerns.c.until <= until)
        await erase(digests, digests.c.at <= until)
        await self._db.execute(delete(posts).where(posts.c.recipient == channel, posts.c.at <= until))
        # The other records go when their owners' work is folded again.
        kinds = among(records.c.kind, [RecordKind.TICKET, RecordKind.DECISION, RecordKind.MESSAGE])
        statement = update(records).where(records.c.channel == channel, kinds, _opened <= until)
        return touched | set(await self._db.scalars(statement.values(REMOVAL).returning(records.c.person)))

    async def threads_until(self, channel: str, until: datetime) -> set[str]:
        """The threads that were started until then and still have a reply in memory."""
        query = select(messages.c.thread).where(
            messages.c.channel == channel,
            messages.c.thread <= ts_of(until),
            messages.c.remembered.is_not(None),
        )
        return set(await self._db.scalars(query))

    async def erase_quotations(self, channel: str, until: datetime) -> None:
        """Forgets what posts until then quote. They stay in Slack as they are, out of reach of any later erasure."""
        await self._db.execute(
            delete(quotations).where(quotations.c.channel == channel, quotations.c.at <= until)
        )

    async def erase_absences(self, channel: str, until: datetime | None) -> None:
        """Deletes the absences announced in the channel that were over by `until`, or all of them for None."""
        over = (
            [func.coalesce(absences.c.last, absences.c.first) <= until.date(), absences.c.at <= until]
            if until
            else []
        )
        await self._db.execute(delete(absences).where(absences.c.channel == channel, *over))

    async def tidy(self, channel: str) -> None:
        """Deletes the rows that refer only to things that are gone. It runs after the fold."""
        items = select(func.unnest(work.c.item_ids)).where(work.c.channel == channel, ~work.c.evidence_only)
        await self._db.execute(delete(told).where(told.c.channel == channel, told.c.work.not_in(items)))
        await self._db.execute(
            delete(links).where(
                links.c.channel == channel, or_(links.c.item.not_in(items), links.c.earlier.not_in(items))
            )
        )
        named = (
            exists().where(table.c.channel == channel, naming(table, members.c.person))
            for table in (messages, proposals, decisions, roles, milestone_events, records)
        )
        idle = (members.c.channel == channel) & ~members.c.present & members.c.last_active.is_(None)
        await self._db.execute(delete(members).where(idle, ~or_(*named)))

    async def erase_traffic(self) -> None:
        """Deletes the keys of all posts and handled deliveries, for when no channel is left."""
        await self._db.execute(delete(posts))
        await self._db.execute(delete(inbox).where(inbox.c.payload.is_(None)))
