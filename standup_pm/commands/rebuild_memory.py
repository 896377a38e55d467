"""`standup-pm rebuild-memory`: fills every bank anew from the ledger."""

import asyncio
import logging
from typing import Annotated

import typer

from bot.adapters.ledger import schema
from bot.adapters.memory.client import MemoryUnavailable
from bot.adapters.slack.formatter import count
from bot.core.errors import UserError
from standup_pm import logs
from standup_pm.embedded import require_data, servers
from standup_pm.maintenance import describe_unknown, rebuild_banks, settle_unknown_banks, stores
from standup_pm.settings import Settings, load_settings


def rebuild_memory(
    remove_unknown: Annotated[
        bool,
        typer.Option(
            "--remove-unknown", help="Also remove this workspace's banks that the ledger has no channel for."
        ),
    ] = False,
) -> None:
    """Empty memory and fill it again from the ledger."""
    logs.configure(logging.WARNING)
    settings = load_settings()
    require_data(settings)
    try:
        records, unknown = asyncio.run(_rebuild(settings, remove_unknown))
    except MemoryUnavailable as error:
        raise UserError(
            f"The rebuild was cut short ({error}). Check Hindsight with `standup-pm doctor`, and run it again."
        ) from None
    if unknown:
        typer.echo(f"Each channel's bank is rebuilt, with {count(records, 'record')} in all.")
        typer.echo(describe_unknown(unknown))
    else:
        typer.echo(f"Memory is equal to the ledger, with {count(records, 'record')}.")


async def _rebuild(settings: Settings, remove_unknown: bool) -> tuple[int, set[str]]:
    async with servers(settings, attach=True, rebuilding=True) as running, stores(running) as ours:
        await schema.migrate(ours.engine)
        return await rebuild_banks(ours), await settle_unknown_banks(ours, settings, remove_unknown)
