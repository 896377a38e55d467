"""What linked tickets do to a person's work. A ticket and the talk about it are one piece of work."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date

from bot.core.linked_tickets import LinkedTicket
from bot.core.timeline import Event, EventKind
from bot.core.trackers import Stage
from bot.core.updates import Item, Kind, Source, Update
from bot.core.work import State, WorkKind
from bot.language.matching import other_references
from bot.language.ticket_keys import keys_in, ways_to_write
from bot.language.wording import wording
from bot.tracking.tracked_work import TrackedWork
from bot.tracking.tracker import WorkTracker


@dataclass(frozen=True, slots=True)
class TicketEvent:
    """A change in a tracker, as input to one person's fold."""

    id: str
    label: str
    keys: frozenset[str]
    source: Source
    stage: Stage
    due: date | None = None
    is_theirs: bool = False
    """They hold the ticket, so it is their task whether or not they have spoken of it."""
    ends_only_waits: bool = False


class TicketIndex:
    """The tickets that are one person's or that they have named."""

    def __init__(self, tickets: Sequence[LinkedTicket]) -> None:
        self.tickets = tickets
        having: dict[str, list[LinkedTicket]] = {}
        for ticket in tickets:
            for key in keys_of(ticket):
                having.setdefault(key, []).append(ticket)
        # Where two repositories are linked, a bare number may be either's.
        self._by_key = {key: found[0] for key, found in having.items() if len(found) == 1}

    def named_in(self, text: str) -> LinkedTicket | None:
        """The ticket that the text names, if it names just one."""
        found = {each.id: each for key in keys_in(text) if (each := self._by_key.get(key))}
        return next(iter(found.values())) if len(found) == 1 else None

    def with_titles(self, update: Update) -> Update:
        """The update with each bare key followed by its ticket's title."""

        def titled(item: Item) -> Item:
            ticket = self.named_in(item.text) if item.kind in (Kind.DOING, Kind.DONE) else None
            if (
                not ticket
                or item.routine
                or len(wording(item.text).subject) > (not ticket.now.is_pull and item.text.islower())
            ):
                return item
            # Under "Yesterday", a key alone says that it was worked on, and not that it is finished.
            is_open = item.kind is Kind.DONE and not (wording(item.text).ending or item.abandoned)
            return replace(item, text=ticket.label, unfinished=item.unfinished or is_open)

        return update.with_items(map(titled, update.reading.items)) if self.tickets else update

    def events(self, person: str) -> Iterator[TicketEvent]:
        for ticket in self.tickets:
            keys = frozenset(key for key in keys_of(ticket) if key in self._by_key)
            for step in ticket.steps:
                is_theirs = ticket.is_followed and step.owner == person
                yield TicketEvent(
                    ticket.id, ticket.label, keys, ticket.source(step.at), step.stage, step.due, is_theirs
                )
            for wait in ticket.waits:
                is_last = wait.ended and all(
                    e.since > wait.ended or (e.ended and e.ended <= wait.ended) for e in ticket.waits
                )
                if wait.ended and wait.is_review and is_last:
                    yield TicketEvent(
                        wait.id, wait.text, keys, ticket.source(wait.ended), Stage.DONE, ends_only_waits=True
                    )


def keys_of(ticket: LinkedTicket) -> set[str]:
    return {each for key in (ticket.now.key, *ticket.now.other_keys) for each in ways_to_write(key)}


def follow_event(tracker: WorkTracker, event: TicketEvent) -> None:
    """Applies a change in the tracker to the ticket's own task, and to whatever else names the ticket."""
    source = event.source
    if not event.stage.is_open:
        for wait in (each for each in tracker.blockers() if _names(each, event)):
            wait.end(State.FINISHED, source.at, source)
    if event.ends_only_waits:
        return
    task = next(iter(tracker.named_by([event.id])), None)
    if task is None and event.is_theirs and event.stage.is_open:
        task = _take_up(tracker, event)
    if not event.stage.is_open:
        state = State.FINISHED if event.stage is Stage.DONE else State.DROPPED
        for each in dict.fromkeys([*filter(None, [task]), *(e for e in tracker.tasks() if _names(e, event))]):
            if each.work.state in (State.OPEN, State.DROPPED):
                each.change(latest=source)
                each.end(state, source.at, source)
                tracker.end_blockers_of(each, source.at)
    elif task and event.is_theirs:
        # That a ticket is open says nothing against its owner's word that it is done, unless it was opened again.
        if not task.work.is_open and task.work.ended_in and not task.work.ended_in.ts:
            tracker.reopen(task, source.at, source)
            task.change(latest=source)
        if task.work.is_open:
            task.change(
                assigned=True, tentative=event.stage is Stage.TODO and not (event.due or task.work.updates)
            )
            task.change(confirmed=source.at)
            if event.due != task.ticket_due:
                task.ticket_due = event.due
                if event.due and task.work.due:
                    task.promised(event.due, source)
                else:
                    task.set_due(event.due, source.at, source)
    elif task and task.work.is_open:
        tracker.hand_over(task, source.at, source)


def _names(tracked: TrackedWork, event: TicketEvent) -> bool:
    return not tracked.work.routine and any(
        keys_in(text) and keys_in(text) <= event.keys for text in tracked.wordings
    )


def _take_up(tracker: WorkTracker, event: TicketEvent) -> TrackedWork:
    """The task that already names the ticket or has its title, or else a new one."""
    item = Item(Kind.DOING, event.label, id=event.id)
    # Two tickets are two pieces of work, however alike their titles.
    free = [
        each
        for each in tracker.tasks()
        if not (each.work.routine or other_references(event.label, *each.wordings))
    ]
    task = next((each for each in tracker.tasks() if _names(each, event)), None)
    task = (
        task
        or tracker.pair([item], free, strict=True).get(item.id)
        or tracker.start(WorkKind.TASK, item, event.source)
    )
    tracker.note(task, item, event.source)
    task.reword(event.label)
    task.change(quoted=event.source)
    task.log(Event(EventKind.ASSIGNED, event.source.at, event.source))
    return task
