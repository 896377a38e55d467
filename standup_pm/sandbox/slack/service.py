"""Slack's side of one installation: changes to the workspace, and the events that they cause."""

import secrets
import time
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from standup_pm.sandbox.clock import Clock
from standup_pm.sandbox.slack.delivery import Delivery
from standup_pm.sandbox.slack.errors import Refused, SlackError
from standup_pm.sandbox.slack.faults import Faults
from standup_pm.sandbox.slack.manifest import Manifest
from standup_pm.sandbox.slack.seen import see
from standup_pm.sandbox.slack.sent import Sent, View, record
from standup_pm.sandbox.slack.socket_mode import SocketMode
from standup_pm.sandbox.slack.workspace import Channel, Json, Message, Workspace, random_id

_TOMBSTONE = {
    "subtype": "tombstone",
    "user": "USLACKBOT",
    "text": "This message was deleted.",
    "hidden": True,
}


@dataclass
class Trigger:
    """A `trigger_id`, which lets the app open one modal for a person within a few seconds."""

    person: str
    issued: float
    used: bool = False


class Service:
    """The sandbox's state, with the changes to messages that both people and the app can make."""

    def __init__(self, manifest: Manifest, clock: Clock) -> None:
        self.manifest = manifest
        self.clock = clock
        self.workspace = Workspace(clock, manifest.bot_name)
        self.url = ""  # known once it is served
        self.app_id = random_id("A")
        self.bot_id = random_id("B")
        self.bot_token = f"xoxb-sandbox-{secrets.token_hex(12)}"
        self.app_token = f"xapp-sandbox-{secrets.token_hex(12)}"
        self.installed = True
        self.faults = Faults()
        self.refused: list[Refused] = []
        self.calls: list[str] = []
        self.socket = SocketMode(self.faults)
        self.delivery = Delivery(self.socket, clock, self.faults, self.refused)
        self.sent: list[Sent] = []
        self.homes: dict[str, View] = {}
        self.modals: defaultdict[str, list[View]] = defaultdict(list)
        self.views: dict[str, View] = {}
        self.triggers: dict[str, Trigger] = {}
        self._sent_as: dict[Message, Sent] = {}

    def refuse(self, method: str, error: SlackError) -> None:
        """Adds an error to `refused` if it was the app's fault."""
        if error.broke_a_rule:
            self.refused.append(Refused(method, error.error, error.detail))

    def new_trigger(self, person: str) -> str:
        self.triggers[id := secrets.token_hex(12)] = Trigger(person, time.monotonic())
        return id

    def new_view(self, person: str, body: Json) -> View:
        view = View(self.workspace, random_id("V"), person, body)
        self.views[view.id] = view
        return view

    def permalink(self, message: Message) -> str:
        link = f"{self.url}/archives/{message.channel.id}/p{message.ts.replace('.', '')}"
        return f"{link}?thread_ts={message.thread}&cid={message.channel.id}" if message.thread else link

    def emit(
        self, event: Json, subscription: str = "", channel: Channel | None = None, own: bool = False
    ) -> None:
        """Sends an event if the app subscribes to it and, given a channel, is in that channel."""
        workspace = self.workspace
        if not self.installed or (subscription or event["type"]) not in self.manifest.events:
            return
        if channel and workspace.bot.id not in channel.members:
            return
        installation = {"enterprise_id": None, "team_id": workspace.id, "user_id": workspace.bot.id}
        payload = {
            "type": "event_callback",
            "team_id": workspace.id,
            "api_app_id": self.app_id,
            "event": event | {"event_ts": event.get("ts") or workspace.new_ts()},
            "event_id": f"Ev{secrets.token_hex(6).upper()}",
            "event_time": int(self.clock().timestamp()),
            "authorizations": [installation | {"is_bot": True, "is_enterprise_install": False}],
            "is_ext_shared_channel": channel is not None and workspace.is_shared(channel),
        }
        self.delivery.send(payload, spare_faults=own)

    def post(
        self, channel: Channel, body: Json, thread: str | None = None, at: datetime | None = None
    ) -> Message:
        """Adds a message to a channel. One that is dated `at` is history, and causes no event."""
        message = Message(channel, self.workspace.new_ts(at), body, self._root(channel, thread))
        channel.add(message)
        if at is None:
            self._emit_message(message, message.as_json())
            self._emit_mention(message)
        return message

    def post_as_bot(
        self, channel: Channel, content: Json, thread: str | None = None, only_for: str | None = None
    ) -> Message:
        workspace = self.workspace
        body = {"user": workspace.bot.id, "bot_id": self.bot_id, "app_id": self.app_id, "team": workspace.id}
        if only_for:
            message = Message(
                channel, workspace.new_ts(), body | content, self._root(channel, thread), only_for
            )
            channel.add(message)
        else:
            message = self.post(channel, body | content, thread)
        self._sent_as[message] = record(workspace, message)
        self.sent.append(self._sent_as[message])
        return message

    def rewrite(self, message: Message, content: Json) -> None:
        """Edits a message as its author would, which marks it as edited."""
        edited = {"user": message.body.get("user"), "ts": self.workspace.new_ts()}
        self.change(message, message.body | content | {"edited": edited})
        self._emit_mention(message)

    def change(self, message: Message, body: Json) -> None:
        """Replaces a message's body, and sends `message_changed`."""
        previous = message.as_json()
        message.body = body
        if sent := self._sent_as.get(message):
            sent.versions.append(see(self.workspace, body).text)
        event = {"subtype": "message_changed", "message": message.as_json(), "previous_message": previous}
        self._emit_hidden(message, event)

    def remove(self, message: Message) -> None:
        """Deletes a message, or leaves a tombstone in its place while it has replies."""
        if message.replies:
            self.change(message, dict(_TOMBSTONE))
            return
        event = {
            "subtype": "message_deleted",
            "deleted_ts": message.ts,
            "previous_message": message.as_json(),
        }
        message.channel.remove(message)
        self._emit_hidden(message, event)
        parent = message.channel.messages.get(message.thread or "")
        if parent and parent.body == _TOMBSTONE and not parent.replies:
            self.remove(parent)

    def _root(self, channel: Channel, thread: str | None) -> str | None:
        if not thread:
            return None
        if thread not in channel.messages:
            raise SlackError("thread_not_found", thread)
        return channel.messages[thread].thread or thread

    def _emit_hidden(self, message: Message, event: Json) -> None:
        if not message.only_for:
            self._emit_message(
                message, event | {"type": "message", "hidden": True, "ts": self.workspace.new_ts()}
            )

    def _emit_message(self, message: Message, event: Json) -> None:
        channel = message.channel
        own = message.body.get("bot_id") == self.bot_id
        event |= {"channel": channel.id, "channel_type": channel.kind}
        self.emit(event, f"message.{channel.family}", channel, own)

    def _emit_mention(self, message: Message) -> None:
        bot, channel = self.workspace.bot.id, message.channel
        if channel.kind != "im" and f"<@{bot}>" in message.body["text"] and message.body.get("user") != bot:
            self.emit(message.as_json() | {"type": "app_mention", "channel": channel.id}, channel=channel)
