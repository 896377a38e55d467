"""One piece of work while it is being followed."""

from dataclasses import dataclass, field, replace
from datetime import date, datetime
from typing import Any, Self

from bot.core.timeline import Event, EventKind
from bot.core.updates import Basis, Item, Kind, Source
from bot.core.work import UNTITLED, State, Work, WorkKind
from bot.language.matching import conflict, likeness, related, share_a_reference, shared_words, telling_words
from bot.language.wording import wording

WORDINGS_KEPT = 4
WAITS_KEPT = 10
STANDS_ALONE = 2
"""A wording of this weight makes sense alone, and later ones, which tend to be comment, do not replace it."""
FIRST_EVENTS_KEPT, LAST_EVENTS_KEPT = 4, 20

_MENTIONS = (EventKind.PROGRESSED, EventKind.STILL_OPEN)


@dataclass(eq=False)
class TrackedWork:
    """The fold's working copy of a `Work`, with what it takes to recognise the next mention."""

    work: Work
    wordings: list[str]
    item_ids: list[str]
    listed_on: date | None = None
    fixed_text: bool = False
    """A person chose the text, by assigning the work or by rewording it, or the model gave it a title."""
    loose: bool = False
    """It was first named in passing or in someone else's words, so one shared word may be a mention of it."""
    in_passing: bool = False
    """The task was last given in prose, and not in a list."""
    ended_by_report: bool = False
    """A teammate's word ended it, which its owner can overrule."""
    by_questions: bool = False
    """It was last given in answer to an app's questions."""
    ticket_due: date | None = None
    """The date that its ticket last had. Only a change of that overrules what its owner has said since."""
    holds_up: list["TrackedWork"] = field(default_factory=list)
    timeline: list[Event] = field(default_factory=list)

    @classmethod
    def start(cls, kind: WorkKind, owner: str, item: Item, source: Source) -> Self:
        work = Work(item.id, kind, owner, item.text, source, source, source, (), updates=0, in_latest=False)
        titled = item.basis in (Basis.MODEL, Basis.AUTHOR) and not item.refers_to
        tracked = cls(
            work, [item.text], [], fixed_text=titled, loose=item.basis in (Basis.GUESS, Basis.PROSE)
        )
        tracked.change(routine=item.routine, unsure=item.unsure)
        return tracked

    @property
    def is_blocker(self) -> bool:
        return self.work.kind is WorkKind.BLOCKER

    @property
    def is_promised(self) -> bool:
        """Whether it was given to them or has a date, so that silence does not drop it."""
        return self.work.assigned or self.work.action or self.work.due is not None

    def change(self, **fields: Any) -> None:
        """Sets fields of the work."""
        if any(getattr(self.work, name) != value for name, value in fields.items()):
            self.work = replace(self.work, **fields)

    def result(self) -> Work:
        """The work as the fold returns it."""
        held = tuple(task.work.id for task in self.holds_up)
        return replace(
            self.work,
            item_ids=tuple(self.item_ids),
            holds_up=held,
            timeline=tuple(self.timeline),
            other_wordings=tuple(text for text in self.wordings if text not in (self.work.text, UNTITLED)),
        )

    def log(self, event: Event) -> None:
        """Adds an event to the timeline, which stays short however long the work runs."""
        if self.timeline and event.kind in _MENTIONS and event.kind is self.timeline[-1].kind:
            self.timeline.pop()
        self.timeline.append(event)
        del self.timeline[FIRST_EVENTS_KEPT:-LAST_EVENTS_KEPT]

    def log_mention(self, source: Source) -> None:
        """Logs that an update reports the work as under way, unless that update has done so already."""
        kinds = (EventKind.STARTED, EventKind.PROGRESSED)
        if self.is_blocker:
            kinds = (EventKind.WAITS_ON, EventKind.STILL_OPEN)
        last = next((event for event in reversed(self.timeline) if event.kind in kinds), None)
        if last is None or last.source != source:
            begun = any(event.kind is kinds[0] for event in self.timeline)
            self.log(Event(kinds[begun], source.at, source))

    def likeness(self, text: str) -> float:
        """How like the text is to the closest of the work's wordings."""
        best = max(likeness(text, known) for known in self.wordings)
        # A wording without the number must not bridge "version 4" and "version 6".
        return 0.0 if best and self.conflicts(text) else best

    def conflicts(self, text: str) -> bool:
        """Whether the text names something that sets it apart from this work, such as another number."""
        if any(share_a_reference(text, known) for known in self.wordings):
            return False
        return any(conflict(text, known) for known in self.wordings)

    def is_about(self, text: str) -> bool:
        return any(related(text, known) for known in self.wordings)

    def telling_words(self, text: str) -> int:
        """How many telling words the text shares with the work. A task's later wordings could lead astray."""
        wordings = self.wordings if self.is_blocker else (self.wordings[0], self.work.text)
        return max(telling_words(text, known) for known in wordings)

    def remember(self, text: str) -> None:
        """Keeps a wording for recognising later mentions."""
        if text not in self.wordings and not wording(text).names_nothing:
            self.wordings.append(text)
            del self.wordings[1:-WORDINGS_KEPT]

    def named(self, item: Item, source: Source, *, linked: bool) -> None:
        """Notes that an item is about this work, and takes its wording if that says more."""
        self.item_ids.append(item.id)
        work = self.work
        self.change(
            latest=source,
            waiting_on=item.waiting_on or work.waiting_on,
            party=work.party or item.party,
            holds_release=work.holds_release or item.holds_release,
            unsure=work.unsure and item.unsure and source.day == work.first.day,
            said_done=None,
        )
        # Were every wording kept, a chain of small rewordings would drift into other work.
        origin = self.wordings[0]
        is_in_passing = item.basis in (Basis.GUESS, Basis.TIE) and not self.is_blocker
        if not is_in_passing and (linked or not wording(origin).subject or related(item.text, origin)):
            self.remember(item.text)
            if not (self.fixed_text or item.refers_to) and _says_more(item, self.work.text):
                self.change(text=item.text, quoted=source)
                self.log(Event(EventKind.REWORDED, source.at, source))

    def listed(self, source: Source) -> None:
        """Notes that an update gives the work as current. Two messages in one day count as one update."""
        self.change(in_latest=True, updates=self.work.updates + (source.day != self.listed_on))
        self.listed_on = source.day

    def reword(self, text: str) -> None:
        """Sets a text that a person chose, which no later mention replaces."""
        self.remember(text)
        self.change(text=text)
        self.fixed_text = True

    def promised(self, due: date | None, source: Source) -> None:
        """Applies a date that the owner gave. A move to a later date counts as a slip."""
        before = self.work.due
        if due is None or due == before or (before is None and due < source.day):
            return
        self.set_due(due, source.at, source)
        if before is not None and due > before:
            self.change(earlier_due=before, due_moved=source.at)

    def set_due(self, due: date | None, at: datetime, source: Source | None = None) -> None:
        """Sets the date without counting it as a slip. With no source, a click has corrected it."""
        before = self.work.due
        if due != before:
            changed = EventKind.DATE_MOVED if source else EventKind.DATE_CORRECTED
            self.log(Event(changed if before else EventKind.DATE_GIVEN, at, source, before, due))
        self.change(due=due, earlier_due=None, due_moved=None)

    def pause(self, until: date | None, source: Source) -> None:
        """Puts the task aside, so that it is no longer load, and its old date cannot make it late."""
        self.set_due(until, source.at, source)
        self.change(tentative=True)

    def finish(self, item: Item, source: Source) -> None:
        """Ends the task as a `done` item says: finished, or given up."""
        keeps_text = item.abandoned or item.refers_to or self.fixed_text
        if not keeps_text and _weight(item.text) >= _weight(self.work.text):
            self.change(text=item.text, quoted=source)
        self.end(State.DROPPED if item.abandoned else State.FINISHED, source.at, source)

    def end(self, state: State, at: datetime, source: Source | None = None) -> None:
        self.change(state=state, ended=at, ended_in=source)
        wait_ended = self.is_blocker and state is State.FINISHED
        self.log(Event(EventKind.WAIT_ENDED if wait_ended else EventKind(state), at, source))
        for task in self.holds_up:
            task.change(held=(*task.work.held, (self.work.first.at, at))[-WAITS_KEPT:])

    def lapse(self, noticed: Source) -> None:
        """Drops work that nobody said was over. `noticed` is the update at which it was found to be stale."""
        self.change(state=State.DROPPED, ended=noticed.at, ended_in=None)
        self.log(Event(EventKind.LAPSED, noticed.at, noticed))


def _says_more(item: Item, text: str) -> bool:
    """Whether a mention of open work should replace its text."""
    if item.kind not in (Kind.DOING, Kind.BLOCKER):
        return False
    # What a blocker waits for can change, and to go on quoting the old cause would be untrue.
    said = wording(item.text)
    new_cause = (
        not said.still
        and item.basis is not Basis.GUESS
        and len(said.subject) > shared_words(item.text, text) + 2
    )
    return _weight(text) < min(STANDS_ALONE, _weight(item.text)) or (item.kind is Kind.BLOCKER and new_cause)


def _weight(text: str) -> int:
    """How well a wording stands alone. Past a few words, more of them are usually comment."""
    if text == UNTITLED:
        return -2
    parts = wording(text)
    if not parts.subject:
        return -1 if parts.names_nothing else 0
    return min(len(parts.head) + bool(parts.numbers or parts.actions), STANDS_ALONE + 1)
