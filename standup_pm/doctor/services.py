"""The doctor's checks of the two servers, and of whether they agree."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.adapters.disk import space_at
from bot.adapters.memory.client import MemoryUnavailable
from bot.adapters.slack.client import Identity
from bot.adapters.slack.formatter import count, listed
from bot.core.channels import Channel
from bot.core.errors import UserError
from bot.runtime.memory import differences
from bot.runtime.rebuilding import banks_to_reset
from standup_pm.doctor import database, memory, trackers
from standup_pm.doctor.report import Outcome, Report
from standup_pm.embedded import data_folder_in_use, servers
from standup_pm.embedded.advice import advising_on_database, memory_advice, require_room
from standup_pm.maintenance import Stores, describe_unknown, owns_every_bank, stores, unknown_banks
from standup_pm.settings import Settings
from standup_pm.terminal import wait_for_memory


async def examine(report: Report, settings: Settings, identity: Identity | None) -> None:
    """Checks the disk, the database and memory, and then that the banks match the ledger."""
    if not _has_room(report, settings):
        report.add("Servers", "Not tried while the disk is full.", Outcome.SKIPPED)
        return
    with report.checking("Servers"):
        async with servers(settings, attach=True) as running, stores(running) as ours:
            readable = remembers = False
            with report.checking("Database"), advising_on_database(settings):
                readable = await database.examine(report, ours, identity)
            if readable:
                async with ours.ledger.begin() as tx:
                    known = await tx.people.everyone()
            await trackers.examine(report, settings, known if readable else [])
            with report.checking("Memory"), _advising_on_memory(settings):
                if not settings.hindsight_url:
                    await wait_for_memory(running)
                await memory.examine(report, ours.memory)
                remembers = True
            if readable and remembers:
                with report.checking("Banks"), advising_on_database(settings), _advising_on_memory(settings):
                    await _banks(report, ours, settings)


def _has_room(report: Report, settings: Settings) -> bool:
    """Reports on the data folder's disk, if there is one, and returns whether it has room."""
    folder = data_folder_in_use(settings)
    if not (folder and (space := space_at(folder))):
        return True
    with report.checking("Disk") as found:
        require_room(folder)
        if space.low:
            found(f"Nearly full: {space} for {folder}. Free some space.", Outcome.WARNING)
        else:
            found(f"{space} for {folder}.")
    return not space.full


@contextmanager
def _advising_on_memory(settings: Settings) -> Iterator[None]:
    try:
        yield
    except MemoryUnavailable as error:
        raise UserError(f"Memory failed ({error}). {memory_advice(settings)}") from None


async def _banks(report: Report, ours: Stores, settings: Settings) -> None:
    if stale := await banks_to_reset(ours.ledger):
        raise UserError(
            f"A restore has yet to clear {count(len(stale), 'bank')}. Run `standup-pm rebuild-memory`."
        )
    async with ours.ledger.begin() as tx:
        channels, behind = await tx.maintenance.every_channel(), (await tx.maintenance.backlog()).memory
    if unequal := [f"#{channel.name}" for channel in channels if await _differs(ours, channel)]:
        raise UserError(
            f"Memory differs from the ledger in {listed(unequal)}. Run `standup-pm rebuild-memory`."
        )
    if unknown := await unknown_banks(ours, settings):
        if owns_every_bank(settings):
            raise UserError(
                f"Memory holds {count(len(unknown), 'bank')} that the ledger has no channel for. "
                "Run `standup-pm rebuild-memory`."
            )
        report.add("Banks", describe_unknown(unknown), Outcome.WARNING)
        return
    waiting = f", apart from {count(behind, 'record')} still to be stored" * bool(behind)
    report.add("Banks", f"Equal to the ledger in {count(len(channels), 'channel')}{waiting}.")


async def _differs(ours: Stores, channel: Channel) -> bool:
    """Whether a bank differs from the ledger twice running, since a bot can change it while it is listed."""
    first = await differences(ours.ledger, ours.memory, channel)
    return bool(first and first & await differences(ours.ledger, ours.memory, channel))
