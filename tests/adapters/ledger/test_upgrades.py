"""Migrations, and installations of earlier releases under today's bot."""

import asyncio
import json
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import datetime
from pathlib import Path

import psycopg
import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from office import Office, at

from bot.adapters.files.tracker import Ticket
from bot.adapters.ledger import backups, schema
from bot.adapters.ledger.channels import Channels
from bot.adapters.ledger.records import Records
from bot.adapters.ledger.store import dump as dump_value
from bot.adapters.ledger.tables import metadata
from bot.core.clock import wall_clock
from bot.core.errors import UserError
from bot.core.ids import stable_id
from bot.core.records import RecordKind
from bot.core.timeline import EventKind
from bot.features.imports.backtest import record_of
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


@asynccontextmanager
async def upgraded(servers, dump, more_sql=""):
    """Today's bot, running on a migrated dump. Yields the office and what its Slack workspace held."""
    saved = json.loads(dump.with_suffix(".json").read_text())
    clock = MovedClock(datetime.fromisoformat(saved["now"]))
    async with scratch_database(servers) as url, sandbox_for(Settings(), clock) as slack:
        await execute(url, dump.read_text("utf-8") + more_sql)
        assert await migrate(url) == []
        theirs = replace(servers, database_url=url)
        async with stores(theirs) as ours:
            await rebuild_banks(ours)
        furnish(slack, saved)
        async with running(Settings(), theirs, slack, clock) as simulation:
            office = Office(simulation)
            office.channel = saved["channel"]["id"]
            office.people = {each["name"]: each["id"] for each in saved["people"]}
            yield office, saved
        assert not slack.refused


@pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.stem)
async def test_an_earlier_installation_goes_on_where_it_stopped(servers, logs, dump):
    async with upgraded(servers, dump) as (office, saved):
        offer = office.slack.message(office.channel, saved["messages"][-2]["ts"])
        verdicts = offer.blocks[-1]
        await office.doing(
            office.slack.press(office.person("Ines"), offer, verdicts, verdicts["elements"][0], None)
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


def as_released(record, key):
    """The SQL for a ticket's record as schema 0002 held it, with a `reference` and no source."""
    body = dump_value(record) | {"source": None, "reference": key}
    checksum = stable_id(record.id, "ticket", record.person, record.text)
    values = (
        f"'{record.id}', 'ticket', '{record.person}', '{record.seen}', '{json.dumps(body)}', '{checksum}'"
    )
    return f"INSERT INTO public.records SELECT id, {values}, true FROM public.channels;"


async def test_tickets_and_work_of_schema_0002_get_their_timelines_with_nobody_posting(servers, logs):
    dump = DUMPS[1]
    ravi = next(
        p["id"] for p in json.loads(dump.with_suffix(".json").read_text())["people"] if p["name"] == "Ravi"
    )
    late_evening = datetime.fromisoformat("2027-02-03T23:30:00-08:00")
    tickets = [
        Ticket("OPS-1", "service the goods lift", at("02-01 09:00"), late_evening, "ravi"),
        Ticket("OPS-2", "descale the coffee machine", at("02-10 09:00"), None, "ravi"),
    ]
    records = [record_of(ticket, ravi) for ticket in tickets]
    released = "".join(
        as_released(record, ticket.id) for record, ticket in zip(records, tickets, strict=True)
    )

    async with scratch_database(servers) as url, schema.connected(url) as engine:
        await execute(url, dump.read_text("utf-8") + released)
        await schema.migrate(engine)
        async with engine.connect() as connection:
            held = Records(connection)
            channel = (await Channels(connection).joined())[0]
            assert set(await held.newest(channel, [RecordKind.TICKET], 5)) == set(records)
            assert not await held.outdated(channel)

    async with upgraded(servers, dump, released) as (office, _):
        await office.simulation.run_until(office.clock())
        async with office.bot.ledger.begin() as tx:
            work = await tx.work.some(office.channel, [record.id for record in records])
            followed = await tx.work.alive_since(office.channel, at("01-01 00:00"))
            assert set(await tx.records.newest(office.channel, [RecordKind.TICKET], 5)) == set(records)

        assert [[event.kind for event in work[record.id].timeline] for record in records] == [
            [EventKind.ASSIGNED, EventKind.FINISHED],
            [EventKind.ASSIGNED],
        ]
        assert len(followed) > 5
        assert all(each.timeline and each.id not in work for each in followed)
        answer = await office.ask("Ines", "/assign the goods lift is stuck")
        assert "“service the goods lift” (OPS-1, 3 Feb)" in answer.text
