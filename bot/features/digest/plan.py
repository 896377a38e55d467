"""Deciding what a digest says, and drawing it from the ledger."""

from dataclasses import dataclass

from bot.core.channels import Nudges
from bot.core.team import Team
from bot.core.work import State, Work
from bot.features.assign.rules import experience
from bot.features.digest.rules import Digest
from bot.features.digest.views import DigestView
from bot.language.reading import is_routine
from bot.queries.search import Recollection, facts_of, recollect, rules_for
from bot.runtime.bot import Bot
from bot.tracking.availability import obstacle, refusals
from bot.tracking.digests import LEADING, Listed, Offer, Outline, Point
from bot.tracking.facts import Fact, Status
from bot.tracking.load import has_room, overloaded, reported_load
from bot.tracking.precedents import ABLE_TO_HELP, comparable, is_precedent, same_trouble
from bot.tracking.risks import RiskKind, risks

MOST_OFFERS = 2
TASKS_CONSIDERED = 8


@dataclass(frozen=True)
class HandOff:
    work: Work
    helper_did: Fact


async def outline(bot: Bot, team: Team, digest: Digest, updates: int, partial: bool) -> Outline:
    points: list[Point] = []
    offers: dict[str, Offer] = {}
    memory_behind = False
    nudges = team.channel.settings.nudges
    for number, entry in enumerate(digest.entries):
        work = entry.risks[0].work
        # Without memory every recall would wait out its deadline.
        found = await recollect(bot, team, work.text) if number < LEADING and not memory_behind else None
        listed = tuple(Listed(risk.work.id, risk.work.owner, risk.kind, risk.days) for risk in entry.risks)
        blocked = entry.risks[0].kind is RiskKind.BLOCKER
        solved = await precedent(bot, team, work, found) if found and blocked else None
        points.append(Point(listed, entry.new, solved.id if solved else None))
        if found:
            memory_behind = found.memory_behind
            involved = {*offers, work.waiting_on, *(risk.person for risk in listed)}
            did = await _able_and_free(bot, team, work, found, involved)
            if did and nudges is not Nudges.OFF and len(offers) < MOST_OFFERS:
                offers[did.person] = Offer(did.person, work.id, did.id)
    stretched = [p for p in team.candidates if nudges is Nudges.CHANNEL and overloaded(team, p)]
    hand_offs = filter(None, [await hand_off(bot, team, person) for person in stretched])
    async with bot.ledger.begin() as tx:
        cleared = await tx.work.some(team.channel.id, digest.cleared)
    away = ((p, team.absence(p)) for p in sorted(team.members, key=team.name) if not team.is_gone(p))
    return Outline(
        day=team.today,
        points=tuple(points),
        # A risk that merely lapsed into silence has not been cleared.
        cleared=tuple(each for each, work in cleared.items() if work.is_cleared),
        offers=tuple(offers.values()),
        hand_offs=tuple(
            Offer(each.helper_did.person, each.work.id, each.helper_did.id) for each in hand_offs
        ),
        away=tuple((person, team.back_on(person, period)) for person, period in away if period),
        updates=updates,
        partial=partial,
        memory_behind=memory_behind,
    )


async def draw(bot: Bot, team: Team, outline: Outline) -> DigestView:
    channel = team.channel.id
    async with bot.ledger.begin() as tx:
        found = await tx.work.some(channel, outline.ids)
        work = {id: each for id, each in found.items() if not team.has_opted_out(each.owner)}
        evidence = await tx.records.some(
            channel, (offer.evidence for offer in outline.offers + outline.hand_offs)
        )
        facts = {fact.id: fact for fact in await facts_of(tx, channel, evidence)}
    live = frozenset(item for risk in risks(team) for item in risk.work.item_ids)
    return DigestView(bot.pen(team), outline, work, facts, live)


async def hand_off(bot: Bot, team: Team, person: str) -> HandOff | None:
    """The task of theirs that a free teammate has the closest history for."""
    async with bot.ledger.begin() as tx:
        turned_down = await tx.proposals.turned_down(team.channel.id, private=True)
    options = []
    for work in reported_load(team, person)[:TASKS_CONSIDERED]:
        found = await recollect(bot, team, work.text)
        if did := await _able_and_free(
            bot, team, work, found, {person, *refusals(team, work.text, turned_down)}
        ):
            options.append((found.strengths[did.id], HandOff(work, did)))
    return max(options, key=lambda option: option[0])[1] if options else None


async def _able_and_free(
    bot: Bot, team: Team, work: Work, found: Recollection, excluded: set[str | None]
) -> Fact | None:
    if work.routine:
        return None  # Nobody can help with someone else's full diary.
    async with bot.ledger.begin() as tx:
        rules = rules_for(work.text, team, await tx.decisions.standing(team.channel.id), found)
    # Neither passing such work on nor sitting in a meeting about it shows that someone can do it.
    telling = [
        fact
        for fact in found.facts
        if fact.status is not Status.HANDED_OVER and not is_routine(fact.text)
        if found.strengths[fact.id] >= ABLE_TO_HELP and comparable(work.text, fact.text, found.idiom)
    ]
    for person, done in experience(telling).items():
        free = (
            person in team.candidates
            and has_room(team, person)
            and not obstacle(team, person, work.due, rules)
        )
        if free and person not in excluded:
            return done[0]
    return None


async def precedent(bot: Bot, team: Team, work: Work, found: Recollection) -> Work | None:
    """A blocker like this one that was solved, preferably one where it is known how."""
    floor = same_trouble(found.bank_size)
    alike = [f.id for f in found.facts if f.status is Status.WAS_BLOCKED and found.strengths[f.id] >= floor]
    async with bot.ledger.begin() as tx:
        earlier = await tx.work.some(team.channel.id, alike)
    solved = [earlier[each] for each in alike if each in earlier and earlier[each].state is State.FINISHED]
    telling = (each for each in solved if is_precedent(each, work, found.idiom))
    return min(telling, key=lambda each: each.solution is None, default=None)
