"""Where a person's word and their tracker disagree."""

from enum import StrEnum

from bot.core.linked_tickets import LinkedTicket
from bot.core.team import Team
from bot.core.timeline import EventKind
from bot.core.work import State, Work, WorkKind


class Disagreement(StrEnum):
    """The ways in which they can."""

    STILL_OPEN = "still_open"
    """They have said that it is done."""
    CLOSED = "closed"
    """They have said since that they are working on it."""
    DATE = "date"


def disagreement(team: Team, work: Work, ticket: LinkedTicket) -> Disagreement | None:
    """What is amiss, once a whole working day has been left for putting the tracker right."""
    if work.kind is not WorkKind.TASK or work.owner != ticket.owner or work.routine:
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
        return Disagreement.CLOSED if team.calendar.age(team.calendar.day_of(changed), said.day) > 0 else None
    dated = [each for each in work.timeline if each.kind in (EventKind.DATE_GIVEN, EventKind.DATE_MOVED)]
    is_another_date = work.due and ticket.now.due and work.due != ticket.now.due
    return Disagreement.DATE if is_another_date and dated and team.age(dated[-1].at) > 1 else None
