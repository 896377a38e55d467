"""The calls that the bot makes to Slack."""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit
from urllib.request import proxy_bypass

import aiohttp
from slack_sdk.errors import SlackApiError
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse
from slack_sdk.webhook.async_client import AsyncWebhookClient

from bot.adapters.slack.limits import fitted_blocks, fitted_text
from bot.adapters.slack.messages import METADATA_TYPE
from bot.adapters.slack.profiles import person_from
from bot.core.people import Person
from bot.core.posts import Block, File, Message

PAGE = 200
TIMEOUT_SECONDS = 15
UPLOAD_SECONDS = 120
# A longer wait is left to the agenda or the queue, where it holds no worker.
LONGEST_WAIT_SECONDS = 3
# Given `oldest` and no `latest`, Slack pages through history from the oldest end.
END_OF_TIME = "9999999999"
_PASSING = {"internal_error", "fatal_error", "service_unavailable", "request_timeout", "ratelimited"}
_NOT_THERE = {"channel_not_found", "not_in_channel", "is_archived"}


class SlackUnavailable(Exception):
    """The call may or may not have taken effect, and is worth trying again."""

    def __init__(self, cause: str, retry_after: float | None = None) -> None:
        super().__init__(cause)
        self.retry_after = retry_after


class SlackRefused(Exception):
    """Slack answered with an error that trying again would not cure."""

    def __init__(self, code: str) -> None:
        super().__init__(code)
        self.code = code

    @property
    def not_in_channel(self) -> bool:
        return self.code in _NOT_THERE

    @property
    def token_is_dead(self) -> bool:
        return self.uninstalled or self.code in ("invalid_auth", "token_revoked", "token_expired")

    @property
    def uninstalled(self) -> bool:
        """Whether the app was uninstalled, and the token not merely replaced or used from the wrong address."""
        return self.code == "account_inactive"


@dataclass(frozen=True)
class Identity:
    """The workspace that the bot is installed in, and its own user there."""

    team: str
    user: str
    url: str
    """The workspace's address, for links to messages."""


@dataclass(frozen=True)
class Page:
    """Some messages of a channel or a thread. It is empty only if there are no more."""

    messages: list[dict[str, Any]]
    more: bool
    limited: bool = False
    """Slack's free plan hides older messages, which have not been deleted."""


def web_client(token: str, base_url: str, session: aiohttp.ClientSession) -> AsyncWebClient:
    # The SDK's default retry would post twice when a reply is lost.
    client = AsyncWebClient(
        token, base_url.rstrip("/") + "/", TIMEOUT_SECONDS, session=session, retry_handlers=[]
    )
    # Each of the SDK's clients takes a proxy from the environment, whatever NO_PROXY says.
    if proxy_bypass(urlsplit(base_url).netloc):
        client.proxy = None
    return client


