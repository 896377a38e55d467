"""A backup of the ledger: a ZIP that holds each table in PostgreSQL's COPY format.

It needs no `pg_dump`, whose version would have to match the server's, and it restores into any supported server.
"""

import os
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import psycopg
from psycopg import sql
from pydantic import TypeAdapter
from sqlalchemy import Connection, func, inspect, select, text, update
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.adapters.ledger import schema
from bot.adapters.ledger.tables import agenda, inbox, metadata, records
from bot.domain.errors import UserError

INDEX = "backup.json"
CHUNK_BYTES = 1 << 20

_DROP_QUEUE = """
    SELECT format('DROP TABLE IF EXISTS %s CASCADE', oid::regclass) FROM pg_class
    WHERE starts_with(relname, 'procrastinate_') AND relkind = 'r' AND pg_table_is_visible(oid)
    UNION ALL
    SELECT format('DROP FUNCTION IF EXISTS %I CASCADE', proname) FROM pg_proc
    WHERE starts_with(proname, 'procrastinate_') AND pg_function_is_visible(oid)
    UNION ALL
    SELECT format('DROP TYPE IF EXISTS %I CASCADE', typname) FROM pg_type
    WHERE starts_with(typname, 'procrastinate_') AND pg_type_is_visible(oid)
"""
_OTHERS_CONNECTED = """
    SELECT count(*) FROM pg_stat_activity
    WHERE datname = current_database() AND application_name = :name AND pid <> pg_backend_pid()
"""


@dataclass(frozen=True)
class SavedTable:
    name: str
    columns: list[str]
    rows: int


@dataclass(frozen=True)
class Backup:
    made: datetime
    schema: str
    tables: list[SavedTable]
    """Each after those that it refers to."""

    def rows(self, table: str) -> int:
        return sum(each.rows for each in self.tables if each.name == table)


_index = TypeAdapter(Backup)


async def write(engine: AsyncEngine, file: Path, now: datetime) -> Backup:
    """One snapshot, whatever a running bot does meanwhile."""
    async with engine.connect() as connection:
        await connection.execution_options(isolation_level="REPEATABLE READ", postgresql_readonly=True)
        revision = await connection.run_sync(schema.revision)
        if revision is None:
            raise UserError("The database is empty. Check STANDUP_PM_DATA_DIR or DATABASE_URL.")
        tables = await connection.run_sync(_columns)
        with _whole_or_not_at_all(file) as archive:
            saved = [await _copy_out(connection, archive, *table) for table in tables.items()]
            backup = Backup(now, revision, saved)
            archive.writestr(INDEX, _index.dump_json(backup, indent=2))
    return backup


def checked(file: Path) -> Backup:
    """Reads all of it against its checksums."""
    try:
        with ZipFile(file) as archive:
            backup = _index.validate_json(archive.read(INDEX))
            if archive.testzip() or not {_member(each.name) for each in backup.tables} <= {
                *archive.namelist()
            }:
                raise BadZipFile
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise UserError(f"Cannot read {file}: {error.strerror}.") from None
    except (BadZipFile, zlib.error, OSError, EOFError, KeyError, ValueError, RuntimeError):
        raise _damaged(file) from None
    if backup.schema not in schema.revisions():
        raise UserError(
            f"{file} was made by a newer Standup PM (schema {backup.schema}). Upgrade, and then restore it."
        )
    return backup


async def restore(engine: AsyncEngine, file: Path, backup: Backup, replace: bool) -> set[str]:
    """In one transaction, so that a failure changes nothing. Returns the banks of the channels replaced."""
    async with engine.begin() as connection:
        await connection.execute(select(func.pg_advisory_xact_lock(schema.MIGRATION_LOCK)))
        if await connection.scalar(text(_OTHERS_CONNECTED), {"name": schema.APPLICATION}):
            raise UserError("Another standup-pm is connected to this database. Stop it, and then restore.")
        banks = await _clear(connection, replace)
        await connection.run_sync(schema.upgrade, backup.schema)
        try:
            with ZipFile(file) as archive:
                for table in backup.tables:
                    if await _copy_in(connection, archive, table) != table.rows:
                        raise _damaged(file)
        except (psycopg.DataError, psycopg.IntegrityError, psycopg.ProgrammingError):
            raise _damaged(file) from None
        await connection.run_sync(schema.upgrade)
        await _after_loading(connection)
    return banks


