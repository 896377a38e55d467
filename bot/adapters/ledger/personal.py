"""Finding one person across the whole ledger, to show them what is held or to erase it."""

from collections.abc import Callable, Collection
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, Table, Text, cast, delete, func, or_, select, update
from sqlalchemy.dialects.postgresql import JSONB

from bot.adapters.ledger.records import REMOVAL
from bot.adapters.ledger.store import Store, among, dump, load
from bot.adapters.ledger.tables import (
    absences,
    agenda,
    channels,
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
    people,
    posts,
    proposals,
    records,
    roles,
    tickets,
    tokens,
    told,
    work,
)
from bot.core.milestones import MilestoneEvent
from bot.core.records import Record
from bot.core.roles import Role
from bot.core.work import ImportedTicket, Mark
from bot.tracking.decisions import Decision
from bot.tracking.digests import DigestPlan
from bot.tracking.erasure import SOMEONE
from bot.tracking.proposals import Proposal

T = TypeVar("T")
Row = dict[str, Any]

_payload = inbox.c.payload
_sender = func.coalesce(
    _payload["user_id"].astext,
    _payload["user"]["id"].astext,
    _payload["event"]["message"]["user"].astext,
    _payload["event"]["user"].astext,
)

# The tables whose rows each belong to one person, with the expression that says to whom.
OWNERS: dict[Table, ColumnElement[Any]] = {
    people: people.c.id,
    members: members.c.person,
    messages: messages.c.author,
    tickets: tickets.c.owner,
    work: work.c.owner,
    marks: marks.c.person,
    links: links.c.person,
    absences: absences.c.person,
    proposals: func.coalesce(proposals.c.body["owner"].astext, proposals.c.body["asked_by"].astext),
    decisions: decisions.c.body["by"].astext,
    milestone_events: milestone_events.c.body["by"].astext,
    linked_tickets: linked_tickets.c.owner,
    tokens: tokens.c.person,
    roles: roles.c.person,
    concerns: concerns.c.person,
    records: records.c.person,
    posts: posts.c.recipient,
    agenda: agenda.c.person,
    inbox: _sender,
}
# These belong to a team, and refer to its people or their work.
SHARED = (channels, digests, told)
_TABLE_OF: dict[type, Table] = {
    Decision: decisions,
    DigestPlan: digests,
    ImportedTicket: tickets,
    Mark: marks,
    MilestoneEvent: milestone_events,
    Proposal: proposals,
    Role: roles,
}


def naming(table: Table, person: str | ColumnElement[str]) -> ColumnElement[bool]:
    """The condition that a row holds the person's id anywhere, inside JSON and mentions too."""
    return func.strpos(cast(table.table_valued(), Text), person) > 0


class Personal(Store):
    """Finds and erases one person's rows in every table."""

    async def own_rows(self, person: str) -> dict[str, list[Row]]:
        """The person's rows, by table. The work that comes from their tickets is apart, as `ticket_work`."""
        own = {table.name: await self._rows(table, owner == person) for table, owner in OWNERS.items()}
        own["ticket_work"] = [row for row in own["work"] if row["evidence_only"]]
        own["work"] = [row for row in own["work"] if not row["evidence_only"]]
        return own

    async def others_rows(self, person: str, there: Collection[str]) -> dict[str, list[Row]]:
        """The rows of these channels that name the person without being theirs."""
        found = {
            table.name: await self._rows(table, among(channel, there), naming(table, person))
            for table, channel in ((channels, channels.c.id), (posts, posts.c.recipient))
        }
        for table in (*OWNERS, *SHARED):
            if "channel" in table.c:
                not_theirs = [OWNERS[table].is_distinct_from(person)] if table in OWNERS else []
                found[table.name] = await self._rows(
                    table, among(table.c.channel, there), naming(table, person), *not_theirs
                )
        return found

    async def message_ids(self, channel: str, person: str) -> list[str]:
        """The ts of each message that the person wrote or that mentions them."""
        query = select(messages.c.ts).where(messages.c.channel == channel, naming(messages, person))
        return list(await self._db.scalars(query))

    async def work_ids(self, channel: str, person: str) -> set[str]:
        """The item ids of all of the person's work."""
        query = select(func.unnest(work.c.item_ids)).where(work.c.channel == channel, work.c.owner == person)
        return set(await self._db.scalars(query))

    async def revise(
        self, kind: type[T], channel: str, person: str, edit: Callable[[T], T | None]
    ) -> list[T]:
        """Edits each value that names the person, or deletes it for None. Returns them as they were."""
        table = _TABLE_OF[kind]
        revised = []
        for row in await self._rows(table, table.c.channel == channel, naming(table, person)):
            this = [column == row[column.name] for column in table.primary_key]
            revised.append(load(kind, row["body"]))
            kept = edit(revised[-1])
            await self._db.execute(
                update(table).where(*this).values(body=dump(kept)) if kept else delete(table).where(*this)
            )
        return revised

    async def records_naming(self, channel: str, person: str) -> list[Record]:
        query = select(records.c.body).where(records.c.channel == channel, records.c.body.is_not(None))
        return await self._all(Record, query.where(naming(records, person)))

    async def erase_in(self, channel: str, person: str) -> None:
        """Erases the person's own rows in a channel, apart from messages and the values that `revise` edits."""
        their_work = await self.work_ids(channel, person)
        await self._db.execute(delete(told).where(told.c.channel == channel, among(told.c.work, their_work)))
        for table in (tickets, linked_tickets, work, marks, links):
            await self._db.execute(delete(table).where(table.c.channel == channel, OWNERS[table] == person))
        await self._db.execute(
            update(marks).where(marks.c.channel == channel, marks.c.by == person).values(by=SOMEONE)
        )
        await self._db.execute(
            update(records)
            .where(records.c.channel == channel, records.c.person == person)
            .values(**REMOVAL, person=SOMEONE)
        )
        # The id can only be a whole value there: an earlier owner, or a reviewer.
        unnamed = cast(func.replace(cast(linked_tickets.c.body, Text), f'"{person}"', "null"), JSONB)
        await self._db.execute(
            update(linked_tickets)
            .where(linked_tickets.c.channel == channel, naming(linked_tickets, person))
            .values(body=unnamed, people=func.array_remove(linked_tickets.c.people, person))
        )
        membership = (members.c.channel == channel) & (members.c.person == person)
        await self._db.execute(delete(members).where(membership, ~members.c.present))
        await self._db.execute(update(members).where(membership).values(standing=None, last_active=None))

    async def erase_elsewhere(self, person: str, delivery: str = "") -> None:
        """Erases the person's rows that are not kept by channel.

        `delivery` is the request for this, which stays in the inbox until it is done.
        """
        await self._db.execute(
            update(inbox).where(_sender == person, inbox.c.key != delivery).values(payload=None)
        )
        for table in (absences, agenda, concerns, tokens):
            await self._db.execute(delete(table).where(naming(table, person)))
        to_them = or_(posts.c.recipient == person, posts.c.key.contains(person, autoescape=True))
        await self._db.execute(delete(posts).where(to_them))
        await self._db.execute(update(posts).where(naming(posts, person)).values(claims={}))

    async def _rows(self, table: Table, *conditions: ColumnElement[bool]) -> list[Row]:
        query = select(table).where(*conditions).order_by(*table.primary_key)
        return [row._asdict() for row in await self._db.execute(query)]
