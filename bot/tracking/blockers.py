"""What an update does to a person's blockers."""

from dataclasses import replace

from bot.core.updates import Basis, Item, Kind, Update
from bot.core.work import State, WorkKind
from bot.language.cues import cue, plain
from bot.language.matching import MOST_COMPARED, SETTLED, likeness, share_a_reference, shared_words
from bot.language.wording import wording
from bot.tracking.pairing import meant, points_back
from bot.tracking.tasks import Reported
from bot.tracking.tracked_work import TrackedWork
from bot.tracking.tracker import WorkTracker


def with_solved_blockers(tracker: WorkTracker, update: Update) -> Update:
    """Takes "that's resolved" to be about a blocker and not a task, while its author has a blocker."""

    def is_solved(item: Item) -> bool:
        said = item.kind is Kind.DONE and points_back(item, update.reading.full)
        return said and bool(cue("blocker.solved").search(plain(item.text)))

    if not tracker.blockers():
        return update
    return update.with_items(
        replace(e, kind=Kind.UNBLOCKED) if is_solved(e) else e for e in update.reading.items
    )


def raise_blockers(tracker: WorkTracker, update: Update, tasks: list[TrackedWork]) -> list[TrackedWork]:
    """Starts or renews the blockers that the update gives as current, and returns them.

    `tasks` are the tasks that it gives as current.
    """
    source, items, before = update.source, update.reading.of(Kind.BLOCKER), tracker.blockers()
    paired = tracker.pair(items, [*tracker.clicked_away, *before])
    open_tasks = tracker.tasks()[-MOST_COMPARED:]
    listed = [] if update.reading.daily else list(dict.fromkeys(e for e in tasks if not e.work.routine))
    current: list[TrackedWork] = []
    for item in items:
        known = [paired[item.id]] if item.id in paired else _same_as_before(item, current, before)
        # A guess that matches none of their open blockers is likely one of them in other words.
        if not known and before and item.basis is Basis.GUESS and not wording(item.text).references:
            item = replace(item, unsure=True)
        for blocker in known or [tracker.start(WorkKind.BLOCKER, item, source)]:
            # On the day of the click, a full update may be a copy of the last. Otherwise the owner knows best.
            clicked = tracker.clicked_away.get(blocker)
            if clicked and (clicked < source.day or not update.reading.full):
                tracker.reopen(blocker, source.at, source)
            elif blocker.work.is_open:
                blocker.log_mention(source)
            tracker.note(blocker, item, source)
            blocker.listed(source)
            blocker.holds_up = _held_up(blocker, item, open_tasks, listed, tracker.linked(item))
            blocker.by_questions = update.reading.by_questions
            if blocker.work.unsure and not before and any(e.is_about(item.text) for e in blocker.holds_up):
                blocker.change(unsure=False)
            current.append(blocker)
    for blocker in before if update.reading.same_blockers else ():
        blocker.log_mention(source)
        blocker.change(latest=source, in_latest=True)
        current.append(blocker)
    return current


def end_blockers(
    tracker: WorkTracker, update: Update, current: list[TrackedWork], finished: Reported
) -> None:
    """Ends the blockers that the update shows to be over. One that it raises itself is never among them."""
    unmentioned = [blocker for blocker in tracker.blockers() if blocker not in current]
    over = _said_to_be_over(tracker, update, unmentioned) or _it_is_done(
        update, unmentioned, finished, tracker
    )
    for blocker in unmentioned:
        if blocker not in over and _is_given_up(blocker, finished, current):
            blocker.end(State.DROPPED, update.source.at, update.source)
        elif blocker in over or _is_left_out(blocker, update) or _overtaken(blocker, finished, current):
            blocker.end(State.FINISHED, update.source.at, update.source)
            blocker.change(solution=_solution(blocker, update))


def _is_left_out(blocker: TrackedWork, update: Update) -> bool:
    """Whether the update ends a blocker by not giving it. Some apps leave out a question that got a bare "no"."""
    reading = update.reading
    return update.ends_other_blockers or (
        blocker.by_questions and reading.by_questions and not reading.of(Kind.BLOCKER)
    )


def _same_as_before(item: Item, raised: list[TrackedWork], before: list[TrackedWork]) -> list[TrackedWork]:
    """The blockers that a bare "still blocked" is about."""
    parts = wording(item.text)
    if not parts.names_nothing or parts.actions or item.waiting_on:
        return []
    return raised[-1:] or [blocker for blocker in before if blocker.work.in_latest] or before[-1:]


