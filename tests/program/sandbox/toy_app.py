"""A real Bolt app, far smaller than ours, and the blocks that it sends."""

import re
from contextlib import asynccontextmanager

import pytest
from slack_bolt import BoltResponse
from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncApp
from slack_sdk.errors import SlackApiError
from slack_sdk.web.async_client import AsyncWebClient

SCOPES = (
    "app_mentions:read channels:history channels:read chat:write commands files:write groups:history "
    "groups:read im:history im:write reactions:write users:read"
)
EVENTS = (
    "app_home_opened app_mention app_uninstalled channel_id_changed channel_left channel_rename "
    "member_joined_channel member_left_channel message.channels message.im tokens_revoked user_change"
)


def manifest(scopes=SCOPES, events=EVENTS):
    return {
        "display_information": {"name": "Toy"},
        "features": {
            "bot_user": {"display_name": "toy"},
            "app_home": {"home_tab_enabled": True, "messages_tab_enabled": True},
            "slash_commands": [{"command": "/toy", "description": "Play", "should_escape": True}],
            "shortcuts": [{"name": "Keep this", "type": "message", "callback_id": "keep"}],
        },
        "oauth_config": {"scopes": {"bot": scopes.split()}},
        "settings": {
            "event_subscriptions": {"bot_events": events.split()},
            "interactivity": {"is_enabled": True},
            "socket_mode_enabled": True,
        },
    }


def client_of(slack, token=None):
    return AsyncWebClient(token or slack.bot_token, base_url=slack.api_url, retry_handlers=[])


class Toy:
    """Acks and keeps every event, unless it is `deaf`. Tests add their own listeners to `app`."""

    def __init__(self, slack):
        self.app = AsyncApp(
            client=client_of(slack), process_before_response=True, ignoring_self_events_enabled=False
        )
        self.events = []
        self.deliveries = []
        self.deaf = False

        @self.app.event(re.compile(".*"))
        async def keep(request, event):
            self.events.append(event)
            self.deliveries.append((request.body["event_id"], int(request.headers["x-slack-retry-num"][0])))

        @self.app.use
        async def ignore_if_deaf(request, next):
            if not self.deaf:
                return await next()
            self.deliveries.append((request.body.get("event_id"), None))
            return BoltResponse(status=500)

    @property
    def texts(self):
        return [event.get("text") for event in self.events]


@asynccontextmanager
async def connected(slack):
    toy = Toy(slack)
    handler = AsyncSocketModeHandler(toy.app, slack.app_token)
    await handler.connect_async()
    try:
        yield toy
    finally:
        await handler.close_async()


async def error_of(call):
    with pytest.raises(SlackApiError) as caught:
        await call
    return caught.value.response["error"]


def plain(text):
    return {"type": "plain_text", "text": text}


def section(text, **options):
    return {"type": "section", "text": {"type": "mrkdwn", "text": text, **options}}


def button(label, **fields):
    return {"type": "button", "text": plain(label), "action_id": "press", **fields}


def option(label):
    return {"text": plain(label), "value": label.lower()}


def actions(*elements):
    return {"type": "actions", "elements": list(elements)}


def field(label, kind, **fields):
    element = {"type": kind, "action_id": "value", **fields}
    return {"type": "input", "block_id": label.lower(), "label": plain(label), "element": element}


def modal(*blocks, title="Order"):
    return {
        "type": "modal",
        "callback_id": "order",
        "title": plain(title),
        "submit": plain("Go"),
        "blocks": list(blocks),
    }
