"""All of one person's work while it is being followed."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime, timedelta

from bot.core.timeline import Event, EventKind
from bot.core.updates import Item, Source
from bot.core.work import State, WorkKind
from bot.language.matching import MOST_COMPARED, SAME
from bot.tracking.pairing import pair
from bot.tracking.tracked_work import TrackedWork

FORGOTTEN = timedelta(weeks=5)
"""Work that its owner has passed over for this long is dropped."""
FORGOTTEN_PROMISE = timedelta(weeks=13)
"""The same for work that was assigned, holds up a release or has a date, counted from that date."""


class WorkTracker:
    """The state of one person's fold: all their work so far, and which items named it."""

    def __init__(self, person: str, links: Mapping[str, str]) -> None:
        self.tracked_work: list[TrackedWork] = []
        self.clicked_away: dict[TrackedWork, date] = {}
        """Blockers that a click ended and that their owner has not yet left out of an update."""
        self.handed_over: list[TrackedWork] = []
        """Tasks that someone else took, and that their old owner has not yet left out of an update."""
        self.links = links
        self._person = person
        self._by_item: dict[str, TrackedWork] = {}
        self._recent: list[TrackedWork] = []
        """It holds all open work, so that the cost of an update does not grow with the history."""
        self._excused: deque[TrackedWork] = deque(maxlen=MOST_COMPARED)

    def __getstate__(self) -> dict[str, object]:
        """A checkpoint leaves out the links, which are input and are given to each fold anew."""
        return vars(self) | {"links": {}}

    def tasks(self) -> list[TrackedWork]:
        return [tracked for tracked in self._recent if tracked.work.is_open and not tracked.is_blocker]

    def blockers(self) -> list[TrackedWork]:
        return [tracked for tracked in self._recent if tracked.work.is_open and tracked.is_blocker]

    def named_by(self, item_ids: Iterable[str]) -> list[TrackedWork]:
        """The work that any of these items is about."""
        return list(dict.fromkeys(self._by_item[id] for id in item_ids if id in self._by_item))

    def pair(
        self, items: Sequence[Item], tracked_work: Sequence[TrackedWork], *, strict: bool = False
    ) -> dict[str, TrackedWork]:
        """Finds which of this work each item is about, by stored links first and then by wording."""
        targets = {item.id: self.linked(item) for item in items}
        linked = {id: tracked for id, tracked in targets.items() if tracked in tracked_work and tracked}
        return pair(items, tracked_work[-MOST_COMPARED:], linked, strict=strict)

    def linked(self, item: Item) -> TrackedWork | None:
        """The work that the item is known to belong to, whatever its words."""
        return self._by_item.get(item.refers_to or self.links.get(item.id, ""))

    def start(self, kind: WorkKind, item: Item, source: Source) -> TrackedWork:
        """Begins to follow new work from the item that first names it."""
        tracked = TrackedWork.start(kind, self._person, item, source)
        # Long-running work is often left out for a day, and nobody should have to excuse it twice.
        dropped = (old for old in self._excused if old.work.kind is kind and old.work.state is State.DROPPED)
        if any(old.likeness(item.text) >= SAME for old in dropped):
            tracked.change(not_a_risk=True)
        self.tracked_work.append(tracked)
        self._recent.append(tracked)
        return tracked

    def note(self, tracked: TrackedWork, item: Item, source: Source) -> None:
        """Notes that an item is about this work."""
        tracked.named(item, source, linked=item.id in self.links or item.refers_to is not None)
        self._by_item[item.id] = tracked

    def excuse(self, tracked: TrackedWork, at: datetime) -> None:
        """Applies a click on "Not a risk"."""
        if not tracked.work.not_a_risk:
            tracked.log(Event(EventKind.NOT_A_RISK, at))
        tracked.change(not_a_risk=True)
        self._excused.append(tracked)

    def hand_over(self, task: TrackedWork, at: datetime, source: Source | None = None) -> None:
        """Ends a task that someone else has taken, with the blockers that held up nothing else."""
        task.end(State.HANDED_OVER, at, source)
        self.handed_over.append(task)
        self.end_blockers_of(task, at)

    def end_blockers_of(self, task: TrackedWork, at: datetime) -> None:
        for blocker in self.blockers():
            if blocker.holds_up == [task]:
                blocker.end(task.work.state, at)

    def reopen(self, tracked: TrackedWork, at: datetime, source: Source | None = None) -> None:
        """Opens ended work again, or confirms work that is open. With no source, a click says so."""
        tracked.log(Event(EventKind.STILL_OPEN if tracked.work.is_open else EventKind.REOPENED, at, source))
        if tracked.ended_by_report:
            tracked.ended_by_report = False
            tracked.change(ended_in=None, solution=None)
        tracked.change(state=State.OPEN, ended=None, unsure=False, said_done=None)
        self.clicked_away.pop(tracked, None)
        if tracked not in self._recent:
            self._recent.append(tracked)

    def tidy(self, now: Source) -> None:
        """Drops what has been silent for very long, and the oldest of more than anyone could have open."""
        self._recent = [tracked for tracked in self._recent if tracked.work.is_open]
        for tracked in self._recent:
            silence = min(now.at - tracked.work.heard, now.day - (tracked.work.due or date.min))
            is_counted_on = tracked.is_promised or tracked.work.holds_release
            if silence > (FORGOTTEN_PROMISE if is_counted_on else FORGOTTEN):
                tracked.lapse(now)
        for of_one_kind in (self.tasks(), self.blockers()):
            for tracked in [each for each in of_one_kind if not each.work.assigned][:-MOST_COMPARED]:
                tracked.lapse(now)
