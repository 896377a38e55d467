"""The models, the database and memory."""

import secrets
from contextlib import suppress

from sqlalchemy import select

from app.doctor.report import Outcome, Report
from app.embedded import servers
from app.settings import Settings
from app.terminal import wait_for_memory
from app.upkeep import Stores, stores
from app.wiring import model_for
from bot.adapters.ledger import schema
from bot.adapters.ledger.tables import workspace
from bot.adapters.memory import Memory, MemoryAway
from bot.adapters.model.client import NotListed
from bot.adapters.slack.client import Identity
from bot.domain.channels import Channel
from bot.domain.clock import wall_clock
from bot.domain.errors import UserError
from bot.domain.records import Record, RecordKind
from bot.usecases.remembering import differences
from bot.views.pen import count, listed


async def examine_models(report: Report, settings: Settings) -> None:
    with report.checking("Models") as found:
        if not (model := model_for(settings, wall_clock)):
            found("No GROQ_API_KEY, so the bot answers in plain words.", Outcome.SKIPPED)
            return
        try:
            missing = await model.missing()
        except NotListed as cause:
            raise UserError(f"Cannot list them ({cause}). Check GROQ_API_KEY and GROQ_BASE_URL.") from None
        finally:
            await model.close()
        if missing:
            names = zip(("STANDUP_PM_ANSWER_MODEL", "STANDUP_PM_READING_MODEL"), model.names, strict=True)
            wrong = listed(setting for setting, name in names if name in missing)
            raise UserError(f"The provider has no {listed(missing, 'or')}. Set {wrong} to one that it lists.")
        found(f"The provider has {listed(dict.fromkeys(model.names))}.")


async def examine_servers(report: Report, settings: Settings, identity: Identity | None) -> None:
    with report.checking("Servers"):
        async with servers(settings, attach=True) as running, stores(running) as ours:
            readable = remembers = False
            with report.checking("Database"), schema.explained():
                readable = await _database(report, ours, identity)
            with report.checking("Memory") as found:
                if not settings.hindsight_url:
                    await wait_for_memory(running)
                await _retain_and_recall(ours.memory)
                remembers = True
                found("Retained a record in a scratch bank, and recalled it by its meaning.")
            if readable and remembers:
                with report.checking("Banks"):
                    await _banks(report, ours)


async def _database(report: Report, ours: Stores, identity: Identity | None) -> bool:
    """Returns whether this release can read it as it is."""
    async with ours.engine.connect() as connection:
        revision = await connection.run_sync(schema.revision)
        owner = await connection.scalar(select(workspace.c.id)) if revision else None
        server = f"PostgreSQL {(connection.dialect.server_version_info or ('',))[0]}"
    if owner and identity:
        schema.require_owner(owner, identity.team)
    if revision != schema.revisions()[0]:
        state = (
            f"schema {revision}, which the next start upgrades. Back up first" if revision else "empty so far"
        )
        report.add("Database", f"{server}, {state}.", Outcome.WARNING if revision else Outcome.OK)
        return False
    report.add("Database", f"{server}, schema {revision}.")
    async with ours.ledger.begin() as tx:
        failing = (await tx.upkeep.backlog()).failing_chores
    if failing:
        detail = f"{failing} failed at the last try. Look for chore_failed and chore_postponed in the log."
        report.add("Chores", detail, Outcome.WARNING)
    return True


async def _retain_and_recall(memory: Memory) -> None:
    bank, now = f"standup-pm-doctor-{secrets.token_hex(4)}", wall_clock()
    texts = {"near": "Repaired the slow database queries", "far": "Drew the icons for the spring poster"}
    records = [Record(name, RecordKind.TASK, "nobody", text, now, now) for name, text in texts.items()]
    try:
        await memory.retain(bank, records)
        hits = await memory.recall(bank, "SQL performance", now)
    finally:
        with suppress(MemoryAway):
            await memory.erase(bank)
    if [hit.id for hit in hits[:1]] != ["near"]:
        raise UserError("Hindsight stored a record but does not find it. Check its embedding model.")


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
