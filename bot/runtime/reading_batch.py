"""A batch of messages with their context, under the short labels by which the model knows them."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

from bot.adapters.ledger.messages import StoredMessage
from bot.core.people import Person
from bot.core.text import URL, link_label, mentioned, shorten, with_names
from bot.core.updates import Source
from bot.core.work import NOBODY, Work, WorkKind
from bot.language.matching import shared_words
from bot.language.wording import wording
from bot.tracking.decisions import Decision

MOST_ITEMS = 40
MOST_DECISIONS = 6
MOST_PEOPLE = 30
MOST_REFERENCES = 3
LONGEST_ITEM = 90
LONGEST_CONTEXT = 240
LONGEST_MESSAGE = 3000
"""The model sees this many bytes of a message, and the rules' reading of the rest stands."""


@dataclass(frozen=True)
class Said:
    """A stored message, with where and when it was written."""

    message: StoredMessage
    source: Source

    @property
    def author(self) -> str:
        return self.message.author or ""

    @property
    def text(self) -> str:
        return self.message.text or ""


@dataclass(frozen=True)
class Batch:
    """The messages that the model reads together, and all that it is shown beside them."""

    messages: Sequence[Said]
    people: Mapping[str, Person]
    """Those whose words it may see, and whom an event may be about."""
    work: Sequence[Work] = ()
    earlier: Sequence[Said] = ()
    """Earlier messages of the same threads."""
    decisions: Sequence[Decision] = ()
    whole: bool = True
    """The channel has agreed to have its whole conversation read and kept."""

    @cached_property
    def names(self) -> dict[str, str]:
        """A distinct name for each person on the roster, by id. Those who take part come first."""
        taking_part = [
            p for each in (*self.messages, *self.earlier) for p in (each.author, *mentioned(each.text))
        ]
        others = [*(work.owner for work in self.work), *sorted(self.people)] if self.whole else []
        known = [person for person in dict.fromkeys([*taking_part, *others]) if person in self.people]
        names: dict[str, str] = {}
        for person in known[: max(MOST_PEOPLE, len(set(taking_part)))]:
            name = shorten(self.people[person].name, 40)
            names[person] = f"{name} {len(names)}" if name in names.values() else name
        return names

    @cached_property
    def open_items(self) -> dict[str, Work]:
        """The open work that is likeliest to be spoken of, by label, likeliest first."""
        authors, texts = {each.author for each in self.messages}, [each.text for each in self.messages]

        def likelihood(work: Work) -> tuple[object, ...]:
            is_named = any(shared_words(text, work.text) for text in texts)
            is_watched = work.kind is WorkKind.BLOCKER or work.action or work.due is not None
            return is_named + is_watched + (work.owner in authors), work.heard, work.text

        likeliest = sorted(self.work, key=likelihood, reverse=True)[:MOST_ITEMS]
        return {f"i{number}": work for number, work in enumerate(likeliest, 1)}

    @cached_property
    def earlier_decisions(self) -> dict[str, Decision]:
        said = " ".join(each.text for each in (*self.earlier, *self.messages))
        nearest = sorted(self.decisions, key=lambda each: -shared_words(said, each.text))[:MOST_DECISIONS]
        return {f"d{number}": decision for number, decision in enumerate(nearest, 1)}

    @cached_property
    def labelled(self) -> dict[str, Said]:
        return {f"m{number}": each for number, each in enumerate(self.messages, 1)}

    def shown(self, text: str) -> str:
        """The text as the model sees it: with names for mentions, and short labels for addresses."""
        named = with_names(text, lambda person: f"@{self.names.get(person, 'someone')}")
        return URL.sub(lambda url: link_label(url[0]), named)

    def data(self, room: int) -> dict[str, Any]:
        """The request's data. The least likely open items are left out when there is no room."""
        earlier = {f"e{number}": each for number, each in enumerate(sorted(self.earlier, key=_when), 1)}
        labels = {each.source.ts: label for label, each in (self.labelled | earlier).items()}
        data: dict[str, Any] = {
            "people": list(self.names.values()),
            "open": [],
            "decisions": [f"{label}: {self._short(e.text)}" for label, e in self.earlier_decisions.items()],
            "earlier": [self._entry(e, labels, LONGEST_CONTEXT) for e in earlier.values()],
            "messages": [
                self._entry(each, labels, min(LONGEST_MESSAGE, room // 2)) for each in self.messages
            ],
        }
        for spare in ("decisions", "earlier"):
            while data[spare] and _size(data) > room:
                data[spare].pop()
        room -= _size(data)
        for label, work in self.open_items.items():
            line = f"{label} {self._described(work)}"
            if (room := room - _size(line) - 2) > 0:
                data["open"].append(line)
        return data

    def _entry(self, said: Said, labels: Mapping[str, str], longest: int) -> dict[str, str]:
        thread = said.source.thread
        return {
            "id": labels[said.source.ts],
            "by": self.names[said.author],
            "day": f"{said.source.day:%a %Y-%m-%d}",
            **({"reply_to": labels.get(thread, "unknown")} if thread else {}),
            "text": self.shown(said.text).encode()[:longest].decode(errors="ignore"),
        }

    def _described(self, work: Work) -> str:
        owner = "nobody" if work.owner == NOBODY else self.names.get(work.owner, "someone")
        kind = "wait" if work.kind is WorkKind.BLOCKER else "task"
        awaited, due = self.names.get(work.waiting_on or "") or work.party, self._due_before(work)
        notes = [*_later_references(work), f"on {awaited}" if awaited else "", f"due {due}" if due else ""]
        noted = ", ".join(filter(None, notes))
        return f"{kind} of {owner}: {self._short(work.text)}" + (f" ({noted})" if noted else "")

    def _due_before(self, work: Work) -> date | None:
        """The work's date before this batch, since the rules may have read a new one in it."""
        start = self.messages[0].source.at
        return next((e.old_due for e in work.timeline if e.at >= start and e.old_due != e.new_due), work.due)

    def _short(self, text: str) -> str:
        return shorten(self.shown(text), LONGEST_ITEM)


def _later_references(work: Work) -> list[str]:
    """The tickets and pull requests by which the work has been called since it got its title."""
    later = {each for text in work.other_wordings for each in wording(text).references}
    return [
        f"{project}{'-' if project.isupper() else '#'}{number}"
        for project, number in sorted(later - wording(work.text).references)[:MOST_REFERENCES]
    ]


def _when(said: Said) -> str:
    return said.source.ts


def _size(value: object) -> int:
    return len(json.dumps(value, ensure_ascii=False).encode())
