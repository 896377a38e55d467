"""Tasks and blockers, open or ended, each with its sources and its timeline."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from bot.adapters.ledger import Transaction
from bot.adapters.threads import run_in_thread
from bot.core.records import EXPERIENCE, Record
from bot.core.team import Team
from bot.core.work import Work
from bot.queries.viewer import Viewer
from bot.tracking.areas import Specialty, specialties
from bot.tracking.facts import Fact, record_fact, work_fact

RECORDS_FOR_AREAS = 200


@dataclass(frozen=True)
class FactsWithWork:
    """Records as they stand now, with the work behind those that are tasks or blockers."""

    facts: list[Fact]
    work: dict[str, Work]
    stood_in: set[str]
    """The work whose owner was chosen only for having the time."""


async def work_by_id(viewer: Viewer, team: Team, ids: Iterable[str]) -> dict[str, Work]:
    """The work that each id names. An id whose message has been deleted is left out."""
    async with viewer.ledger(team.channel.id) as tx:
        return await tx.work.some(team.channel.id, ids)


async def last_clicks(viewer: Viewer, team: Team, pieces: Iterable[Work]) -> dict[str, str]:
    """Who clicked last on each piece of work, by its id."""
    async with viewer.ledger(team.channel.id) as tx:
        found = {each.id: await tx.work.last_click(team.channel.id, each) for each in pieces}
    return {id: click.by for id, click in found.items() if click}


async def work_since(viewer: Viewer, team: Team, since: datetime) -> list[Work]:
    """All that is open or that ended no earlier than `since`, oldest first."""
    async with viewer.ledger(team.channel.id) as tx:
        alive = await tx.work.alive_since(team.channel.id, since)
    return [work for work in alive if not (work.is_a_guess or team.has_opted_out(work.owner))]


async def recent_work(viewer: Viewer, team: Team, person: str, limit: int) -> list[Fact]:
    """The last things that a person reported or was given, newest first."""
    if team.has_opted_out(person):
        return []
    async with viewer.ledger(team.channel.id) as tx:
        records = await tx.records.newest(team.channel.id, EXPERIENCE, limit, person)
        return await facts_of(tx, team.channel.id, records)


async def facts_by_id(viewer: Viewer, team: Team, ids: Iterable[str]) -> dict[str, Fact]:
    async with viewer.ledger(team.channel.id) as tx:
        records = await tx.records.some(team.channel.id, ids)
        return {fact.id: fact for fact in await facts_of(tx, team.channel.id, records)}


async def areas_of(viewer: Viewer, team: Team, person: str) -> list[Specialty]:
    """The areas that a person has worked in, largest first."""
    async with viewer.ledger(team.channel.id) as tx:
        records = await tx.records.newest(team.channel.id, EXPERIENCE, RECORDS_FOR_AREAS, person)
    return await run_in_thread(specialties, records)


async def facts_of(tx: Transaction, channel: str, records: Sequence[Record]) -> list[Fact]:
    """Each record as it stands now: finished or not, on time or not, and in whose place."""
    return (await with_work(tx, channel, records)).facts


async def with_work(tx: Transaction, channel: str, records: Sequence[Record]) -> FactsWithWork:
    work = await tx.work.some(channel, (record.id for record in records)) if records else {}
    overridden = [work[r.id] for r in records if r.passed_over and r.id in work]
    overrides = await tx.proposals.some(i for each in overridden for i in each.item_ids) if overridden else []
    chosen = {each.id: p for each in overridden for p in reversed(overrides) if p.id in each.item_ids}
    facts = [work_fact(work[e.id], chosen.get(e.id)) if e.id in work else record_fact(e) for e in records]
    return FactsWithWork(facts, work, {id for id, proposal in chosen.items() if proposal.is_a_stand_in})
