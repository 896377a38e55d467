"""Replies to a command, a click or a shortcut, by its `response_url`."""

import secrets
from dataclasses import dataclass
from datetime import datetime, timedelta

from aiohttp import web

from standup_pm.sandbox.slack.errors import SlackError
from standup_pm.sandbox.slack.methods.call import Call
from standup_pm.sandbox.slack.methods.chat import content
from standup_pm.sandbox.slack.service import Service
from standup_pm.sandbox.slack.web_api import arguments
from standup_pm.sandbox.slack.workspace import Channel, Json, Message

_USES = 5
_LIFE = timedelta(minutes=30)


@dataclass
class ResponseUrl:
    """One `response_url`, with the place that it replies to and how often it has been used."""

    url: str
    person: str
    channel: Channel
    issued: datetime
    clicked: Message | None
    last_reply: Message | None = None
    uses: int = 0


class Responses:
    """Issues response URLs, and carries out the replies that the app sends to them."""

    def __init__(self, slack: Service) -> None:
        self._slack = slack
        self._urls: dict[str, ResponseUrl] = {}

    def open(self, person: str, channel: Channel, clicked: Message | None = None) -> ResponseUrl:
        """Issues a response URL for one command, click or shortcut."""
        key = secrets.token_hex(12)
        self._urls[key] = ResponseUrl(
            f"{self._slack.url}/respond/{key}", person, channel, self._slack.clock(), clicked
        )
        return self._urls[key]

    async def handle(self, request: web.Request) -> web.Response:
        try:
            self.reply(self._spend(request.match_info["key"]), await arguments(request))
        except SlackError as error:
            self._slack.refuse("response_url", error)
            return web.Response(status=404 if error.error.endswith("_url") else 400, text=error.error)
        return web.Response(text="ok")

    def reply(self, response_url: ResponseUrl, body: Json) -> None:
        """Posts, replaces or deletes a message, as the body asks."""
        slack, call = self._slack, Call(self._slack, body)
        original = response_url.clicked or response_url.last_reply
        if original and original.deleted:
            original = None
        if call.flag("delete_original"):
            if original:
                slack.remove(original)
            if not body.get("text") and not body.get("blocks"):
                return
        # A reply to a click replaces the clicked message unless it says not to.
        elif original and body.get("replace_original", response_url.clicked is not None) in (True, "true"):
            slack.rewrite(original, {"blocks": []} | content(call))
            return
        only_for = None if body.get("response_type") == "in_channel" else response_url.person
        # Slack documents `thread_ts` only with `in_channel`, and is reported to ignore it otherwise.
        thread = None if only_for else call.optional("thread_ts")
        response_url.last_reply = slack.post_as_bot(response_url.channel, content(call), thread, only_for)

    def _spend(self, key: str) -> ResponseUrl:
        """Counts one use of a response URL, and raises if it is unknown, expired or used up."""
        response_url = self._urls.get(key)
        if response_url is None or not self._slack.installed:
            raise SlackError("invalid_url")
        if self._slack.clock() - response_url.issued > _LIFE:
            raise SlackError("expired_url")
        if response_url.uses == _USES:
            raise SlackError("used_url")
        response_url.uses += 1
        return response_url
