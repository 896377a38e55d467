"""The embedded servers, as far as that can be seen without waiting for another Hindsight."""

import asyncio
import json
import os
import shutil
import signal
import stat
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

import aiohttp
import psutil
import psycopg
import pytest

from bot.core.errors import UserError
from standup_pm import embedded
from standup_pm.embedded import hindsight, lifecycle, postgres_programs, scratch_database
from standup_pm.embedded.folder import Folder, Holder
from standup_pm.embedded.processes import HUNG_AFTER_CHECKS, Server, end_marked, free_port, supervised
from standup_pm.embedded.throwaway import PREFIX, TAG, sweep, throwaway_folder
from standup_pm.settings import Settings

# Names under .invalid never resolve, and nothing here connects to them.
LEDGER = "postgresql://pm:invented@ledger.invalid/pm"
MEMORY = "http://memory.invalid"


def ask(database_url, query):
    with psycopg.connect(database_url, autocommit=True) as connection:
        cursor = connection.execute(query)
        return cursor.fetchone()[0] if cursor.description else None


def folder_of(servers):
    return Path(psutil.Process(servers.pids["hindsight"]).cwd())


def secrets_of(servers):
    return [urlsplit(servers.database_url).password, servers.hindsight_api_key]


async def refusal(settings, **options):
    with pytest.raises(UserError) as raised:
        async with embedded.servers(settings, **options):
            pass
    return str(raised.value)


def test_the_servers_listen_only_on_loopback(servers):
    sockets = psutil.Process(servers.pids["hindsight"]).net_connections()

    assert {socket.laddr.ip for socket in sockets} == {"127.0.0.1"}
    assert {socket.raddr.ip for socket in sockets if socket.raddr} == {"127.0.0.1"}
    assert ask(servers.database_url, "SHOW listen_addresses") == "127.0.0.1"
    assert ask(servers.database_url, "SHOW unix_socket_directories") == ""


async def test_neither_server_lets_in_a_stranger(servers):
    with pytest.raises(psycopg.OperationalError, match="password authentication failed"):
        psycopg.connect(servers.database_url, password="postgres")
    async with aiohttp.ClientSession(servers.hindsight_url) as web, web.get("/v1/default/banks") as response:
        assert response.status == 401


def test_secrets_are_in_private_files_and_nowhere_else(servers):
    folder = folder_of(servers)
    files = list((folder / "secrets").iterdir())
    shown = [repr(servers), *(log.read_text() for log in (folder / "logs").iterdir())]
    shown += [" ".join(psutil.Process(pid).cmdline()) for pid in servers.pids.values()]

    assert {file.read_text() for file in files} == set(secrets_of(servers))
    assert {stat.S_IMODE(file.stat().st_mode) for file in files} == {0o600}
    assert not any(secret in text for secret in secrets_of(servers) for text in shown)


async def test_the_logs_hold_no_text_from_failed_statements_or_queries(servers):
    with pytest.raises(psycopg.DataError):
        ask(servers.database_url, "SELECT 'marmoset'::integer")
    key = {"Authorization": f"Bearer {servers.hindsight_api_key}"}
    async with aiohttp.ClientSession(servers.hindsight_url, headers=key) as web:
        bank = "/v1/default/banks/logging"
        await web.post(f"{bank}/memories", json={"items": [{"content": "marmoset"}]}, raise_for_status=True)
        await web.post(f"{bank}/memories", json={"items": [{"content": "x", "timestamp": "marmoset"}]})
        await web.post(f"{bank}/memories/recall", json={"query": "marmoset"}, raise_for_status=True)

    logs = {log.name: log.read_text() for log in (folder_of(servers) / "logs").iterdir()}

    assert all(logs[name] and "marmoset" not in logs[name] for name in ("postgres.log", "hindsight.log"))


async def test_a_scratch_database_copies_its_template_and_is_dropped_while_in_use(servers):
    async with scratch_database(servers) as template:
        ask(template, "CREATE TABLE notes AS SELECT upper('żółć 工单') AS note")
        async with scratch_database(servers, template) as copy:
            assert ask(copy, "SELECT note FROM notes") == "ŻÓŁĆ 工单"
            lingering = psycopg.connect(copy)

    lingering.close()
    with pytest.raises(psycopg.OperationalError, match="does not exist"):
        psycopg.connect(copy)


