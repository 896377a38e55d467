"""`standup-pm replay`: what the bot would have said, had it been there."""

import asyncio
import gc
import json
import logging
import textwrap
from collections.abc import AsyncIterator, Sequence
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from bot.adapters.files.standup_log import Line, Tracked, read_lines
from standup_pm import logs
from standup_pm.commands.file_options import Encoding
from standup_pm.embedded import Servers, throwaway_servers
from standup_pm.log_player import LogPlayer, ReplayedMessage
from standup_pm.sandbox.clock import MovedClock
from standup_pm.sandbox.trackers import TrackerSandbox
from standup_pm.settings import Settings, load_settings
from standup_pm.simulated_trackers import offering
from standup_pm.simulation import simulated, template_database
from standup_pm.terminal import progress_bar, wait_for_memory

OBJECTS_BETWEEN_COLLECTIONS = 20_000


def replay(
    files: Annotated[list[str], typer.Argument(help="Standup logs in JSON Lines, or Slack export ZIPs.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print each message as JSON Lines.")] = False,
    model: Annotated[bool, typer.Option("--model", help="Call the language model too.")] = False,
    encoding: Encoding = None,
) -> None:
    """Play past standups through the whole bot on a moved clock, and print what it would have said."""
    logs.configure(logging.WARNING)
    settings = load_settings().with_default_commands().without_connections()
    if model:
        settings.require_model()
    stories = [(file, read_lines(Path(file), encoding)) for file in files]
    asyncio.run(_replay(settings if model else settings.without_models(), stories, as_json))


async def _replay(settings: Settings, stories: Sequence[tuple[str, list[Line]]], as_json: bool) -> None:
    async with throwaway_servers(settings) as servers, template_database(servers) as template:
        # Otherwise every full collection walks all that has been imported.
        gc.freeze()
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
        await wait_for_memory(servers)
        with progress_bar() as progress:
            bar = progress.add_task("Replaying", total=sum(len(lines) for _, lines in stories))
            for file, lines in stories:
                if not lines:
                    continue
                async for said in played(settings, servers, template, Path(file), lines):
                    progress.advance(bar)
                    if said:
                        progress.stop()
                        typer.echo("\n".join(_as_json(file, e) if as_json else _as_text(e) for e in said))
                        progress.start()


async def played(
    settings: Settings, servers: Servers, template: str, path: Path, lines: list[Line]
) -> AsyncIterator[list[ReplayedMessage]]:
    """Plays one file in a workspace of its own."""
    clock, projects = MovedClock(lines[0].at), (each.project for each in lines if isinstance(each, Tracked))
    async with (
        TrackerSandbox(clock) as trackers,
        simulated(offering(settings, trackers, projects), servers, clock, template) as simulation,
    ):
        async for said in LogPlayer(
            simulation, trackers.board, path, lines, partial(typer.echo, err=True)
        ).play():
            yield said


def _as_json(file: str, spoken: ReplayedMessage) -> str:
    line = {"file": file, "at": f"{spoken.at:%Y-%m-%dT%H:%M:%SZ}", "to": spoken.to, "kind": spoken.kind}
    return json.dumps(line | {"text": spoken.text} | spoken.details)


def _as_text(spoken: ReplayedMessage) -> str:
    heading = f"{spoken.at:%a %d %b %Y %H:%M} UTC, to {spoken.to}{', in the thread' * spoken.in_thread}"
    return f"{typer.style(heading, bold=True)}\n{textwrap.indent(spoken.text, '    ')}\n"
