"""Connecting to the database and bringing it up to date."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, insert, make_url, select, text
from sqlalchemy.exc import ArgumentError, OperationalError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.adapters.ledger.tables import workspace
from bot.domain.errors import UserError

MIGRATION_LOCK = 0x5354414E445550
OLDEST_POSTGRES = 15


def engine_for(database_url: str) -> AsyncEngine:
    try:
        url = make_url(database_url).set(drivername="postgresql+psycopg")
    except (ArgumentError, ValueError):
        raise UserError("DATABASE_URL should look like postgresql://user:password@host/database.") from None
    return create_async_engine(
        url,
        pool_size=8,
        max_overflow=8,
        pool_pre_ping=True,
        # Parameters are people's words, and errors end up in logs.
        hide_parameters=True,
        connect_args={"connect_timeout": 5},
    )


async def migrate(engine: AsyncEngine) -> None:
    try:
        async with engine.begin() as connection:
            await connection.execute(select(func.pg_advisory_xact_lock(MIGRATION_LOCK)))
            await connection.run_sync(_upgrade)
    except OperationalError as error:
        cause = str(error.orig).splitlines()[0]
        raise UserError(f"Cannot use the database ({cause}). Check DATABASE_URL and the server.") from None


async def claim(engine: AsyncEngine, team_id: str) -> None:
    """One database serves one Slack workspace."""
    async with engine.begin() as connection:
        await connection.execute(text("LOCK TABLE workspace"))
        owner = await connection.scalar(select(workspace.c.id))
        if owner is None:
            await connection.execute(insert(workspace).values(id=team_id))
        elif owner != team_id:
            raise UserError(
                f"This database belongs to Slack workspace {owner}, but SLACK_BOT_TOKEN is for {team_id}. "
                "Use that workspace's token, or another STANDUP_PM_DATA_DIR or DATABASE_URL."
            )


def _upgrade(connection: Connection) -> None:
    if (connection.dialect.server_version_info or (0,))[0] < OLDEST_POSTGRES:
        raise UserError(f"DATABASE_URL must point to PostgreSQL {OLDEST_POSTGRES} or later.")
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    current = MigrationContext.configure(connection).get_current_revision()
    if current and current not in known:
        raise UserError(
            f"The database was written by a newer Standup PM (schema {current}). "
            "Upgrade this installation, or restore a backup that this version made."
        )
    command.upgrade(config, "head")
