"""Serving the MCP tools over HTTP, on a port of their own."""

import asyncio
import os
import socket
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from urllib.parse import urlsplit

from bot.core.errors import UserError
from bot.runtime.bot import Bot
from standup_pm.settings import Settings

_LOOPBACK = ("127.0.0.1", "localhost", "[::1]")


@asynccontextmanager
async def serving_mcp(settings: Settings, bot: Bot) -> AsyncIterator[None]:
    """Serves the tools, if they are turned on."""
    host, port = settings.standup_pm_mcp_host, settings.standup_pm_mcp_port
    if port is None:
        yield
        return
    # These take seconds to import.
    import uvicorn
    from mcp.server.transport_security import TransportSecuritySettings

    from handlers.mcp_tools import mcp_server

    class Server(uvicorn.Server):
        @contextmanager
        def capture_signals(self) -> Iterator[None]:
            """The program stops it, after it has had the signal itself."""
            yield

    # No browser is a client, so no origin is allowed.
    hosts = [urlsplit(bot.mcp_url).netloc or "", *(f"{each}:{port}" for each in _LOOPBACK)]
    security = TransportSecuritySettings(allowed_hosts=list(map(str, hosts)), allowed_origins=[])
    app = mcp_server(bot).streamable_http_app(
        stateless_http=True, json_response=True, transport_security=security
    )
    server = Server(uvicorn.Config(app, log_config=None, access_log=False, timeout_graceful_shutdown=5))
    with _bound(host, port) as listening:
        running = asyncio.create_task(server.serve([listening]))
        try:
            yield
        finally:
            server.should_exit = True
            await running


def _bound(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise UserError(
            f"Cannot serve MCP on {host} port {port} ({cause}). Change STANDUP_PM_MCP_HOST or STANDUP_PM_MCP_PORT."
        ) from None
