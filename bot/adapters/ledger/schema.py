"""Connecting to the database and bringing it up to date."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

import psycopg
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, event, func, insert, make_url, select, text
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.adapters.jobs import CONNECTION
from bot.adapters.ledger.tables import workspace
from bot.domain.errors import UserError

MIGRATION_LOCK = 0x5354414E445550
OLDEST_POSTGRES = 15
IDLE_SECONDS = 120
# By this a restore sees that a bot is still running.
APPLICATION = "standup-pm"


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
        pool_pre_ping=True,
        # Parameters are people's words, and errors end up in logs.
        hide_parameters=True,
        connect_args=CONNECTION | {"application_name": APPLICATION},
    )
    event.listen(engine.sync_engine, "connect", _limit_idling)
    return engine


def _limit_idling(connection: DBAPIConnection, _: object) -> None:
    """A replica that freezes or loses power would otherwise keep its locks from the others for hours."""
    connection.cursor().execute(f"SET idle_in_transaction_session_timeout = '{IDLE_SECONDS}s'")
    connection.commit()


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
        if not isinstance(fault, psycopg.OperationalError | psycopg.errors.InsufficientPrivilege):
            raise
        raise UserError(
            f"Cannot use the database ({str(fault).splitlines()[0]}). "
            "Check DATABASE_URL, that the server is up, and that the user owns the database."
        ) from None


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
            "Use that workspace's token, or another STANDUP_PM_DATA_DIR or DATABASE_URL."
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