async def test_the_backup_programs_run_as_they_are(servers):
    async with scratch_database(servers) as url:
        ask(url, "CREATE TABLE notes (note text)")
        dump = subprocess.check_output(
            [
                postgres_programs() / "pg_dump",
                "--format=custom",
                url.replace(f":{urlsplit(url).password}", ""),
            ],
            env={"PGPASSWORD": urlsplit(url).password},
        )

    assert b"notes" in subprocess.check_output([postgres_programs() / "pg_restore", "--list"], input=dump)


async def test_a_second_instance_is_refused_but_a_command_can_attach(servers):
    settings = Settings(standup_pm_data_dir=folder_of(servers))
    holder = psutil.Process(servers.pids["hindsight"]).ppid()

    assert f"Another standup-pm (process {holder})" in await refusal(settings)
    async with embedded.servers(settings, attach=True) as borrowed:
        await borrowed.memory_ready()

    assert (borrowed.database_url, borrowed.hindsight_url) == (servers.database_url, servers.hindsight_url)
    assert borrowed.pids == {}
    assert servers.pids.keys() == {"postgres", "hindsight"}


async def test_with_both_urls_nothing_is_started_or_written(tmp_path):
    settings = Settings(
        database_url=LEDGER, hindsight_url=MEMORY, hindsight_api_key="key", standup_pm_data_dir=tmp_path
    )

    async with embedded.servers(settings) as running:
        assert running == embedded.Servers(LEDGER, MEMORY, "key")

    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("urls", "to_set"),
    [
        ({}, "set DATABASE_URL and HINDSIGHT_URL to"),
        ({"database_url": LEDGER}, "set HINDSIGHT_URL to"),
        ({"hindsight_url": MEMORY}, "set DATABASE_URL to"),
    ],
)
async def test_without_the_extra_both_fixes_are_named(monkeypatch, urls, to_set):
    monkeypatch.setattr(lifecycle, "find_spec", lambda name: None)

    message = await refusal(Settings(**urls))

    assert "the extra `embedded`" in message
    assert to_set in message


async def test_data_from_another_major_version_is_refused(tmp_path):
    (tmp_path / "postgres").mkdir()
    (tmp_path / "postgres" / "PG_VERSION").write_text("17\n")

    message = await refusal(Settings(standup_pm_data_dir=tmp_path))

    assert "PostgreSQL 17" in message
    assert "standup-pm backup" in message


async def test_a_data_folder_that_cannot_be_made_names_the_setting(tmp_path):
    (tmp_path / "file").touch()

    assert "STANDUP_PM_DATA_DIR" in await refusal(Settings(standup_pm_data_dir=tmp_path / "file" / "data"))


def test_hindsight_is_given_none_of_our_secrets_and_no_model_unasked(monkeypatch):
    for name in ("GROQ_API_KEY", "SLACK_BOT_TOKEN", "OPENAI_API_KEY", "HINDSIGHT_API_LLM_API_KEY"):
        monkeypatch.setenv(name, "invented-secret")

    env = hindsight.environment(Settings(), 1, LEDGER, "key")

    assert "invented-secret" not in env.values()
    assert env["HINDSIGHT_API_LLM_PROVIDER"] == "none"


def test_the_opt_in_model_reaches_hindsight():
    chosen = {"provider": "openai", "name": "small", "api_key": "invented", "url": "http://model.invalid"}
    settings = Settings(**{f"standup_pm_memory_model_{name}": value for name, value in chosen.items()})

    env = hindsight.environment(settings, 1, LEDGER, "key")

    passed = [env[f"HINDSIGHT_API_LLM_{name}"] for name in ("PROVIDER", "MODEL", "API_KEY", "BASE_URL")]
    assert passed == list(chosen.values())