class Slack:
    """Slack's Web API, with every failure raised as `SlackUnavailable` or `SlackRefused`."""

    def __init__(self, client: AsyncWebClient) -> None:
        self.web = client

    async def identify(self) -> Identity:
        reply = await _call(self.web.auth_test)
        return Identity(reply["team_id"], reply["user_id"], reply["url"])

    async def scopes(self) -> set[str]:
        headers = {name.lower(): value for name, value in (await _call(self.web.auth_test)).headers.items()}
        return set(headers.get("x-oauth-scopes", "").replace(",", " ").split())

    async def validate(self, shown: Mapping[str, Any]) -> None:
        """Raises `SlackRefused` unless Slack would take this message or view."""
        # The SDK's own method puts it in the URL, which a long one does not fit.
        form = {"view" if "type" in shown else "message": json.dumps(shown)}
        await _call(self.web.api_call, api_method="blocks.validate", data=form)

    async def try_socket_token(self, token: str) -> None:
        await _call(self.web.apps_connections_open, app_token=token)

    async def person(self, person: str, home_team: str) -> Person | None:
        try:
            return person_from((await _call(self.web.users_info, user=person))["user"], home_team)
        except SlackRefused as refusal:
            if refusal.code in ("user_not_found", "user_not_visible"):
                return None
            raise

    async def joined_channel_name(self, channel: str) -> str | None:
        """The name of a channel that the bot is in, or None for any other conversation."""
        try:
            info = (await _call(self.web.conversations_info, channel=channel))["channel"]
        except SlackRefused as refusal:
            # Direct messages need scopes that the bot does not ask for.
            if refusal.not_in_channel or refusal.code == "missing_scope":
                return None
            raise
        is_direct = info.get("is_im") or info.get("is_mpim")
        return str(info["name"]) if info.get("is_member") and not is_direct else None

    async def members(self, channel: str) -> set[str]:
        return {member async for member in _every("members", self.web.conversations_members, channel=channel)}

    async def channels_of(self, person: str) -> set[str]:
        kinds = "public_channel,private_channel"
        found = _every(
            "channels", self.web.users_conversations, user=person, types=kinds, exclude_archived=True
        )
        return {channel["id"] async for channel in found}

    async def history(
        self, channel: str, after: str, before: str | None, with_metadata: bool = False
    ) -> Page:
        """The newest page of top-level messages between the two ts, newest first."""
        async for reply in _pages(
            self.web.conversations_history,
            channel=channel,
            oldest=after,
            latest=before or END_OF_TIME,
            include_all_metadata=with_metadata,
        ):
            if reply["messages"]:
                break
        return Page(
            reply["messages"], bool(_cursor(reply) or reply.get("has_more")), bool(reply.get("is_limited"))
        )

    async def replies(self, channel: str, thread: str, after: str | None = None) -> Page:
        """The oldest page of a thread's replies after a ts, oldest first. A deleted thread has none."""
        try:
            async for reply in _pages(
                self.web.conversations_replies, channel=channel, ts=thread, oldest=after or thread
            ):
                if found := [message for message in reply["messages"] if message["ts"] != thread]:
                    return Page(found, bool(_cursor(reply) or reply.get("has_more")))
        except SlackRefused as refusal:
            if refusal.code != "thread_not_found":
                raise
        return Page([], False)

    async def thread(self, channel: str, thread: str) -> Page:
        """The parent, then its replies, oldest first: all of them, unless a rate limit ends the read early."""
        found: dict[str, dict[str, Any]] = {}
        try:
            async for message in _every(
                "messages", self.web.conversations_replies, channel=channel, ts=thread
            ):
                found[message["ts"]] = message
        except SlackUnavailable as error:
            if not found or error.retry_after is None:
                raise
            return Page([found[ts] for ts in sorted(found)], True)
        return Page([found[ts] for ts in sorted(found)], False)

    async def direct_channel(self, person: str) -> str:
        """The id of the bot's direct conversation with a person."""
        return str((await _call(self.web.conversations_open, users=person))["channel"]["id"])

    async def post(self, channel: str, key: str, message: Message, thread: str | None) -> str:
        reply = await _call(
            self.web.chat_postMessage,
            channel=channel,
            thread_ts=thread,
            metadata={"event_type": METADATA_TYPE, "event_payload": {"key": key}},
            unfurl_links=False,
            unfurl_media=False,
            **_content(message, key),
        )
        return str(reply["ts"])

    async def find_post(self, channel: str, key: str, thread: str | None, after: str) -> str | None:
        """The ts of the post with this key, if an attempt whose outcome is unknown did make it."""
        async for message in self._messages(channel, thread, after):
            metadata = message.get("metadata", {}).get("event_payload", {})
            if message.get("bot_id") and key in (metadata.get("key"), key_of(message.get("blocks", []))):
                return str(message["ts"])
        return None

    async def upload(self, file: File) -> str:
        """Upload a file and return its id. Nobody sees it until it is shared."""
        slot = await _call(
            self.web.files_getUploadURLExternal,
            filename=file.name,
            length=len(file.content),
            alt_txt=file.alt_text,
        )
        limit = aiohttp.ClientTimeout(UPLOAD_SECONDS)
        try:
            async with aiohttp.request(
                "POST", slot["upload_url"], data=file.content, timeout=limit, proxy=self.web.proxy
            ) as reply:
                if reply.status != 200:
                    raise SlackUnavailable(f"status {reply.status}")
        except (aiohttp.ClientError, OSError) as error:
            raise SlackUnavailable(type(error).__name__) from None
        return str(slot["file_id"])

    async def share(self, channel: str | None, titles: Mapping[str, str], thread: str | None) -> None:
        """Shows uploaded files, by id, in one message. With no channel they stay private, for an image block."""
        files = [{"id": id, "title": title} for id, title in titles.items()]
        await _call(self.web.files_completeUploadExternal, files=files, channel_id=channel, thread_ts=thread)

    async def is_shared(self, channel: str, file: str, thread: str | None, after: str) -> bool:
        """Whether an attempt to share a file, whose outcome is unknown, did share it."""
        async for message in self._messages(channel, thread, after):
            if any(each.get("id") == file for each in message.get("files", ())):
                return True
        return False

    def _messages(self, channel: str, thread: str | None, after: str) -> AsyncIterator[Any]:
        where: dict[str, Any] = {"channel": channel, "oldest": after, "include_all_metadata": True}
        if thread:
            return _every("messages", self.web.conversations_replies, ts=thread, **where)
        return _every("messages", self.web.conversations_history, latest=END_OF_TIME, **where)

    async def update(self, channel: str, ts: str, message: Message) -> None:
        text, blocks = fitted_text(message.text), fitted_blocks(message.blocks)
        await _call(self.web.chat_update, channel=channel, ts=ts, text=text, blocks=blocks)

    async def delete(self, channel: str, ts: str) -> None:
        await _call(self.web.chat_delete, channel=channel, ts=ts)

    async def delete_file(self, file: str) -> None:
        """Deletes a file that the bot uploaded. One that is already gone is no error."""
        try:
            await _call(self.web.files_delete, file=file)
        except SlackRefused as refusal:
            if refusal.code not in ("file_deleted", "file_not_found"):
                raise

    async def message(self, channel: str, ts: str, thread: str | None) -> dict[str, Any] | None:
        """One message as Slack now has it, with its blocks, or None if it has been deleted."""
        found = await self._message_or_tombstone(channel, ts, thread)
        return None if found is None or found.get("subtype") == "tombstone" else found

    async def has_message(self, channel: str, ts: str) -> bool:
        """Whether a top-level message is there, if only as the tombstone over its replies."""
        return await self._message_or_tombstone(channel, ts, None) is not None

    async def _message_or_tombstone(self, channel: str, ts: str, thread: str | None) -> dict[str, Any] | None:
        window = {"channel": channel, "oldest": ts, "latest": ts, "inclusive": True}
        if thread:
            found = _every("messages", self.web.conversations_replies, ts=thread, **window)
        else:
            found = _every("messages", self.web.conversations_history, **window)
        try:
            # A thread's parent comes with its replies, whatever the window.
            return next(iter([each async for each in found if each["ts"] == ts]), None)
        except SlackRefused as refusal:
            if refusal.code != "thread_not_found":
                raise
            return None

    async def post_ephemeral(
        self, channel: str, person: str, key: str, message: Message, thread: str | None
    ) -> None:
        await _call(
            self.web.chat_postEphemeral,
            channel=channel,
            user=person,
            thread_ts=thread,
            **_content(message, key),
        )

    async def respond(self, url: str, key: str, message: Message, replace: bool = False) -> None:
        """Answers a command or a click privately, outside any thread, even where the bot is not a member."""
        body = _content(message, key) | {"response_type": "ephemeral", "replace_original": replace}
        hook = AsyncWebhookClient(url, TIMEOUT_SECONDS, session=self.web.session, retry_handlers=[])
        hook.proxy = self.web.proxy
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                reply = await hook.send_dict(body)
        except (aiohttp.ClientError, OSError) as error:
            raise SlackUnavailable(type(error).__name__) from None
        if reply.status_code == 429 or reply.status_code >= 500:
            raise SlackUnavailable(f"status {reply.status_code}")
        if reply.status_code != 200:
            raise SlackRefused("response_url_failed")

    async def react(self, channel: str, ts: str, emoji: str) -> None:
        await _call(self.web.reactions_add, channel=channel, timestamp=ts, name=emoji)

    async def publish_home(self, person: str, view: Mapping[str, Any]) -> None:
        await _call(self.web.views_publish, user_id=person, view=view)

    async def open_form(self, trigger: str, view: Mapping[str, Any]) -> None:
        await _call(self.web.views_open, trigger_id=trigger, view=view)


