"""Migrations, and installations of earlier releases under today's bot."""

import asyncio
import json
from dataclasses import replace
from datetime import datetime
from pathlib import Path

import psycopg
import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from office import Office

from bot.adapters.ledger import backups, schema
from bot.adapters.ledger.tables import metadata
from bot.core.clock import wall_clock
from bot.core.errors import UserError
from standup_pm.embedded import scratch_database
from standup_pm.maintenance import rebuild_banks, stores
from standup_pm.sandbox.clock import MovedClock
from standup_pm.sandbox.slack import workspace
from standup_pm.settings import Settings
from standup_pm.simulation import running, sandbox_for

DUMPS = sorted((Path(__file__).parents[2] / "upgrades").glob("*.sql"))


async def execute(url, statements):
    async with await psycopg.AsyncConnection.connect(url) as connection:
        await connection.execute(statements)


async def migrate(url):
    """Returns how the result differs from tables.py."""

    def differences(connection):
        ours = {"include_name": lambda name, *_: not (name or "").startswith("procrastinate_")}
        context = MigrationContext.configure(connection, opts=ours | {"compare_server_default": True})
        return compare_metadata(context, metadata)

    async with schema.connected(url) as engine:
        await schema.migrate(engine)
        async with engine.connect() as connection:
            return await connection.run_sync(differences)


def furnish(slack, saved):
    """Makes the sandbox the workspace that a dump was made in."""
    slack.team_id = slack.workspace.id = saved["team"]
    slack.bot_id = saved["bot"]
    slack.workspace.people |= {each["id"]: workspace.Person(**each) for each in saved["people"]}
    channel = workspace.Channel(**saved["channel"], created=slack.clock())
    slack.workspace.channels[channel.id] = channel
    for message in saved["messages"]:
        channel.add(workspace.Message(channel, **message))


async def test_two_processes_can_migrate_at_once_and_arrive_at_the_declared_tables(servers):
    async with scratch_database(servers) as url:
        assert await asyncio.gather(migrate(url), migrate(url)) == [[], []]


async def test_a_newer_database_is_refused(servers, migrated):
    async with scratch_database(servers, migrated) as url:
        await execute(url, "UPDATE alembic_version SET version_num = '9999'")

        with pytest.raises(UserError, match=r"newer Standup PM \(schema 9999\)\. Upgrade"):
            await migrate(url)


def test_the_newest_schema_has_a_dump():
    assert schema.revisions()[0] in [dump.stem for dump in DUMPS], "run `make upgrade-dump`"


async def test_a_backup_of_the_first_schema_restores_to_what_migrating_it_gives(servers, tmp_path):
    async def rows(engine):
        # A restore leaves out the inbox, and resets what is queued and what memory holds.
        kept = [table for table in metadata.sorted_tables if table.name not in ("inbox", "agenda", "records")]
        async with engine.connect() as connection:
            return {table.name: sorted(map(str, await connection.execute(table.select()))) for table in kept}

    file = tmp_path / "old.zip"
    async with scratch_database(servers) as url, schema.connected(url) as engine:
        await execute(url, DUMPS[0].read_text("utf-8"))
        saved = await backups.write(engine, file, wall_clock())
        await schema.migrate(engine)
        migrated = await rows(engine)
    async with scratch_database(servers) as url, schema.connected(url) as engine:
        await backups.restore(engine, file, saved, replace=False)

        assert await rows(engine) == migrated
    assert saved.schema == "0001"
    assert all(migrated[table.name] for table in saved.tables if table.name in migrated)


@pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.stem)
async def test_an_earlier_installation_goes_on_where_it_stopped(servers, logs, dump):
    saved = json.loads(dump.with_suffix(".json").read_text())
    clock = MovedClock(datetime.fromisoformat(saved["now"]))
    async with scratch_database(servers) as url, sandbox_for(Settings(), clock) as slack:
        await execute(url, dump.read_text("utf-8"))
        assert await migrate(url) == []
        theirs = replace(servers, database_url=url)
        async with stores(theirs) as ours:
            await rebuild_banks(ours)
        furnish(slack, saved)
        async with running(Settings(), theirs, slack, clock) as simulation:
            office = Office(simulation)
            office.channel = saved["channel"]["id"]
            office.people = {each["name"]: each["id"] for each in saved["people"]}

            offer = slack.message(office.channel, saved["messages"][-2]["ts"])
            verdicts = offer.blocks[-1]
            await office.doing(
                slack.press(office.person("Ines"), offer, verdicts, verdicts["elements"][0], None)
            )
            tasks = [work.text for work in (await office.team()).tasks(office.person("Tom"))]
            assert {"refund expired gift vouchers", "door counter"} <= set(tasks)

            answer = await office.ask("Ines", "/assign shoppers cannot pay with a voucher")
            assert "gift voucher payments at checkout” (1 Mar)" in answer.text
            assert "Receipts stay on paper" in (await office.ask("Ines", "/pm decisions")).text

            await office.until("03-04 10:00")
            (digest,) = office.sent("digest")
            assert "1 risk" in digest.text
            assert "3 working days" in digest.text
            assert not office.sent("introduction")
        assert not slack.refused
