"""`standup-pm demo`: the bot in a Slack-like page, with an invented team."""

import asyncio
import logging
import os
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated

import typer
from rich.console import Console

from bot.core.clock import wall_clock
from bot.core.errors import UserError
from scheduler import ticking
from standup_pm import logs
from standup_pm.embedded import Servers, throwaway_servers
from standup_pm.sandbox.clock import MovedClock
from standup_pm.sandbox.page import serve_page
from standup_pm.sandbox.sample import PROJECTS, populate
from standup_pm.sandbox.serving import LOOPBACK
from standup_pm.sandbox.trackers import TrackerSandbox
from standup_pm.settings import Settings, load_settings
from standup_pm.simulated_trackers import link_all, match, offering
from standup_pm.simulation import Simulation, simulated
from standup_pm.stopping import until_stopped
from standup_pm.terminal import wait_for_memory


def demo(
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="On this machine only. 0 takes any free port.")
    ] = 8750,
) -> None:
    """Try the bot in a Slack-like page, with an invented team. Nothing is kept."""
    logs.configure(logging.WARNING)
    # The page is served last, and a port that is taken should not cost the wait for it.
    _require_free(port)
    asyncio.run(until_stopped(_demo(load_settings().with_default_commands().without_connections(), port)))


def _require_free(port: int) -> None:
    try:
        socket.create_server((LOOPBACK, port)).close()
    except OSError as error:
        raise UserError(
            f"Cannot serve on port {port} ({os.strerror(error.errno or 0)}). "
            "Is the demo running already? If not, run `standup-pm demo --port 0`."
        ) from None


async def _demo(settings: Settings, port: int) -> None:
    async with throwaway_servers(settings) as servers:
        await wait_for_memory(servers)
        try:
            async with demo_page(settings, servers, port) as (simulation, url):
                model = "" if simulation.bot.model else " Without GROQ_API_KEY it answers in plain words."
                typer.echo(f"The demo is at {url}\nStop it with Ctrl-C.{model}")
                await asyncio.Event().wait()
        except OSError:
            # Another demo that was started at the same time may have taken it since.
            _require_free(port)
            raise


@asynccontextmanager
async def demo_page(settings: Settings, servers: Servers, port: int) -> AsyncIterator[tuple[Simulation, str]]:
    """Runs the bot with the invented team, and yields the simulation and the page's address."""
    clock = MovedClock(wall_clock(), running=True)
    async with (
        TrackerSandbox(clock) as trackers,
        simulated(
            offering(settings, trackers, PROJECTS, standup_pm_poll_minutes=60), servers, clock
        ) as simulation,
    ):
        with Console(stderr=True).status("Reading four weeks of standups"):
            sample = await populate(simulation.slack, trackers.board, clock)
            await simulation.slack.invite_bot(sample.channel, sample.manager)
            await simulation.settle()
            await match(simulation, sample.people.values())
            await link_all(simulation, sample.channel)
            for person, text in sample.decisions:
                await simulation.slack.command(person, sample.channel, f"{settings.commands.decide} {text}")
                await simulation.settle()
            await simulation.next_morning()
        async with (
            ticking(simulation.bot, simulation.installation.jobs),
            serve_page(
                simulation.slack, clock, simulation.next_morning, simulation.settle, port, sample.suggestions
            ) as url,
        ):
            yield simulation, url
