"""`standup-pm reread`: reads stored history again with the current reader."""

import asyncio
import logging
from typing import Annotated

import typer

from bot.adapters.ledger import schema
from bot.adapters.slack.formatter import count
from bot.core.errors import UserError
from bot.runtime import rereading
from standup_pm import logs
from standup_pm.embedded import require_data, servers
from standup_pm.maintenance import stores
from standup_pm.settings import Settings, load_settings
from standup_pm.terminal import progress_bar


def reread(
    channel: Annotated[str | None, typer.Option(help="Only this channel, by name or id.")] = None,
) -> None:
    """Read stored messages again with the current reader. Clicks, commands and corrections are kept."""
    logs.configure(logging.WARNING)
    settings = load_settings()
    require_data(settings)
    read, waiting = asyncio.run(_reread(settings, channel))
    typer.echo(f"Read {count(read, 'stored message')} again by rule.")
    if waiting:
        typer.echo(
            f"The running bot has the model read {waiting} of them, newest first, as its quota allows."
        )


async def _reread(settings: Settings, wanted: str | None) -> tuple[int, int]:
    async with servers(settings, attach=True) as running, stores(running) as ours:
        await schema.migrate(ours.engine)
        async with ours.ledger.begin() as tx:
            held = [each for each in await tx.maintenance.every_channel() if each.name and not each.left_at]
        channels = [each for each in held if wanted is None or wanted.lstrip("#") in (each.id, each.name)]
        if wanted and not channels:
            names = ", ".join(f"#{each.name}" for each in held) or "none"
            raise UserError(f"The bot is in no channel “{wanted}”. Name one that it is in: {names}.")
        read = waiting = 0
        with progress_bar() as progress:
            bar = progress.add_task("Reading", total=None)
            for each in channels:
                async for size in rereading.reread(ours.ledger, each.id, settings.has_model):
                    progress.advance(bar, size)
                    read += size
                async with ours.ledger.begin() as tx:
                    waiting += await tx.messages.count_awaiting_model(each.id)
        return read, waiting