def test_the_lock_of_a_bot_or_a_demo_has_only_the_fields_that_the_first_release_reads(tmp_path):
    folder, holder = Folder(tmp_path), Holder(1, 2, None)

    folder.publish(holder)

    assert json.loads(folder.lock.read_text()) == {"pid": 1, "postgres_port": 2, "hindsight_port": None}
    assert folder.holder() == holder


def test_a_sweep_removes_only_abandoned_throwaway_folders(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    abandoned, untagged = tmp_path / f"{PREFIX}abandoned", tmp_path / f"{PREFIX}untagged"
    abandoned.mkdir()
    (abandoned / TAG).touch()
    untagged.mkdir()

    with throwaway_folder() as in_use:
        sweep()
        assert set(tmp_path.iterdir()) == {in_use.path, untagged}

    assert list(tmp_path.iterdir()) == [untagged]


@pytest.mark.slow
def test_a_copy_of_a_data_folder_has_no_claim_on_the_originals_servers(tmp_path):
    original, copy = Folder(tmp_path / "original"), Folder(tmp_path / "copy")
    with original.held():
        shutil.copytree(original.path, copy.path)
    script = tmp_path / "hindsight_main.py"
    script.write_text("import sys; print(flush=True); sys.stdin.read()")
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)

    with subprocess.Popen([sys.executable, script, original.mark], **pipes) as orphan:
        orphan.stdout.readline()
        end_marked(copy.mark, "hindsight")
        assert orphan.poll() is None
        end_marked(original.mark, "hindsight")
        assert orphan.poll() is not None


def test_two_servers_are_never_given_the_same_port(monkeypatch):
    first = free_port()
    other = free_port(besides=first)
    monkeypatch.setattr("random.SystemRandom.sample", lambda *_: [first, other])

    assert free_port(besides=first) == other


def stand_in(tmp_path, script, up, start_over=None):
    async def spawn(output):
        return subprocess.Popen(["/bin/sh", "-c", script], stdout=output)

    async def answers():
        return up

    return Server(
        "Teapot", tmp_path / "teapot.log", spawn, answers, signal.SIGTERM, "Try coffee.", start_over
    )


async def test_a_server_that_cannot_start_is_reported_with_its_last_words(tmp_path):
    async with supervised(stand_in(tmp_path, "echo out of water", up=False)) as supervisor:
        with pytest.raises(UserError, match=r"Teapot did not start: out of water\nSee .*\.log\. Try coffee"):
            await supervisor.ready()


async def test_a_server_that_can_start_over_gets_one_more_try(tmp_path):
    log = tmp_path / "teapot.log"
    tries_before = []

    async def start_over():
        tries_before.append(log.read_text().count("boiling"))

    async with supervised(stand_in(tmp_path, "echo boiling; kill -9 $$", False, start_over)) as supervisor:
        with pytest.raises(UserError, match=r"it was killed.*out of memory"):
            await supervisor.ready()

    assert (tries_before, log.read_text().count("boiling")) == ([1], 2)


async def test_a_server_that_dies_is_restarted_and_is_stopped_on_exit(tmp_path):
    async with supervised(stand_in(tmp_path, "exec sleep 600", up=True)) as supervisor, asyncio.timeout(30):
        await supervisor.ready()
        os.kill(first := supervisor.pid, signal.SIGKILL)
        while (second := supervisor.pid) in (first, None):
            await asyncio.sleep(0.05)

    assert not psutil.pid_exists(second)


async def test_a_server_is_restarted_only_after_it_has_missed_every_check_in_a_row(tmp_path, monkeypatch):
    monkeypatch.setattr("standup_pm.embedded.processes.CHECK_SECONDS", 0)
    almost = [False] * (HUNG_AFTER_CHECKS - 1)
    replies, asked = [True, *almost, True, *almost, False], []

    async def answers():
        asked.append(supervisor.pid)
        return replies.pop(0) if replies else False

    server, checks = replace(stand_in(tmp_path, "exec sleep 600", up=True), answers=answers), len(replies)
    async with supervised(server) as supervisor, asyncio.timeout(30):
        while len(set(asked)) < 2:
            await asyncio.sleep(0.05)

    assert asked.count(asked[0]) == checks
    assert not psutil.pid_exists(asked[0])
