"""What someone's word does to work that is not theirs."""

from dataclasses import replace

from bot.core.timeline import Event, EventKind
from bot.core.updates import Basis, Item, Kind
from bot.core.work import Report, State, WorkKind
from bot.language.matching import shared_words, words_needed
from bot.language.wording import wording
from bot.tracking.tracked_work import TrackedWork
from bot.tracking.tracker import WorkTracker


def follow_report(tracker: WorkTracker, report: Report) -> None:
    """Applies a report. It can end a wait or give an action item, but only its owner can finish a task."""
    item, source = report.item, report.source
    if item.kind is Kind.ACTION:
        _give(tracker, report)
        return
    tracked = tracker.linked(item)
    if tracked is None or not tracked.work.is_open:
        return
    if item.kind is Kind.UNBLOCKED and tracked.is_blocker:
        tracked.end(State.FINISHED, source.at, source)
        tracked.change(solution=item.text or None)
        tracked.ended_by_report = True
    elif item.kind is Kind.HANDED_OVER:
        tracker.hand_over(tracked, source.at, source)
    elif item.kind is Kind.DONE:
        tracked.change(unsure=True, said_done=source)
    else:
        tracked.log_mention(source)
        tracked.change(confirmed=source.at)
        if tracked.is_blocker and tracked.work.said_done:
            tracked.change(unsure=False, said_done=None)
        if item.paused and not tracked.is_blocker:
            tracked.pause(item.due, source)
        elif item.due:
            tracked.set_due(item.due, source.at, source)


def _give(tracker: WorkTracker, report: Report) -> None:
    """Starts an action item, or joins it to the task that it names. With no date, it is not yet load."""
    item, source = report.item, report.source
    tasks = [task for task in tracker.tasks() if item.refers_to or not _is_other_work(item, task)]
    task = tracker.pair([replace(item, kind=Kind.DOING)], tasks, strict=True).get(item.id)
    if task is None:
        task = tracker.start(WorkKind.TASK, item, source)
        task.fixed_text, task.loose = True, item.basis is not Basis.MODEL
        task.change(action=True, tentative=True)
    tracker.note(task, item, source)
    task.log(Event(EventKind.ASSIGNED, source.at, source))
    if item.due:
        task.change(assigned=True, tentative=False)
        task.set_due(item.due, source.at, source)


def _is_other_work(action: Item, task: TrackedWork) -> bool:
    """Whether they have too little in common. One incident gives rise to a fix, a test and a write-up."""
    needed = words_needed(action.text, task.work.text)
    if action.basis is Basis.MODEL:
        # The model has seen the open work and called this new, so only a repetition is joined.
        needed = len(wording(action.text).subject)
    return task.work.routine or shared_words(action.text, task.work.text) < needed
