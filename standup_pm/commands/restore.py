"""`standup-pm restore`: loads a backup into the ledger, and rebuilds memory from it."""

import asyncio
import logging
from pathlib import Path
from typing import Annotated

import typer

from bot.adapters.ledger import backups, schema
from bot.adapters.memory.client import MemoryUnavailable
from bot.core.errors import UserError
from standup_pm import logs
from standup_pm.commands.backup import contents
from standup_pm.embedded import database_only, servers
from standup_pm.maintenance import describe_unknown, rebuild_banks, settle_unknown_banks, stores
from standup_pm.settings import Settings, load_settings


def restore(
    file: Annotated[Path, typer.Argument(help="A file that `backup` wrote.")],
    replace: Annotated[bool, typer.Option("--replace", help="Lose the data that is there now.")] = False,
) -> None:
    """Load a backup, and rebuild memory from it. Stop the bot first."""
    logs.configure(logging.WARNING)
    settings, saved = load_settings(), backups.checked(file)
    asyncio.run(_restore(settings, file, saved, replace))
    typer.echo(f"Restored {contents(saved)}, as of {saved.made:%d %b %Y %H:%M} UTC.")
    try:
        unknown = asyncio.run(_refill(settings))
    except (MemoryUnavailable, UserError) as error:
        raise UserError(
            f"The ledger is restored, but memory is not: {str(error).rstrip('.')}. "
            "When that is mended, run `standup-pm rebuild-memory`."
        ) from None
    typer.echo("Memory is rebuilt. When the bot starts, it reads what was said in Slack since.")
    if unknown:
        typer.echo(describe_unknown(unknown))


async def _restore(settings: Settings, file: Path, saved: backups.Backup, replace: bool) -> None:
    async with database_only(settings, attach=False) as url, schema.connected(url) as engine:
        await backups.restore(engine, file, saved, replace)


async def _refill(settings: Settings) -> set[str]:
    async with servers(settings, attach=True, rebuilding=True) as running, stores(running) as ours:
        await rebuild_banks(ours)
        return await settle_unknown_banks(ours, settings)
