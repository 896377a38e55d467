"""The three trackers and a calendar of leave, served on one loopback port."""

import secrets
from contextlib import AsyncExitStack
from typing import Self

from aiohttp import web
from aiohttp.typedefs import Handler

from standup_pm.sandbox.clock import Clock
from standup_pm.sandbox.serving import serving
from standup_pm.sandbox.trackers.board import Board
from standup_pm.sandbox.trackers.conditions import Conditions
from standup_pm.sandbox.trackers.github import GitHub
from standup_pm.sandbox.trackers.jira import EMAIL, Jira
from standup_pm.sandbox.trackers.linear import Linear


class TrackerSandbox:
    """All of them take one token, which is also the secret in the calendar's address."""

    jira_email = EMAIL

    def __init__(self, clock: Clock) -> None:
        self.board, self.conditions, self.token = Board(clock), Conditions(), secrets.token_hex(16)
        self.github = GitHub(self.board, self.conditions, self.token)
        self.jira = Jira(self.board, self.conditions, self.token)
        self.linear = Linear(self.board, self.conditions, self.token)
        self.leave: list[str] = []
        """The lines of each event in the calendar."""
        self.requests: list[web.Request] = []
        self.url = ""
        self._running = AsyncExitStack()

    @property
    def feed_url(self) -> str:
        return f"{self.url}/leave/{self.token}.ics"

    async def __aenter__(self) -> Self:
        app = web.Application(middlewares=[self._under_conditions])
        app.add_routes([*self.github.routes(), *self.jira.routes(), *self.linear.routes()])
        app.add_routes(
            [web.get(f"/leave/{self.token}.ics", self._feed), web.get("/browse/{key}", self._page)]
        )
        self.url = await self._running.enter_async_context(serving(app))
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._running.aclose()

    @web.middleware
    async def _under_conditions(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        now = self.conditions
        self.requests.append(request)
        if now.held_after == 0:
            now.holding.set()
            await now.released.wait()
        if now.down_after == 0:
            raise web.HTTPServiceUnavailable(
                text="<html>No healthy upstream</html>", content_type="text/html"
            )
        now.held_after = now.held_after and now.held_after - 1
        now.down_after = now.down_after and now.down_after - 1
        return await handler(request)

    async def _feed(self, request: web.Request) -> web.Response:
        """Like Outlook, it fails for a client that does not look like a browser."""
        if not request.headers.get("User-Agent", "").startswith("Mozilla/"):
            raise web.HTTPInternalServerError
        if self.conditions.revoked:
            raise web.HTTPNotFound
        events = (line for each in self.leave for line in ("BEGIN:VEVENT", *each.splitlines(), "END:VEVENT"))
        lines = ("BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Sandbox//EN", *events, "END:VCALENDAR", "")
        return web.Response(text="\r\n".join(lines), content_type="text/calendar")

    async def _page(self, request: web.Request) -> web.Response:
        """Where a link to a ticket leads."""
        if item := self.board.items.get(request.match_info["key"]):
            return web.Response(text=f"{item.key}: {item.title} ({item.state}), in the sandbox's Jira")
        raise web.HTTPNotFound
