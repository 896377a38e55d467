"""Where one linked ticket stands, asked by its key or its title."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from bot.adapters.slack.formatter import count
from bot.core.linked_tickets import LinkedTicket
from bot.core.trackers import Stage
from bot.core.work import Work, WorkKind
from bot.features.questions.lookups.base import Asked, names, without_repeats
from bot.features.questions.models import Answer
from bot.language.asking import Intent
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
    if not team.links or not (ticket := await _meant(asked)):
        return None
    now, talk = ticket.now, await asked.talk() if question.topic else None
    said = [each.fact for each in (talk.matches if talk else ()) if each.fact.status is Status.SAID]
    said = sorted((e for e in said if keys_in(e.words) & keys_of(ticket)), key=lambda e: e.at, reverse=True)
    waits = [each for each in team.work if each.kind is WorkKind.BLOCKER and _is_about(each, ticket)]
    when = f" on {asked.day(ticket.steps[-1].at.date())}" * (not now.stage.is_open)
    due = f", due {asked.day(now.due)}" if now.due and now.stage.is_open else ""
    lead = [
        f"By the tracker, {now.key} {_STAGES[now.stage][now.is_pull]}{when}{due}.",
        *_holders(asked, ticket),
    ]
    if changes := list(_changes(asked, ticket))[-CHANGES_TOLD:]:
        lead.append(f"It was {'; '.join(changes)}.")
    facts = without_repeats([ticket_fact(asked, ticket), *map(work_fact, waits), *said[:SAID_OF_IT]])
    found = Answer(" ".join(lead), facts, is_counted=True, day=now.due)
    return asked.with_whereabouts(found, (each.waiting_on for each in waits if each.waiting_on))


def ticket_fact(asked: Asked, ticket: LinkedTicket) -> Fact:
    fact = work_fact(as_work(asked.team, ticket))
    if ticket.now.stage is Stage.TODO and ticket.now.is_pull:
        return replace(fact, status=Status.WORKING, risk="a draft")
    shown = {Stage.DOING: Status.WORKING, Stage.DONE: Status.FINISHED}
    return replace(fact, status=shown.get(ticket.now.stage, fact.status))


async def _meant(asked: Asked) -> LinkedTicket | None:
    """By its title alone, a ticket answers only if the question speaks of one, or the tracker has the later word."""
    viewer, team, question = asked.viewer, asked.team, asked.question
    subject, is_plain = subject_of(question.core), speaks_of_a_tracker(question.text)
    asks_a_reason = question.intent is Intent.WHY and re.search(r"\bwhy\b|\bhow come\b", question.text, re.I)
    if question.intent is Intent.DURATION:
        named = await ticket_named(viewer, team, question.text)
        return named if named and any(each.on and not each.ended for each in named.waits) else None
    if asks_a_reason or question.intent not in {*_ABOUT_ITS_STATE, *_OR_BY_ITS_KEY, Intent.WHY}:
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


def _is_about(wait: Work, ticket: LinkedTicket) -> bool:
    """A pull request's title often has its ticket's key."""
    named = keys_in(" ".join(wait.wordings))
    return wait.ticket_id == ticket.id or ticket.now.key.lower() in named


def _holders(asked: Asked, ticket: LinkedTicket) -> Iterator[str]:
    if not ticket.now.stage.is_open:
        return
    if ticket.now.assignee and not ticket.owner:
        yield "It belongs to someone whom I can't match to a member of this channel."
    if reviews := [each for each in ticket.waits if each.on and not each.ended]:
        days = count(asked.team.age(reviews[0].since), "working day")
        yield f"It has waited {days} for a review from {names(each.on or '' for each in reviews)}."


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
