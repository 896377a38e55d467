"""What an update or an assignment does to a person's tasks."""

from dataclasses import replace

from bot.core.timeline import Event, EventKind
from bot.core.updates import Basis, Item, Kind, Source, Update
from bot.core.work import UNTITLED, Assignment, WorkKind
from bot.language.matching import only_repeats, share_a_reference, shared_words
from bot.language.wording import wording
from bot.tracking.pairing import answers_something_else, meant, points_back
from bot.tracking.tracked_work import TrackedWork
from bot.tracking.tracker import WorkTracker

Reported = dict[TrackedWork, Item]
"""Tasks, each with the `done` item that names it."""


def follow_tasks(tracker: WorkTracker, update: Update) -> tuple[list[TrackedWork], Reported]:
    """Applies an update to the tasks. Returns those that it gives as current, and those that it ends."""
    source, reading = update.source, update.reading
    reported = _read_done(tracker, update)
    current = _read_doing(tracker, update, reported)
    # "Worked on the importer" is what they are on now only if they name nothing else.
    moved_on = reading.full and any(not points_back(item, True) for item in reading.of(Kind.DOING))
    finished = {}
    for task, item in reported.items():
        if task in current:
            continue
        if item.unfinished:
            task.promised(item.due, source)
            if not moved_on:
                current.append(task)
        else:
            task.finish(item, source)
            finished[task] = item
    for task in current:
        task.listed(source)
        task.in_passing = reading.daily or (task.in_passing and not reading.full)
        if any(_delivers_part(task, item) for item in reading.of(Kind.DONE)):
            task.change(progressed=source.at)
    return current, finished


def without_handed_over(tracker: WorkTracker, update: Update) -> Update:
    """The update without tasks that were handed over, so that a copied list does not take them back."""
    if not tracker.handed_over:
        return update
    reading, tasks = update.reading, [*tracker.tasks(), *tracker.handed_over]
    doing = reading.of(Kind.DOING)
    worked_on = [item for item in reading.of(Kind.DONE) if item.unfinished or not wording(item.text).ending]
    paired = tracker.pair(doing, tasks, strict=True) | tracker.pair(worked_on, tasks, strict=True)
    copied = {id: task for id, task in paired.items() if task in tracker.handed_over}
    if reading.full:
        tracker.handed_over = [task for task in tracker.handed_over if task in copied.values()]
    return update.with_items(item for item in reading.items if item.id not in copied)


def assign(tracker: WorkTracker, given: Assignment) -> TrackedWork:
    """Applies an assignment to the open task that it names, or to a new one, and returns that task."""
    item = Item(Kind.DOING, given.text, id=given.id)
    titled = given.text != UNTITLED
    task = (
        tracker.pair([item], _real(tracker.tasks()), strict=True).get(item.id)
        if titled
        else tracker.linked(item)
    )
    task = task or tracker.start(WorkKind.TASK, item, given.source)
    tracker.note(task, item, given.source)
    task.change(assigned=True, tentative=False)
    task.log(Event(EventKind.ASSIGNED, given.source.at, given.source))
    if titled:
        task.reword(given.text)
        task.change(quoted=given.source)
    if given.due:
        # A date that someone else sets is a decision, not a slip.
        task.set_due(given.due, given.source.at, given.source)
    return task


def _read_done(tracker: WorkTracker, update: Update) -> Reported:
    source, items, before = update.source, update.reading.of(Kind.DONE), tracker.tasks()
    paired = tracker.pair(items, before)
    reported: Reported = {}
    for item in items:
        task = paired.get(item.id)
        if not task and not points_back(item, update.reading.full):
            task = tracker.start(WorkKind.TASK, item, source)
        elif not task and not reported and not paired and not update.reading.of(Kind.UNBLOCKED):
            task = None if answers_something_else(item, source, before) else meant(_real(before), source)
        elif task and item.basis is Basis.GUESS and only_repeats(item.text, task.work.text):
            item = replace(item, unfinished=True)
        if task:
            if item.unfinished:
                task.log_mention(source)
            tracker.note(task, item, source)
            reported[task] = item
    return reported


