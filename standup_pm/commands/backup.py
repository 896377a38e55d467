"""`standup-pm backup`: the ledger, into one file."""

import asyncio
import logging
from pathlib import Path
from typing import Annotated

import typer

from bot.adapters.ledger import backups, schema
from bot.adapters.slack.formatter import count
from bot.core.clock import wall_clock
from bot.core.errors import UserError
from standup_pm import logs
from standup_pm.embedded import database_only, require_data
from standup_pm.settings import Settings, load_settings


def backup(
    file: Annotated[
        Path, typer.Argument(help="A new file, or a folder to put one in that is named after the time.")
    ] = Path(),
) -> None:
    """Save the ledger to a file. The bot can go on running."""
    logs.configure(logging.WARNING)
    if file.exists() and not file.is_dir():
        raise UserError(f"{file} exists already. Name another file, or a folder.")
    settings = load_settings()
    require_data(settings)
    file, saved = asyncio.run(_backup(settings, file))
    typer.echo(f"Saved {contents(saved)} to {file}.")


def contents(saved: backups.Backup) -> str:
    """Says how many channels and records a backup holds."""
    return f"{count(saved.rows('channels'), 'channel')} and {count(saved.rows('records'), 'record')}"


async def _backup(settings: Settings, file: Path) -> tuple[Path, backups.Backup]:
    async with database_only(settings) as url, schema.connected(url) as engine:
        if file.is_dir():
            return await backups.write_into(engine, file, wall_clock())
        return file, await backups.write(engine, file, wall_clock())
