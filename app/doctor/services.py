"""The doctor's checks of the two servers, and of whether they agree."""

from app.doctor import database, memory
from app.doctor.report import Report
from app.embedded import servers
from app.settings import Settings
from app.terminal import wait_for_memory
from app.upkeep import Stores, stores
from bot.adapters.ledger import schema
from bot.adapters.slack.client import Identity
from bot.domain.channels import Channel
from bot.domain.errors import UserError
from bot.usecases.remembering import differences
from bot.views.pen import count, listed


async def examine(report: Report, settings: Settings, identity: Identity | None) -> None:
    with report.checking("Servers"):
        async with servers(settings, attach=True) as running, stores(running) as ours:
            readable = remembers = False
            with report.checking("Database"), schema.explained():
                readable = await database.examine(report, ours, identity)
            with report.checking("Memory"):
                if not settings.hindsight_url:
                    await wait_for_memory(running)
                await memory.examine(report, ours.memory)
                remembers = True
            if readable and remembers:
                with report.checking("Banks"):
                    await _banks(report, ours)


async def _banks(report: Report, ours: Stores) -> None:
    async with ours.ledger.begin() as tx:
        channels, behind = await tx.upkeep.every_channel(), (await tx.upkeep.backlog()).memory
    if unequal := [f"#{channel.name}" for channel in channels if await _differs(ours, channel)]:
        raise UserError(
            f"Memory differs from the ledger in {listed(unequal)}. Run `standup-pm rebuild-memory`."
        )
    waiting = f", apart from {count(behind, 'record')} still to be stored" * bool(behind)
    report.add("Banks", f"Equal to the ledger in {count(len(channels), 'channel')}{waiting}.")


async def _differs(ours: Stores, channel: Channel) -> bool:
    """A running bot changes a bank while it is listed, so a difference must show twice."""
    first = await differences(ours.ledger, ours.memory, channel)
    return bool(first and first & await differences(ours.ledger, ours.memory, channel))
