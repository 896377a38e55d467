"""What people have said in their own words: on a topic, or in a period."""

import asyncio
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import time

from bot.adapters.ledger import Transaction
from bot.core.calendar import DAY
from bot.core.records import Record, RecordKind, message_record_id, split_reply
from bot.core.team import Team
from bot.core.updates import Period
from bot.core.work import Work
from bot.language.questions import Question
from bot.language.wording import spellings, terms
from bot.queries.search import NOTICEABLE_BACKLOG, recall
from bot.queries.viewer import Viewer
from bot.tracking.facts import Fact, record_fact, work_fact
from bot.tracking.talk import NEAR_THE_BEST, Match, Talk, Topic, certainty, matched, other_names

# The ledger is searched for words this far back, so that the cost does not grow with a channel's age.
# Older records are found by Hindsight, which matches words as well as meaning.
SEARCHED_FOR_WORDS = 2000
FOUND_BY_WORDS = 80
MOST_TERMS = 12
THREADS_READ = 6
WORK_FOLLOWED = 3
USES_OF_A_RARE_NAME = 12
MOST_REPLIES = 80
MOST_REMARKS = 200


async def talk_about(viewer: Viewer, team: Team, question: Question) -> Talk:
    """The messages, work and decisions that bear on a topic, with the threads and updates around them."""
    channel, subject = team.channel.id, question.topic
    hits, (worded, work, size, stale) = await asyncio.gather(
        recall(viewer, team, question.meaning), _by_words(viewer, channel, subject)
    )
    if not hits and size > len(stale):
        # This is also how a Hindsight that has come back empty first shows.
        await viewer.report_empty_bank(channel)
    # Only the ledger knows that a record has been edited or deleted since the bank was last updated.
    meaning = {hit.id: hit.semantic for hit in hits or () if hit.id not in stale}
    async with viewer.ledger(channel) as tx:
        recalled = await tx.records.some(channel, meaning.keys() - {each.id for each in worded})
        records = [*worded, *recalled]
        work |= await _work_of(tx, channel, recalled)
        facts = await _facts(tx, team, records, work)
        topic = Topic(subject, question.core, facts, min(size, SEARCHED_FOR_WORDS))
        first = matched(topic, facts, meaning, {})
        around, belongs_to = await _around(tx, channel, first, work)
        named, follows, names = await _by_other_names(tx, channel, other_names(topic, first))
        facts = await _facts(tx, team, [*records, *around, *named], work)
    matches = matched(topic, facts, meaning, follows | belongs_to)
    behind = hits is None or len(stale) > NOTICEABLE_BACKLOG
    return Talk(topic, certainty(topic, matches), tuple(matches), work, behind, names)


async def said_in(viewer: Viewer, team: Team, period: Period, people: Collection[str] = ()) -> list[Fact]:
    """What these people, or else anyone, said about work on those days, newest first."""
    start, end = (team.calendar.moment(day, time()) for day in (period.first, period.last + DAY))
    async with viewer.ledger(team.channel.id) as tx:
        return await _facts(
            tx, team, await tx.records.said_between(team.channel.id, start, end, people, MOST_REMARKS), {}
        )


async def said_at(viewer: Viewer, team: Team, stamps: Iterable[str]) -> list[Fact]:
    """What memory holds of these messages, oldest first."""
    facts = await as_it_stands(viewer, team, map(message_record_id, stamps))
    return sorted(facts, key=lambda fact: fact.at)


async def as_it_stands(viewer: Viewer, team: Team, ids: Iterable[str]) -> list[Fact]:
    """The facts with these ids that may still be shown."""
    async with viewer.ledger(team.channel.id) as tx:
        records = await tx.records.some(team.channel.id, ids)
        return await _facts(tx, team, records, await _work_of(tx, team.channel.id, records))


async def _by_words(
    viewer: Viewer, channel: str, subject: str
) -> tuple[list[Record], dict[str, Work], int, set[str]]:
    """The records that share words with the subject, their work, the size of the bank, and its outdated ids."""
    stems = sorted({each for term in sorted(terms(subject))[:MOST_TERMS] for each in spellings(term)})
    async with viewer.ledger(channel) as tx:
        found = await tx.records.holding(channel, stems, SEARCHED_FOR_WORDS, FOUND_BY_WORDS)
        work = await _work_of(tx, channel, found)
        return found, work, await tx.records.count(channel), await tx.records.outdated(channel)


async def _around(
    tx: Transaction, channel: str, matches: Sequence[Match], work: dict[str, Work]
) -> tuple[list[Record], dict[str, str]]:
    """The rest of the best threads, and the messages about the best work, with the work that each belongs to."""
    threads = list(dict.fromkeys(each.fact.thread for each in matches))[:THREADS_READ]
    stamps = {*threads, *await tx.messages.in_threads(channel, threads, MOST_REPLIES)}
    belongs_to: dict[str, str] = {}
    best = (each.fact.id for each in matches if each.own >= NEAR_THE_BEST * matches[0].own)
    followed = [work[id] for id in best if id in work and not work[id].evidence_only]
    for each in reversed(followed[:WORK_FOLLOWED]):
        named_in = {
            *await tx.messages.naming(channel, each),
            *(e.source.ts for e in each.timeline if e.source),
        }
        belongs_to |= dict.fromkeys(map(message_record_id, named_in), each.id)
    return await tx.records.some(channel, {*map(message_record_id, stamps), *belongs_to}), belongs_to


async def _by_other_names(
    tx: Transaction, channel: str, names: Mapping[str, str]
) -> tuple[list[Record], dict[str, str], frozenset[str]]:
    """The messages with one of these names, the match that each follows on from, and the names that were rare."""
    if not names:
        return [], {}, frozenset()
    stems = sorted({stem for name in names for stem in spellings(name)})
    found = await tx.records.holding(channel, stems, SEARCHED_FOR_WORDS, FOUND_BY_WORDS)
    said = [each for each in found if each.kind is RecordKind.MESSAGE]
    uses = {name: [each for each in said if name in terms(split_reply(each.text)[0])] for name in names}
    rare = {name: each for name, each in uses.items() if len(each) <= USES_OF_A_RARE_NAME}
    follows = {record.id: names[name] for name, each in rare.items() for record in each}
    return [each for each in said if each.id in follows], follows, frozenset(rare)


async def _work_of(tx: Transaction, channel: str, records: Iterable[Record]) -> dict[str, Work]:
    ids = [each.id for each in records if each.kind not in (RecordKind.MESSAGE, RecordKind.DECISION)]
    return await tx.work.some(channel, ids) if ids else {}


async def _facts(
    tx: Transaction, team: Team, records: Iterable[Record], work: Mapping[str, Work]
) -> list[Fact]:
    """Each record as it stands now, without guesses, and without the words of anyone who has opted out."""
    facts = [
        work_fact(work[id]) if id in work else record_fact(record)
        for id, record in {each.id: each for each in records}.items()
        if record.kind is not RecordKind.AREA
        if not (team.has_opted_out(record.person) or (id in work and work[id].is_a_guess))
    ]
    if not any(person.opted_out for person in team.people.values()):
        return facts
    parents = await tx.messages.some(team.channel.id, {fact.thread for fact in facts if fact.replying_to})
    hidden = {ts for ts, parent in parents.items() if team.has_opted_out(parent.author or "")}
    return [replace(fact, replying_to="") if fact.thread in hidden else fact for fact in facts]
