"""What can happen in a standup log. Each line's `number` is its place in the file."""

from dataclasses import dataclass, field
from datetime import date, datetime

DEFAULT_TEAM = "standup"
COMMANDS = ("/assign", "/decide", "/pm")


@dataclass(frozen=True)
class _Dated:
    at: datetime
    number: int = field(default=0, kw_only=True)


@dataclass(frozen=True)
class Said(_Dated):
    """Someone posts a message or runs a command."""

    author: str
    text: str
    team: str = DEFAULT_TEAM
    id: str | None = None
    thread: str | None = None

    @property
    def is_command(self) -> bool:
        return any(word in COMMANDS for word in self.text.split(maxsplit=1)[:1])


@dataclass(frozen=True)
class Edited(_Dated):
    """The author edits an earlier message."""

    id: str
    text: str


@dataclass(frozen=True)
class Deleted(_Dated):
    """The author deletes an earlier message."""

    id: str


@dataclass(frozen=True)
class Clicked(_Dated):
    """Someone clicks the button with this label."""

    author: str
    label: str
    value: str | None = None


@dataclass(frozen=True)
class Deactivated(_Dated):
    """Someone's Slack account is deactivated."""

    person: str


@dataclass(frozen=True)
class Tracked(_Dated):
    """A ticket or a pull request is made or changed. `changes` has only the fields that the line gives."""

    key: str
    changes: dict[str, str | date | None]

    @property
    def is_pull(self) -> bool:
        return "#" in self.key

    @property
    def project(self) -> str:
        return self.key.rpartition("#" if self.is_pull else "-")[0]


@dataclass(frozen=True)
class TimePasses(_Dated):
    """The clock moves on, and nothing else happens."""


Line = Said | Edited | Deleted | Clicked | Deactivated | Tracked | TimePasses
