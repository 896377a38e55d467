"""The routes: health, readiness, metrics and, in HTTP mode, Slack's deliveries."""

import asyncio
import os
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass

import structlog
from aiohttp import web
from prometheus_client.aiohttp import make_aiohttp_handler

from bot.adapters import metrics
from bot.adapters.ledger import LEDGER_UNAVAILABLE, Transaction
from bot.core.errors import UserError
from bot.runtime.bot import Bot
from standup_pm.listening import Listener
from standup_pm.manifest import EVENTS_PATH
from standup_pm.settings import Settings

log = structlog.get_logger()

PROBE_SECONDS = 2
STOP_SECONDS = 3


@dataclass
class Routes:
    """The HTTP handlers, which answer from the first moment, even while the bot is still starting."""

    bot: Bot | None = None
    listener: Listener | None = None

    @contextmanager
    def open_for(self, bot: Bot, listener: Listener | None) -> Iterator[None]:
        """Has the routes report on this bot, and deliver to this listener, while the block runs."""
        self.bot, self.listener = bot, listener
        try:
            yield
        finally:
            self.bot = self.listener = None

    async def health(self, _: web.Request) -> web.Response:
        return web.json_response({"alive": True})

    async def readiness(self, _: web.Request) -> web.Response:
        up = await self._services()
        # The bot works without memory, so Hindsight's absence must not take every replica out of service.
        ready = bool(up) and all(state for service, state in up.items() if service != "memory")
        return web.json_response({"ready": ready} | up, status=200 if ready else 503)

    async def scrape(self, request: web.Request) -> web.StreamResponse:
        """Brings the gauges up to date, and answers with all metrics."""
        up = await self._services()
        for service, state in up.items():
            metrics.UP.labels(service).set(state)
        if self.bot and up["database"]:
            await _succeeds(self.bot, _measure_backlog)
        return await make_aiohttp_handler()(request)

    async def slack(self, request: web.Request) -> web.Response:
        if self.listener is None:
            raise web.HTTPServiceUnavailable
        return await self.listener.over_http(request)

    async def _services(self) -> dict[str, bool]:
        """Whether each service is up, by name. It is empty until the bot has started."""
        bot, socket = self.bot, self.listener and self.listener.socket
        if bot is None:
            return {}
        database, memory = await asyncio.gather(
            _succeeds(bot, lambda tx: tx.maintenance.ping()), _remembers(bot)
        )
        up = {"database": database, "memory": memory}
        return up | {"slack": await socket.is_connected()} if socket else up


@asynccontextmanager
async def serving(settings: Settings) -> AsyncIterator[Routes]:
    """Serves the routes while the block runs, unless the port is `off`."""
    routes = Routes()
    host, port = settings.standup_pm_http_host, settings.standup_pm_http_port
    if port == "off":
        yield routes
        return
    application = web.Application()
    application.router.add_get("/healthz", routes.health)
    application.router.add_get("/readyz", routes.readiness)
    application.router.add_get("/metrics", routes.scrape)
    if settings.slack_signing_secret:
        application.router.add_post(EVENTS_PATH, routes.slack)
    runner = web.AppRunner(application, access_log=None, shutdown_timeout=STOP_SECONDS)
    await runner.setup()
    try:
        await _bind(runner, host, port)
        yield routes
    finally:
        await runner.cleanup()


async def _bind(runner: web.AppRunner, host: str, port: int) -> None:
    try:
        await web.TCPSite(runner, host, port).start()
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address here"
        raise UserError(
            f"Cannot serve on {host}:{port} ({cause}). Is the bot running already? "
            "If not, change STANDUP_PM_HTTP_PORT (`off` for no routes) or STANDUP_PM_HTTP_HOST."
        ) from None
    log.info("serving", host=host, port=runner.addresses[0][1])


async def _succeeds(bot: Bot, query: Callable[[Transaction], Awaitable[None]]) -> bool:
    try:
        async with asyncio.timeout(PROBE_SECONDS), bot.ledger.begin() as tx:
            await query(tx)
    except (*LEDGER_UNAVAILABLE, TimeoutError):
        return False
    return True


async def _remembers(bot: Bot) -> bool:
    try:
        return await asyncio.wait_for(bot.memory.is_up(), PROBE_SECONDS)
    except TimeoutError:
        return False


async def _measure_backlog(tx: Transaction) -> None:
    backlog = await tx.maintenance.backlog()
    for queue, jobs in backlog.jobs.items():
        metrics.JOBS.labels(queue).set(jobs)
    metrics.MEMORY_BACKLOG.set(backlog.memory)
    metrics.READING_BACKLOG.set(backlog.reading)
    metrics.FAILING_CHORES.set(backlog.failing_chores)
