"""Who has done work like a task, spoken of it or been given it as a role."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from bot.core.records import EXPERIENCE, Hit, Record, RecordKind
from bot.core.roles import Role, area_record_id
from bot.core.team import Team
from bot.core.work import Work
from bot.language.roles import title_role
from bot.queries.search import SearchResult, search
from bot.queries.viewer import Viewer
from bot.queries.work import facts_of
from bot.tracking import fit
from bot.tracking.excerpts import cut_to
from bot.tracking.facts import Fact, Status, for_the_channel, role_fact

SIMILAR_WORK, BEARS_ON_IT = 0.45, 0.3
DECISION_BEARS = 0.4
# Beside a person's best evidence, a match that is much weaker is noise.
SHARE_OF_BEST = 0.6
RECENT_EACH = 4


@dataclass(frozen=True)
class Expertise:
    """What bears on who should take a task."""

    found: SearchResult
    records: tuple[Record, ...]
    """The work that the ranking weighs."""
    grounds: tuple[fit.Match, ...]
    """The work, messages and roles that speak for someone, strongest first."""
    evidence: Mapping[str, list[Fact]]
    """For each person who has enough of it, as a channel may see it. The person with the most comes first."""
    amounts: Mapping[str, float]
    decisions: tuple[Fact, ...]
    similar_work: tuple[Work, ...]


async def expertise(viewer: Viewer, team: Team, task: str) -> Expertise:
    return weighed(team, task, await search(viewer, team, task, kinds=tuple(RecordKind), choose=_telling))


def weighed(team: Team, task: str, found: SearchResult) -> Expertise:
    roles = {area_record_id(role.person, area): role for role in roles_of(team) for area in role.areas}
    facts = {fact.id: fact for fact in found.facts}
    # Someone who only stood in, or who passed the work on unfinished, has shown nothing yet.
    unproven = {id for id, fact in facts.items() if fact.status is Status.HANDED_OVER}
    unproven |= {id for id in found.stood_in if found.work[id].is_open}
    passed_on = {
        source.ts
        for id in unproven
        for source in (
            found.work[id].first,
            found.work[id].latest,
            *(e.source for e in found.work[id].timeline),
        )
        if source
    }
    records = [
        replace(record, kind=RecordKind.TASK, passed_over=None) if record.id in found.stood_in else record
        for record in found.records
        if record.id not in unproven and (record.kind is not RecordKind.AREA or record.id in roles)
        if not (record.kind is RecordKind.MESSAGE and record.source and record.source.ts in passed_on)
    ]
    grounds = sorted(
        (
            fit.Match(e, 0.0, found.strengths[e.id])
            for e in records
            if e.id in facts and e.kind is not RecordKind.DECISION
        ),
        key=lambda match: (match.strength, match.record.seen, match.record.id),
        reverse=True,
    )
    theirs: dict[str, list[fit.Match]] = {}
    for match in grounds:
        theirs.setdefault(match.record.person, []).append(match)
    amounts = {
        person: fit.amount(own) for person, own in theirs.items() if fit.is_enough(own, found.bank_size)
    }
    # What is like enough to speak for someone is like enough to tell how it went.
    alike = {
        person: min(SIMILAR_WORK, max(BEARS_ON_IT, SHARE_OF_BEST * theirs[person][0].strength))
        for person in amounts
    }
    return Expertise(
        found,
        tuple(record for record in records if record.kind in EXPERIENCE),
        tuple(grounds),
        {
            person: _shown(team, task, theirs[person], facts, roles)
            for person in sorted(amounts, key=lambda person: -amounts[person])
        },
        amounts,
        tuple(
            f for f in found.facts if f.status is Status.DECIDED and found.strengths[f.id] >= DECISION_BEARS
        ),
        tuple(
            work
            for id, work in found.work.items()
            if found.strengths.get(id, 0.0) >= alike.get(work.owner, SIMILAR_WORK)
        ),
    )


def roles_of(team: Team) -> list[Role]:
    """The job titles of those who could be given work, and then the roles that the bot was told of."""
    titles = (title_role(team.people[person], team.now) for person in team.candidates)
    return [*(role for role in titles if role.areas), *team.roles]


async def backgrounds(viewer: Viewer, team: Team, known: Expertise) -> dict[str, list[Fact]]:
    """What tells each candidate's trade: their roles, their nearest matches, and their latest other tasks."""
    facts = {fact.id: fact for fact in known.found.facts}
    latest: dict[str, list[Record]] = {person: [] for person in team.candidates}
    for record in known.records:
        if record.id not in facts and len(latest.get(record.person, range(RECENT_EACH))) < RECENT_EACH:
            latest[record.person].append(record)
    async with viewer.ledger(team.channel.id) as tx:
        recent = await facts_of(tx, team.channel.id, [each for own in latest.values() for each in own])
    nearest = (facts[match.record.id] for match in known.grounds if match.record.kind is not RecordKind.AREA)
    told: dict[str, list[Fact]] = {person: [] for person in team.candidates}
    for fact in (*map(role_fact, roles_of(team)), *nearest, *recent):
        if fact.person in told and fact.status is not Status.HANDED_OVER:
            told[fact.person].append(for_the_channel(fact, team.today))
    return {person: _each_occasion_once(own) for person, own in told.items() if own}


def _telling(
    task: str, records: Sequence[Record], hits: Sequence[Hit], bank_size: int
) -> list[tuple[Record, float]]:
    return [(match.record, match.strength) for match in fit.grounds(task, records, hits)]


def _shown(
    team: Team, task: str, own: Sequence[fit.Match], facts: Mapping[str, Fact], roles: Mapping[str, Role]
) -> list[Fact]:
    """One person's evidence. A task stands for the message that it was read from."""
    near = [match.record for match in own if match.strength >= SHARE_OF_BEST * own[0].strength]
    tasks = {each.source.ts: each for each in reversed(near) if each.source and each.kind in EXPERIENCE}
    shown = []
    for record in near:
        if record.kind is RecordKind.AREA:
            shown.append(role_fact(roles[record.id]))
        elif record.kind is not RecordKind.MESSAGE:
            shown.append(facts[record.id])
        elif read_from_it := tasks.get(record.source.ts if record.source else ""):
            shown.append(facts[read_from_it.id])
        else:
            shown.append(cut_to(facts[record.id], task))
    return [for_the_channel(fact, team.today) for fact in {fact.id: fact for fact in shown}.values()]


def _each_occasion_once(facts: Sequence[Fact]) -> list[Fact]:
    """A whole message stands for the tasks that were read from it, and a task for its message."""
    first: dict[str, Fact] = {}
    for fact in facts:
        first.setdefault(fact.thread, fact)
    return [f for f in facts if f is first[f.thread] or Status.SAID not in (f.status, first[f.thread].status)]
