"""All of one person's work while it is being followed."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, timedelta

from bot.core.updates import Item, Source
from bot.core.work import State, WorkKind
from bot.language.matching import MOST_COMPARED, SAME
from bot.tracking.pairing import pair
from bot.tracking.tracked_work import Trail

FORGOTTEN = timedelta(weeks=5)
"""Work that its owner has passed over for this long is dropped."""
FORGOTTEN_PROMISE = timedelta(weeks=13)
"""The same for work that was assigned or has a date, counted from that date."""


class Desk:
    def __init__(self, person: str, links: Mapping[str, str]) -> None:
        self.trails: list[Trail] = []
        self.clicked_away: dict[Trail, date] = {}
        """Blockers that a click ended and that their owner has not yet left out of an update."""
        self.handed_over: list[Trail] = []
        """Tasks that someone else took, and that their old owner has not yet left out of an update."""
        self.links = links
        self._person = person
        self._by_item: dict[str, Trail] = {}
        self._recent: list[Trail] = []
        """Holds all that is open, so that the cost of an update does not grow with the history."""
        self._excused: deque[Trail] = deque(maxlen=MOST_COMPARED)

    def __getstate__(self) -> dict[str, object]:
        """A checkpoint leaves out the links, which are input and are given to each fold anew."""
        return vars(self) | {"links": {}}

    def tasks(self) -> list[Trail]:
        return [trail for trail in self._recent if trail.work.is_open and not trail.is_blocker]

    def blockers(self) -> list[Trail]:
        return [trail for trail in self._recent if trail.work.is_open and trail.is_blocker]

    def named_by(self, item_ids: Iterable[str]) -> list[Trail]:
        return list(dict.fromkeys(self._by_item[id] for id in item_ids if id in self._by_item))

    def pair(
        self, items: Sequence[Item], trails: Sequence[Trail], *, strict: bool = False
    ) -> dict[str, Trail]:
        targets = {item.id: self.linked(item) for item in items}
        linked = {id: trail for id, trail in targets.items() if trail in trails and trail}
        return pair(items, trails[-MOST_COMPARED:], linked, strict=strict)

    def linked(self, item: Item) -> Trail | None:
        """The work that the item is known to belong to, whatever its words."""
        return self._by_item.get(self.links.get(item.id, ""))

    def start(self, kind: WorkKind, item: Item, source: Source) -> Trail:
        trail = Trail.start(kind, self._person, item, source)
        # Long-running work is often left out for a day, and nobody should have to excuse it twice.
        dropped = (old for old in self._excused if old.work.kind is kind and old.work.state is State.DROPPED)
        if any(old.likeness(item.text) >= SAME for old in dropped):
            trail.change(not_a_risk=True)
        self.trails.append(trail)
        self._recent.append(trail)
        return trail

    def note(self, trail: Trail, item: Item, source: Source) -> None:
        trail.named(item, source, linked=item.id in self.links)
        self._by_item[item.id] = trail

    def excuse(self, trail: Trail) -> None:
        trail.change(not_a_risk=True)
        self._excused.append(trail)

    def reopen(self, trail: Trail) -> None:
        trail.change(state=State.OPEN, ended=None)
        self.clicked_away.pop(trail, None)
        if trail not in self._recent:
            self._recent.append(trail)

    def tidy(self, now: Source) -> None:
        """Drop what has been silent for very long, and the oldest of more than anyone could have open."""
        self._recent = [trail for trail in self._recent if trail.work.is_open]
        for trail in self._recent:
            silence = min(now.at - trail.work.heard, now.day - (trail.work.due or date.min))
            if silence > (FORGOTTEN_PROMISE if trail.is_promised else FORGOTTEN):
                trail.end(State.DROPPED, now.at)
        for trails in (self.tasks(), self.blockers()):
            for trail in [trail for trail in trails if not trail.work.assigned][:-MOST_COMPARED]:
                trail.end(State.DROPPED, now.at)
