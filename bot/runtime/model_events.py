"""Checking the model's events one by one, and making each message's reading out of those that pass."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Literal

from bot.adapters.ledger.messages import StoredMessage
from bot.adapters.model.prompt import Schema
from bot.core.milestones import LONGEST_NAME, Announcement, Change
from bot.core.text import shorten, storable
from bot.core.updates import Basis, Item, Kind, Period, Reading, Update
from bot.core.work import NOBODY, WorkKind
from bot.language.announcements import reason_in
from bot.language.dates.stated import checked_absence, checked_deadline
from bot.language.matching import related
from bot.language.people import sentences_of
from bot.language.quotes import is_quoted_from, normalised, overlap
from bot.language.reading import absence_item, is_personal, work_passages
from bot.runtime.reading_batch import LONGEST_MESSAGE, Batch, Said
from bot.runtime.succession import succeeding

MODEL = "model/1"
LONGEST_TITLE = 200
MOST_EVENTS_IN_A_MESSAGE = 40

_PRIVATE = ("personal", "strained")
_LINK_OR_PING = re.compile(r"://|\bwww\.|\]\(|<[@#!]|@(?:channel|here|everyone)\b", re.I)


class Event(Schema):
    """One thing that happened, as the model reports it."""

    message: str
    kind: Literal[
        "started", "progressed", "finished", "dropped", "paused", "handed_over", "waits", "wait_ended", "action",
        "decision", "away", "present", "overloaded", "has_room", "no_blockers", "strained", "personal", "joke",
        "milestone",
    ]  # fmt: skip
    quote: str
    item: str | None
    title: str | None
    who: str | None
    date: str | None
    flag: Literal["unsure", "release", "routine"] | None


@dataclass(frozen=True)
class _Known:
    """A task or a wait that an event can refer to."""

    id: str
    owner: str
    is_wait: bool
    text: str
    due: date | None


def readings_from(batch: Batch, events: Sequence[Event]) -> dict[str, StoredMessage]:
    """Each message of the batch with the model's reading in place of the rules', by ts."""
    known = {
        label: _Known(work.id, work.owner, work.kind is WorkKind.BLOCKER, work.text, work.due)
        for label, work in batch.open_items.items()
    }
    decided = {label: decision.id for label, decision in batch.earlier_decisions.items()}
    read = {}
    for label, said in batch.labelled.items():
        theirs = [event for event in events if event.message.strip() == label][:MOST_EVENTS_IN_A_MESSAGE]
        message = read[said.source.ts] = succeeding(
            _MessageEvents(batch, said, known, decided, theirs).read(), said.message
        )
        for item in message.items:
            if item.kind is Kind.DECISION:
                decided[_title_key(batch.shown(item.text))] = item.id
            elif item.kind in (Kind.DOING, Kind.BLOCKER, Kind.ACTION) and item.text != item.quote:
                new = _Known(
                    item.id, item.about or said.author, item.kind is Kind.BLOCKER, item.text, item.due
                )
                known.setdefault(_title_key(batch.shown(item.text)), new)
    return read


def _title_key(title: str) -> str:
    return normalised(title).replace("@", "")


@dataclass(frozen=True)
class _MessageEvents:
    """The events that the model gave for one message."""

    batch: Batch
    said: Said
    known: dict[str, _Known]
    decided: dict[str, str]
    """The id of each earlier decision, by its label or its title."""
    events: Sequence[Event]

    def read(self) -> StoredMessage:
        message, shown = self.said.message, self.batch.shown(self.said.text)
        quoted = [e for e in self.events if is_quoted_from(e.quote, shown)]
        private = [event.quote for event in quoted if event.kind in _PRIVATE]
        results = [(event, self._items(event, private)) for event in quoted]
        sound = [event for event, items in results if items is not None]
        found = list(dict.fromkeys(item for _, items in results for item in items or ()))
        all_sound = len(sound) == len(self.events) and len(shown.encode()) <= LONGEST_MESSAGE
        by_rule = message.update.reading if message.update else Reading()
        items = (*found, *self._standing(by_rule, found, sound, all_sound))
        kinds, said = {item.kind for item in items}, {event.kind for event in sound}
        present = (self._days(event) for event in sound if event.kind == "present")
        reading = replace(
            by_rule,
            items=items,
            unsure=False,
            full=by_rule.full and any(item.basis is Basis.HEADING for item in by_rule.items),
            daily=not self.said.source.thread and any(item.kind is Kind.DOING for item in items),
            no_blockers=(by_rule.no_blockers or "no_blockers" in said) and Kind.BLOCKER not in kinds,
            has_room="has_room" in said,
            strained=by_rule.strained or "strained" in said,
            called_off=tuple(filter(None, present)) or by_rule.called_off,
        )
        passages = work_passages(self.said.text, reading, [self._with_mentions(each) for each in private])
        return replace(
            message,
            update=Update(self.said.source, reading, reader=MODEL),
            remembered=passages or None if self.batch.whole else None,
            awaits_links=False,
            announced=tuple(self._announced(sound, private, passages)) if self.batch.whole else (),
        )

    def _announced(
        self, sound: Sequence[Event], private: Sequence[str], passages: str
    ) -> Iterator[Announcement]:
        """The dates that the model found for milestones. Where it found none, the rules' stand."""
        today = self.said.source.day
        for event in (each for each in sound if each.kind == "milestone" and each.flag != "unsure"):
            name, day = self._title(event, private), checked_deadline(event.date, event.quote, today)
            if name and day and len(name) <= LONGEST_NAME:
                yield Announcement(Change.DATED, name, day, reason=reason_in("", sentences_of(passages)))

    def _standing(
        self, by_rule: Reading, found: list[Item], sound: list[Event], all_sound: bool
    ) -> list[Item]:
        """The rules' items that the model has not spoken of, where its silence is likelier a slip than a verdict."""
        has_absence = any(item.kind is Kind.AWAY for item in found)

        def stands(item: Item) -> bool:
            if item.kind is Kind.AWAY:
                return not has_absence
            about_it = [e for e in sound if overlap(e.quote, self.batch.shown(item.words))]
            if item.kind is Kind.BLOCKER and item.basis is Basis.HEADING:
                is_private = any(e.kind in _PRIVATE for e in about_it)
                is_given = any(
                    each.kind in (Kind.BLOCKER, Kind.UNBLOCKED) and overlap(each.quote, item.text)
                    for each in found
                )
                return not (is_private or is_given or any(e.kind == "joke" for e in about_it))
            is_retold = item.kind is not Kind.BLOCKER and any(related(item.text, each.text) for each in found)
            return not (about_it or is_retold) and (item.basis is Basis.HEADING or not all_sound)

        return [item for item in by_rule.items if item.basis is not Basis.AUTHOR and stands(item)]

    def _items(self, event: Event, private: Sequence[str]) -> list[Item] | None:
        """The items that an event stands for, or None if it fails its check."""
        author = self.said.author
        target = self.known.get((event.item or "").strip()) or self.known.get(
            _title_key(event.item or event.title or "")
        )
        title = self._title(event, private)
        is_clean = not any(overlap(event.quote, passage) for passage in private)
        quote = self._with_mentions(event.quote) if is_clean else ""
        item = Item(
            Kind.DOING,
            title or quote,
            basis=Basis.MODEL,
            quote=quote,
            routine=event.flag == "routine",
            unsure=event.flag == "unsure",
        )
        due = checked_deadline(event.date, event.quote, self.said.source.day)
        match event.kind:
            case "away":
                if item.unsure:
                    return []
                days = self._days(event)
                return [replace(absence_item(days), basis=Basis.MODEL)] if days else None
            case "overloaded":
                return [replace(item, kind=Kind.OVERLOADED, text=quote)] if quote else []
            case "decision":
                replaced = self.decided.get(_title_key(event.item or ""))
                decided = replace(item, kind=Kind.DECISION, refers_to=replaced)
                return [] if item.unsure else [decided] if item.text else None
            case "action":
                return self._action(event, replace(item, due=due), target)
            case "waits" if not (target and target.is_wait and target.owner != author):
                return self._wait(event, item, target)
            case "handed_over" if target and not target.is_wait:
                given = replace(item, text=title or target.text, due=due or target.due)
                handed = replace(
                    item, kind=Kind.HANDED_OVER, text="", about=target.owner, refers_to=target.id
                )
                taken = self._action(event, given, None) if self._person(event.who) else []
                return None if self._person(event.who) == target.owner else [handed, *(taken or ())]
            case "started" | "progressed" | "finished" | "dropped" | "paused" | "waits" | "wait_ended" if (
                target
            ):
                return self._about_known(
                    event, replace(item, text=quote, due=due, refers_to=target.id), target
                )
            case "started" | "progressed" | "finished" | "dropped" | "paused":
                is_theirs = self._person(event.who) in (None, author) and (title or not event.item)
                return [_own_task(event, replace(item, due=due))] if is_theirs and item.text else None
            case "wait_ended":
                return [replace(item, kind=Kind.UNBLOCKED, tentative=True)] if item.text else None
            case "handed_over":
                return None
        return []

    def _about_known(self, event: Event, item: Item, target: _Known) -> list[Item]:
        is_over = event.kind in ("finished", "wait_ended", "dropped")
        item = replace(
            item, routine=False, holds_release=event.flag == "release", paused=event.kind == "paused"
        )
        if target.is_wait:
            kind = (
                Kind.UNBLOCKED
                if is_over
                else Kind.BLOCKER
                if target.owner == self.said.author
                else Kind.MENTION
            )
            about = None if target.owner == self.said.author else target.owner
            return [] if is_over and item.unsure else [replace(item, kind=kind, about=about, due=None)]
        if event.kind == "wait_ended":
            return [replace(item, kind=Kind.UNBLOCKED, tentative=True, refers_to=None)] * bool(item.text)
        if target.owner == self.said.author:
            return [_own_task(event, item)]
        if target.owner == NOBODY and (is_over or event.kind == "started"):
            taken = replace(item, kind=Kind.HANDED_OVER, text="", about=NOBODY)
            return [taken, _own_task(event, replace(item, text=target.text, refers_to=None))]
        return [replace(item, kind=Kind.DONE if is_over else Kind.MENTION, about=target.owner)]

    def _wait(self, event: Event, item: Item, target: _Known | None) -> list[Item] | None:
        person = self._person(event.who)
        party = None if person or not event.who or _LINK_OR_PING.search(event.who) else shorten(event.who, 40)
        wait = replace(
            item,
            kind=Kind.BLOCKER,
            refers_to=target.id if target and target.owner == self.said.author else None,
            waiting_on=None if person == self.said.author else person,
            party=party and storable(party).lstrip("@"),
            holds_release=event.flag == "release",
            routine=False,
        )
        return [wait] if wait.text else None

    def _action(self, event: Event, item: Item, target: _Known | None) -> list[Item] | None:
        owner = self._person(event.who) if event.who else NOBODY
        if item.unsure or item.routine or owner is None:
            return []
        if owner == self.said.author:
            return [replace(item, refers_to=target.id if target and target.owner == owner else None)]
        refers_to = target.id if target and target.owner == owner and not target.is_wait else None
        return [replace(item, kind=Kind.ACTION, about=owner, refers_to=refers_to)] if item.text else None

    def _title(self, event: Event, private: Sequence[str]) -> str:
        """The event's title, unless it holds a link, a ping or something personal."""
        title = shorten(event.title or "", LONGEST_TITLE)
        if _LINK_OR_PING.search(title) or any(overlap(title, each) for each in private) or is_personal(title):
            return ""
        return self._with_mentions(title, bare_names=True)

    def _with_mentions(self, text: str, bare_names: bool = False) -> str:
        """Turns the roster's names back into mentions, so that an erasure finds them."""
        text = storable(text).replace("<@", "<")
        for person, name in sorted(self.batch.names.items(), key=lambda each: -len(each[1])):
            at = "@?" if bare_names else "@"
            text = re.sub(rf"(?<![\w<@]){at}{re.escape(name)}(?![\w>])", f"<@{person}>", text)
        return text

    def _person(self, name: str | None) -> str | None:
        wanted = (name or "").strip().lstrip("@").casefold()
        names = {person: known.casefold() for person, known in self.batch.names.items()}
        whole = [person for person, known in names.items() if known == wanted]
        found = whole or [person for person, known in names.items() if known.partition(" ")[0] == wanted]
        return found[0] if len(found) == 1 else None

    def _days(self, event: Event) -> Period | None:
        return checked_absence(event.date, self.said.source.day)


def _own_task(event: Event, item: Item) -> Item:
    if event.kind in ("finished", "dropped"):
        return replace(item, kind=Kind.DONE, abandoned=event.kind == "dropped", due=None, unsure=False)
    paused = event.kind == "paused"
    return replace(item, tentative=item.unsure or paused, paused=paused, unsure=False)
