"""The tickets and pull requests that the stand-ins show, in no one service's terms."""

import re
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from itertools import count
from typing import Any, Literal
from uuid import NAMESPACE_URL, uuid5

from standup_pm.sandbox.clock import Clock

Json = dict[str, Any]
OPEN = ("todo", "doing", "draft", "open")


@dataclass(frozen=True)
class User:
    """Someone's account, which is the same in each service."""

    login: str
    email: str | None = None


@dataclass
class Goal:
    """A sprint or a cycle; or else a version, a project or a milestone."""

    id: int
    name: str
    day: date | None
    kind: Literal["sprint", "release"] = "release"
    is_over: bool = False


@dataclass(eq=False)
class Item:
    """A ticket is todo, doing, done, dropped or duplicate. A pull request is draft, open, merged or closed."""

    id: int
    project: str
    number: int
    created: datetime
    updated: datetime
    state: str
    is_pull: bool = False
    title: str = "Untitled"
    assignee: User | None = None
    """For a pull request, its author."""
    due: date | None = None
    closed: datetime | None = None
    made_ready: datetime | None = None
    asked: dict[User | None, datetime] = field(default_factory=dict)
    """When each review that is awaited was asked for. None stands for a team."""
    blocked_by: list["Item"] = field(default_factory=list)
    goals: list[Goal] = field(default_factory=list)

    @property
    def key(self) -> str:
        return f"{self.project}{'#' if '/' in self.project else '-'}{self.number}"

    @property
    def is_open(self) -> bool:
        return self.state in OPEN


class Board:
    """A key such as `PAY-12` is in Jira and in Linear, and one such as `acme/pay#41` is in GitHub."""

    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self.projects: list[str] = []
        self.items: dict[str, Item] = {}
        self._ids = count(10001)

    def ticket(self, key: str, at: datetime | None = None, **changes: Any) -> Item:
        """Makes or changes a ticket."""
        return self._changed(self.items.get(key) or self._new(key, at, "todo", False), at, changes)

    def pull(self, key: str, at: datetime | None = None, **changes: Any) -> Item:
        """Makes or changes a pull request. A `reviewer` is asked, and `reviewed_by` ends that person's request."""
        pull = self.items.get(key) or self._new(key, at, "open", True)
        if "reviewer" in changes:
            pull.asked[changes.pop("reviewer")] = at or self.clock()
        if "reviewed_by" in changes:
            pull.asked.pop(changes.pop("reviewed_by"), None)
        if pull.state == "draft" and changes.get("state") == "open":
            pull.made_ready = at or self.clock()
        return self._changed(pull, at, changes)

    def of(self, project: str) -> list[Item]:
        return [each for each in self.items.values() if each.project == project]

    def _new(self, key: str, at: datetime | None, state: str, is_pull: bool) -> Item:
        project, number = re.split(r"[-#](?=\d+$)", key)
        if project not in self.projects:
            self.projects.append(project)
        now = at or self.clock()
        self.items[key] = Item(next(self._ids), project, int(number), now, now, state, is_pull)
        return self.items[key]

    def _changed(self, item: Item, at: datetime | None, changes: Json) -> Item:
        vars(item).update(changes, updated=at or self.clock())
        item.closed = None if item.is_open else item.closed or item.updated
        return item


def user_of(person: str) -> User:
    """The account of a person in the Slack sandbox, by their id there."""
    return User(person.lower(), f"{person.lower()}@example.com")


def uuid(*parts: object) -> str:
    return str(uuid5(NAMESPACE_URL, repr(parts)))


def in_utc(moment: datetime | None, timespec: str = "seconds") -> str | None:
    return moment.astimezone(UTC).isoformat(timespec=timespec).replace("+00:00", "Z") if moment else None
