"""A person's work beside their tickets: which ticket each piece is about, and the waits that the tracker knows of."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from bot.core.calendar import WEEK
from bot.core.linked_tickets import LinkedTicket, TicketWait
from bot.core.timeline import Event, EventKind
from bot.core.work import Mark, MarkKind, State, Work, WorkKind
from bot.language.ticket_keys import keys_in
from bot.language.ticket_questions import speaks_of_a_review
from bot.language.wording import wording
from bot.tracking.linked import TicketIndex


def with_tickets(person: str, work: Sequence[Work], index: TicketIndex, marks: Sequence[Mark]) -> list[Work]:
    """The work with its tickets' links. A wait that was both said and tracked is one wait."""
    if not index.tickets:
        return list(work)
    by_id, theirs = {each.id: each for each in index.tickets}, [e for e in index.tickets if e.owner == person]

    def linked(each: Work) -> Work:
        own, words = next((by_id[id] for id in each.item_ids if id in by_id), None), " ".join(each.wordings)
        ticket = own or (index.named_in(words) if keys_in(words) else _meant(each, theirs))
        return (
            replace(each, ticket=ticket.source(ticket.steps[-1].at), ticket_id=ticket.id) if ticket else each
        )

    found = {each.id: linked(each) for each in work}
    for ticket in theirs:
        about_it = [each for each in found.values() if each.ticket_id == ticket.id]
        tasks = tuple(each.id for each in about_it if each.kind is WorkKind.TASK)
        for wait in _one_review_at_a_time(ticket.waits):
            tracked = _as_work(person, ticket, wait, tasks, marks)
            said = [each for each in about_it if each.kind is WorkKind.BLOCKER and _overlaps(each, wait)]
            if not said:
                found[tracked.id] = tracked
            else:
                found[said[-1].id] = _as_one(found[said[-1].id], tracked)
    return list(found.values())


def _overlaps(said: Work, wait: TicketWait) -> bool:
    return (said.ended is None or said.ended >= wait.since) and (
        wait.ended is None or said.first.at <= wait.ended
    )


def _meant(work: Work, theirs: Sequence[LinkedTicket]) -> LinkedTicket | None:
    """The one ticket of theirs that words with no key are about."""
    subject = set(wording(work.text).subject)

    def fits(ticket: LinkedTicket) -> bool:
        title, changed = set(wording(ticket.now.title).subject), ticket.steps[-1].at
        if work.kind is WorkKind.TASK:
            # While a ticket is open, the fold has found the talk about it.
            is_just_closed = not ticket.now.stage.is_open and changed < work.first.at < changed + WEEK
            return is_just_closed and not ticket.now.is_pull and len(title) > 1 and title <= subject
        asked = [each.on for each in ticket.waits if each.is_review and _overlaps(work, each)]
        is_on_its_reviewer = work.waiting_on is not None and work.waiting_on in asked
        signs = speaks_of_a_review(work.text) + is_on_its_reviewer + bool(title & subject)
        return bool(asked) and signs >= 2

    found = [each for each in theirs if fits(each)]
    return found[0] if len(found) == 1 else None


def _as_one(said: Work, tracked: Work) -> Work:
    """The wait in its owner's words, from whenever it was first known until either says that it is over."""
    one = replace(said, waiting_on=said.waiting_on or tracked.waiting_on)
    one = replace(one, other_wordings=(*said.other_wordings, tracked.text))
    if tracked.first.at < said.first.at and said.id == said.item_ids[0]:
        one = replace(one, id=tracked.id, first=tracked.first, item_ids=(tracked.id, *said.item_ids))
        one = replace(one, not_a_risk=said.not_a_risk or tracked.not_a_risk)
    if said.is_open and tracked.ended and tracked.ended >= said.latest.at:
        one = replace(one, state=State.FINISHED, ended=tracked.ended, ended_in=tracked.ended_in)
    return one


def _one_review_at_a_time(waits: Iterable[TicketWait]) -> Iterator[TicketWait]:
    """A pull request that waits for three reviewers is one wait, on whoever was asked first."""
    has_one = False
    for wait in waits:
        is_a_review = wait.is_review and not wait.ended
        if not (is_a_review and has_one):
            yield wait
        has_one |= is_a_review


def _as_work(
    person: str, ticket: LinkedTicket, wait: TicketWait, tasks: tuple[str, ...], marks: Sequence[Mark]
) -> Work:
    first, ended_in = ticket.source(wait.since), ticket.source(wait.ended) if wait.ended else None
    work = Work(
        wait.id,
        WorkKind.BLOCKER,
        person,
        wait.text,
        first,
        first,
        first,
        (wait.id,),
        state=State.FINISHED if wait.ended else State.OPEN,
        ended=wait.ended,
        ended_in=ended_in,
        waiting_on=wait.on,
        holds_up=tasks,
        timeline=(Event(EventKind.WAITS_ON, wait.since, first),),
        ticket=first,
        ticket_id=ticket.id,
    )
    for mark in sorted((each for each in marks if wait.id in each.item_ids), key=lambda each: each.at):
        if mark.kind is MarkKind.NOT_A_RISK:
            work = replace(work, not_a_risk=True)
        elif mark.kind in (MarkKind.FINISHED, MarkKind.DROPPED) and work.is_open:
            work = replace(work, state=State.FINISHED, ended=mark.at)
    return work
