"""Our own PostgreSQL server."""

import asyncio
import os
import pwd
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

import psutil
import psycopg
from psycopg import sql

from bot.core.errors import UserError
from standup_pm.embedded.folder import Folder
from standup_pm.embedded.processes import LOOPBACK, Child, Server, end_marked, is_alive
from standup_pm.embedded.programs import MAJOR_VERSION, postgres_programs
from standup_pm.embedded.progress import announce

USER = "standup_pm"
PASSWORD = "postgres-password"
ADVICE = "To use another server instead, set DATABASE_URL and HINDSIGHT_URL."

SETTINGS = {
    "listen_addresses": LOOPBACK,
    "unix_socket_directories": "",
    # An error quotes the statement, the row or the value at fault. This level leaves out errors.
    "log_min_messages": "log",
    "log_min_error_statement": "panic",
    "log_error_verbosity": "terse",
    "log_checkpoints": "off",
    # Parallel queries need more of /dev/shm than a container has, and a small machine gains nothing.
    "max_parallel_workers_per_gather": "0",
    "max_parallel_maintenance_workers": "0",
}
DURABLE = {"fsync": "on", "synchronous_commit": "on", "full_page_writes": "on"}
FAST = dict.fromkeys(DURABLE, "off")


def url(folder: Folder, port: int, database: str) -> str:
    return f"postgresql://{USER}:{folder.secret(PASSWORD)}@{LOOPBACK}:{port}/{database}"


def prepare(folder: Folder, port: int, durable: bool) -> Server:
    """Describes how to run the server, first creating its cluster if there is none."""
    programs = postgres_programs()
    if folder.cluster.exists():
        _check_cluster(folder)
    else:
        if durable:
            announce(f"Creating a database in {folder.path}")
        _create_cluster(folder, programs, durable)
    settings = SETTINGS | (DURABLE if durable else FAST) | {"port": port, "cluster_name": folder.mark}
    options = [word for name, value in settings.items() for word in ("-c", f"{name}={value}")]

    async def spawn(output: IO[bytes]) -> Child:
        await asyncio.to_thread(_clear_remains, folder)
        return subprocess.Popen(
            [programs / "postgres", *options],
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            **_process_options(folder.cluster, programs),
        )

    admin_url = url(folder, port, "postgres")
    return Server(
        "PostgreSQL", folder.log("postgres"), spawn, lambda: answers(admin_url), signal.SIGINT, ADVICE
    )


async def answers(database_url: str) -> bool:
    """Whether the database accepts a connection."""
    try:
        async with await psycopg.AsyncConnection.connect(database_url, connect_timeout=2):
            return True
    except psycopg.OperationalError:
        return False


async def create_database(admin_url: str, name: str, template: str | None = None) -> None:
    """Creates a database, unless it exists."""
    async with await psycopg.AsyncConnection.connect(admin_url, autocommit=True) as connection:
        found = await connection.execute("SELECT FROM pg_database WHERE datname = %s", [name])
        if not found.rowcount:
            create = sql.SQL("CREATE DATABASE {} TEMPLATE {} ENCODING 'UTF8'")
            await connection.execute(
                create.format(sql.Identifier(name), sql.Identifier(template or "template0"))
            )


async def drop_database(admin_url: str, name: str) -> None:
    async with await psycopg.AsyncConnection.connect(admin_url, autocommit=True) as connection:
        await connection.execute(sql.SQL("DROP DATABASE IF EXISTS {} (FORCE)").format(sql.Identifier(name)))


async def has_rows(database_url: str, table: str) -> bool:
    async with await psycopg.AsyncConnection.connect(database_url, autocommit=True) as connection:
        try:
            found = await connection.execute(sql.SQL("SELECT FROM {} LIMIT 1").format(sql.Identifier(table)))
        except psycopg.errors.UndefinedTable:
            return False
        return found.rowcount > 0


