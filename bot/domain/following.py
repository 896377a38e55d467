"""What is open now, as a fold over one person's updates, assignments and clicks."""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta

from bot.domain.matching import MOST_COMPARED, SAME, conflict, likeness, shared_words, siblings
from bot.domain.pairing import meant, pair, points_back
from bot.domain.trail import Trail
from bot.domain.updates import Item, Kind, Source, Update
from bot.domain.wording import wording
from bot.domain.work import Assignment, Mark, MarkKind, Standing, State, Work, WorkKind

LINK_SIMILARITY = 0.6
FORGOTTEN = timedelta(days=35)
"""Work that its owner has passed over for this long is dropped."""
FORGOTTEN_PROMISE = timedelta(days=90)
"""The same for work that was assigned or has a date."""
UPDATE_DAYS_KEPT = 40

_ENDED_BY = {
    MarkKind.FINISHED: State.FINISHED,
    MarkKind.DROPPED: State.DROPPED,
    MarkKind.HANDED_OVER: State.HANDED_OVER,
}

Event = Update | Assignment | Mark


def follow(
    person: str,
    updates: Sequence[Update],
    assignments: Sequence[Assignment],
    marks: Sequence[Mark],
    links: Mapping[str, str],
) -> tuple[list[Work], Standing]:
    """All of a person's work in one channel, oldest first. The inputs may come in any order.

    `links` maps an item's id to that of an earlier item which memory or the model found to be the same work.
    """
    fold = _Fold(person, links)
    events: list[Event] = [*updates, *assignments, *marks]
    for event in sorted(events, key=_order):
        match event:
            case Update() if event.reading.is_update:
                fold.update(event)
            case Assignment():
                fold.assignment(event)
            case Mark():
                fold.mark(event)
    days = tuple(fold.full_days or fold.remark_days)
    return [trail.result() for trail in fold.trails], replace(fold.standing, update_days=days)


def linkable(new: Work, old: Work, similarity: float) -> bool:
    """Whether memory's similarity may join work that is new in an update to older work."""
    was_open = old.is_open or (old.state is State.DROPPED and old.ended_in == new.first)
    return (
        similarity >= LINK_SIMILARITY
        and was_open
        and old.latest.at < new.first.at
        and (new.owner, new.kind, new.routine) == (old.owner, old.kind, old.routine)
        and len({new.waiting_on, old.waiting_on} - {None}) < 2
        and not conflict(new.text, old.text)
        and not siblings(new.text, old.text)
    )


def _order(event: Event) -> tuple[datetime, int, str]:
    match event:
        case Update():
            return event.source.at, 0, event.source.ts
        case Assignment():
            return event.source.at, 1, event.id
        case Mark():
            return event.at, 2, repr(event)


