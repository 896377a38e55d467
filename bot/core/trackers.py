"""What a tracker says of its tickets and pull requests, in terms that all trackers share."""

from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum

from bot.core.ids import stable_id

TRACKER = "tracker"
"""Stands for the author of what a tracker has said. No person has this id."""


class Service(StrEnum):
    """The trackers that can be linked. Each value is the name that is shown."""

    GITHUB = "GitHub"
    JIRA = "Jira"
    LINEAR = "Linear"


class Stage(StrEnum):
    """How far a ticket has come. A draft pull request is to do, and a merged one is done."""

    TODO = "todo"
    DOING = "doing"
    DONE = "done"
    DROPPED = "dropped"

    @property
    def is_open(self) -> bool:
        return self in (Stage.TODO, Stage.DOING)


class Fault(StrEnum):
    """Why a tracker or a feed could not be read. Each value is shown, and holds nothing of its reply."""

    DOWN = "it does not answer"
    RATE_LIMITED = "it is limiting requests"
    REFUSED = "it refuses the token"
    NOT_FOUND = "it has no such thing, or does not show it to the token"
    UNREADABLE = "its reply cannot be read"
    EMPTY = "its reply was empty"
    NOT_OFFERED = "the operator no longer offers it"


@dataclass(frozen=True)
class Project:
    """A GitHub repository, a Jira project or a Linear team."""

    service: Service
    key: str

    @property
    def id(self) -> str:
        return f"{self.service}:{self.key}".lower()

    def __str__(self) -> str:
        return f"{self.key} in {self.service}"


Account = tuple[str, ...]
"""The fingerprints of someone's email address and names in a tracker. It is empty for nobody."""


def fingerprint(kind: str, value: str) -> str:
    """What is kept in place of an email address, for the kind "email", or of a name in a service."""
    return stable_id(kind, value.strip().lower())


def account(service: Service, *names: str | None, email: str | None = None) -> Account:
    known = (fingerprint(service, each) for each in (*names, email) if each)
    return (*known, *([fingerprint("email", email)] if email else ()))


@dataclass(frozen=True, slots=True)
class Target:
    """A dated sprint, version, cycle, project or milestone that a ticket is in."""

    id: str
    name: str
    day: date
    is_over: bool = False


@dataclass(frozen=True, slots=True)
class Hold:
    """What a ticket waits for: a review that was asked of someone, or another ticket."""

    id: str
    since: datetime | None = None
    reviewer: Account = ()
    blocker: str = ""
    """The key and title of the ticket that blocks it. It is empty for a review."""


@dataclass(frozen=True, slots=True)
class Snapshot:
    """A ticket or a pull request as its tracker shows it now."""

    id: str
    key: str
    """What people call it, such as `OPS-12` or `shop#461`."""
    url: str
    title: str
    stage: Stage
    created: datetime
    updated: datetime
    closed: datetime | None = None
    assignee: Account = ()
    """For a pull request, its author."""
    due: date | None = None
    is_pull: bool = False
    holds: tuple[Hold, ...] = ()
    targets: tuple[Target, ...] = ()
    other_keys: tuple[str, ...] = ()
    """Those that it had before it was moved."""


@dataclass(frozen=True, slots=True)
class Cursor:
    """How far a project has been read."""

    since: datetime
    etag: str = ""


@dataclass(frozen=True)
class Link:
    """A project that is linked to a channel, with how its reading has gone."""

    project: Project
    linked_at: datetime
    cursor: Cursor
    read_at: datetime | None = None
    """When a poll last ran to its end."""
    reread_at: datetime | None = None
    """When all of its open tickets were last read."""
    fault: Fault | None = None
    is_unfolded: bool = False
    """Tickets have been stored from which people's work has yet to be worked out."""
