"""Where one linked ticket stands, asked by its key or its title."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from bot.core.linked_tickets import LinkedTicket
from bot.core.trackers import Stage
from bot.core.work import WorkKind
from bot.features.questions.lookups.base import Asked, names, without_repeats
from bot.features.questions.models import Answer
from bot.language.asking import Intent
from bot.language.milestone_questions import asks_for_a_forecast
from bot.language.ticket_keys import keys_in
from bot.language.ticket_questions import speaks_of_a_tracker, speaks_of_pulls, subject_of
from bot.language.wording import wording
from bot.queries.tickets import as_work, ticket_named, ticket_titled
from bot.tracking.facts import Fact, Status, work_fact
from bot.tracking.linked import keys_of

SAID_OF_IT, CHANGES_TOLD = 2, 4
_ABOUT_ITS_STATE = {
    Intent.STATUS,
    Intent.OWNER,
    Intent.DUE,
    Intent.WHEN,
    Intent.CHANGES,
    Intent.FINISHED_WORK,
}
# With a key and no other subject, these too can only be about the ticket.
_OR_BY_ITS_KEY = {Intent.FACT, Intent.BLOCKERS, Intent.REVIEWS, Intent.FIX, Intent.CURRENT_WORK, Intent.RISKS}
_STAGES = {
    Stage.TODO: ("is not started", "is a draft"),
    Stage.DOING: ("is in progress", "is open"),
    Stage.DONE: ("was done", "was merged"),
    Stage.DROPPED: ("was dropped", "was closed unmerged"),
}


async def answer(asked: Asked) -> Answer | None:
    """The tracker's word, with any wait and what was last said of it. A question about a detail is left to a search."""
    team, question = asked.team, asked.question
    if not team.links or asks_for_a_forecast(question.text) or not (ticket := await _meant(asked)):
        return None
    now, talk = ticket.now, await asked.talk() if question.topic else None
    said = [each.fact for each in (talk.matches if talk else ()) if each.fact.status is Status.SAID]
    said = sorted((e for e in said if keys_in(e.words) & keys_of(ticket)), key=lambda e: e.at, reverse=True)
    waits = [work_fact(e) for e in team.work if e.ticket_id == ticket.id and e.kind is WorkKind.BLOCKER]
    when = f" on {asked.day(ticket.steps[-1].at.date())}" * (not now.stage.is_open)
    due = f", due {asked.day(now.due)}" if now.due and now.stage.is_open else ""
    lead = [f"By the tracker, {now.key} {_STAGES[now.stage][now.is_pull]}{when}{due}.", *_holders(ticket)]
    if changes := list(_changes(asked, ticket))[-CHANGES_TOLD:]:
        lead.append(f"It was {'; '.join(changes)}.")
    facts = without_repeats([ticket_fact(asked, ticket), *waits, *said[:SAID_OF_IT]])
    return Answer(" ".join(lead), facts, is_counted=True, day=now.due)


def ticket_fact(asked: Asked, ticket: LinkedTicket) -> Fact:
    fact = work_fact(as_work(asked.team, ticket))
    shown = {Stage.DOING: Status.WORKING, Stage.DONE: Status.FINISHED}
    shown |= {Stage.TODO: Status.WORKING} if ticket.now.is_pull else {}
    return replace(fact, status=shown.get(ticket.now.stage, fact.status))


async def _meant(asked: Asked) -> LinkedTicket | None:
    """By its title alone, a ticket answers only if the question speaks of one, or the tracker has the later word."""
    viewer, team, question = asked.viewer, asked.team, asked.question
    subject, is_plain = subject_of(question.core), speaks_of_a_tracker(question.text)
    if question.intent not in _ABOUT_ITS_STATE | _OR_BY_ITS_KEY:
        return None
    if not subject:
        return await ticket_named(viewer, team, f"{question.text} {question.topic}")
    if not (is_plain or question.intent in _ABOUT_ITS_STATE):
        return None
    ticket = await ticket_titled(viewer, team, subject, speaks_of_pulls(question.text))
    if ticket is None or is_plain:
        return ticket
    said = (each.fact for each in (await asked.talk()).matches if each.fact.source and each.fact.source.ts)
    is_newer = any(e.at > ticket.steps[-1].at and set(subject) <= set(wording(e.words).subject) for e in said)
    return None if is_newer else ticket


def _holders(ticket: LinkedTicket) -> Iterator[str]:
    if not ticket.now.stage.is_open:
        return
    if ticket.now.assignee and not ticket.owner:
        yield "It belongs to someone whom I can't match to a member of this channel."
    if reviewers := [each.on for each in ticket.waits if each.on and not each.ended]:
        yield f"A review is asked of {names(reviewers)}."


def _changes(asked: Asked, ticket: LinkedTicket) -> Iterator[str]:
    """What has happened to it, without a last closing, which the lead has told."""
    for before, step in pairwise(ticket.steps):
        on = f"on {asked.day(step.at.date())}"
        if step.stage.is_open and not before.stage.is_open:
            yield f"closed on {asked.day(before.at.date())} and reopened {on}"
        if before.owner and step.owner and step.owner != before.owner:
            yield f"passed from <@{before.owner}> to <@{step.owner}> {on}"
        if before.due and step.due and step.due != before.due:
            yield f"moved from {asked.day(before.due)} to {asked.day(step.due)} {on}"
