"""Servers of each test's own, through deaths, kills and changes of user."""

import asyncio
import json
import os
import pwd
import shutil
import signal
import site
import subprocess
import sys
import tempfile
from contextlib import asynccontextmanager, contextmanager
from datetime import UTC, datetime
from pathlib import Path

import psutil
import psycopg
import pytest
from huggingface_hub import snapshot_download

from bot.adapters.memory.client import Memory
from bot.core.errors import UserError
from bot.core.records import Record, RecordKind
from standup_pm.embedded import servers, throwaway_servers
from standup_pm.embedded.hindsight_main import MODEL_FILES
from standup_pm.embedded.processes import is_alive
from standup_pm.settings import Settings

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[3]
NOW = datetime(2027, 4, 6, tzinfo=UTC)
# Names under .invalid never resolve, and nothing here connects to them.
LEDGER = "postgresql://pm:invented@ledger.invalid/pm"
MEMORY = "http://memory.invalid"

HOLD = """
import asyncio, json, sys
from standup_pm import embedded
from standup_pm.settings import Settings

async def main():
    async with getattr(embedded, sys.argv[1])(Settings()) as running:
        await running.memory_ready()
        print(json.dumps([running.database_url, running.pids]), flush=True)
        await asyncio.to_thread(sys.stdin.read)

asyncio.run(main())
"""


