"""Lists of linked tickets or pull requests, such as those with no assignee or those that were merged last week."""

from datetime import time
from itertools import pairwise

from bot.core.calendar import DAY, WEEK
from bot.core.linked_tickets import LinkedTicket
from bot.core.team import Team
from bot.core.trackers import Service, Stage
from bot.core.updates import Period
from bot.features.questions.lookups.base import Asked, names
from bot.features.questions.lookups.tickets import ticket_fact
from bot.features.questions.models import Answer
from bot.language.ticket_keys import keys_in
from bot.language.ticket_questions import (
    Which,
    asks_for_disagreements,
    list_wanted,
    speaks_of_pulls,
    subject_of,
)
from bot.queries.tickets import open_or_changed

IN_PRIVATE = (
    "Where someone's word and their ticket disagree, I tell only them. Ask about a ticket to see both."
)
_IN_A_PERIOD = (Which.REOPENED, Which.DROPPED, Which.DONE)


async def answer(asked: Asked) -> Answer | None:
    team, question = asked.team, asked.question
    of_pulls, which = speaks_of_pulls(question.text), list_wanted(question.text, bool(question.people))
    if not team.links or (of_pulls and all(e.project.service is not Service.GITHUB for e in team.links)):
        return None
    if asks_for_disagreements(question.text):
        return Answer(IN_PRIVATE)
    if which is None or subject_of(question.core) or keys_in(question.text):
        return None
    days = question.period or Period(team.today - WEEK + DAY, team.today)
    tickets = await open_or_changed(asked.viewer, team, team.calendar.moment(days.first, time()))
    found = [
        ticket_fact(asked, each)
        for each in sorted(tickets, key=lambda each: each.now.updated, reverse=True)
        if each.now.is_pull == of_pulls and asked.is_about(each.owner or "") and _is(which, team, each, days)
    ]
    what = "pull requests" if of_pulls else "tickets"
    what += f" of {names(question.people)}" if question.people else ""
    what += " that were merged" if of_pulls and which is Which.DONE else f" that {which}"
    what += f" {asked.period(days)}" * (which in _IN_A_PERIOD)
    return Answer(
        f"By the tracker, {what}: {len(found) or 'none'}.", tuple(found), is_list=True, is_counted=True
    )


def _is(which: Which, team: Team, ticket: LinkedTicket, days: Period) -> bool:
    now, day_of = ticket.now, team.calendar.day_of
    match which:
        case Which.REOPENED:
            steps = pairwise(ticket.steps)
            return any(b.stage.is_open and not a.stage.is_open and day_of(b.at) in days for a, b in steps)
        case Which.DONE | Which.DROPPED:
            return now.stage is Stage[which.name] and day_of(now.closed or now.updated) in days
        case Which.UNREVIEWED:
            return now.stage is Stage.DOING and not ticket.waits
        case Which.UNASSIGNED:
            return now.stage.is_open and not now.assignee
        case Which.OVERDUE:
            return now.stage.is_open and now.due is not None and now.due < team.today
        case Which.OPEN:
            return now.stage.is_open
