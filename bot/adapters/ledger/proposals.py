"""Tasks that were put to a team."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import ColumnElement, Select, bindparam, case, delete, select

from bot.adapters.ledger.store import Store, among, dump, load
from bot.adapters.ledger.tables import proposals
from bot.tracking.proposals import ASSIGNING, Proposal, Verdict

_body = proposals.c.body
_BINDING = select(proposals).where(
    proposals.c.channel == bindparam("channel"),
    among(_body["verdict"].astext, ASSIGNING),
    (_body["owner"].astext == bindparam("person"))
    | (_body["takes_over"]["owner"].astext == bindparam("person")),
)


def original(field: str) -> ColumnElement[str]:
    """The SQL expression for the `ts` or the `thread` of `Proposal.original`."""
    copied = _body["copied_from"]
    return case((copied.astext.is_(None), _body["source"][field].astext), else_=copied[field].astext)


class Proposals(Store):
    """The bot's proposals of an owner for a task, with their verdicts."""

    async def get(self, proposal: str) -> Proposal | None:
        return next(iter(await self._find(proposals.c.id == proposal)), None)

    async def some(self, ids: Iterable[str]) -> list[Proposal]:
        return await self._find(among(proposals.c.id, ids))

    async def save(self, proposal: Proposal) -> None:
        await self._upsert(
            proposals, [{"id": proposal.id, "channel": proposal.channel, "body": dump(proposal)}]
        )

    async def offer(self, proposal: Proposal) -> None:
        """Saves a new proposal. When its job is run again, a verdict given meanwhile stands."""
        stored = await self.get(proposal.id)
        if stored is None or stored.verdict is Verdict.PENDING:
            await self.save(proposal)

    async def in_thread(self, channel: str, thread: str) -> list[Proposal]:
        there = (_body["source"]["ts"].astext == thread) | (_body["source"]["thread"].astext == thread)
        return await self._find(proposals.c.channel == channel, there, ~_body["private"].as_boolean())

    async def in_plan(self, channel: str, plan: str) -> list[Proposal]:
        return await self._find(proposals.c.channel == channel, _body["plan"].astext == plan)

    async def binding(self, channel: str, person: str) -> list[Proposal]:
        """The proposals that gave this person work, or took it from them."""
        return await self._load(_BINDING, channel=channel, person=person)

    async def turned_down(self, channel: str, private: bool = False) -> list[Proposal]:
        """The tasks that their owner declined or, with `private`, hand-overs that were refused."""
        verdict = Verdict.DISMISSED if private else Verdict.DECLINED
        return await self._find(
            proposals.c.channel == channel,
            _body["verdict"].astext == verdict,
            _body["private"].as_boolean() == private,
        )

    async def worded_in(self, channel: str, stamps: Iterable[str]) -> list[Proposal]:
        """The proposals whose words come from these messages."""
        return await self._find(proposals.c.channel == channel, among(original("ts"), stamps))

    async def worded_by(self, channel: str, person: str) -> list[Proposal]:
        """The proposals whose words this person wrote, in a message or in a command."""
        copied = _body["copied_from"]
        author = case((copied.astext.is_(None), _body["asked_by"].astext), else_=copied["author"].astext)
        return await self._find(proposals.c.channel == channel, author == person)

    async def remove(self, ids: Iterable[str]) -> None:
        await self._db.execute(delete(proposals).where(among(proposals.c.id, ids)))

    async def remove_unowned_from(self, channel: str, stamps: Iterable[str]) -> None:
        there = (proposals.c.channel == channel) & among(_body["source"]["ts"].astext, stamps)
        await self._db.execute(delete(proposals).where(there, _body["owner"].astext.is_(None)))

    async def _find(self, *conditions: ColumnElement[bool]) -> list[Proposal]:
        return await self._load(select(proposals).where(*conditions))

    async def _load(self, query: Select[Any], **parameters: object) -> list[Proposal]:
        rows = await self._db.execute(query, parameters)
        found = [load(Proposal, row.body | {"channel": row.channel}) for row in rows]
        return sorted(found, key=lambda proposal: (proposal.source.at, proposal.id))
