"""Receiving what Slack sends, by Socket Mode or as signed HTTP requests."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass

import structlog
from aiohttp import web
from slack_bolt.adapter.aiohttp import to_aiohttp_response, to_bolt_request
from slack_bolt.async_app import AsyncApp

from bot.adapters import metrics
from bot.runtime.bot import Bot
from bot.runtime.gaps import making_up_for_gaps
from handlers.listeners import bolt_app
from standup_pm.settings import Settings
from standup_pm.socket_mode import SocketConnection, connected

log = structlog.get_logger()


@dataclass(frozen=True)
class Listener:
    """The Bolt app, with its Socket Mode connection if it has one."""

    app: AsyncApp
    socket: SocketConnection | None

    async def over_http(self, request: web.Request) -> web.Response:
        """Hands one HTTP request from Slack to the Bolt app, which checks its signature."""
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
    """Receives from Slack while the block runs, and catches up on what was missed."""
    secret = settings.slack_signing_secret
    app = bolt_app(bot, secret.get_secret_value() if secret else None)
    async with AsyncExitStack() as stack:
        socket = None
        if settings.socket_mode:
            socket = await stack.enter_async_context(connected(settings, bot, app))
        await stack.enter_async_context(making_up_for_gaps(bot, socket))
        yield Listener(app, socket)
