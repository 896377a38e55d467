"""Connecting to the database and bringing it up to date."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import Any

import psycopg
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from pydantic_core import from_json
from sqlalchemy import Connection, Engine, event, func, insert, make_url, select, text
from sqlalchemy.exc import ArgumentError, DBAPIError, DisconnectionError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine
from sqlalchemy.pool import ConnectionPoolEntry

from bot.adapters.disk import DISK, says_no_space
from bot.adapters.jobs import CONNECTION
from bot.adapters.ledger.tables import workspace
from bot.adapters.pooling import APPLICATION, adapt_to_pooler, closed_by_server, driver_of
from bot.core.errors import UserError

MIGRATION_LOCK = 0x5354414E445550
OLDEST_POSTGRES = 15
IDLE_SECONDS = 120
_POOLED = "pooled"
_PENDING = "pending"
_UNUSABLE = (
    psycopg.OperationalError,
    psycopg.errors.InsufficientPrivilege,
    psycopg.errors.ReadOnlySqlTransaction,
)
# PgBouncer gives all its errors one code, so they are told apart by their words.
_POOLER_FIXES = {
    "statement pooling mode": "Set PgBouncer's pool_mode to transaction or session for this database.",
    "unsupported startup parameter": (
        "PgBouncer does not pass that on. Take it out of DATABASE_URL or PGOPTIONS, "
        "and set it with ALTER ROLE instead."
    ),
    "max_client_conn": "Raise PgBouncer's max_client_conn: each process opens up to about 30 connections.",
    "query_wait_timeout": "PgBouncer had no connection to spare. Raise its pool_size, and check that PostgreSQL is up.",
}


class Mode(Enum):
    """What happens when a block of statements comes to its first write or lock."""

    READ_WRITE = auto()
    READ_ONLY = auto()
    AUTOCOMMIT = auto()


class DatabaseUnusable(UserError):
    """It names only the cause. The fix depends on whose server it is, which the caller adds."""


class DiskFull(UserError):
    """The database has no room to write."""


def engine_for(database_url: str) -> AsyncEngine:
    try:
        url = make_url(database_url).set(drivername="postgresql+psycopg")
    except (ArgumentError, ValueError):
        raise UserError("DATABASE_URL should look like postgresql://user:password@host/database.") from None
    engine = create_async_engine(
        url,
        pool_size=8,
        # A post holds a connection while Slack answers, and there must be some left for acknowledgements.
        max_overflow=14,
        # The connection that was used last has the most statements prepared.
        pool_use_lifo=True,
        # Parameters are people's words, and errors end up in logs.
        hide_parameters=True,
        json_deserializer=from_json,
        connect_args=CONNECTION | {"application_name": APPLICATION},
    )
    event.listen(engine.sync_engine, "connect", partial(_set_up, engine.sync_engine))
    event.listen(engine.sync_engine, "checkout", _check_out)
    event.listen(engine.sync_engine, "before_cursor_execute", _begin_if_needed)
    event.listen(engine.sync_engine, "handle_error", lambda failed: DISK.note(failed.original_exception))
    return engine


def _set_up(engine: Engine, connection: Any, entry: ConnectionPoolEntry) -> None:
    entry.info[_POOLED] = connection.run_async(adapt_to_pooler)
    if not entry.info[_POOLED]:
        connection.cursor().execute(_idle_limit("SESSION"))
        connection.commit()
    elif not event.contains(engine, "begin", _limit_transaction):
        event.listen(engine, "begin", _limit_transaction)


def _check_out(connection: Any, entry: ConnectionPoolEntry, _: object) -> None:
    """Has the pool replace a connection that the server has closed, and undoes `begin_lazily`."""
    if closed_by_server(connection.driver_connection):
        raise DisconnectionError
    entry.info.pop(_PENDING, None)
    connection.autocommit = False


@asynccontextmanager
async def begin_lazily(engine: AsyncEngine, mode: Mode) -> AsyncIterator[AsyncConnection]:
    """Like `engine.begin`, but sends BEGIN only before the first statement that writes or takes a lock.

    Each statement sees its own snapshot at READ COMMITTED, so a plain read gains nothing from a transaction.
    """
    async with engine.connect() as connection:
        driver = await driver_of(connection)
        await driver.set_autocommit(True)
        if mode is not Mode.AUTOCOMMIT:
            connection.info[_PENDING] = mode
        yield connection
        if not driver.autocommit:
            await connection.commit()


def _begin_if_needed(connection: Connection, _: object, statement: str, *__: object) -> None:
    if _PENDING in connection.info and not _is_plain_read(statement):
        mode = connection.info.pop(_PENDING)
        connection.connection.dbapi_connection.autocommit = False  # type: ignore[union-attr]
        if mode is Mode.READ_ONLY:
            connection.exec_driver_sql("SET TRANSACTION READ ONLY")
        if connection.info[_POOLED]:
            _limit_transaction(connection)


def _is_plain_read(statement: str) -> bool:
    return statement.startswith("SELECT") and " FOR " not in statement and "pg_" not in statement


def _limit_transaction(connection: Connection) -> None:
    """Sets the idle limit for one transaction, since a pooler would pass a session's setting to other clients."""
    if not connection.connection.autocommit:
        connection.exec_driver_sql(_idle_limit("LOCAL"))


