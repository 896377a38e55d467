"""A walk through a tracker's history that ranks each ticket knowing only what came before it."""

import heapq
from collections import Counter
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import count, groupby, islice

from bot.adapters.files.tracker import Ticket
from bot.adapters.memory.client import Memory
from bot.core.records import Hit, Record, RecordKind, work_record
from bot.core.work import ImportedTicket
from bot.tracking import fit
from bot.tracking.tickets import evidence_id, follow_ticket

ACTIVE_WINDOW = 50
VOTERS = 5
_RETAIN_BATCH = 50


@dataclass(frozen=True)
class Step:
    """One ticket of a backtest, with how it was ranked."""

    ticket: Ticket
    record: Record | None
    """The ticket as evidence. None if nobody known held it."""
    ranking: fit.Ranking
    most_active: tuple[str, ...]
    """A baseline: who finished most of the last `ACTIVE_WINDOW` tickets."""
    recall_vote: tuple[str, ...]
    """A baseline: who held most of the `VOTERS` nearest tickets that memory recalled."""
    weights: fit.Weights
    """All that has been learned so far, from this ticket too."""


def as_imported(ticket: Ticket, person: str, prefix: str = "") -> ImportedTicket:
    """A file's ticket as `person`'s. Its id depends only on `prefix` and its key, so a newer export replaces it."""
    resolved = ticket.resolved and max(ticket.resolved, ticket.created)
    id = evidence_id(ticket.id, prefix)
    return ImportedTicket(id, ticket.id, person, ticket.title, ticket.created, resolved)


def record_of(ticket: Ticket, person: str, prefix: str = "") -> Record:
    """The record that importing the ticket as `person`'s would put in memory."""
    return work_record(follow_ticket(as_imported(ticket, person, prefix)))


async def walk(
    memory: Memory | None,
    bank: str,
    tickets: Iterable[Ticket],
    weights: fit.Weights = fit.DEFAULT_WEIGHTS,
    people: Mapping[str, str] | None = None,
    prefix: str = "",
) -> AsyncIterator[Step]:
    """One step for each ticket, oldest first. By its end, `bank` holds every step's record.

    `people` gives each assignee's person id; without it, the name is the id. A ticket whose assignee it
    lacks counts as unassigned. With no `memory`, the ranking is the one used while Hindsight is unavailable.
    """
    past = _Past()
    in_order = sorted(tickets, key=lambda ticket: ticket.created)
    for now, together in groupby(in_order, key=lambda ticket: ticket.created):
        # Tickets created at one moment know nothing of each other, not even through the weights.
        past.move_to(now)
        weights_before, candidates, recent = weights, past.people(), past.recent()
        most_active = _by_count(past.finishers(ACTIVE_WINDOW))
        new: list[Record] = []
        for ticket in together:
            hits = await _recall(memory, bank, ticket)
            recalled = past.records(hit.id for hit in hits)
            signals = fit.signals(ticket.title, candidates, [*recalled, *recent], hits, now)
            person = ticket.assignee if people is None else people.get(ticket.assignee or "")
            record = record_of(ticket, person, prefix) if person else None
            if record:
                new.append(record)
                weights = fit.learn(weights, signals, record.person)
            vote = _by_count(voter.person for voter in recalled[:VOTERS])
            yield Step(ticket, record, fit.rank(signals, weights_before), most_active, vote, weights)
        past.add(new)
        if memory:
            for start in range(0, len(new), _RETAIN_BATCH):
                await memory.retain(bank, new[start : start + _RETAIN_BATCH])


async def _recall(memory: Memory | None, bank: str, ticket: Ticket) -> list[Hit]:
    if memory is None:
        return []
    return await memory.recall(
        bank, ticket.title, ticket.created, [RecordKind.TICKET], max_tokens=fit.RECALL_TOKENS
    )


def _by_count(people: Iterable[str]) -> tuple[str, ...]:
    return tuple(person for person, _ in Counter(people).most_common())


class _Past:
    """The records as a ledger would have held them at one moment: open until they were resolved."""

    def __init__(self) -> None:
        self._by_seen: dict[str, Record] = {}
        self._people: set[str] = set()
        self._finishers: list[str] = []
        self._endings: list[tuple[datetime, int, Record]] = []
        self._order = count()

    def add(self, records: Sequence[Record]) -> None:
        for record in records:
            self._people.add(record.person)
            self._put(replace(record, seen=record.opened, finished=None))
            if record.finished:
                heapq.heappush(self._endings, (record.finished, next(self._order), record))

    def move_to(self, now: datetime) -> None:
        """Finishes the tickets that were resolved before `now`."""
        while self._endings and self._endings[0][0] < now:
            *_, record = heapq.heappop(self._endings)
            self._finishers.append(record.person)
            self._put(record)

    def people(self) -> list[str]:
        return sorted(self._people)

    def recent(self) -> list[Record]:
        return list(islice(reversed(self._by_seen.values()), fit.RECENT))

    def records(self, ids: Iterable[str]) -> list[Record]:
        return [self._by_seen[known] for known in ids if known in self._by_seen]

    def finishers(self, limit: int) -> list[str]:
        """Who finished each of the last tickets, newest first."""
        return self._finishers[-limit:][::-1]

    def _put(self, record: Record) -> None:
        self._by_seen.pop(record.id, None)
        self._by_seen[record.id] = record
