"""`standup-pm demo`: the bot in a Slack-like page, with an invented team."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Annotated

import typer
from rich.console import Console

from app import logs
from app.embedded import Servers, throwaway_servers
from app.settings import Settings, load_settings
from app.stage import Stage, staged
from app.stopping import until_stopped
from app.terminal import wait_for_memory
from bot.domain.clock import wall_clock
from bot.domain.errors import UserError
from sandbox.clock import MovedClock
from sandbox.page import serve_page
from sandbox.sample import populate
from scheduler import ticking


def demo(
    port: Annotated[int, typer.Option(help="On this machine only. 0 takes any free port.")] = 8750,
) -> None:
    """Try the bot in a Slack-like page, with an invented team. Nothing is kept."""
    logs.configure(logging.WARNING)
    asyncio.run(until_stopped(_demo(load_settings().with_default_commands(), port)))


async def _demo(settings: Settings, port: int) -> None:
    async with throwaway_servers(settings) as servers:
        await wait_for_memory(servers)
        try:
            async with demo_page(settings, servers, port) as (stage, url):
                model = "" if stage.bot.model else " Without GROQ_API_KEY it answers in plain words."
                typer.echo(f"The demo is at {url}\nStop it with Ctrl-C.{model}")
                await asyncio.Event().wait()
        except OSError as error:
            raise UserError(
                f"Cannot serve on port {port} ({error.strerror}). Choose another with --port."
            ) from None


@asynccontextmanager
async def demo_page(settings: Settings, servers: Servers, port: int) -> AsyncIterator[tuple[Stage, str]]:
    clock = MovedClock(wall_clock(), running=True)
    async with staged(settings, servers, clock) as stage:
        with Console(stderr=True).status("Reading six weeks of standups"):
            sample = await populate(stage.slack, clock)
            await stage.slack.invite_bot(sample.channel, sample.manager)
            await stage.settle()
            for person, text in sample.decisions:
                await stage.slack.command(person, sample.channel, f"{settings.commands.decide} {text}")
                await stage.settle()
            await stage.next_morning()
        async with (
            ticking(stage.bot, stage.installation.jobs),
            serve_page(stage.slack, clock, stage.next_morning, stage.settle, port, sample.suggestions) as url,
        ):
            yield stage, url
