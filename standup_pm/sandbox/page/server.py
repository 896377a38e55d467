"""The page's HTTP server."""

import hashlib
import json
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import asdict
from pathlib import Path
from urllib.parse import quote

from aiohttp import web
from aiohttp.typedefs import Handler

from standup_pm.sandbox.clock import Clock
from standup_pm.sandbox.page.actions import perform
from standup_pm.sandbox.page.screen import screen
from standup_pm.sandbox.sample import Suggestion
from standup_pm.sandbox.serving import LOOPBACK, serving
from standup_pm.sandbox.slack import SlackSandbox
from standup_pm.sandbox.slack.emoji import EMOJI
from standup_pm.sandbox.slack.objects import file_json

Step = Callable[[], Awaitable[object]]

_STATIC = Path(__file__).parent / "static"
_PICTURES = {"image/png", "image/jpeg", "image/gif"}
_HEADERS = {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


@asynccontextmanager
async def serve_page(
    slack: SlackSandbox,
    clock: Clock,
    next_morning: Step,
    settle: Step,
    port: int = 0,
    suggestions: Sequence[Suggestion] = (),
) -> AsyncIterator[str]:
    """Serves the page, and yields its address. `settle` must return once the bot has no work left."""

    async def index(_: web.Request) -> web.FileResponse:
        return web.FileResponse(_STATIC / "index.html")

    async def setup(_: web.Request) -> web.Response:
        manifest = slack.manifest
        return web.json_response(
            {
                "app": {"name": manifest.app_name, "user": slack.bot_user},
                "slack_url": slack.url,
                "commands": list(manifest.commands.values()),
                "shortcuts": manifest.shortcuts,
                "emoji": EMOJI,
                "suggestions": [asdict(suggestion) for suggestion in suggestions],
            }
        )

    async def state(request: web.Request) -> web.Response:
        asked = request.query
        body = json.dumps(
            screen(slack, clock(), asked.get("person"), asked.get("channel"), asked.get("thread"))
        )
        tag = f'"{hashlib.sha256(body.encode()).hexdigest()}"'
        if request.headers.get("If-None-Match") == tag:
            return web.Response(status=304)
        return web.Response(text=body, content_type="application/json", headers={"ETag": tag})

    async def act(request: web.Request) -> web.Response:
        try:
            action = await request.json()
            if action == {"do": "next_morning"}:
                await next_morning()
                return web.json_response({})
            return web.json_response(await perform(slack, action))
        except (LookupError, PermissionError, ConnectionError, ValueError) as error:
            return web.json_response({"problem": str(error)}, status=400)

    async def wait(_: web.Request) -> web.Response:
        await settle()
        return web.json_response({})

    async def download(request: web.Request) -> web.Response:
        file = slack.workspace.files.get(request.match_info["file"])
        if file is None or not file.completed or file.deleted:
            raise web.HTTPNotFound
        if (kind := file_json(file)["mimetype"]) in _PICTURES:
            return web.Response(body=file.content, content_type=kind)
        attachment = f"attachment; filename*=UTF-8''{quote(file.name, safe='')}"
        return web.Response(body=file.content, headers={"Content-Disposition": attachment})

    app = web.Application(middlewares=[_own_page_only])
    app.add_routes(
        [
            web.get("/", index),
            web.get("/archives/{channel}/{message}", index),
            web.get("/setup", setup),
            web.get("/state", state),
            web.get("/files/{file}", download),
            web.post("/act", act),
            web.post("/settle", wait),
            web.static("/static", _STATIC),
        ]
    )
    async with serving(app, port) as url:
        slack.page_url = url
        try:
            yield url
        finally:
            slack.page_url = None


@web.middleware
async def _own_page_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Refuses requests from other sites in the same browser, since the page can act as anyone."""
    if request.host.partition(":")[0] not in (LOOPBACK, "localhost"):
        raise web.HTTPForbidden(text="This page is served to this machine only.")
    if request.method == "POST" and request.headers.get("Origin") != f"http://{request.host}":
        raise web.HTTPForbidden(text="Only the page itself can do this.")
    response = await handler(request)
    response.headers.update(_HEADERS)
    return response
