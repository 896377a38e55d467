"""The fold: from one person's updates, assignments and clicks to their work and its timelines."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from bot.core.linked_tickets import LinkedTicket
from bot.core.timeline import Event, EventKind
from bot.core.updates import Kind, Source, Update
from bot.core.work import Assignment, Mark, MarkKind, PersonStatus, Report, State, Work
from bot.language.matching import MOST_COMPARED
from bot.tracking.blockers import end_blockers, raise_blockers, with_solved_blockers
from bot.tracking.checkpoints import Checkpoints
from bot.tracking.linked import TicketEvent, TicketIndex, follow_event
from bot.tracking.reports import follow_report
from bot.tracking.tasks import assign, follow_tasks, without_handed_over
from bot.tracking.ticket_waits import with_tickets
from bot.tracking.tracked_work import TrackedWork
from bot.tracking.tracker import WorkTracker

UPDATE_DAYS_KEPT = 40
CHECKPOINT_EVERY = 16
PASSED_OVER = timedelta(days=7)
"""A task that accounts of the day have left out for this long is no longer followed."""

_ENDED_BY = {
    MarkKind.FINISHED: State.FINISHED,
    MarkKind.DROPPED: State.DROPPED,
    MarkKind.HANDED_OVER: State.HANDED_OVER,
}

Input = Update | Assignment | Report | TicketEvent | Mark

_checkpoints = Checkpoints(most_bytes=8_000_000)


def follow(
    person: str,
    updates: Sequence[Update],
    assignments: Sequence[Assignment],
    marks: Sequence[Mark],
    links: Mapping[str, str],
    reports: Sequence[Report] = (),
    tickets: Sequence[LinkedTicket] = (),
) -> tuple[list[Work], PersonStatus]:
    """All of a person's work in one channel, oldest first. The inputs may come in any order.

    `links` maps an item's id to that of an earlier item which memory or the model found to be the same work.
    """
    strained = _last_strained(updates)
    index = TicketIndex(tickets)
    updates = list(map(index.with_titles, own_accounts(updates)))
    inputs: list[Input] = [*updates, *assignments, *reports, *index.events(person), *marks]
    tracker, standing = _fold(person, sorted(inputs, key=_order), links)

    # A remark between two weekly updates does not make a team report twice a week.
    regular = [update for update in updates if update.reading.full] or updates
    days = sorted({update.source.day for update in regular})[-UPDATE_DAYS_KEPT:]
    work = with_tickets(person, [tracked.result() for tracked in tracker.tracked_work], index, marks)
    return work, replace(standing, update_days=tuple(days), strained=strained)


def own_accounts(updates: Sequence[Update]) -> list[Update]:
    """The updates that say something about their author's own work, without their other items."""
    own = (each.with_items(item for item in each.reading.items if item.is_own) for each in updates)
    return [update for update in own if update.reading.is_update]


def _last_strained(updates: Sequence[Update]) -> datetime | None:
    """When the person last said that they are exhausted, unless they have since said that they have room."""
    said = [each for each in updates if each.reading.strained or each.reading.has_room]
    last = max(said, key=lambda update: update.source.at, default=None)
    return last.source.at if last and last.reading.strained else None


def _fold(person: str, inputs: Sequence[Input], links: Mapping[str, str]) -> tuple[WorkTracker, PersonStatus]:
    """Applies the inputs, starting from the last checkpoint that still fits them, and saves a new checkpoint."""
    keys = _checkpoint_keys(person, inputs, links)
    found = ((done, saved) for done, key in reversed(keys.items()) if (saved := _checkpoints.get(key)))
    start, (tracker, standing) = next(found, (0, (WorkTracker(person, links), PersonStatus())))
    tracker.links, last = links, max(keys, default=0)
    for done, each in enumerate(inputs[start:], start + 1):
        standing = _apply(tracker, standing, each)
        if done == last:
            _checkpoints.save(keys[done], tracker, standing)
    return tracker, standing


