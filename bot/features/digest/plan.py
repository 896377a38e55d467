"""Deciding what a digest says, and drawing it from the ledger."""

from bot.core.channels import Nudges
from bot.core.team import Team
from bot.features.digest.heard_views import HeardDecision
from bot.features.digest.rules import Digest
from bot.features.digest.views import DigestView
from bot.queries.decisions import decisions_by_id, replaced_by, standing_decisions
from bot.queries.digests import SinceLastDigest
from bot.queries.milestones import all_milestones, outlook_of
from bot.queries.search import search
from bot.queries.suggestions import free_helper, free_reviewer, hand_over_option, precedent
from bot.queries.viewer import Viewer, channel_viewer
from bot.queries.work import facts_by_id, last_clicks, work_by_id
from bot.runtime.bot import Bot
from bot.tracking.digests import LEADING, DigestPlan, HelpOffer, PlannedEntry, PlannedRisk
from bot.tracking.load import overloaded
from bot.tracking.risks import RiskKind, is_a_review, risks

MOST_OFFERS = 2


async def plan(
    viewer: Viewer, team: Team, digest: Digest, since: SinceLastDigest, partial: bool
) -> DigestPlan:
    """Decide what a digest says: its risks, with earlier fixes and offers of help, and who is away."""
    points: list[PlannedEntry] = []
    offers: dict[str, HelpOffer] = {}
    memory_behind = False
    nudges = team.channel.settings.nudges
    for number, entry in enumerate(digest.entries):
        work = entry.risks[0].work
        # Without memory every recall would wait out its deadline.
        found = await search(viewer, team, work.text) if number < LEADING and not memory_behind else None
        listed = tuple(
            PlannedRisk(risk.work.id, risk.work.owner, risk.kind, risk.days) for risk in entry.risks
        )
        blocked = entry.risks[0].kind is RiskKind.BLOCKER
        solved = precedent(work, found) if found and blocked else None
        points.append(PlannedEntry(listed, entry.new, solved.id if solved else None))
        if found and is_a_review(work):
            memory_behind = found.memory_behind
            if (did := await free_reviewer(viewer, team, work)) and nudges is not Nudges.OFF:
                offers[work.id] = HelpOffer(did.person, work.id, did.id)
        elif found:
            memory_behind = found.memory_behind
            involved = {*offers, work.waiting_on, *(risk.person for risk in listed)}
            did = await free_helper(viewer, team, work, found, involved)
            if did and nudges is not Nudges.OFF and len(offers) < MOST_OFFERS:
                offers[did.person] = HelpOffer(did.person, work.id, did.id)
    stretched = [p for p in team.candidates if nudges is Nudges.CHANNEL and overloaded(team, p)]
    hand_offs = filter(None, [await hand_over_option(viewer, team, person) for person in stretched])
    cleared = await work_by_id(viewer, team, digest.cleared)
    decisions = await standing_decisions(viewer, team)
    away = ((p, team.absence(p)) for p in sorted(team.members, key=team.name) if not team.is_gone(p))
    return DigestPlan(
        day=team.today,
        points=tuple(points),
        # A risk that merely lapsed into silence has not been cleared.
        cleared=tuple(each for each, work in cleared.items() if work.is_cleared),
        offers=tuple(offers.values()),
        hand_offs=tuple(
            HelpOffer(each.helper_did.person, each.work.id, each.helper_did.id) for each in hand_offs
        ),
        away=tuple((person, team.back_on(person, period)) for person, period in away if period),
        updates=since.updates,
        partial=partial,
        memory_behind=memory_behind,
        actions=tuple(work.id for work in team.work if work.action and work.first.at > since.at),
        decisions=tuple(each.id for each in reversed(decisions) if each.heard and each.source.at > since.at),
        milestones=digest.milestones,
        announced=tuple(
            event.id
            for each in await all_milestones(viewer, team)
            for event in (*(dating.event for dating in each.dates), each.ended)
            if event and event.heard and event.source.at > since.at
        ),
    )


async def draw(bot: Bot, team: Team, plan: DigestPlan) -> DigestView:
    """Fill a digest's plan with the words that the ledger holds now."""
    viewer = channel_viewer(bot, team.channel)
    found = await work_by_id(viewer, team, plan.ids)
    work = {id: each for id, each in found.items() if not team.has_opted_out(each.owner)}
    facts = await facts_by_id(viewer, team, (offer.evidence for offer in plan.offers + plan.hand_offs))
    live = frozenset(item for risk in risks(team) for item in risk.work.item_ids)
    clicked = (work[risk.work] for risk in plan.risks if risk.work in work and risk.work not in live)
    clickers = await last_clicks(viewer, team, (each for each in clicked if each.ended_in is None))
    every = await all_milestones(viewer, team) if plan.milestones or plan.announced else []
    outlooks = [await outlook_of(viewer, team, each, every) for each in every if each.id in plan.milestones]
    announced = [(each, event) for each in every for event in each.events if event.id in plan.announced]
    decisions = await _heard(viewer, team, plan)
    return DigestView(bot.formatter(team), plan, work, facts, live, clickers, decisions, outlooks, announced)


async def _heard(viewer: Viewer, team: Team, plan: DigestPlan) -> list[HeardDecision]:
    """The plan's decisions that still stand, each with the earlier one that it replaced or runs against."""
    if not plan.decisions:
        return []
    found = await decisions_by_id(viewer, team, plan.decisions)
    standing = [found[id] for id in plan.decisions if id in found and found[id].standing]
    replaced = {each.replaced_by: each for each in await replaced_by(viewer, team, found)}
    outranking = await decisions_by_id(viewer, team, filter(None, (each.contradicts for each in standing)))
    return [
        HeardDecision(each, replaced.get(each.id) or outranking.get(each.contradicts or ""))
        for each in standing
    ]