def _check_cluster(folder: Folder) -> None:
    try:
        found = (folder.cluster / "PG_VERSION").read_text().strip()
    except OSError as error:
        raise UserError(
            f"Cannot read the database in {folder.cluster}: {error.strerror}. "
            "Run as the user who created it, or set STANDUP_PM_DATA_DIR to another folder."
        ) from None
    if found != MAJOR_VERSION:
        raise UserError(
            f"The data in {folder.cluster} is from PostgreSQL {found}, and this release runs "
            f"PostgreSQL {MAJOR_VERSION}. Run `standup-pm backup` with the release that wrote it, "
            "then `standup-pm restore` with this one and an empty STANDUP_PM_DATA_DIR."
        )
    if not folder.has_secret(PASSWORD):
        raise UserError(
            f"The database's password is missing from {folder.path / 'secrets'}. "
            "Put the file back, or restore a backup into an empty STANDUP_PM_DATA_DIR."
        )


def _create_cluster(folder: Folder, programs: Path, durable: bool) -> None:
    # It is built aside and then moved, so that an interrupted first start leaves no half of a cluster.
    for abandoned in folder.path.glob("postgres.new-*"):
        shutil.rmtree(abandoned, ignore_errors=True)
    draft = Path(tempfile.mkdtemp(prefix="postgres.new-", dir=folder.path))
    with tempfile.TemporaryFile(dir=folder.path) as password:
        password.write(folder.secret(PASSWORD).encode())
        password.seek(0)
        if account := _unprivileged_account():
            os.chown(draft, account.pw_uid, account.pw_gid)
            os.chown(password.fileno(), account.pw_uid, account.pw_gid)
        initdb = subprocess.run(
            [
                programs / "initdb",
                *(f"--username={USER}", "--pwfile=/dev/stdin", "--auth=scram-sha-256"),
                # The built-in locale sorts the same whatever the system's libraries become.
                *("--encoding=UTF8", "--locale=C", "--locale-provider=builtin", "--builtin-locale=C.UTF-8"),
                *(() if durable else ("--no-sync",)),
            ],
            stdin=password,
            capture_output=True,
            text=True,
            check=False,
            **_process_options(draft, programs),
        )
    if initdb.returncode:
        raise UserError(f"Cannot create a database in {folder.path}: {initdb.stderr.strip()}\n{ADVICE}")
    draft.rename(folder.cluster)


def _clear_remains(folder: Folder) -> None:
    """Clears up after a crash, since the server would take a zombie or a reused pid for itself."""
    end_marked(folder.mark, "postgres")
    pid_file = folder.cluster / "postmaster.pid"
    with suppress(FileNotFoundError, ValueError, psutil.NoSuchProcess):
        named = psutil.Process(int(pid_file.read_text().partition("\n")[0]))
        if is_alive(named) and named.name() == "postgres":
            return
    pid_file.unlink(missing_ok=True)


def _unprivileged_account() -> pwd.struct_passwd | None:
    """The account that runs PostgreSQL when we are root, as which it refuses to run."""
    if os.geteuid() != 0:
        return None
    with suppress(KeyError):
        return pwd.getpwnam("nobody")
    raise UserError("PostgreSQL cannot run as root, and there is no user `nobody`. Run as an ordinary user.")


def _process_options(cluster: Path, programs: Path) -> dict[str, Any]:
    """The arguments with which to start a program that works on `cluster`."""
    env = {
        "PGDATA": str(cluster),
        "LD_LIBRARY_PATH": str(programs.parent / "lib"),
        "LC_ALL": "C",
        "TZ": "UTC",
    }
    # It runs in its own session, so that Ctrl-C reaches us first and we can finish our writes.
    how: dict[str, Any] = {"cwd": cluster, "env": env, "start_new_session": True}
    if account := _unprivileged_account():
        how |= {"user": account.pw_uid, "group": account.pw_gid, "extra_groups": []}
        if sys.platform == "linux":
            # The child enters the cluster while it is still root. This name for it then needs no right
            # of way through the folders above, which stay closed to everyone else.
            env["PGDATA"] = "/proc/self/cwd"
    return how
