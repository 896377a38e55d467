"""What is left of other people's records once one person has been taken out of them."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from bot.core.milestones import MilestoneEvent
from bot.core.records import Record
from bot.core.roles import Role
from bot.core.updates import Answers, Item, Update
from bot.core.work import ImportedTicket, Mark
from bot.tracking.decisions import Decision
from bot.tracking.digests import DigestPlan, HelpOffer, PlannedEntry
from bot.tracking.fit import Signals
from bot.tracking.proposals import Proposal, Verdict

# This replaces a mention, and an id where one is required. No person has it, so it reads as "someone".
SOMEONE = "someone"


def text_without(person: str, text: str) -> str:
    return text.replace(f"<@{person}>", SOMEONE)


def update_without(person: str, update: Update) -> Update:
    def without(items: Iterable[Item]) -> tuple[Item, ...]:
        return tuple(
            replace(
                item,
                text=text_without(person, item.text),
                quote=text_without(person, item.quote),
                waiting_on=_unless(person, item.waiting_on),
                taken_from=_unless(person, item.taken_from),
            )
            for item in items
            if item.about != person
        )

    return replace(
        update.with_items(without(update.reading.items)),
        answers=update.answers and _answers_without(person, update.answers),
        rejected=without(update.rejected),
        superseded=tuple(text_without(person, text) for text in update.superseded),
    )


def mark_without(person: str, mark: Mark) -> Mark:
    return replace(mark, text=mark.text and text_without(person, mark.text))


def ticket_without(person: str, ticket: ImportedTicket) -> ImportedTicket:
    return replace(ticket, title=text_without(person, ticket.title))


def record_without(person: str, record: Record) -> Record:
    passed_over = _unless(person, record.passed_over)
    return replace(record, text=text_without(person, record.text), passed_over=passed_over)


def decision_without(person: str, decision: Decision) -> Decision | None:
    """The decision without mentions of the person, or None if it is in their words or is a rule about them alone."""
    if decision.by == person or {rule.person for rule in decision.rules} == {person}:
        return None
    rules = tuple(rule for rule in decision.rules if rule.person != person)
    return replace(decision, text=text_without(person, decision.text), rules=rules)


def role_without(person: str, role: Role) -> Role | None:
    """The role without mentions of the person, or None if it is theirs or in their words."""
    return None if person in (role.person, role.by) else replace(role, text=text_without(person, role.text))


def milestone_event_without(person: str, event: MilestoneEvent) -> MilestoneEvent | None:
    """The event without the person, or None if it holds their words. A click of theirs stands, as someone's."""
    name, reason = (text_without(person, text) for text in (event.said.name, event.said.reason))
    if event.by == person:
        return None if name or reason or event.heard else replace(event, by=SOMEONE)
    return replace(event, said=replace(event.said, name=name, reason=reason))


def proposal_without(person: str, proposal: Proposal) -> Proposal | None:
    """The proposal without the person, or None if it is their task or their words.

    A task that a teammate has taken on stays the teammate's.
    """
    taken_from_them = proposal.takes_over is not None and proposal.takes_over.owner == person
    offered_to_them = proposal.private and proposal.suggested == person
    if proposal.owner == person:
        return None
    if not proposal.owner and (proposal.asked_by == person or taken_from_them or offered_to_them):
        return None
    passed_over = proposal.suggested == person and proposal.verdict is Verdict.OVERRIDDEN
    # A reason is its decider's words, about the person who was passed over.
    reason = None if passed_over or proposal.decided_by == person else proposal.reason
    return replace(
        proposal,
        text=text_without(person, proposal.text),
        asked_by=_unless(person, proposal.asked_by) or SOMEONE,
        suggested=_unless(person, proposal.suggested),
        signals=proposal.signals and _signals_without(person, proposal.signals),
        takes_over=None if taken_from_them else proposal.takes_over,
        verdict=Verdict.ACCEPTED if passed_over else proposal.verdict,
        decided_by=SOMEONE if proposal.decided_by == person else proposal.decided_by,
        reason=reason and text_without(person, reason),
    )


def plan_without(person: str, plan: DigestPlan, theirs: Collection[str]) -> DigestPlan:
    """The digest's plan without the person. `theirs` are the ids of their work."""

    def point_without(point: PlannedEntry) -> PlannedEntry:
        risks = tuple(risk for risk in point.risks if risk.person != person)
        return replace(point, risks=risks, precedent=None if point.precedent in theirs else point.precedent)

    def others(offers: tuple[HelpOffer, ...]) -> tuple[HelpOffer, ...]:
        return tuple(offer for offer in offers if offer.helper != person and offer.work not in theirs)

    return replace(
        plan,
        points=tuple(point for point in map(point_without, plan.points) if point.risks),
        cleared=tuple(work for work in plan.cleared if work not in theirs),
        actions=tuple(work for work in plan.actions if work not in theirs),
        offers=others(plan.offers),
        hand_offs=others(plan.hand_offs),
        away=tuple(absence for absence in plan.away if absence[0] != person),
    )


def _answers_without(person: str, answers: Answers) -> Answers:
    done, doing, blockers = (
        text_without(person, text) for text in (answers.done, answers.doing, answers.blockers)
    )
    extra = tuple((question, text_without(person, text)) for question, text in answers.extra)
    return Answers(done, doing, blockers, extra)


def _signals_without(person: str, signals: Signals) -> Signals:
    return replace(
        signals,
        people={each: values for each, values in signals.people.items() if each != person},
        support={each: value for each, value in signals.support.items() if each != person},
        overrides=tuple(pair for pair in signals.overrides if person not in pair),
    )


def _unless(person: str, named: str | None) -> str | None:
    return None if named == person else named
