"""`standup-pm import`: a Slack export or a tracker's export, into a channel's ledger and memory."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from bot.adapters.files.notices import notify, quoted
from bot.adapters.files.slack_export import Export, is_export, read_export
from bot.adapters.files.tracker import Ticket, read_tracker
from bot.adapters.jobs import Queue
from bot.adapters.ledger import schema
from bot.adapters.memory.client import MemoryUnavailable
from bot.adapters.slack.client import SlackRefused, SlackUnavailable
from bot.core.channels import Channel
from bot.core.clock import wall_clock
from bot.core.errors import UserError
from bot.features.imports import service as imports_service
from bot.runtime.bot import Bot
from bot.runtime.membership import ensure_joined
from scheduler import tick
from standup_pm import logs
from standup_pm.commands.file_options import ColumnHeadings, DayFirst, DoneStatuses, Encoding
from standup_pm.embedded import servers
from standup_pm.settings import Settings, load_settings
from standup_pm.terminal import progress_bar, wait_for_memory
from standup_pm.tokens import bot_token
from standup_pm.wiring import Installation, assembled

Load = Callable[[Bot], Awaitable[list[Channel]]]


def import_file(
    file: Annotated[Path, typer.Argument(help="A Slack export, or Jira's or Linear's CSV export.")],
    channel: Annotated[
        str | None,
        typer.Option(help="Its name or id. A ZIP otherwise fills every channel that the bot is in."),
    ] = None,
    person: Annotated[
        list[str] | None,
        typer.Option(help="“Name in the tracker=Slack name or id”, for one that is not matched."),
    ] = None,
    day_first: DayFirst = None,
    encoding: Encoding = None,
    column: ColumnHeadings = None,
    done: DoneStatuses = None,
) -> None:
    """Load a Slack export or a tracker export into a channel's ledger and memory."""
    logs.configure(logging.WARNING)
    if is_export(file):
        if person or column or done or day_first is not None:
            typer.echo(
                "--person, --column, --done, --day-first and --month-first apply only to a tracker's CSV.",
                err=True,
            )
        load: Load = partial(_load_export, read_export(file, encoding), channel)
    else:
        tickets = read_tracker(file, day_first, encoding, column or (), done or ())
        load = partial(_load_tickets, tickets, channel, _pairs(person or []))
    settings = load_settings()
    bot_token(settings)
    try:
        with schema.explained():
            asyncio.run(_import(settings, load))
    except SlackRefused as refusal:
        raise UserError(f"Slack refused ({refusal}). Run `standup-pm doctor` to find the fix.") from None
    except (SlackUnavailable, MemoryUnavailable) as error:
        raise UserError(
            f"The import was cut short ({error}). Run it again; nothing is stored twice."
        ) from None


async def _import(settings: Settings, load: Load) -> None:
    patient = settings.model_copy(update={"standup_pm_recall_seconds": 60})
    async with servers(settings, attach=True) as ours, assembled(patient, ours, wall_clock) as installation:
        await wait_for_memory(ours)
        async with installation.jobs.working([Queue.SLOW]):
            await _fill_memory(installation, await load(installation.bot))


async def _load_export(export: Export, wanted: str | None, bot: Bot) -> list[Channel]:
    channels = await _channels(bot, wanted)
    found = [(c, e) for c in channels for e in export.channels if e.id == c.id or e.name == c.name]
    if not found:
        names = ", ".join(f"#{each.name}" for each in export.channels[:10]) or "no channel"
        if wanted or not export.channels:
            raise UserError(f"The export holds {names}. Give one that has #{channels[0].name} in it.")
        raise UserError(
            f"The export holds {names}, and the bot is in none of those. Invite it to the one you want."
        )
    loaded = {exported.id for _, exported in found}
    if others := [each.name for each in export.channels if each.id not in loaded]:
        reason = "--channel names another" if wanted else "the bot is not in them"
        notify(f"Left out these channels, as {reason}: {quoted(others)}.")
    for channel, exported in found:
        steps = imports_service.import_messages(bot, channel, exported.messages)
        added = await _follow(steps, len(exported.messages), f"Reading #{channel.name}")
        typer.echo(f"#{channel.name}: {len(exported.messages):,} messages, {added:,} new updates.")
        if not exported.messages:
            typer.echo(f"If it should have some, check that the export has a folder named {exported.name}.")
    return [channel for channel, _ in found]


async def _load_tickets(
    tickets: Sequence[Ticket], wanted: str | None, chosen: Mapping[str, str], bot: Bot
) -> list[Channel]:
    channel, *others = await _channels(bot, wanted)
    if others:
        raise UserError(f"The bot is in several channels. Name one, as in --channel {channel.name}.")
    matched = await imports_service.match_assignees(bot, channel, tickets, chosen)
    theirs = sum(ticket.assignee in matched for ticket in tickets)
    added = await _follow(imports_service.import_tickets(bot, channel, tickets, matched), theirs, "Learning")
    typer.echo(
        f"#{channel.name}: {theirs:,} of {len(tickets):,} tasks are its members', {added:,} new or changed."
    )
    if unmatched := sorted({ticket.assignee for ticket in tickets if ticket.assignee} - matched.keys()):
        typer.echo(f"Not matched to exactly one member: {', '.join(unmatched)}.")
        typer.echo(f'To match one, import again with --person "{unmatched[0]}=their Slack name".')
    return [channel]


async def _channels(bot: Bot, wanted: str | None) -> list[Channel]:
    ids = sorted(await bot.slack.channels_of(bot.identity.user))
    joined = list(filter(None, [await ensure_joined(bot, each, None) for each in ids]))
    channels = [each for each in joined if not wanted or wanted.lstrip("#") in (each.id, each.name)]
    if not channels:
        raise UserError(f"The bot is not in {wanted or 'any channel'}. Invite it in Slack, and then import.")
    return channels


async def _follow(steps: AsyncIterator[imports_service.Progress], total: int, label: str) -> int:
    """Runs an import's steps behind a progress bar, and returns how much they added."""
    added = 0
    with progress_bar() as progress:
        bar = progress.add_task(label, total=total)
        async for step in steps:
            added += step.added
            progress.advance(bar, step.handled)
    return added


async def _fill_memory(installation: Installation, channels: Sequence[Channel]) -> None:
    """Waits until memory has the channels' records, which this process or a running bot may store."""
    with progress_bar() as progress:
        bar = progress.add_task("Filling memory")
        while True:
            async with installation.bot.ledger.begin() as tx:
                total = sum([await tx.records.count(channel.id) for channel in channels])
                behind = sum([await tx.records.count_behind(channel.id) for channel in channels])
            progress.update(bar, total=total, completed=total - behind)
            if not behind:
                return
            if not await installation.bot.memory.is_up():
                raise MemoryUnavailable("Hindsight stopped answering")
            await tick(installation.bot, installation.jobs)
            await asyncio.sleep(0.5)


def _pairs(options: Sequence[str]) -> dict[str, str]:
    """Parses the `--person` options into a map from tracker names to Slack names."""
    if wrong := next((option for option in options if "=" not in option), None):
        raise UserError(f'--person needs two names, as in --person "{wrong}=their Slack name".')
    return {
        name.strip(): slack.strip().lstrip("@")
        for name, _, slack in (each.partition("=") for each in options)
    }
