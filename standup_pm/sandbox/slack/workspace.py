"""Who and what is in the workspace."""

import secrets
import string
from bisect import insort
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Any

from standup_pm.sandbox.clock import Clock

Json = dict[str, Any]

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def random_id(prefix: str) -> str:
    return prefix + "0" + "".join(secrets.choice(string.ascii_uppercase + string.digits) for _ in range(9))


def ts_of(microseconds: int) -> str:
    """Formats a time as a Slack ts, padded so that timestamps sort as strings."""
    return f"{microseconds // 10**6:010d}.{microseconds % 10**6:06d}"


@dataclass
class Person:
    """A user of the workspace, who may be a bot or belong to another organisation."""

    id: str
    name: str
    tz: str = "UTC"
    admin: bool = False
    outsider: bool = False  # of another organisation, through Slack Connect
    bot: bool = False
    deactivated: bool = False
    status: str = ""
    status_emoji: str = ""
    title: str = ""
    status_expires: int = 0
    email: str | None = None

    @property
    def handle(self) -> str:
        return ".".join(self.name.lower().split())


@dataclass(eq=False)
class Message:
    """A message as it is now, with its replies and reactions."""

    channel: "Channel" = field(repr=False)
    ts: str
    body: Json  # user, text, blocks and so on, as Slack sends them
    thread: str | None = None
    only_for: str | None = None  # set on an ephemeral message
    replies: list[str] = field(default_factory=list)
    reactions: dict[str, list[str]] = field(default_factory=dict)
    deleted: bool = False

    @property
    def blocks(self) -> list[Json]:
        return list(self.body.get("blocks", ()))

    @property
    def in_timeline(self) -> bool:
        """Whether it shows in the channel itself, and not only in a thread."""
        return self.thread is None or self.body.get("subtype") == "thread_broadcast"

    def visible_to(self, person: str) -> bool:
        if self.deleted or self.only_for not in (None, person):
            return False
        return self.only_for == person or self.channel.kind == "channel" or person in self.channel.members

    def as_json(self, all_metadata: bool = True) -> Json:
        found = {"type": "message", **self.body, "ts": self.ts}
        if self.thread:
            found["thread_ts"] = self.thread
            if parent_user := self.channel.messages[self.thread].body.get("user"):
                found["parent_user_id"] = parent_user
            if self.in_timeline:
                found["root"] = self.channel.messages[self.thread].as_json(all_metadata)
        if self.replies:
            found |= {
                "thread_ts": self.ts,
                "reply_count": len(self.replies),
                "latest_reply": self.replies[-1],
            }
        if self.reactions:
            found["reactions"] = [
                {"name": name, "users": list(users), "count": len(users)}
                for name, users in self.reactions.items()
            ]
        if "metadata" in found and not all_metadata:
            found["metadata"] = {"event_type": found["metadata"]["event_type"]}
        return found


@dataclass(eq=False)
class Channel:
    """A public channel, a private one or a direct conversation, with its members and messages."""

    id: str
    name: str
    kind: str  # channel, group (private) or im
    created: datetime
    members: list[str] = field(default_factory=list)
    messages: dict[str, Message] = field(default_factory=dict)
    timeline: list[str] = field(default_factory=list)  # top-level timestamps, oldest first
    ephemerals: list[Message] = field(default_factory=list)

    @property
    def family(self) -> str:
        """The channel's kind as scopes and events spell it, as in `groups:read` and `message.groups`."""
        return "im" if self.kind == "im" else f"{self.kind}s"

    def add(self, message: Message) -> None:
        if message.only_for:
            self.ephemerals.append(message)
            return
        self.messages[message.ts] = message
        if message.thread:
            insort(self.messages[message.thread].replies, message.ts)
        if message.in_timeline:
            insort(self.timeline, message.ts)

    def remove(self, message: Message) -> None:
        message.deleted = True
        if message.only_for:
            self.ephemerals.remove(message)
            return
        del self.messages[message.ts]
        if message.thread:
            self.messages[message.thread].replies.remove(message.ts)
        if message.in_timeline:
            self.timeline.remove(message.ts)


@dataclass
class File:
    """An uploaded file, from the request for its upload address to its deletion."""

    id: str
    name: str
    length: int
    alt_text: str = ""
    title: str = ""
    content: bytes | None = None
    completed: bool = False
    uploader: str | None = None  # a person's id; None for the app
    deleted: bool = False


class Workspace:
    """The people, channels and files of one workspace."""

    def __init__(self, clock: Clock, bot_name: str) -> None:
        self.clock = clock
        self.id = random_id("T")
        self.people: dict[str, Person] = {}
        self.channels: dict[str, Channel] = {}
        self.files: dict[str, File] = {}
        self._dms: dict[str, Channel] = {}
        self._ids = 0
        self._latest = 0
        self._taken: set[int] = set()
        self.bot = Person(self.new_id("U"), bot_name, bot=True)
        self.people[self.bot.id] = self.bot

    def new_id(self, prefix: str) -> str:
        """Makes an id that is the same on every run, so that ties broken by id always break the same way."""
        self._ids += 1
        return f"{prefix}07{self._ids:05X}K2M"

    def new_ts(self, backdated_to: datetime | None = None) -> str:
        """Makes a unique ts, which is later than all others unless it is backdated."""
        micros = ((backdated_to or self.clock()) - _EPOCH) // timedelta(microseconds=1)
        if backdated_to is None:
            micros = max(micros, self._latest + 1)
        while micros in self._taken:
            micros += 1
        self._taken.add(micros)
        self._latest = max(self._latest, micros)
        return ts_of(micros)

    def add_channel(self, name: str, kind: str) -> Channel:
        channel = Channel(self.new_id("D" if kind == "im" else "C"), name, kind, self.clock())
        self.channels[channel.id] = channel
        return channel

    def dm(self, person: str) -> Channel:
        """The conversation between a person and the bot."""
        if person not in self._dms:
            self._dms[person] = self.add_channel("directmessage", "im")
            self._dms[person].members += [person, self.bot.id]
        return self._dms[person]

    def name_of(self, id: str) -> str:
        named = self.people.get(id) or self.channels.get(id)
        return named.name if named else id

    def is_shared(self, channel: Channel) -> bool:
        """Whether the channel has a member from another organisation."""
        return any(self.people[member].outsider for member in channel.members)

    def team_of(self, person: Person) -> str:
        return "T0ELSEWHERE" if person.outsider else self.id