def _idle_limit(scope: str) -> str:
    """A replica that freezes or loses power would otherwise keep its locks from the others for hours."""
    return f"SET {scope} idle_in_transaction_session_timeout = '{IDLE_SECONDS}s'"


def is_pooled(connection: AsyncConnection) -> bool:
    """Whether it goes through a pooler such as PgBouncer."""
    return bool(connection.info[_POOLED])


async def try_writing(engine: AsyncEngine) -> None:
    """Raises if the database cannot grow, and leaves nothing behind."""
    async with engine.connect() as connection:
        if await connection.scalar(select(func.has_database_privilege(func.current_database(), "TEMP"))):
            await connection.execute(text("CREATE TEMP TABLE trial AS SELECT generate_series(1, 10000)"))


@asynccontextmanager
async def connected(database_url: str) -> AsyncIterator[AsyncEngine]:
    """For a command that ends when the database fails."""
    engine = engine_for(database_url)
    try:
        with explained():
            yield engine
    finally:
        await engine.dispose()


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except (DBAPIError, psycopg.Error) as error:
        fault = error.orig if isinstance(error, DBAPIError) else error
        if not isinstance(fault, _UNUSABLE):
            raise
        if says_no_space(fault):
            raise DiskFull("The database's disk is full. Free some space on it, and try again.") from None
        cause = f"Cannot use the database ({str(fault).splitlines()[0]})."
        for words, fix in _POOLER_FIXES.items():
            if words in str(fault):
                raise UserError(f"{cause} {fix}") from None
        raise DatabaseUnusable(cause) from None


async def migrate(engine: AsyncEngine) -> None:
    with explained():
        async with engine.begin() as connection:
            await connection.execute(select(func.pg_advisory_xact_lock(MIGRATION_LOCK)))
            await connection.run_sync(upgrade)


async def claim(engine: AsyncEngine, team_id: str) -> None:
    """One database serves one Slack workspace."""
    async with engine.begin() as connection:
        await connection.execute(text("LOCK TABLE workspace"))
        owner = await connection.scalar(select(workspace.c.id))
        if owner is None:
            await connection.execute(insert(workspace).values(id=team_id))
        else:
            require_owner(owner, team_id)


def require_owner(owner: str, team_id: str) -> None:
    if owner != team_id:
        raise UserError(
            f"This database belongs to Slack workspace {owner}, but SLACK_BOT_TOKEN is for {team_id}. "
            "Use that workspace's token, or another data folder or database."
        )


def revisions() -> list[str]:
    """Those that this release knows, newest first."""
    return [script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()]


def revision(connection: Connection) -> str | None:
    """None for an empty database. One that this release cannot use is refused."""
    if (connection.dialect.server_version_info or (0,))[0] < OLDEST_POSTGRES:
        raise UserError(f"DATABASE_URL must point to PostgreSQL {OLDEST_POSTGRES} or later.")
    current = MigrationContext.configure(connection).get_current_revision()
    if current and current not in revisions():
        raise UserError(
            f"The database was written by a newer Standup PM (schema {current}). Upgrade this installation, "
            "or restore a backup that this version made into an empty data folder or database."
        )
    return current


def upgrade(connection: Connection, to: str = "head") -> None:
    if revision(connection) != to:
        command.upgrade(_config(connection=connection), to)


def _config(**attributes: Connection) -> Config:
    config = Config(attributes=attributes)
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    return config