class _Fold:
    def __init__(self, person: str, links: Mapping[str, str]) -> None:
        self.person = person
        self.links = links
        self.trails: list[Trail] = []
        self.by_item: dict[str, Trail] = {}
        self.live: list[Trail] = []
        """All that may be open."""
        self.clicked_away: dict[Trail, date] = {}
        """Blockers that a click ended and that their owner has not yet left out of an update."""
        self.not_risks: deque[Trail] = deque(maxlen=20)
        self.standing = Standing()
        self.full_days: deque[date] = deque(maxlen=UPDATE_DAYS_KEPT)
        self.remark_days: deque[date] = deque(maxlen=UPDATE_DAYS_KEPT)

    def tasks(self) -> list[Trail]:
        return [trail for trail in self.live if trail.work.is_open and not trail.is_blocker]

    def blockers(self) -> list[Trail]:
        return [trail for trail in self.live if trail.work.is_open and trail.is_blocker]

    def update(self, update: Update) -> None:
        self._forget(update.source)
        carried = [task for task in self.tasks() if task.work.in_latest and not task.work.routine]
        current, finished = self._read_tasks(update)
        current += self._read_blockers(update, current, finished)
        if update.reading.full:
            self._leave_out(update.source, current)
        self._stand(update, unchanged=bool(carried) and all(task in current for task in carried))

    def assignment(self, given: Assignment) -> None:
        self._forget(given.source)
        item = Item(Kind.DOING, given.text, id=given.id)
        tasks = [task for task in self.tasks() if not task.work.routine]
        trail = self._pair([item], tasks).get(item.id) or self._start(WorkKind.TASK, item, given.source)
        self._name(trail, item, given.source)
        trail.quote(given.text, given.source)
        trail.fixed_text = True
        trail.change(assigned=True, tentative=False, routine=False)
        if given.due:
            # A date that someone else sets is a decision, not a slip.
            trail.change(due=given.due, earlier_due=None, due_moved=None)

    def mark(self, mark: Mark) -> None:
        if mark.kind is MarkKind.NOT_OVERLOADED:
            self.standing = replace(self.standing, said_overloaded=None, said_has_room=True)
        for trail in dict.fromkeys(self.by_item[id] for id in mark.item_ids if id in self.by_item):
            if mark.kind is MarkKind.NOT_A_RISK:
                trail.change(not_a_risk=True)
                self.not_risks.append(trail)
            elif mark.kind is MarkKind.REWORDED and mark.text:
                trail.change(text=mark.text)
                trail.remember(mark.text)
                trail.fixed_text = True
            elif mark.kind is MarkKind.STILL_OPEN and trail.work.ended_in is None:
                self._reopen(trail)
                trail.change(confirmed=mark.at)
            elif mark.kind in _ENDED_BY and (trail.work.is_open or trail.work.state is State.DROPPED):
                trail.end(_ENDED_BY[mark.kind], mark.at)
                if trail.is_blocker:
                    self.clicked_away[trail] = mark.day
                else:
                    self._release(trail, mark.at)

    def _read_tasks(self, update: Update) -> tuple[list[Trail], dict[Trail, Item]]:
        """The tasks that the update gives as current, and those that it ends, each with its item."""
        source, full = update.source, update.reading.full
        done, doing = _of(update, Kind.DONE), _of(update, Kind.DOING)
        before = self.tasks()
        pointed_at = [task for task in before if not task.work.routine]

        reported: dict[Trail, Item] = {}
        paired = self._pair([item for item in done if not points_back(item, full)], before)
        for item in done:
            if not points_back(item, full):
                trail = paired.get(item.id) or self._start(WorkKind.TASK, item, source)
            elif not reported and (only := meant(pointed_at, source)):
                trail = only
            else:
                continue
            self._name(trail, item, source)
            reported[trail] = item

        named = [item for item in doing if not points_back(item, full)]
        paired = self._pair(named, self.tasks()[-MOST_COMPARED:])
        current: list[Trail] = []
        for item in doing:
            if item in named:
                known = paired.get(item.id)
                is_new = known is None or (known in reported and _is_next_step(reported[known], item, known))
                trails = [self._start(WorkKind.TASK, item, source) if is_new or not known else known]
            else:
                trails = current[-1:] or _carried_on(item, reported, pointed_at, source)
            for trail in trails:
                self._name(trail, item, source)
                trail.promised(item.due, source)
                trail.change(tentative=item.tentative and not trail.work.assigned)
                current.append(trail)

        finished = {}
        for trail, item in reported.items():
            if trail in current:
                continue
            if item.unfinished:
                trail.promised(item.due, source)
                if not named or not full:
                    current.append(trail)
            else:
                trail.finish(item, source)
                finished[trail] = item
        for trail in current:
            trail.listed(source)
        return current, finished

    def _read_blockers(self, update: Update, tasks: list[Trail], finished: dict[Trail, Item]) -> list[Trail]:
        """The blockers that the update gives as current."""
        source, before = update.source, self.blockers()
        items = _of(update, Kind.BLOCKER)
        paired = self._pair(items, [*before, *self.clicked_away])
        current = []
        for item in items:
            trails = [paired[item.id]] if item.id in paired else _same_as_before(item, before)
            for trail in trails or [self._start(WorkKind.BLOCKER, item, source)]:
                # On the day of the click this may be a copy of the last update. Later, the owner knows best.
                if self.clicked_away.get(trail, source.day) < source.day:
                    self._reopen(trail)
                self._name(trail, item, source)
                trail.listed(source)
                self._hold_up(trail, item, tasks)
                current.append(trail)

        unmentioned = [blocker for blocker in before if blocker not in current]
        over = self._said_to_be_over(update, unmentioned, finished)
        for blocker in unmentioned:
            if blocker in over or update.reading.no_blockers or _overtaken(blocker, finished, tasks):
                blocker.end(State.FINISHED, source.at, source)
                blocker.change(solution=_solution(blocker, update))
        return current

    def _said_to_be_over(
        self, update: Update, blockers: list[Trail], finished: dict[Trail, Item]
    ) -> list[Trail]:
        source, items = update.source, _of(update, Kind.UNBLOCKED)
        paired = self._pair(items, blockers)
        over = list(paired.values())
        for item in items:
            parts = wording(item.text)
            trail = paired.get(item.id)
            if not trail and not over:
                only = meant(blockers, source)
                if only and not only.conflicts(item.text):
                    over.append(trail := only)
                elif parts.names_nothing and not parts.pronoun:
                    return blockers
                elif not parts.names_nothing and not blockers and not self.clicked_away:
                    # Never reported while it lasted, but memory can still learn from it.
                    trail = self._start(WorkKind.BLOCKER, item, source)
                    trail.end(State.FINISHED, source.at, source)
            if trail:
                self._name(trail, item, source)
        if not finished and not over and not self.tasks():
            done = [item for item in _of(update, Kind.DONE) if points_back(item, update.reading.full)]
            if any(not item.unfinished for item in done) and (only := meant(blockers, source)):
                over.append(only)
        return over

    def _hold_up(self, blocker: Trail, item: Item, listed: list[Trail]) -> None:
        about = [task for task in self.tasks()[-MOST_COMPARED:] if task.is_about(item.text)]
        real = list(dict.fromkeys(task for task in listed if not task.work.routine))
        still = [task for task in blocker.holds_up if task.work.is_open]
        # Someone who is on one task and is blocked is blocked on that task, if they have named no other.
        sole = real if len(real) == 1 and not blocker.holds_up else []
        blocker.holds_up = list(dict.fromkeys(about + still)) or sole or blocker.holds_up

    def _release(self, task: Trail, at: datetime) -> None:
        for blocker in self.blockers():
            if blocker.holds_up == [task]:
                blocker.end(task.work.state, at)

    def _leave_out(self, source: Source, current: list[Trail]) -> None:
        for trail in self.live:
            work = trail.work
            if work.is_open and trail not in current:
                trail.change(in_latest=False)
                if not (trail.is_blocker or work.due or work.assigned or work.latest == source):
                    trail.end(State.DROPPED, source.at, source)
        self.clicked_away = {trail: day for trail, day in self.clicked_away.items() if trail in current}

    def _stand(self, update: Update, unchanged: bool) -> None:
        source, reading = update.source, update.reading
        overloaded, has_room = self.standing.said_overloaded, self.standing.said_has_room
        if _of(update, Kind.OVERLOADED):
            overloaded, has_room = source, False
        elif reading.has_room:
            overloaded, has_room = None, True
        elif reading.full:
            has_room = False
            if overloaded and overloaded.day < source.day and not unchanged:
                overloaded = None
        self.standing = Standing(source, (), overloaded, has_room)
        days = self.full_days if reading.full else self.remark_days
        if source.day not in days:
            days.append(source.day)

    def _forget(self, now: Source) -> None:
        """Keep the open set small, however long the history."""
        self.live = [trail for trail in self.live if trail.work.is_open]
        for position, trail in enumerate(reversed(self.live)):
            work = trail.work
            patience = FORGOTTEN_PROMISE if work.due or work.assigned else FORGOTTEN
            silence = min(now.at - work.heard, now.day - (work.due or date.min))
            if silence > patience or position >= MOST_COMPARED:
                trail.end(State.DROPPED, now.at)
        self.live = [trail for trail in self.live if trail.work.is_open]

    def _pair(self, items: list[Item], trails: list[Trail]) -> dict[str, Trail]:
        targets = {item.id: self.by_item.get(self.links.get(item.id, "")) for item in items}
        return pair(items, trails, {id: trail for id, trail in targets.items() if trail})

    def _start(self, kind: WorkKind, item: Item, source: Source) -> Trail:
        trail = Trail.start(kind, self.person, item.id, item.text, source)
        excused = any(
            old.work.kind is kind and old.work.state is State.DROPPED and old.likeness(item.text) >= SAME
            for old in self.not_risks
        )
        trail.change(routine=item.routine, not_a_risk=excused)
        self.trails.append(trail)
        self.live.append(trail)
        return trail

    def _name(self, trail: Trail, item: Item, source: Source) -> None:
        trail.named(item, source)
        self.by_item[item.id] = trail

    def _reopen(self, trail: Trail) -> None:
        trail.reopen()
        self.clicked_away.pop(trail, None)
        if trail not in self.live:
            self.live.append(trail)