def key_of(blocks: Sequence[Block]) -> str | None:
    """The key that a message was posted under."""
    return blocks[0].get("block_id") if blocks else None


def _content(message: Message, key: str) -> dict[str, Any]:
    # Slack can drop metadata without saying so, and ephemeral messages have none.
    first, *rest = fitted_blocks(message.blocks)
    return {"text": fitted_text(message.text), "blocks": [first | {"block_id": key}, *rest]}


Method = Callable[..., Awaitable[AsyncSlackResponse]]


async def _call(method: Method, **arguments: Any) -> AsyncSlackResponse:
    try:
        return await _call_once(method, arguments)
    except SlackUnavailable as error:
        if error.retry_after is None or error.retry_after > LONGEST_WAIT_SECONDS:
            raise
        await asyncio.sleep(error.retry_after)
        return await _call_once(method, arguments)


async def _call_once(method: Method, arguments: Mapping[str, Any]) -> AsyncSlackResponse:
    # The SDK's errors quote the whole exchange, so none is chained: only the code may reach a log.
    try:
        # The SDK ignores its own timeout when it is given a session.
        async with asyncio.timeout(TIMEOUT_SECONDS):
            return await method(**arguments)
    except SlackApiError as error:
        response = error.response
        if not isinstance(response, AsyncSlackResponse) or not isinstance(response.data, dict):
            raise SlackUnavailable("not a reply of Slack's") from None
        code = str(response.get("error") or f"status {response.status_code}")
        if response.status_code == 429:
            wait = {name.lower(): value for name, value in response.headers.items()}.get("retry-after", 30)
            raise SlackUnavailable("ratelimited", float(wait)) from None
        raise (SlackUnavailable if code in _PASSING or response.status_code >= 500 else SlackRefused)(
            code
        ) from None
    except (aiohttp.ClientError, OSError) as error:
        raise SlackUnavailable(type(error).__name__) from None


async def _pages(method: Method, **arguments: Any) -> AsyncIterator[AsyncSlackResponse]:
    """Each reply of a paged call. Only a missing cursor ends them, never a short or an empty page."""
    cursor = None
    while cursor != "":
        reply = await _call(method, cursor=cursor, limit=PAGE, **arguments)
        yield reply
        cursor = _cursor(reply)
        if reply.get("has_more") and not cursor:
            raise SlackUnavailable("more pages, but no cursor")


def _cursor(reply: AsyncSlackResponse) -> str:
    metadata: dict[str, str] = reply.get("response_metadata") or {}
    return metadata.get("next_cursor") or ""


async def _every(field: str, method: Method, **arguments: Any) -> AsyncIterator[Any]:
    """Each item under `field` in the replies of a paged call."""
    async for reply in _pages(method, **arguments):
        for each in reply[field]:
            yield each
