"""A full disk, as the team and the operator learn of it."""

import asyncio
import os
import shutil
import subprocess
from contextlib import asynccontextmanager, suppress

import psycopg
import pytest
from real_process import TASK, eventually

from bot.adapters import disk
from bot.runtime import full_disk
from standup_pm.embedded import postgres
from standup_pm.embedded.folder import Folder

REFUSE = """
    CREATE OR REPLACE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
    CREATE TRIGGER no_room BEFORE INSERT ON {} EXECUTE FUNCTION refuse()
"""


@pytest.fixture(autouse=True)
def _nothing_known():
    yield
    disk.DISK.reset()
    full_disk._told.clear()


@asynccontextmanager
async def no_room_in(office, table):
    """PostgreSQL's own error for a full disk, at each insertion."""
    async with office.simulation.installation.engine.begin() as connection:
        await connection.exec_driver_sql(REFUSE.format(table))
    yield
    async with office.simulation.installation.engine.begin() as connection:
        await connection.exec_driver_sql(f"DROP TRIGGER no_room ON {table}")


async def test_a_command_or_click_that_cannot_be_stored_names_the_disk(office, logs):
    await office.post("Tom", "Yesterday: fixed gift voucher payments")
    await office.say("Ines", TASK)
    office.slack.faults.ack_seconds = 0.5

    async with no_room_in(office, "inbox"):
        await office.slack.command(office.person("Tom"), office.channel, "/pm status")
        await office.slack.click(office.person("Ines"), "Accept")
        await eventually(lambda: office.sent("disk") and office.sent_to("Tom"))

    assert [office.sent_to(name)[-1].text for name in ("Tom", "Ines")] == [full_disk.FAILED] * 2
    assert [entry["event"] for entry in logs].count("disk_full") == 1
    # What has not been stored is not acknowledged.
    assert len(office.slack.refused) == 1
    office.slack.refused.clear()
    assert "it was full" in (await office.ask("Tom", "/pm status")).text


async def test_a_stored_request_says_that_it_waits_and_is_done_once_there_is_room(office, monkeypatch):
    monkeypatch.setattr("handlers.deliveries.MOST_ATTEMPTS", 0)
    async with no_room_in(office, "decisions"):
        await office.slack.command(office.person("Tom"), office.channel, "/decide We sail at dawn")
        await eventually(lambda: office.sent("disk"))
    await office.simulation.settle()

    assert [each.text for each in office.sent_to("Tom")] == [full_disk.DELAYED]
    assert len(office.sent("decision")) == 1


async def test_status_and_the_log_warn_before_the_disk_is_full(office, logs, tmp_path, monkeypatch):
    disk.DISK.reset(tmp_path)
    monkeypatch.setattr(disk, "NEARLY_FULL_BYTES", 0)
    assert "Disk" not in (await office.ask("Tom", "/pm status")).text

    monkeypatch.setattr(disk, "NEARLY_FULL_BYTES", 2 * shutil.disk_usage(tmp_path).total)
    for _ in range(2):
        disk.DISK.measure()

    assert "nearly full" in (await office.ask("Tom", "/pm status")).text
    assert [entry["event"] for entry in logs].count("disk_nearly_full") == 1


@pytest.fixture
def small_disk(tmp_path):
    (folder := tmp_path / "small").mkdir()
    if os.geteuid() != 0 or subprocess.call(["mount", "-t", "tmpfs", "-o", "size=150m", "tmpfs", folder]):
        pytest.skip("This user cannot mount a small disk.")
    yield folder
    subprocess.check_call(["umount", "--lazy", folder])


def fill(folder):
    with suppress(OSError), (folder / "filler").open("ab", buffering=0) as filler:
        while True:
            filler.write(bytes(1 << 20))


def connect(folder):
    return psycopg.connect(postgres.url(folder, folder.holder().postgres_port, "postgres"), autocommit=True)


def accepts_connections(folder):
    with suppress(psycopg.OperationalError), connect(folder):
        return True


def crash_for_lack_of_room(folder):
    """PostgreSQL stops when it needs another segment for its log."""
    with connect(folder) as connection, suppress(psycopg.OperationalError):
        while True:
            connection.execute("SELECT pg_switch_wal(), pg_logical_emit_message(true, 'test', 'more')")


@pytest.mark.slow
async def test_a_real_full_disk_is_named_everywhere_and_the_bot_recovers(site, servers, small_disk):
    site.env |= {
        "STANDUP_PM_DATA_DIR": str(small_disk / "data"),
        "HINDSIGHT_URL": servers.hindsight_url,
        "HINDSIGHT_API_KEY": servers.hindsight_api_key,
    }
    async with site.running():
        await eventually(await site.open_for_business())
        assert site.logged("disk_nearly_full")
        fill(small_disk)

        await site.slack.command(site.tom, site.channel, "/pm status")
        await eventually(lambda: site.said("disk is full") and site.logged("disk_full"))
        crash_for_lack_of_room(Folder(small_disk / "data"))
        await site.slack.command(site.tom, site.channel, "/decide We sail at dawn")
        await eventually(lambda: site.said(full_disk.FAILED))
        for command in (["doctor"], ["backup", small_disk]):
            code, printed = await site.command(*command)
            assert (code, "is full" in printed, "DATABASE_URL" in printed) == (1, True, False), printed

        (small_disk / "filler").unlink()
        await eventually(lambda: accepts_connections(Folder(small_disk / "data")))
        await site.slack.command(site.tom, site.channel, TASK)
        await eventually(lambda: site.said("Confidence"))

        fill(small_disk)
        crash_for_lack_of_room(Folder(small_disk / "data"))

    for command in ("run", "backup"):
        code, printed = await asyncio.wait_for(site.command(command), 60)
        assert (code, "is full" in printed, "Traceback" in printed) == (1, True, False), printed
