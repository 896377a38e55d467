"""Connecting to the database and bringing it up to date."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

import psycopg
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from pydantic_core import from_json
from sqlalchemy import Connection, event, func, insert, make_url, select, text
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.adapters.disk import DISK, says_no_space
from bot.adapters.jobs import CONNECTION
from bot.adapters.ledger import transactions
from bot.adapters.ledger.tables import workspace
from bot.adapters.pooling import APPLICATION
from bot.core.errors import UserError

MIGRATION_LOCK = 0x5354414E445550
OLDEST_POSTGRES = 15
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


class DatabaseUnusable(UserError):
    """The database cannot be used. This gives only the cause, since the fix depends on whose server it is."""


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
    transactions.add_listeners(engine.sync_engine)
    event.listen(engine.sync_engine, "handle_error", lambda failed: DISK.note(failed.original_exception))
    return engine


def is_pooled(connection: AsyncConnection) -> bool:
    """Whether the connection goes through a pooler such as PgBouncer."""
    return bool(connection.info[transactions.POOLED])


async def try_writing(engine: AsyncEngine) -> None:
    """Raises if the database cannot grow, and leaves nothing behind."""
    async with engine.connect() as connection:
        if await connection.scalar(select(func.has_database_privilege(func.current_database(), "TEMP"))):
            await connection.execute(text("CREATE TEMP TABLE trial AS SELECT generate_series(1, 10000)"))


@asynccontextmanager
async def connected(database_url: str) -> AsyncIterator[AsyncEngine]:
    """An engine for a command that ends, with a clear error, when the database fails."""
    engine = engine_for(database_url)
    try:
        with explained():
            yield engine
    finally:
        await engine.dispose()


@contextmanager
def explained() -> Iterator[None]:
    """Turns the errors of an unusable database into a `UserError` that names the cause."""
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
    """Ties the database to one Slack workspace, and refuses any other."""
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
    """The schema revisions that this release knows, newest first."""
    return [script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()]


def revision(connection: Connection) -> str | None:
    """The database's schema revision, or None if it is empty. Raises if this release cannot use it."""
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
