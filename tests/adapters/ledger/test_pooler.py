"""The whole bot behind a real PgBouncer."""

import asyncio
import os
import shutil
import subprocess
import tempfile
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import pytest
from office import Office

from bot.adapters.ledger import LEDGER_UNAVAILABLE, backups, schema, transactions
from bot.core.errors import UserError
from standup_pm.commands.run import Role, acting_as
from standup_pm.doctor import services
from standup_pm.doctor.report import Outcome, Report
from standup_pm.embedded import postgres, scratch_database
from standup_pm.embedded.processes import free_port
from standup_pm.maintenance import stores
from standup_pm.settings import Settings
from standup_pm.simulation import pointed_at, running, sandbox_for
from standup_pm.web import Routes

CONFIGURATION = """
[databases]
* = host={server.hostname} port={server.port}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = scram-sha-256
auth_file = users.txt
pool_mode = {mode}
; Otherwise a client tends to get its last session again, which hides its reliance on that.
server_round_robin = 1
"""


@asynccontextmanager
async def pgbouncer(url, mode="transaction"):
    """The URL of the same database, through a PgBouncer."""
    program = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("No PgBouncer found. Install it.")
    server, port = urlsplit(url), free_port()
    # It refuses to run as root.
    user = "nobody" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "users.txt").write_text(f'"{server.username}" "{server.password}"\n')
        Path(folder, "pgbouncer.ini").write_text(CONFIGURATION.format(server=server, port=port, mode=mode))
        if user:
            shutil.chown(folder, user)
        with subprocess.Popen([program, "--quiet", "pgbouncer.ini"], cwd=folder, user=user) as process:
            try:
                pooled = url.replace(f":{server.port}/", f":{port}/")
                while not await postgres.answers(pooled):
                    assert process.poll() is None
                    await asyncio.sleep(0.05)
                yield pooled
            finally:
                process.kill()


async def database_finding(servers, url):
    key = servers.hindsight_api_key
    report = Report(lambda _: None)
    settings = Settings(database_url=url, hindsight_url=servers.hindsight_url, hindsight_api_key=key)
    await services.examine(report, settings, None)
    return next(each for each in report.findings if each.check == "Database")


async def test_a_direct_connection_keeps_prepared_statements_and_listens(office):
    installation = office.simulation.installation
    listeners = (
        "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND query ^@ 'LISTEN'"
    )
    async with installation.engine.connect() as connection:
        for _ in range(10):
            listening = (await connection.exec_driver_sql(listeners)).scalar()
        prepared = await connection.exec_driver_sql("SELECT statement FROM pg_prepared_statements")

        assert listeners in prepared.scalars()
    assert listening


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["transaction", "session"])
async def test_the_bot_works_backs_up_and_restores(servers, clock, logs, tmp_path, mode):
    async with (
        scratch_database(servers) as direct,
        pgbouncer(direct, mode) as url,
        sandbox_for(Settings(), clock) as slack,
        stores(replace(servers, database_url=url)) as ours,
    ):
        async with running(Settings(), ours.servers, slack, clock) as simulation:
            office = Office(simulation)
            office.channel = await office.open_channel("standup")
            for name in office.people:
                await office.post(
                    name, f"Yesterday: fixed gift vouchers\nBlockers: {name}'s plotter is broken"
                )
            await office.say("Ines", "/assign vouchers are refused at the till")
            await office.click("Ines", "Accept")
            await office.until("03-02 10:00")
            assert "plotter is broken" in office.sent("digest")[0].text

            file, saved = await backups.write_into(ours.engine, tmp_path, clock())
            with pytest.raises(UserError, match="Stop it"):
                await backups.restore(ours.engine, file, saved, replace=True)
        assert [entry for entry in logs if entry["log_level"] in ("warning", "error")] == []

        await backups.restore(ours.engine, file, saved, replace=True)
        finding = await database_finding(servers, url)
        assert (finding.outcome, "behind a pooler" in finding.detail) == (Outcome.OK, True)


@pytest.mark.slow
async def test_a_restore_sees_an_idle_listener_and_not_the_sessions_that_it_left(servers, clock, tmp_path):
    async with (
        scratch_database(servers) as direct,
        pgbouncer(direct) as url,
        sandbox_for(Settings(), clock) as slack,
        schema.connected(direct) as engine,
    ):
        settings = pointed_at(Settings(database_url=url), slack)
        async with acting_as(Role.LISTENER, settings, replace(servers, database_url=url), Routes()):
            file, saved = await backups.write_into(engine, tmp_path, clock())
            with pytest.raises(UserError, match="Stop it"):
                await backups.restore(engine, file, saved, replace=True)

        await backups.restore(engine, file, saved, replace=True)


@pytest.mark.slow
async def test_a_frozen_replica_loses_its_locks_and_other_clients_keep_their_settings(servers, monkeypatch):
    monkeypatch.setattr(transactions, "IDLE_SECONDS", 1)
    lock = "SELECT pg_advisory_xact_lock(7)"
    async with scratch_database(servers) as direct, pgbouncer(direct) as url, schema.connected(url) as engine:
        async with engine.connect() as frozen, engine.connect() as other:
            await frozen.exec_driver_sql(lock)
            await asyncio.wait_for(other.exec_driver_sql(lock), 60)
            await other.commit()
            with pytest.raises(LEDGER_UNAVAILABLE):
                await frozen.exec_driver_sql("SELECT 1")

        with psycopg.connect(url, autocommit=True) as stranger:
            assert stranger.execute("SHOW idle_in_transaction_session_timeout").fetchone() == ("0",)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("mode", "query", "fix"),
    [("statement", "", "pool_mode to transaction"), ("transaction", "?options=-cgeqo%3Doff", "ALTER ROLE")],
)
async def test_what_cannot_work_is_named_at_the_start_and_by_the_doctor(servers, mode, query, fix):
    async with scratch_database(servers) as direct, pgbouncer(direct, mode) as url:
        engine = schema.engine_for(url + query)
        with pytest.raises(UserError, match=fix):
            await schema.migrate(engine)
        await engine.dispose()

        assert fix in (await database_finding(servers, url + query)).detail
