"""Serving an aiohttp application to this machine only."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

LOOPBACK = "127.0.0.1"


@asynccontextmanager
async def serving(app: web.Application, port: int = 0) -> AsyncIterator[str]:
    """Serves `app` on loopback, and yields its address without a trailing slash. Port 0 takes any free one."""
    # Slack's SDK sends some arguments, whole blocks among them, in the query string.
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.2, max_line_size=2**20)
    await runner.setup()
    try:
        await web.TCPSite(runner, LOOPBACK, port).start()
        yield f"http://{LOOPBACK}:{runner.addresses[0][1]}"
    finally:
        await runner.cleanup()
