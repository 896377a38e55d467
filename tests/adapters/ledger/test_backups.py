"""Backing up, restoring, rebuilding memory and pruning."""

import json
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import timedelta
from zipfile import ZipFile

import pytest
from office import Office
from sqlalchemy import func, select, text

from bot.adapters.ledger import backups, tables
from bot.core.errors import UserError
from bot.core.records import Record, RecordKind
from bot.runtime import pruning
from bot.runtime.memory import differences
from standup_pm.embedded import scratch_database
from standup_pm.maintenance import rebuild_banks, stores
from standup_pm.settings import Settings
from standup_pm.simulation import running, sandbox_for

AWKWARD = "Yesterday: fixed gift voucher payments\nToday: escape C:\\new\t“条形码” 🙂 \\. \\N"


@pytest.fixture
async def backup(office, tmp_path):
    await office.post("Tom", AWKWARD)
    await office.say("Ines", "/decide Receipts stay on paper")
    await backups.write(office.simulation.installation.engine, tmp_path / "saved.zip", office.clock())
    return tmp_path / "saved.zip"


@asynccontextmanager
async def elsewhere(servers):
    async with scratch_database(servers) as url, stores(replace(servers, database_url=url)) as ours:
        yield ours


async def restore(ours, file, replace=False):
    await backups.restore(ours.engine, file, backups.checked(file), replace)


async def contents(engine):
    kept = (table for table in tables.metadata.sorted_tables if table not in (tables.inbox, tables.agenda))
    async with engine.connect() as connection:
        return {table.name: sorted(map(str, await connection.execute(select(table)))) for table in kept}


def altered(file, member, change):
    """A sound ZIP with other contents."""
    copy = file.with_name("altered.zip")
    with ZipFile(file) as source, ZipFile(copy, "w") as target:
        for name in source.namelist():
            target.writestr(name, change(source.read(name)) if name == member else source.read(name))
    return copy


async def test_a_restored_bot_knows_all_that_it_knew(servers, migrated, clock, logs, tmp_path):
    file = tmp_path / "saved.zip"
    async with sandbox_for(Settings(), clock) as slack, elsewhere(servers) as new:
        async with (
            scratch_database(servers, migrated) as url,
            running(Settings(), replace(servers, database_url=url), slack, clock) as simulation,
        ):
            before = Office(simulation)
            before.channel = await before.open_channel("standup")
            await before.post("Tom", AWKWARD)
            await before.say("Ines", "/assign vouchers are refused at the till")
            await backups.write(simulation.installation.engine, file, clock())
            ledger, bank = await contents(simulation.installation.engine), await before.in_bank()
            await before.post("Mei", "Today: poster layout\nBlockers: the plotter is broken")
            await new.memory.erase((await before.team()).channel.bank)

        await restore(new, file)
        assert await rebuild_banks(new) == len(bank) > 0
        assert await contents(new.engine) == ledger
        assert file.stat().st_mode & 0o077 == 0

        async with running(Settings(), new.servers, slack, clock) as simulation:
            after = Office(simulation)
            after.channel, after.people = before.channel, before.people
            await after.click("Ines", "Accept")
            await after.until("03-02 10:00")

            assert bank < await after.in_bank()
            assert "I'll remember" in after.sent("verdict")[0].text
            assert "the plotter is broken" in after.sent("digest")[0].text


async def test_data_is_replaced_only_on_request_and_never_by_a_bad_backup(servers, backup):
    async with elsewhere(servers) as ours:
        await restore(ours, backup)
        async with ours.engine.begin() as connection:
            await connection.execute(text("UPDATE channels SET name = 'newer'; CREATE TABLE not_ours ()"))
        newer = await contents(ours.engine)

        with pytest.raises(UserError, match="--replace"):
            await restore(ours, backup)
        for change in (lambda rows: rows + b"half a row", lambda rows: b""):
            with pytest.raises(UserError, match="damaged"):
                await restore(ours, altered(backup, "records.tsv", change), replace=True)
        assert await contents(ours.engine) == newer

        await restore(ours, backup, replace=True)
        async with ours.engine.connect() as connection:
            assert await connection.scalar(text("SELECT name FROM channels")) == "standup"
            assert await connection.scalar(text("SELECT count(*) FROM not_ours")) == 0


async def test_a_restore_is_refused_beside_a_running_bot_or_from_an_unusable_file(servers, office, backup):
    url = office.simulation.installation.engine.url.render_as_string(hide_password=False)
    async with stores(replace(servers, database_url=url)) as ours:
        with pytest.raises(UserError, match="Stop it"):
            await restore(ours, backup, replace=True)

    newer = altered(backup, backups.INDEX, lambda index: json.dumps(json.loads(index) | {"schema": "9999"}))
    with pytest.raises(UserError, match="newer Standup PM"):
        backups.checked(newer)
    with pytest.raises(UserError, match="No such file"):
        backups.checked(backup.with_name("missing.zip"))
    whole = backup.read_bytes()
    with ZipFile(backup) as archive:
        inside = archive.getinfo("messages.tsv").header_offset + 100
    for damaged in (b"", whole[:-40], whole[:inside] + b"\0\1\2\3" + whole[inside + 4 :]):
        backup.write_bytes(damaged)
        with pytest.raises(UserError, match="damaged"):
            backups.checked(backup)


async def test_a_rebuild_beside_the_bot_makes_the_bank_equal_to_the_ledger(servers, office):
    await office.post("Tom", "Yesterday: fixed the freezer alarms\nToday: rota planner")
    bot, channel, right = office.bot, (await office.team()).channel, await office.in_bank()
    lost, changed, _ = right
    await bot.memory.forget(channel.bank, [lost])
    now = office.clock()
    wrong = [Record(name, RecordKind.TASK, "U0", "never said", now, now) for name in (changed, "stray")]
    await bot.memory.retain(channel.bank, wrong)
    assert len(await differences(bot.ledger, bot.memory, channel)) == 3

    url = office.simulation.installation.engine.url.render_as_string(hide_password=False)
    async with stores(replace(servers, database_url=url)) as ours:
        await rebuild_banks(ours)

    assert await office.in_bank() == right
    assert not await differences(bot.ledger, bot.memory, channel)


async def test_pruning_keeps_what_still_stops_a_repeat(office):
    update = await office.post("Tom", "Today: shelf labels\nBlockers: no printer driver")
    await office.post("Mei", "Lunch, anyone?")
    edited, deleted = [await office.post("Ravi", f"Today: {task}") for task in ("rota", "door counter")]
    await office.doing(office.slack.edit(office.channel, edited, "Never mind"))
    await office.doing(office.slack.delete(office.channel, deleted))
    await office.until("03-03 10:00")
    assert not any((await pruning.prune(office.bot)).values())

    office.clock.move_to(office.clock() + timedelta(days=500))
    await pruning.prune(office.bot)

    async with office.simulation.installation.engine.connect() as connection:
        assert set(await connection.scalars(select(tables.messages.c.ts))) == {update, edited, deleted}
        assert [day.day for day in await connection.scalars(select(tables.digests.c.day))] == [3]
        for emptied in (tables.inbox, tables.posts):
            assert await connection.scalar(select(func.count()).select_from(emptied)) == 0