def _held_up(
    blocker: TrackedWork,
    item: Item,
    tasks: list[TrackedWork],
    listed: list[TrackedWork],
    named: TrackedWork | None,
) -> list[TrackedWork]:
    """The tasks that a blocker is about. `named` is the work that the item is known to refer to."""
    held = [task for task in tasks if task is named or task in blocker.holds_up or task.is_about(item.text)]
    if item.basis in (Basis.GUESS, Basis.MODEL) or item.unsure:
        return held
    # Someone who has one task and is blocked is blocked on that task.
    return held or blocker.holds_up or (listed if len(listed) == 1 else [])


def _said_to_be_over(tracker: WorkTracker, update: Update, blockers: list[TrackedWork]) -> list[TrackedWork]:
    """The blockers that the update's `unblocked` items are about."""
    source, items = update.source, update.reading.of(Kind.UNBLOCKED)
    over = tracker.pair(items, blockers)
    for item in items:
        parts, only = wording(item.text), meant(blockers, source)
        in_its_thread = only is not None and source.thread == only.work.first.ts
        if over or (item.tentative and not in_its_thread):
            continue
        if parts.names_nothing and not parts.pronoun and not parts.actions:
            return blockers  # "I'm unblocked" is about the person, like answering "none".
        if only and not only.conflicts(item.text):
            over[item.id] = only
        elif not (parts.names_nothing or blockers or tracker.clicked_away):
            # It was never reported while it lasted, but memory can still learn from it.
            over[item.id] = tracker.start(WorkKind.BLOCKER, item, source)
            over[item.id].end(State.FINISHED, source.at, source)
    for item in items:
        if item.id in over:
            tracker.note(over[item.id], item, source)
    return list(over.values())


def _it_is_done(
    update: Update, blockers: list[TrackedWork], finished: Reported, tracker: WorkTracker
) -> list[TrackedWork]:
    """The blocker that a remark like "that's merged" ends, when there is no task for it to be about."""
    said = any(points_back(item, update.reading.full) for item in _completed(update))
    only = meant(blockers, update.source)
    return [only] if only and said and not finished and not tracker.tasks() else []


def _is_given_up(blocker: TrackedWork, finished: Reported, current: list[TrackedWork]) -> bool:
    """Whether it ends only because the work was abandoned, which solves nothing."""
    abandoned = {task: item for task, item in finished.items() if item.abandoned}
    completed = {task: item for task, item in finished.items() if not item.abandoned}
    return _overtaken(blocker, abandoned, current) and not _overtaken(blocker, completed, current)


def _overtaken(blocker: TrackedWork, finished: Reported, current: list[TrackedWork]) -> bool:
    """Whether the update finishes what was waited for, or the work that was waiting."""
    if any(task in current and task.is_about(blocker.work.text) for task in blocker.holds_up):
        finished = {task: item for task, item in finished.items() if task not in blocker.holds_up}
    for task, item in finished.items():
        if (
            any(share_a_reference(item.text, known) for known in blocker.wordings)
            and wording(item.text).ending
        ):
            return True
        # "Asked for the key" is as like "waiting for the key" as "got the key" is.
        outright = wording(item.text).ending or item.abandoned
        if task in blocker.holds_up and (outright or task.is_about(blocker.work.text)):
            return True
        if blocker.is_about(item.text) and (outright or _is_the_same_thing(blocker, item)):
            return True
    return False


def _is_the_same_thing(blocker: TrackedWork, done: Item) -> bool:
    adds_nothing = len(wording(done.text).subject) == shared_words(done.text, blocker.work.text)
    return blocker.likeness(done.text) >= SETTLED and (adds_nothing or bool(wording(done.text).references))


def _solution(blocker: TrackedWork, update: Update) -> str | None:
    """The finished item that is closest to the blocker. An `unblocked` item counts if it says how."""
    text = blocker.work.text
    told = [item.text for item in _completed(update)] + [
        item.text
        for item in update.reading.of(Kind.UNBLOCKED)
        if len(wording(item.text).subject) > shared_words(item.text, text) + 1
    ]
    close = [other for other in told if blocker.is_about(other) and other != text]
    return max(close, key=lambda other: (shared_words(other, text), likeness(other, text)), default=None)


def _completed(update: Update) -> list[Item]:
    return [item for item in update.reading.of(Kind.DONE) if not (item.unfinished or item.abandoned)]
