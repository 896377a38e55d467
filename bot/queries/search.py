"""Finding what a channel knows about a subject: recalled from memory, and checked against the ledger."""

import asyncio
import re
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import structlog

from bot.adapters.memory.client import MemoryUnavailable
from bot.core.records import EXPERIENCE, EXTRACTED, Hit, Record, RecordKind
from bot.core.team import Team
from bot.core.work import Work
from bot.queries.viewer import Viewer
from bot.queries.work import with_work
from bot.tracking import fit
from bot.tracking.decisions import Decision
from bot.tracking.facts import Fact, experience
from bot.tracking.precedents import TeamJargon
from bot.tracking.standing_rules import rules_on

log = structlog.get_logger()

OTHER_RECENT = 100
FACTS_PER_PERSON = 8
# A rule keeps people off work, so it takes more than passing the gate of relevance.
SAME_AREA = 0.4
# A few records are on their way to the bank most of the time, and are still found by their wording.
NOTICEABLE_BACKLOG = 50

Choice = Callable[[str, Sequence[Record], Sequence[Hit], int], list[tuple[Record, float]]]
"""Picks the records that bear on a subject, as `fit.relevant` does."""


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
    work: Mapping[str, Work]
    """The work behind those facts that are tasks or blockers."""
    stood_in: Collection[str]
    """The work whose owner was chosen only for having the time."""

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


async def search(
    viewer: Viewer,
    team: Team,
    subject: str,
    person: str | None = None,
    kinds: Sequence[RecordKind] = EXTRACTED,
    choose: Choice = fit.relevant,
) -> SearchResult:
    """Find a channel's records on a subject, or only one person's, by meaning and by wording."""
    channel = team.channel.id
    hits, recent = await asyncio.gather(
        recall(viewer, team, _without_keys(team, subject), kinds, person),
        _recent_records(viewer, channel, person, kinds),
    )
    async with viewer.ledger(channel) as tx:
        records = {record.id: record for record in recent.newest}
        missing = [hit.id for hit in hits or () if hit.id not in records]
        records |= {record.id: record for record in await tx.records.some(channel, missing)}
        records = {id: record for id, record in records.items() if not team.has_opted_out(record.person)}
        # Only the ledger knows that a record has been edited or deleted since the bank was last updated.
        stale = await tx.records.outdated(channel) if recent.behind else set()
        current = [hit for hit in hits or () if hit.id in records and hit.id not in stale]
        relevant = choose(subject, list(records.values()), current, recent.size)
        held = await with_work(tx, channel, _a_few_each([record for record, _ in relevant]))
    if not hits and not person and recent.size > recent.behind:
        # This is also how a Hindsight that has come back empty first shows.
        await viewer.report_empty_bank(channel)
    strengths = {record.id: strength for record, strength in relevant}
    behind = hits is None or recent.behind > NOTICEABLE_BACKLOG
    return SearchResult(
        facts=tuple(held.facts),
        strengths=strengths,
        records=tuple(records.values()),
        hits=tuple(current),
        memory_behind=behind,
        bank_size=recent.size,
        newest=recent.newest,
        work=held.work,
        stood_in=held.stood_in,
    )


async def rules_for(
    viewer: Viewer, team: Team, task: str, decisions: Sequence[Decision], found: SearchResult
) -> list[Decision]:
    """The standing rules whose area the task is in, by its words or by its meaning."""
    viewer.require(team.channel.id)
    if not any(rule.holds(team.today) for decision in decisions for rule in decision.rules):
        return []
    # Among a large bank's other records, an area may not come near enough to the top to be recalled.
    meaning = {hit.id: hit.semantic for hit in await recall(viewer, team, task, [RecordKind.AREA]) or ()}
    done = (fact for facts in experience(found.facts).values() for fact in facts)
    similar = [fact.text for fact in done if found.similarity(fact.id) >= SAME_AREA]
    return rules_on(task, decisions, team.today, meaning, similar)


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


def _without_keys(team: Team, subject: str) -> str:
    """To an embedding, any two tickets of one project are alike by their keys alone."""
    names = "|".join(re.escape(each.project.key.rpartition("/")[2]) for each in team.links)
    rest = re.sub(rf"\b(?:{names})[-#]\d+\b ?", "", subject, flags=re.I) if names else subject
    return rest if any(map(str.isalpha, rest)) else subject


async def _recent_records(
    viewer: Viewer, channel: str, person: str | None, kinds: Sequence[RecordKind]
) -> _RecentRecords:
    others = [kind for kind in kinds if kind not in (*EXPERIENCE, RecordKind.MESSAGE)]
    async with viewer.ledger(channel) as tx:
        newest = await tx.records.newest(channel, EXPERIENCE, fit.RECENT, person)
        newest += await tx.records.newest(channel, others, OTHER_RECENT, person)
        return _RecentRecords(newest, *await tx.records.sizes(channel, EXTRACTED))


def _a_few_each(records: Sequence[Record]) -> list[Record]:
    """The first few records of each person, so that one person's history cannot crowd out the rest."""
    taken: Counter[tuple[str, str]] = Counter()
    kept = []
    for record in records:
        share = record.person, RecordKind.TASK if record.kind in EXPERIENCE else record.kind
        taken[share] += 1
        if taken[share] <= FACTS_PER_PERSON:
            kept.append(record)
    return kept