async def _clear(connection: AsyncConnection, replace: bool) -> set[str]:
    """Drops only what is ours."""
    if await connection.run_sync(schema.revision) is None:
        return set()
    banks = set(await connection.scalars(text("SELECT bank FROM channels")))
    if not replace and (banks or await connection.scalar(text("SELECT count(*) FROM people"))):
        raise UserError(
            "The database already holds data. Add --replace to lose it, "
            "or restore into another STANDUP_PM_DATA_DIR or DATABASE_URL."
        )
    await connection.run_sync(metadata.drop_all)
    for drop in [*await connection.scalars(text(_DROP_QUEUE)), "DROP TABLE alembic_version"]:
        await connection.execute(text(drop))
    return banks


async def _after_loading(connection: AsyncConnection) -> None:
    # Neither the queue nor memory is in a backup.
    await connection.execute(update(agenda).values(queued=False))
    await connection.execute(update(records).values(retained=False))
    for table in metadata.sorted_tables:
        if (serial := table.autoincrement_column) is not None:
            sequence = func.pg_get_serial_sequence(table.name, serial.name)
            await connection.execute(select(func.setval(sequence, func.max(serial))))


def _columns(connection: Connection) -> dict[str, list[str]]:
    """As they are in the database, which may be of an older schema than ours."""
    database = inspect(connection)
    # What waits in the inbox will have been answered long before a restore, and must not be answered again.
    ours = (table.name for table in metadata.sorted_tables if table is not inbox)
    return {
        name: [each["name"] for each in database.get_columns(name)]
        for name in ours
        if database.has_table(name)
    }


async def _copy_out(
    connection: AsyncConnection, archive: ZipFile, name: str, columns: list[str]
) -> SavedTable:
    async with await _cursor(connection) as cursor:
        with archive.open(_member(name), "w", force_zip64=True) as member:
            async with cursor.copy(_copy("COPY {} ({}) TO STDOUT", name, columns)) as copy:
                async for row in copy:
                    member.write(row)
        return SavedTable(name, columns, cursor.rowcount)


async def _copy_in(connection: AsyncConnection, archive: ZipFile, table: SavedTable) -> int:
    async with await _cursor(connection) as cursor:
        with archive.open(_member(table.name)) as member:
            async with cursor.copy(_copy("COPY {} ({}) FROM STDIN", table.name, table.columns)) as copy:
                while chunk := member.read(CHUNK_BYTES):
                    await copy.write(chunk)
        return cursor.rowcount


async def _cursor(connection: AsyncConnection) -> psycopg.AsyncCursor:
    await connection.execute(text("SET LOCAL DateStyle = ISO; SET LOCAL client_encoding = UTF8"))
    driver = (await connection.get_raw_connection()).driver_connection
    assert isinstance(driver, psycopg.AsyncConnection)
    return driver.cursor()


def _copy(statement: str, table: str, columns: list[str]) -> sql.Composed:
    return sql.SQL(statement).format(sql.Identifier(table), sql.SQL(", ").join(map(sql.Identifier, columns)))


def _member(table: str) -> str:
    return f"{table}.tsv"


@contextmanager
def _whole_or_not_at_all(file: Path) -> Iterator[ZipFile]:
    """A temporary file is its owner's alone, which suits one that holds people's words."""
    try:
        with tempfile.TemporaryDirectory(prefix=".backup-", dir=file.parent) as aside:
            with tempfile.NamedTemporaryFile(dir=aside, delete=False) as draft:
                with ZipFile(draft, "w", ZIP_DEFLATED) as archive:
                    yield archive
                draft.flush()
                os.fsync(draft.fileno())
            Path(draft.name).replace(file)
    except OSError as error:
        raise UserError(f"Cannot write {file}: {error.strerror}. Name another place.") from None


def _damaged(file: Path) -> UserError:
    return UserError(
        f"{file} is damaged, or is not a backup of Standup PM's. Nothing was changed. Try another copy."
    )