@contextmanager
def another_process(start, env, python=sys.executable, **how):
    """Yields the process, its database's URL and its servers' processes."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    # Away from the project's folder, where a developer's .env may be.
    with subprocess.Popen([python, "-c", HOLD, start], env=os.environ | env, cwd="/", **pipes, **how) as bot:
        database_url, pids = json.loads(bot.stdout.readline())
        yield bot, database_url, [psutil.Process(pid) for pid in pids.values()]


def kill_leaving_orphans(bot, processes):
    """As when the out-of-memory killer takes the watchdogs too."""
    for child in psutil.Process(bot.pid).children():
        if child not in processes:
            child.kill()
    bot.kill()
    bot.wait()


def ask(database_url, query):
    with psycopg.connect(database_url, autocommit=True) as connection:
        cursor = connection.execute(query)
        return cursor.fetchone()[0] if cursor.description else None


async def until(condition):
    async with asyncio.timeout(120):
        while not condition():
            await asyncio.sleep(0.1)


async def remember(running):
    await running.memory_ready()
    async with memory_of(running) as memory:
        await memory.retain("bank", [Record("kept", RecordKind.TASK, "U1", "oil the hinges", NOW, NOW)])


async def remembered(running):
    await running.memory_ready()
    async with memory_of(running) as memory:
        return [hit.id for hit in await memory.recall("bank", "hinges", NOW)]


@asynccontextmanager
async def memory_of(running):
    memory = Memory(running.hindsight_url, running.hindsight_api_key, recall_seconds=30)
    yield memory
    await memory.close()


async def test_a_first_start_is_durable_says_what_it_does_and_opens_no_folder(tmp_path, capfd):
    home = tmp_path / "a home"
    home.mkdir(0o700)
    settings = Settings(standup_pm_data_dir=home / "data", hindsight_url=MEMORY)

    async with servers(settings) as running:
        assert ask(running.database_url, "SHOW fsync") == "on"
        assert ask(running.database_url, "SHOW server_encoding") == "UTF8"
        assert (running.hindsight_url, list(running.pids)) == (MEMORY, ["postgres"])
        postgres = psutil.Process(running.pids["postgres"])
        assert postgres.uids().real != 0

    assert not is_alive(postgres)
    assert [folder.stat().st_mode & 0o777 for folder in (home, home / "data")] == [0o700, 0o700]
    assert "Creating a database" in capfd.readouterr().err


async def test_servers_that_die_come_back_at_the_same_addresses_with_their_data(tmp_path):
    async with servers(Settings(standup_pm_data_dir=tmp_path)) as running:
        ask(running.database_url, "CREATE TABLE notes AS SELECT 'kept' AS note")
        await remember(running)

        for name, pid in running.pids.items():
            os.kill(pid, signal.SIGKILL)
            await until(lambda name=name, pid=pid: running.pids.get(name, pid) != pid)

            assert await remembered(running) == ["kept"]
            assert ask(running.database_url, "SELECT note FROM notes") == "kept"


async def test_hindsight_comes_up_although_postgres_died_in_its_first_migration(tmp_path):
    migrating = "SELECT count(*) FROM pg_locks JOIN pg_database ON oid = database WHERE datname = 'hindsight'"
    async with servers(Settings(standup_pm_data_dir=tmp_path)) as running:
        await until(lambda: ask(running.database_url, f"{migrating} AND mode = 'AccessExclusiveLock'"))
        os.kill(running.pids["postgres"], signal.SIGKILL)

        await remember(running)
        assert await remembered(running) == ["kept"]
    assert (tmp_path / "logs" / "hindsight.log").read_text().count("starting") == 2


async def test_a_killed_bot_takes_its_servers_with_it(tmp_path):
    with another_process("servers", {"STANDUP_PM_DATA_DIR": str(tmp_path)}) as (bot, _, processes):
        with pytest.raises(UserError, match=f"process {bot.pid}"):
            async with servers(Settings(standup_pm_data_dir=tmp_path)):
                pass
        bot.kill()

    await until(lambda: not any(map(is_alive, processes)))


async def test_the_next_start_takes_over_from_orphans(tmp_path):
    with another_process("servers", {"STANDUP_PM_DATA_DIR": str(tmp_path)}) as (bot, url, orphans):
        ask(url, "CREATE TABLE notes AS SELECT 'kept' AS note")
        kill_leaving_orphans(bot, orphans)
    assert all(map(is_alive, orphans))

    async with servers(Settings(standup_pm_data_dir=tmp_path)) as running:
        await running.memory_ready()

        assert not any(map(is_alive, orphans))
        assert ask(running.database_url, "SELECT note FROM notes") == "kept"


async def test_a_stranger_with_the_old_servers_pid_is_left_alone(tmp_path):
    settings = Settings(standup_pm_data_dir=tmp_path, hindsight_url=MEMORY)
    pid_file = tmp_path / "postgres" / "postmaster.pid"
    async with servers(settings):
        rest = pid_file.read_text().partition("\n")[2]
        owner = pid_file.stat().st_uid

    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, user=owner) as stranger:
        pid_file.write_text(f"{stranger.pid}\n{rest}")
        async with servers(settings) as running:
            assert ask(running.database_url, "SELECT 1") == 1
            assert stranger.poll() is None


async def test_the_next_start_sweeps_up_killed_throwaway_servers(tmp_path, monkeypatch):
    temporary, real = tmp_path / "tmp", tmp_path / "real"
    temporary.mkdir()
    env = {"TMPDIR": str(temporary), "STANDUP_PM_DATA_DIR": str(real), "DATABASE_URL": LEDGER}
    with another_process("throwaway_servers", env) as (bot, url, orphans):
        assert url != LEDGER
        kill_leaving_orphans(bot, orphans)
    monkeypatch.setattr("tempfile.tempdir", str(temporary))

    async with throwaway_servers(Settings()):
        assert not any(map(is_alive, orphans))

    assert list(temporary.glob("standup-pm-*")) == []
    assert not real.exists()


async def test_memory_survives_beside_an_external_ledger_offline_and_a_stray_env_file(tmp_path, monkeypatch):
    (tmp_path / ".env").write_text("HINDSIGHT_API_TENANT_API_KEY=stray\n")
    settings = Settings(standup_pm_data_dir=tmp_path / "data", database_url=LEDGER)
    async with servers(settings) as running:
        assert running.database_url == LEDGER
        await remember(running)
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")

    with pytest.raises(UserError, match="rebuild-memory"):
        async with servers(settings.model_copy(update={"standup_pm_embedding_model": "invented/other"})):
            pass
    async with servers(settings) as running:
        assert await remembered(running) == ["kept"]


@pytest.mark.parametrize(
    ("setting", "value", "said"),
    [
        ("standup_pm_embedding_model", "invented/missing", "STANDUP_PM_EMBEDDING_MODEL"),
        ("standup_pm_memory_model_provider", "invented", "STANDUP_PM_MEMORY_MODEL_"),
    ],
)
async def test_a_bad_model_stops_only_hindsight_and_names_the_setting(monkeypatch, setting, value, said):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")

    async with throwaway_servers(Settings(**{setting: value})) as running:
        with pytest.raises(UserError, match=said):
            await running.memory_ready()
        assert ask(running.database_url, "SELECT 1") == 1


async def test_no_connection_outlives_the_download_of_the_model(tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path))

    async with throwaway_servers(Settings()) as running:
        await running.memory_ready()
        sockets = psutil.Process(running.pids["hindsight"]).net_connections()

    assert list(tmp_path.glob("**/model.onnx"))
    assert {socket.raddr.ip for socket in sockets if socket.raddr} == {"127.0.0.1"}


@pytest.mark.skipif(os.geteuid() != 0, reason="Every other test has run as an ordinary user.")
def test_an_ordinary_user_runs_both_servers_with_a_model_from_a_folder():
    nobody = pwd.getpwnam("nobody")
    as_nobody = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
    search = {"PYTHONPATH": os.pathsep.join([str(ROOT), *site.getsitepackages()])}
    pythons = (sys.executable, f"/usr/bin/python3.{sys.version_info.minor}")
    python = next((python for python in pythons if can_run(python, search, as_nobody)), None)
    if python is None:
        pytest.skip("The user `nobody` cannot reach the project or a Python of this version.")

    with tempfile.TemporaryDirectory() as home:
        model = snapshot_download(Settings().standup_pm_embedding_model, allow_patterns=MODEL_FILES)
        shutil.copytree(model, f"{home}/model")
        os.chown(home, nobody.pw_uid, nobody.pw_gid)
        env = search | dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "HF_HOME"), home)
        env["STANDUP_PM_EMBEDDING_MODEL"] = f"{home}/model"
        with another_process("servers", env, python, **as_nobody) as (bot, url, processes):
            assert [process.uids().real for process in processes] == [nobody.pw_uid] * 2
            assert ask(url, "SHOW fsync") == "on"

    assert bot.returncode == 0
    assert not any(map(is_alive, processes))


def can_run(python, env, how):
    try:
        return subprocess.call([python, "-c", "import standup_pm.embedded"], env=env, cwd="/", **how) == 0
    except OSError:
        return False