def _of(update: Update, kind: Kind) -> list[Item]:
    return [item for item in update.reading.items if item.kind is kind]


def _is_next_step(done: Item, doing: Item, task: Trail) -> bool:
    """ "Drafted the guide" and then "publish the guide" is progress, not one task that goes on."""
    did, does = wording(done.text).actions, wording(doing.text).actions
    promised = task.work.due or task.work.assigned
    return bool(did and does and not did & does and not done.unfinished and not promised)


def _carried_on(item: Item, reported: dict[Trail, Item], before: list[Trail], source: Source) -> list[Trail]:
    """The tasks that "more of the same" or "now aiming for Friday" is about."""
    going = [task for task, done in reported.items() if done.unfinished or not wording(done.text).ending]
    others = [task for task in before if task not in reported]
    if item.due is None:
        return going or [task for task in others if task.work.in_latest]
    only = meant(going or [task for task in others if task.work.due] or others, source)
    return [only] if only else []


def _same_as_before(item: Item, blockers: list[Trail]) -> list[Trail]:
    """The blockers that a bare "still blocked" is about."""
    parts = wording(item.text)
    if not parts.names_nothing or parts.actions or item.waiting_on:
        return []
    return [blocker for blocker in blockers if blocker.work.in_latest] or blockers[-1:]


def _overtaken(blocker: Trail, finished: dict[Trail, Item], current: list[Trail]) -> bool:
    """Whether the update finishes what was waited for, or the work that was waiting."""
    if any(task in current and task.is_about(blocker.work.text) for task in blocker.holds_up):
        finished = {task: item for task, item in finished.items() if task not in blocker.holds_up}
    for task, item in finished.items():
        outright = wording(item.text).ending or item.abandoned
        if task in blocker.holds_up and (outright or task.is_about(blocker.work.text)):
            return True
        # "Asked for the key" is as like "waiting for the key" as "got the key" is.
        if blocker.likeness(item.text) >= 0.9 or (outright and blocker.is_about(item.text)):
            return True
    return False


def _solution(blocker: Trail, update: Update) -> str | None:
    text = blocker.work.text
    done = [item.text for item in _of(update, Kind.DONE) if not (item.unfinished or item.abandoned)]
    explained = [
        item.text
        for item in _of(update, Kind.UNBLOCKED)
        if len(wording(item.text).subject) > shared_words(item.text, text) + 1
    ]
    close = [other for other in done + explained if blocker.is_about(other)]
    return max(close, key=lambda other: (shared_words(other, text), likeness(other, text)), default=None)
