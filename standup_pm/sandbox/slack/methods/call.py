"""One call's arguments, read as Slack reads them."""

import base64
import json
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from standup_pm.sandbox.slack.errors import SlackError
from standup_pm.sandbox.slack.service import Service
from standup_pm.sandbox.slack.workspace import Channel, Json, Message, Person


@dataclass(frozen=True)
class Call:
    """One call to the Web API, whose readers raise Slack's error for a missing or wrong argument."""

    slack: Service
    args: Json

    def text(self, name: str) -> str:
        value = self.args.get(name)
        if not value or not isinstance(value, str):
            raise SlackError("invalid_arguments", f"{name} is required, as a string")
        return value

    def optional(self, name: str) -> str | None:
        return self.text(name) if self.args.get(name) else None

    def flag(self, name: str) -> bool:
        return self.args.get(name) in (True, "1", "true")

    def number(self, name: str) -> int:
        if not (value := str(self.args.get(name) or 0)).isdecimal():
            raise SlackError("invalid_arguments", f"{name} must be a whole number")
        return int(value)

    def json(self, name: str) -> Any:
        value = self.args.get(name)
        try:
            return json.loads(value) if isinstance(value, str) else value
        except ValueError:
            raise SlackError("invalid_arguments", f"{name} is not JSON") from None

    def needs(self, *any_of: str) -> None:
        """Raises unless the app has at least one of these scopes."""
        granted = self.slack.manifest.scopes
        if any_of and granted.isdisjoint(any_of):
            needed = ",".join(any_of)
            raise SlackError("missing_scope", needed, needed=needed, provided=",".join(sorted(granted)))

    def person(self, name: str = "user") -> Person:
        if person := self.slack.workspace.people.get(self.text(name)):
            return person
        raise SlackError("user_not_found", self.text(name))

    def dm(self, name: str) -> Channel:
        """The bot's conversation with the person whom an argument names."""
        person = self.person(name)
        if person.bot:
            raise SlackError("cannot_dm_bot")
        if person.deactivated:
            raise SlackError("user_disabled")
        return self.slack.workspace.dm(person.id)

    def channel(self, name: str = "channel") -> Channel:
        """The channel that an argument names. A private one is not found unless the bot is in it."""
        workspace = self.slack.workspace
        channel = workspace.channels.get(self.text(name))
        if channel is None or (channel.kind != "channel" and workspace.bot.id not in channel.members):
            raise SlackError("channel_not_found", self.text(name))
        return channel

    def joined_channel(self, name: str = "channel") -> Channel:
        channel = self.channel(name)
        if self.slack.workspace.bot.id not in channel.members:
            raise SlackError("not_in_channel", channel.id)
        return channel

    def message(self, name: str = "ts") -> Message:
        if message := self.joined_channel().messages.get(self.text(name)):
            return message
        raise SlackError("message_not_found")

    def page(self, keys: Sequence[str], most: int = 999, backwards: bool = False) -> tuple[list[str], Json]:
        """The asked-for page of sorted keys, and the reply's fields that lead to the next one."""
        size = min(self.number("limit") or 100, most, self.slack.faults.page_size or most)
        kind, last = self._cursor()
        if self.slack.faults.empty_pages and kind != "empty":
            return [], _paging(f"empty:{last}")
        if backwards:
            end = bisect_left(keys, last) if last else len(keys)
            page, more = list(reversed(keys[max(end - size, 0) : end])), end > size
        else:
            start = bisect_right(keys, last)
            page, more = list(keys[start : start + size]), start + size < len(keys)
        return page, _paging(f"after:{page[-1]}" if more else "")

    def _cursor(self) -> tuple[str, str]:
        """Decodes the cursor: whether the page before was `empty` or full, and the last key given so far."""
        if not (cursor := self.optional("cursor")):
            return "", ""
        try:
            kind, last = base64.b64decode(cursor, validate=True).decode().split(":")
        except ValueError:
            raise SlackError("invalid_cursor") from None
        return kind, last


def _paging(cursor: str) -> Json:
    encoded = base64.b64encode(cursor.encode()).decode()
    return {"has_more": bool(cursor), "response_metadata": {"next_cursor": encoded}}
