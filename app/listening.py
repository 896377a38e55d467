"""Slack's two ways in: Socket Mode, and signed HTTP requests."""

from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from typing import Any

import structlog
from aiohttp import web
from slack_bolt.adapter.aiohttp import to_aiohttp_response, to_bolt_request
from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncApp
from slack_sdk.socket_mode.aiohttp import SocketModeClient
from slack_sdk.socket_mode.request import SocketModeRequest

from app.settings import Settings
from app.tokens import app_token, check_app_token
from bot.adapters import metrics
from bot.usecases.gaps import making_up_for_gaps
from bot.usecases.services import Bot
from handlers.listeners import bolt_app

log = structlog.get_logger()


@dataclass(frozen=True)
class Listener:
    app: AsyncApp
    socket: SocketModeClient | None

    async def over_http(self, request: web.Request) -> web.Response:
        try:
            # Bolt parses a body before it looks at the signature, so this can be anything at all.
            delivery = await to_bolt_request(request)
        except (ValueError, LookupError, TypeError, AttributeError):
            raise web.HTTPBadRequest from None
        with metrics.ACK_SECONDS.time():
            response = await self.app.async_dispatch(delivery)
        if response.status == web.HTTPUnauthorized.status_code:
            log.warning("request_refused", fix="if it was Slack's, check SLACK_SIGNING_SECRET and the clock")
        return await to_aiohttp_response(response)


@asynccontextmanager
async def listening(settings: Settings, bot: Bot) -> AsyncIterator[Listener]:
    secret = settings.slack_signing_secret
    app = bolt_app(bot, secret.get_secret_value() if secret else None)
    async with AsyncExitStack() as stack:
        socket = None
        if settings.socket_mode:
            socket = await stack.enter_async_context(_connected(settings, bot, app))
        await stack.enter_async_context(making_up_for_gaps(bot, socket.is_connected if socket else None))
        yield Listener(app, socket)


class _TimedHandler(AsyncSocketModeHandler):
    async def handle(self, client: SocketModeClient, req: SocketModeRequest) -> None:  # type: ignore[override]
        with metrics.ACK_SECONDS.time():
            await super().handle(client, req)


@asynccontextmanager
async def _connected(settings: Settings, bot: Bot, app: AsyncApp) -> AsyncIterator[SocketModeClient]:
    async def count_connections(_: object, message: Mapping[str, Any], __: str | None) -> None:
        # Slack shares events out among an app's connections, so a forgotten copy silently takes its part.
        if (
            message.get("type") == "hello"
            and message.get("num_connections", 1) > settings.standup_pm_listeners
        ):
            log.warning(
                "more_connections_than_expected",
                connections=message["num_connections"],
                fix="stop the other copy of this app, or set STANDUP_PM_LISTENERS if it shares this database",
            )

    token = app_token(settings)
    await check_app_token(bot.slack, token)
    handler = _TimedHandler(app, token, web_client=bot.slack.web)
    # Left to itself, it takes any proxy in the environment, whatever NO_PROXY says.
    handler.client.proxy = bot.slack.web.proxy
    handler.client.message_listeners.append(count_connections)
    try:
        await handler.connect_async()  # type: ignore[no-untyped-call]
        yield handler.client
    finally:
        await handler.close_async()  # type: ignore[no-untyped-call]
