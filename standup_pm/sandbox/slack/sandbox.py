"""A workspace with one app installed, served on a loopback port."""

import asyncio
from collections.abc import Mapping
from contextlib import AsyncExitStack
from functools import partial
from typing import Any, Self

from aiohttp import web

from standup_pm.sandbox.clock import Clock
from standup_pm.sandbox.serving import serving
from standup_pm.sandbox.slack.interacting import Interacting
from standup_pm.sandbox.slack.manifest import Manifest
from standup_pm.sandbox.slack.methods.files import receive
from standup_pm.sandbox.slack.web_api import WebApi


class SlackSandbox(Interacting):
    """A local Slack for one app. Each action of a person returns once the app has acked all that it caused."""

    def __init__(self, manifest: Mapping[str, Any], clock: Clock) -> None:
        super().__init__(Manifest.read(manifest), clock)
        self.team_id = self.workspace.id
        self.bot_user = self.workspace.bot.id
        self.page_url: str | None = None  # where links to messages lead, while the demo page is served
        self._running = AsyncExitStack()

    @property
    def api_url(self) -> str:
        return f"{self.url}/api/"

    async def connected(self, count: int = 1) -> None:
        """Waits until so many Socket Mode connections are open."""
        await self.socket.connected(count)

    async def disconnect(self, reason: str = "refresh_requested") -> None:
        await self.socket.disconnect(reason)

    def go_silent(self) -> None:
        """Makes the open connections die without closing, as when a firewall forgets them."""
        self.socket.go_silent()

    async def __aenter__(self) -> Self:
        app = web.Application(client_max_size=64 * 2**20)
        app.router.add_route("*", "/api/{method}", WebApi(self).handle)
        app.router.add_get("/link", self.socket.accept)
        app.router.add_post("/respond/{key}", self.responses.handle)
        app.router.add_post("/upload/{file}", partial(receive, self))
        app.router.add_get("/archives/{rest:.+}", self._to_page)
        self.url = await self._running.enter_async_context(serving(app))
        self._running.push_async_callback(self.socket.close)
        self._running.callback(asyncio.create_task(self.delivery.keep_retrying()).cancel)
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._running.aclose()

    async def _to_page(self, request: web.Request) -> web.Response:
        raise web.HTTPFound(self.page_url + request.path_qs) if self.page_url else web.HTTPNotFound()
