"""The Socket Mode connection, kept open."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import structlog
from aiohttp import WSMessage
from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncApp
from slack_sdk.socket_mode.aiohttp import SocketModeClient
from slack_sdk.socket_mode.request import SocketModeRequest

from bot.adapters import metrics
from bot.runtime.bot import Bot
from standup_pm.settings import Settings
from standup_pm.tokens import app_token, check_app_token

log = structlog.get_logger()

# The SDK pings this often, and reconnects when its pings go unanswered.
PING_SECONDS = 10.0
# While it reconnects, the SDK can hang on one call or retry a spent address for ever, so it gets this long.
RECONNECT_SECONDS = 30.0


class _TimedHandler(AsyncSocketModeHandler):
    async def handle(self, client: SocketModeClient, req: SocketModeRequest) -> None:  # type: ignore[override]
        with metrics.ACK_SECONDS.time():
            await super().handle(client, req)


class SocketConnection:
    """The SDK's Socket Mode client, replaced by a new one whenever it fails to reconnect."""

    def __init__(self, settings: Settings, bot: Bot, app: AsyncApp) -> None:
        self.drops = 0
        """How often it has been reopened without Slack having asked for that."""
        self._settings, self._bot, self._app = settings, bot, app
        self._hello_expected = True
        self._client = self._new_client()
        self._keeping_open: asyncio.Task[None] | None = None

    async def is_connected(self) -> bool:
        return await self._client.is_connected()

    async def open(self) -> None:
        """Connects, and then keeps the connection open in the background."""
        await self._connect()
        self._keeping_open = asyncio.create_task(self._keep_open())

    async def close(self) -> None:
        if self._keeping_open:
            self._keeping_open.cancel()
            await asyncio.gather(self._keeping_open, return_exceptions=True)
        await self._client.close()  # type: ignore[no-untyped-call]

    async def _keep_open(self) -> None:
        last_up = time.monotonic()
        while True:
            await asyncio.sleep(PING_SECONDS / 2)
            if not await self.is_connected():
                if time.monotonic() - last_up < RECONNECT_SECONDS:
                    continue
                await self._replace_client()
                await self._connect()
            last_up = time.monotonic()

    async def _connect(self) -> None:
        while True:
            try:
                async with asyncio.timeout(RECONNECT_SECONDS):
                    await self._client.connect()  # type: ignore[no-untyped-call]
                return
            except TimeoutError:
                await self._replace_client()

    async def _replace_client(self) -> None:
        log.warning("socket_not_connected", fix="if this goes on, check the network and SLACK_APP_TOKEN")
        await self._client.close()  # type: ignore[no-untyped-call]
        self._client = self._new_client()

    def _new_client(self) -> SocketModeClient:
        web = self._bot.slack.web
        handler = _TimedHandler(
            self._app, app_token(self._settings), web_client=web, ping_interval=PING_SECONDS
        )
        # Left to itself, it takes any proxy in the environment, whatever NO_PROXY says.
        handler.client.proxy = web.proxy
        handler.client.on_message_listeners.append(self._note_frame)
        return handler.client

    async def _note_frame(self, frame: WSMessage) -> None:
        """Counts a new connection as a drop unless Slack asked for it."""
        match frame.json():
            case {"type": "disconnect"}:
                self._hello_expected = True
            case {"type": "hello"} as hello:
                self.drops += not self._hello_expected
                self._hello_expected = False
                self._check_count(hello.get("num_connections", 1))

    def _check_count(self, connections: int) -> None:
        # Slack shares events out among an app's connections, so a forgotten copy silently takes its part.
        if connections > self._settings.standup_pm_listeners:
            log.warning(
                "more_connections_than_expected",
                connections=connections,
                fix="stop the other copy of this app, or set STANDUP_PM_LISTENERS if it shares this database",
            )


@asynccontextmanager
async def connected(settings: Settings, bot: Bot, app: AsyncApp) -> AsyncIterator[SocketConnection]:
    """Checks the app token, and keeps a connection open while the block runs."""
    await check_app_token(bot.slack, app_token(settings))
    connection = SocketConnection(settings, bot, app)
    try:
        await connection.open()
        yield connection
    finally:
        await connection.close()
