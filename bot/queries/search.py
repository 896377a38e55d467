"""Finding what a channel knows about a subject: recalled from memory, and checked against the ledger."""

import asyncio
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import structlog

from bot.adapters.memory.client import MemoryUnavailable
from bot.core.records import EXPERIENCE, EXTRACTED, Hit, Record, RecordKind
from bot.core.team import Team
from bot.queries.viewer import Viewer
from bot.queries.work import facts_of
from bot.tracking import fit
from bot.tracking.decisions import Decision
from bot.tracking.facts import Fact, Status
from bot.tracking.precedents import TeamJargon

log = structlog.get_logger()

OTHER_RECENT = 100
FACTS_PER_PERSON = 8
# A rule keeps people off work, so it takes more than passing the gate of relevance.
SAME_AREA = 0.4
# A few records are on their way to the bank most of the time, and are still found by their wording.
NOTICEABLE_BACKLOG = 50


@dataclass(frozen=True)
class SearchResult:
    """What a search found, with what the ranking needs to weigh it."""

    facts: tuple[Fact, ...]
    """What bears on the subject, strongest first."""
    strengths: Mapping[str, float]
    """From 0 to 1, by the id of each fact."""
    records: tuple[Record, ...]
    """All that was considered: the recalled and the newest."""
    hits: tuple[Hit, ...]
    memory_behind: bool
    bank_size: int
    newest: Sequence[Record]

    @cached_property
    def jargon(self) -> TeamJargon:
        return TeamJargon.of([record.text for record in self.newest])

    def similarity(self, record: str) -> float:
        return next((hit.semantic for hit in self.hits if hit.id == record), 0.0)


@dataclass(frozen=True)
class _RecentRecords:
    newest: list[Record]
    size: int
    behind: int


async def search(viewer: Viewer, team: Team, subject: str, person: str | None = None) -> SearchResult:
    """Find a channel's records on a subject, or only one person's, by meaning and by wording."""
    channel = team.channel.id
    hits, recent = await asyncio.gather(
        recall(viewer, team, subject, EXTRACTED, person), _recent_records(viewer, channel, person)
    )
    async with viewer.ledger(channel) as tx:
        records = {record.id: record for record in recent.newest}
        missing = [hit.id for hit in hits or () if hit.id not in records]
        records |= {record.id: record for record in await tx.records.some(channel, missing)}
        records = {id: record for id, record in records.items() if not team.has_opted_out(record.person)}
        # Only the ledger knows that a record has been edited or deleted since the bank was last updated.
        stale = await tx.records.outdated(channel) if recent.behind else set()
        current = [hit for hit in hits or () if hit.id in records and hit.id not in stale]
        relevant = fit.relevant(subject, list(records.values()), current, recent.size)
        facts = await facts_of(tx, channel, _a_few_each([record for record, _ in relevant]))
    if not hits and not person and recent.size > recent.behind:
        # This is also how a Hindsight that has come back empty first shows.
        await viewer.report_empty_bank(channel)
    strengths = {record.id: strength for record, strength in relevant}
    behind = hits is None or recent.behind > NOTICEABLE_BACKLOG
    return SearchResult(
        tuple(facts), strengths, tuple(records.values()), tuple(current), behind, recent.size, recent.newest
    )


def experience_records(found: SearchResult) -> list[Record]:
    return [record for record in found.records if record.kind in EXPERIENCE]


def rules_for(task: str, team: Team, decisions: Sequence[Decision], found: SearchResult) -> list[Decision]:
    """The standing rules whose area the task is in, by its words or by its meaning."""
    recalled = {fact.id for fact in found.facts if found.similarity(fact.id) >= SAME_AREA}
    similar = [fact.text for fact in found.facts if fact.id in recalled and fact.status is not Status.DECIDED]
    return [
        decision
        for decision in decisions
        if decision.rule and decision.rule.holds(team.today)
        if decision.rule.names(task) or decision.id in recalled or decision.rule.covers(similar)
    ]


async def recall(
    viewer: Viewer, team: Team, subject: str, kinds: Sequence[RecordKind] = (), person: str | None = None
) -> list[Hit] | None:
    """What memory finds for a subject, or None if it is unavailable."""
    try:
        return await viewer.memory(team.channel).recall(
            team.channel.bank, subject, team.now, kinds, person, max_tokens=fit.RECALL_TOKENS
        )
    except MemoryUnavailable as error:
        log.warning("recall_failed", channel=team.channel.id, cause=str(error))
        return None


async def _recent_records(viewer: Viewer, channel: str, person: str | None) -> _RecentRecords:
    async with viewer.ledger(channel) as tx:
        newest = await tx.records.newest(channel, EXPERIENCE, fit.RECENT, person)
        newest += await tx.records.newest(
            channel, [RecordKind.DECISION, RecordKind.BLOCKER], OTHER_RECENT, person
        )
        return _RecentRecords(newest, *await tx.records.sizes(channel, EXTRACTED))


def _a_few_each(records: Sequence[Record]) -> list[Record]:
    """The first few records of each person, so that one person's history cannot crowd out the rest."""
    taken: Counter[tuple[str, bool]] = Counter()
    kept = []
    for record in records:
        share = record.person, record.kind in EXPERIENCE
        taken[share] += 1
        if taken[share] <= FACTS_PER_PERSON:
            kept.append(record)
    return kept
