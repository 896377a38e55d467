"""A channel's milestones and sprints, and how they stand."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from bot.core.milestones import MilestoneEvent
from bot.core.records import EXPERIENCE, RecordKind, message_record_id
from bot.core.team import Team
from bot.language.milestones import name_words
from bot.language.wording import spellings
from bot.queries.forecasts import forecast
from bot.queries.search import recall
from bot.queries.talk import FOUND_BY_WORDS, MOST_REPLIES, SEARCHED_FOR_WORDS
from bot.queries.tickets import work_in_targets
from bot.queries.viewer import Viewer
from bot.queries.work import work_since
from bot.tracking.facts import Fact, record_fact
from bot.tracking.milestones.fold import Milestone, milestones_of
from bot.tracking.milestones.outlook import Outlook, doubts_in, is_live, outlook, verdict
from bot.tracking.milestones.scope import BEFORE_IT_WAS_NAMED, Clues, scope, unstarted

MOST_LIVE = 10


async def milestone_events(viewer: Viewer, team: Team) -> list[MilestoneEvent]:
    """All of them, except what was overheard from someone who has since opted out."""
    async with viewer.ledger(team.channel.id) as tx:
        events = await tx.milestones.events(team.channel.id)
    return [each for each in events if not (each.heard and team.has_opted_out(each.by))]


async def all_milestones(viewer: Viewer, team: Team) -> list[Milestone]:
    """Ended ones too, soonest first."""
    return milestones_of(await milestone_events(viewer, team))


async def live_outlooks(viewer: Viewer, team: Team) -> list[Outlook]:
    """How each live milestone stands, soonest first."""
    every = await all_milestones(viewer, team)
    live = [each for each in every if is_live(team, each)][:MOST_LIVE]
    return list(await asyncio.gather(*(outlook_of(viewer, team, each, every) for each in live)))


async def outlook_of(viewer: Viewer, team: Team, milestone: Milestone, every: Sequence[Milestone]) -> Outlook:
    """How a milestone stands. `every` milestone of the channel tells whether "the release" means this one."""
    hits, messages, work = await asyncio.gather(
        recall(viewer, team, milestone.name, (*EXPERIENCE, RecordKind.BLOCKER)),
        _messages_about(viewer, team, milestone),
        work_since(viewer, team, milestone.events[0].source.at - BEFORE_IT_WAS_NAMED),
    )
    clues = Clues(
        messages, {hit.id: hit.semantic for hit in hits or ()}, milestone == the_release(team, every)
    )
    until = milestone.ended.source.at if milestone.ended else team.now
    belonging = scope(milestone, [each for each in work if each.first.at <= until], clues)
    if targets := [event.said.ids[0] for event in milestone.events if event.project]:
        listed = [
            e
            for e in await work_in_targets(viewer, team, targets, work)
            if milestone.removed.isdisjoint(e.item_ids)
        ]
        # The tracker's own list is better than a guess from a name like "Sprint 14".
        guessed = belonging if any(not e.project for e in milestone.events) else []
        ids = {id for each in listed for id in each.item_ids}
        belonging = list(
            {
                e.id: e for e in (*guessed, *listed, *(e for e in work if ids.intersection(e.holds_up)))
            }.values()
        )
    found = outlook(team, milestone, belonging, [e for e in every if e != milestone and not e.ended])
    # Work that has gone silent may be long finished, and would hold any forecast back.
    known_open = [each for each in found.left if each not in found.unheard]
    expected, finished = await forecast(viewer, team, known_open) if known_open else (None, 0)
    found = replace(
        found,
        doubts=doubts_in(team, milestone, messages),
        unstarted=unstarted(milestone, work, messages),
        forecast=expected,
        finished_before=finished,
        memory_behind=hits is None,
    )
    return replace(found, verdict=verdict(team, found))


def the_release(team: Team, every: Sequence[Milestone]) -> Milestone | None:
    """The milestone that is meant when none is named: the next one, or else the last whose date has passed."""
    live = [each for each in every if is_live(team, each)]
    return next((each for each in live if each.day >= team.today), live[-1] if live else None)


async def _messages_about(viewer: Viewer, team: Team, milestone: Milestone) -> list[Fact]:
    channel, name = team.channel.id, name_words(milestone.name)
    said_in = [event.source.ts for event in milestone.events if event.source.ts]
    stems = sorted({each for word in name for each in spellings(word)})
    async with viewer.ledger(channel) as tx:
        holding = (
            await tx.records.holding(channel, stems, SEARCHED_FOR_WORDS, FOUND_BY_WORDS) if stems else []
        )
        replies = await tx.messages.in_threads(channel, said_in, MOST_REPLIES)
        announcing = await tx.records.some(channel, map(message_record_id, (*said_in, *replies)))
    naming = [record_fact(each) for each in holding if each.kind is RecordKind.MESSAGE]
    facts = (*map(record_fact, announcing), *(fact for fact in naming if name <= name_words(fact.words)))
    return [
        fact for fact in {fact.id: fact for fact in facts}.values() if not team.has_opted_out(fact.person)
    ]