def _read_doing(tracker: WorkTracker, update: Update, reported: Reported) -> list[TrackedWork]:
    source, items, before = update.source, update.reading.of(Kind.DOING), tracker.tasks()
    paired = tracker.pair(items, before)
    current: list[TrackedWork] = []
    for item in items:
        known = paired.get(item.id)
        if known and not _is_next_step(known, reported.get(known), item):
            tasks = [known]
        elif not known and _names_only_a_blocker(item, tracker):
            tasks = []
        elif not known and points_back(item, update.reading.full):
            tasks = current[-1:] or _carried_on(item, reported, _real(before), source)
        else:
            tasks = [tracker.start(WorkKind.TASK, item, source)]
        for task in tasks:
            task.log_mention(source)
            tracker.note(task, item, source)
            task.promised(item.due, source)
            # A passing remark does not turn a task that they listed into a maybe.
            is_firm = task.work.assigned or (
                task is known and not (update.reading.full or task.work.tentative)
            )
            is_borne_out = task is known and item.basis is Basis.GUESS
            task.change(tentative=item.tentative and not (is_firm or is_borne_out))
            if item.paused:
                task.pause(item.due, source)
        current += tasks
    return current


def _names_only_a_blocker(item: Item, tracker: WorkTracker) -> bool:
    """Whether a guessed task is a mention of an open blocker, such as a ticket's key with no verb."""
    wordings = (known for blocker in tracker.blockers() for known in blocker.wordings)
    return item.basis is Basis.GUESS and any(share_a_reference(item.text, known) for known in wordings)


def _real(tasks: list[TrackedWork]) -> list[TrackedWork]:
    """The tasks that are not routine."""
    return [task for task in tasks if not task.work.routine]


def _is_next_step(task: TrackedWork, done: Item | None, doing: Item) -> bool:
    """Whether `doing` is a new task that follows from `done`, as publishing a guide follows drafting it."""
    if done is None or done.unfinished or doing.refers_to:
        return False
    planned, did, does = wording(task.wordings[0]), wording(done.text), wording(doing.text)
    # A promise stays open while its next step is in hand, but one word in common does not make a next step.
    is_other_work = did.ending and shared_words(doing.text, task.wordings[0]) <= 1 < len(does.subject) - 1
    if task.is_promised and not is_other_work:
        return False
    if did.ending:
        only_a_part = len(did.subject) > shared_words(done.text, task.wordings[0])
        return not only_a_part and (did.subject != does.subject or bool(does.actions - did.actions))
    return bool(did.actions & planned.actions and does.actions) and did.actions.isdisjoint(does.actions)


def _delivers_part(task: TrackedWork, done: Item) -> bool:
    """Whether a `done` item finishes a part of the task."""
    if done.unfinished or done.abandoned or not task.is_about(done.text):
        return False
    said, planned = wording(done.text), task.wordings[0]
    new_reference = bool(said.references) and not share_a_reference(done.text, planned)
    return said.ending or new_reference or len(said.subject) > shared_words(done.text, planned) + 1


def _carried_on(
    item: Item, reported: Reported, tasks: list[TrackedWork], source: Source
) -> list[TrackedWork]:
    """The tasks that "more of the same" or "now aiming for Friday" is about."""
    if wording(item.text).actions and reported:
        # "Write tests for it" is the next step, unless the last one was left unfinished.
        return [task for task, done in reported.items() if done.unfinished]
    going = [task for task, done in reported.items() if done.unfinished or not wording(done.text).ending]
    others = [task for task in tasks if task not in reported]
    if item.due is None:
        return going or [task for task in others if task.work.in_latest]
    only = meant(going or [task for task in others if task.work.due] or others, source)
    return [only] if only else []
