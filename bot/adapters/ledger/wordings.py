"""Every wording in a channel's ledger that a task or a post can have been made from."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Select, Table, Text, false, func, literal_column, select, union_all

from bot.adapters.ledger.store import Store
from bot.adapters.ledger.tables import (
    decisions,
    linked_tickets,
    marks,
    messages,
    milestone_events,
    proposals,
    records,
    roles,
    tickets,
)
from bot.core.records import RecordKind


@dataclass(frozen=True, slots=True)
class HeldWording:
    """A wording, with the id of the row that holds it."""

    holder: str
    text: str
    copied: bool
    """It is the title of a hand-over, and was taken from the wording of the work."""


class Wordings(Store):
    """Finds wordings across the ledger's tables."""

    async def all(self, channel: str) -> set[HeldWording]:
        def held(
            table: Table, key: str, text: ColumnElement[Any], copied: ColumnElement[bool] | None = None
        ) -> Select[Any]:
            flag = false() if copied is None else copied
            return select(table.c[key], text, flag).where(table.c.channel == channel)

        def at_path(table: Table, path: str) -> ColumnElement[Any]:
            texts = func.jsonb_path_query(table.c.body, literal_column(f"'{path}'"))
            return texts.op("#>>", return_type=Text)(literal_column("'{}'"))

        takes_over = proposals.c.body["takes_over"]
        query = union_all(
            held(messages, "ts", at_path(messages, "$.reading.items[*].text")),
            held(messages, "ts", at_path(messages, "$.superseded[*]")),
            held(records, "id", records.c.body["text"].astext).where(records.c.kind == RecordKind.MESSAGE),
            held(marks, "id", marks.c.body["text"].astext),
            held(decisions, "id", decisions.c.body["text"].astext),
            held(milestone_events, "id", milestone_events.c.body["said"]["name"].astext),
            held(milestone_events, "id", milestone_events.c.body["said"]["reason"].astext),
            held(linked_tickets, "id", linked_tickets.c.body["label"].astext),
            held(linked_tickets, "id", at_path(linked_tickets, "$.waits[*].text")),
            held(roles, "id", roles.c.body["text"].astext),
            held(tickets, "id", tickets.c.body["title"].astext),
            held(proposals, "id", proposals.c.body["reason"].astext),
            held(
                proposals,
                "id",
                proposals.c.body["text"].astext,
                takes_over.astext.is_not(None) & func.coalesce(takes_over["copied"].as_boolean(), True),
            ),
        )
        rows = await self._db.execute(query)
        return {HeldWording(*row) for row in rows if row[1]}
