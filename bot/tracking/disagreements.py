"""Where a person's word and their tracker disagree."""

from enum import StrEnum

from bot.core.linked_tickets import LinkedTicket
from bot.core.team import Team
from bot.core.timeline import EventKind
from bot.core.work import State, Work, WorkKind
from bot.language.ticket_keys import keys_in
from bot.language.wording import wording


class Disagreement(StrEnum):
    """The ways in which they can."""

    STILL_OPEN = "still_open"
    """They have said that it is done."""
    CLOSED = "closed"
    """They have said since that they are working on it."""
    DATE = "date"


def disagreement(team: Team, work: Work, ticket: LinkedTicket) -> Disagreement | None:
    """What is amiss, once a whole working day has been left for putting the tracker right."""
    if work.kind is not WorkKind.TASK or work.owner != ticket.owner or not _is_the_ticket(work, ticket):
        return None
    is_open, changed = ticket.now.stage.is_open, ticket.steps[-1].at
    said = work.ended_in if work.state is State.FINISHED else work.latest if work.is_open else None
    if not (said and said.ts and said.at > changed):
        return None
    # "Finished the PR" often means that it is up for review.
    if work.state is State.FINISHED:
        return (
            Disagreement.STILL_OPEN if is_open and not ticket.now.is_pull and team.age(said.at) > 1 else None
        )
    if not is_open:
        is_later = team.calendar.age(team.calendar.day_of(changed), said.day) > 0
        # Once a ticket is closed, people go on naming it in what follows from it.
        is_itself = all(_says_no_more(each, ticket) for each in work.other_wordings if keys_in(each))
        return Disagreement.CLOSED if is_later and is_itself else None
    dated = [each for each in work.timeline if each.kind in (EventKind.DATE_GIVEN, EventKind.DATE_MOVED)]
    is_another_date = work.due and ticket.now.due and work.due != ticket.now.due
    return Disagreement.DATE if is_another_date and dated and team.age(dated[-1].at) > 1 else None


def _is_the_ticket(work: Work, ticket: LinkedTicket) -> bool:
    """Whether it is the ticket's own work, and not a review or a write-up that only names it."""
    return not work.routine and (ticket.id in work.item_ids or _says_no_more(work.text, ticket))


def _says_no_more(words: str, ticket: LinkedTicket) -> bool:
    return set(wording(words.partition(",")[0]).subject) <= set(wording(ticket.label).subject)