def _checkpoint_keys(person: str, inputs: Sequence[Input], links: Mapping[str, str]) -> dict[int, int]:
    """The key of each checkpoint, by the number of inputs before it. The newest get none, as they still get edited."""
    keys, key = {}, hash(person)
    for done, each in enumerate(inputs[: -CHECKPOINT_EVERY // 2], 1):
        items = each.reading.items if isinstance(each, Update) else ()
        ids = [each.id] if isinstance(each, Assignment) else [item.id for item in items]
        key = hash((key, each, *map(links.get, ids)))
        if done % CHECKPOINT_EVERY == 0:
            keys[done] = key
    return keys


def _apply(tracker: WorkTracker, standing: PersonStatus, step: Input) -> PersonStatus:
    """Applies one input to the work, and returns the person's status after it."""
    match step:
        case Update():
            before = [task for task in tracker.tasks() if task.work.is_load]
            _read(tracker, step)
            as_busy = bool(before) and all(task.work.is_load for task in before)
            return _standing_after(step, standing, as_busy)
        case Assignment():
            assign(tracker, step)
        case Report():
            follow_report(tracker, step)
        case TicketEvent():
            follow_event(tracker, step)
        case Mark(kind=MarkKind.NOT_OVERLOADED):
            return replace(standing, said_overloaded=None, said_has_room=True)
        case Mark():
            for tracked in tracker.named_by(step.item_ids):
                _click(tracker, tracked, step)
    return standing


def _order(step: Input) -> tuple[datetime, int, str]:
    match step:
        case Update():
            return step.source.at, 0, step.source.ts
        case Assignment():
            return step.source.at, 1, step.id
        case Report():
            return step.source.at, 1, step.item.id
        case TicketEvent():
            return step.source.at, 1, step.id
        case Mark():
            return step.at, 2, repr(step)


def _read(tracker: WorkTracker, update: Update) -> None:
    """Applies an update to the person's tasks and blockers."""
    update = with_solved_blockers(tracker, without_handed_over(tracker, _within_limits(update)))
    tracker.tidy(update.source)
    tasks, finished = follow_tasks(tracker, update)
    blockers = raise_blockers(tracker, update, tasks)
    end_blockers(tracker, update, [*tasks, *blockers], finished)
    if update.reading.full:
        # In prose, a day's plan leaves out much that goes on.
        spared = [task for task in tracker.tasks() if task.loose and update.reading.daily]
        _leave_out_all_but(tracker, {*tasks, *blockers, *spared}, update.source)
    if update.reading.daily:
        _pass_over_all_but(tracker, tasks, update.source)


def _within_limits(update: Update) -> Update:
    """Cuts a list of hundreds of items, which is a pasted document, down to its start."""
    if len(update.reading.items) <= MOST_COMPARED:
        return update
    return update.with_items(item for kind in Kind for item in update.reading.of(kind)[:MOST_COMPARED])


def _leave_out_all_but(tracker: WorkTracker, current: set[TrackedWork], source: Source) -> None:
    """Notes that a full update left out all other work, and drops the tasks that nobody is counting on."""
    for tracked in (*tracker.tasks(), *tracker.blockers()):
        if tracked not in current:
            tracked.change(in_latest=False)
            if not (tracked.is_blocker or _is_expected(tracker, tracked) or tracked.work.latest == source):
                tracked.end(State.DROPPED, source.at, source)
    tracker.clicked_away = {
        tracked: day for tracked, day in tracker.clicked_away.items() if tracked in current
    }


def _pass_over_all_but(tracker: WorkTracker, current: list[TrackedWork], source: Source) -> None:
    """Notes that an account of the day left out the tasks that earlier such accounts gave."""
    for task in tracker.tasks():
        if task.in_passing and task not in current and task.work.latest.day < source.day:
            task.change(in_latest=False)
            if not _is_expected(tracker, task) and source.at - task.work.heard > PASSED_OVER:
                task.lapse(source)


def _is_expected(tracker: WorkTracker, task: TrackedWork) -> bool:
    """Whether silence says nothing of a task, because it is promised or an open wait holds it up."""
    return task.is_promised or any(task in blocker.holds_up for blocker in tracker.blockers())


def _standing_after(update: Update, before: PersonStatus, as_busy: bool) -> PersonStatus:
    """The person's status after an update.

    A stated overload holds until they say that they have room, or a later day's list loses a task.
    """
    source, reading = update.source, update.reading
    if reading.of(Kind.OVERLOADED):
        return PersonStatus(source, said_overloaded=source)
    if reading.has_room:
        return PersonStatus(source, said_has_room=True)
    if not reading.full:
        return replace(before, latest=source)
    said = before.said_overloaded
    return PersonStatus(
        source, said_overloaded=said if said and (as_busy or said.day == source.day) else None
    )


def _click(tracker: WorkTracker, tracked: TrackedWork, mark: Mark) -> None:
    """Applies a click to one piece of work."""
    if mark.kind is MarkKind.NOT_A_RISK:
        tracker.excuse(tracked, mark.at)
    elif mark.kind is MarkKind.REWORDED and mark.text:
        if mark.text != tracked.work.text:
            tracked.log(Event(EventKind.REWORDED, mark.at))
        tracked.reword(mark.text)
    elif mark.kind is MarkKind.REDATED:
        # It corrects a date that was misread, so the work has not slipped.
        tracked.set_due(mark.due, mark.at)
    elif mark.kind is MarkKind.STILL_OPEN and (tracked.work.ended_in is None or tracked.ended_by_report):
        tracker.reopen(tracked, mark.at)
        tracked.change(confirmed=mark.at)
    elif mark.kind in _ENDED_BY and tracked.work.state in (State.OPEN, State.DROPPED):
        if mark.kind is MarkKind.HANDED_OVER and not tracked.is_blocker:
            tracker.hand_over(tracked, mark.at)
            return
        tracked.end(_ENDED_BY[mark.kind], mark.at)
        tracker.end_blockers_of(tracked, mark.at)
        if tracked.is_blocker:
            tracker.clicked_away[tracked] = mark.day
