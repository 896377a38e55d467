"""`standup-pm rebuild-memory`: every bank, anew from the ledger."""

import asyncio
import logging

import typer

from app import logs
from app.embedded import require_data, servers
from app.settings import Settings, load_settings
from app.upkeep import rebuild_banks, stores
from bot.adapters.ledger import schema
from bot.adapters.memory import MemoryAway
from bot.domain.errors import UserError
from bot.views.pen import count


def rebuild_memory() -> None:
    """Empty memory and fill it again from the ledger."""
    logs.configure(logging.WARNING)
    settings = load_settings()
    require_data(settings)
    try:
        records = asyncio.run(_rebuild(settings))
    except MemoryAway as away:
        raise UserError(
            f"The rebuild was cut short ({away}). Check Hindsight with `standup-pm doctor`, and run it again."
        ) from None
    typer.echo(f"Memory is equal to the ledger, with {count(records, 'record')}.")


async def _rebuild(settings: Settings) -> int:
    async with servers(settings, attach=True, rebuilding=True) as running, stores(running) as ours:
        await schema.migrate(ours.engine)
        return await rebuild_banks(ours)
