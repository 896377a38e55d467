"""The record of what the bot has shown to people."""

from dataclasses import dataclass, field
from datetime import datetime

from standup_pm.sandbox.slack.seen import see
from standup_pm.sandbox.slack.workspace import File, Json, Message, Workspace


@dataclass(eq=False)
class Sent:
    """A message of the bot's as it was first posted. `versions` holds its text then and after each edit."""

    at: datetime
    channel: str
    ts: str
    thread: str | None
    only_for: str | None  # the one reader of an ephemeral or direct message
    text: str
    links: list[str]
    pings: list[str]  # person ids, and "channel" for a broadcast
    buttons: list[str]
    metadata: Json | None
    blocks: list[Json] = field(repr=False)
    files: list[File] = field(repr=False)
    versions: list[str] = field(repr=False)
    message: Message = field(repr=False)

    @property
    def current_text(self) -> str:
        return "" if self.message.deleted else self.versions[-1]

    @property
    def current_blocks(self) -> list[Json]:
        return [] if self.message.deleted else self.message.blocks


def record(workspace: Workspace, message: Message) -> Sent:
    """Captures a message that the bot has just posted."""
    seen = see(workspace, message.body)
    only_for = message.channel.members[0] if message.channel.kind == "im" else message.only_for
    return Sent(
        at=workspace.clock(),
        channel=message.channel.id,
        ts=message.ts,
        thread=message.thread,
        only_for=only_for,
        text=seen.text,
        links=seen.links,
        pings=[ping for ping in seen.pings if only_for is None or ping in (only_for, "channel")],
        buttons=seen.buttons,
        metadata=message.body.get("metadata"),
        blocks=message.blocks,
        files=[workspace.files[file["id"]] for file in message.body.get("files", ())],
        versions=[seen.text],
        message=message,
    )


@dataclass(eq=False)
class View:
    """A modal or a Home tab."""

    workspace: Workspace = field(repr=False)
    id: str
    person: str
    body: Json
    version: int = 1

    @property
    def blocks(self) -> list[Json]:
        return list(self.body["blocks"])

    @property
    def text(self) -> str:
        title = [self.body["title"]["text"]] if "title" in self.body else []
        return "\n".join([*title, see(self.workspace, self.body).text])

    @property
    def buttons(self) -> list[str]:
        return see(self.workspace, self.body).buttons

    @property
    def links(self) -> list[str]:
        return see(self.workspace, self.body).links

    @property
    def hash(self) -> str:
        return f"{self.version}.{self.id}"

    def show(self, body: Json) -> None:
        """Replaces the view's content, which also changes its hash."""
        self.body = body
        self.version += 1

    def as_json(self, values: Json | None = None) -> Json:
        defaults = {"callback_id": "", "private_metadata": "", "team_id": self.workspace.id}
        return defaults | self.body | {"id": self.id, "hash": self.hash, "state": {"values": values or {}}}
