"""A backup of the ledger: a ZIP that holds each table in PostgreSQL's COPY format.

It needs no `pg_dump`, whose version would have to match the server's, and it restores into any supported server.
"""

import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import psycopg
from psycopg import sql
from pydantic import TypeAdapter
from sqlalchemy import Connection, delete, func, insert, inspect, select, text, update
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.adapters.disk import says_no_space
from bot.adapters.ledger import drafts, schema, sessions
from bot.adapters.ledger.tables import agenda, channels, inbox, metadata, records
from bot.adapters.pooling import driver_of
from bot.core.agenda import ChoreKind
from bot.core.errors import UserError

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
_HOLDS_DATA = "SELECT EXISTS (SELECT FROM channels) OR EXISTS (SELECT FROM people)"
# A purged channel has lost its name and its bank.
_BANKS = select(channels.c.bank).where(channels.c.name != "")


@dataclass(frozen=True)
class SavedTable:
    """One table's entry in a backup's index."""

    name: str
    columns: list[str]
    rows: int


@dataclass(frozen=True)
class Backup:
    """A backup's index: when it was made, from which schema, and what it holds."""

    made: datetime
    schema: str
    tables: list[SavedTable]
    """The tables, each after those that it refers to."""

    def rows(self, table: str) -> int:
        return sum(each.rows for each in self.tables if each.name == table)


_index = TypeAdapter(Backup)


async def write(engine: AsyncEngine, file: Path, now: datetime) -> Backup:
    """Saves a backup as a new file."""
    return (await _write(engine, file.parent, [file.name], now))[1]


async def write_into(engine: AsyncEngine, folder: Path, now: datetime) -> tuple[Path, Backup]:
    """Saves a backup in a file that is named after the time."""
    return await _write(engine, folder, _names(now), now)


async def _write(
    engine: AsyncEngine, folder: Path, names: Iterable[str], now: datetime
) -> tuple[Path, Backup]:
    """Saves one snapshot of the ledger, whatever a running bot does meanwhile."""
    async with engine.connect() as connection:
        await connection.execution_options(isolation_level="REPEATABLE READ", postgresql_readonly=True)
        revision = await connection.run_sync(schema.revision)
        if revision is None:
            raise UserError("The database is empty. Run this with the same settings as the bot.")
        tables = await connection.run_sync(_columns)
        try:
            with drafts.draft_in(folder) as draft:
                with ZipFile(draft, "w", ZIP_DEFLATED) as archive:
                    saved = [await _copy_out(connection, archive, *table) for table in tables.items()]
                    backup = Backup(now, revision, saved)
                    archive.writestr(INDEX, _index.dump_json(backup, indent=2))
                return drafts.publish(draft, names), backup
        except OSError as error:
            if says_no_space(error):
                raise UserError(
                    f"Cannot write in {folder.absolute()}: its disk is full. "
                    "Free some space, or name a place on another disk."
                ) from None
            raise UserError(
                f"Cannot write in {folder.absolute()}: {error.strerror}. Name another place."
            ) from None


def checked(file: Path) -> Backup:
    """Reads a whole backup against its checksums, and returns its index."""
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


async def restore(engine: AsyncEngine, file: Path, backup: Backup, replace: bool) -> None:
    """Loads a backup in one transaction, so a failure changes nothing. Refilling memory is left on the agenda."""
    async with engine.begin() as connection:
        await connection.execute(select(func.pg_advisory_xact_lock(schema.MIGRATION_LOCK)))
        if await sessions.others_connected(connection):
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
        await _plan_resets(connection, banks, backup.made)


async def _clear(connection: AsyncConnection, replace: bool) -> set[str]:
    """Drops only what is ours, and returns the banks that belonged to it."""
    if await connection.run_sync(schema.revision) is None:
        return set()
    if not replace and await connection.scalar(text(_HOLDS_DATA)):
        raise UserError(
            "The database already holds data. Add --replace to lose it, "
            "or restore into an empty data folder or database."
        )
    # An earlier restore may have been cut short.
    unfinished = select(agenda.c.subject).where(agenda.c.duty == ChoreKind.RESET_BANK)
    banks = set(await connection.scalars(_BANKS.union(unfinished)))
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


async def _plan_resets(connection: AsyncConnection, replaced: set[str], due: datetime) -> None:
    # Those that came with the backup are about the memory of the installation that made it.
    await connection.execute(delete(agenda).where(agenda.c.duty == ChoreKind.RESET_BANK))
    chore = {"duty": ChoreKind.RESET_BANK, "person": "", "due_at": due, "run_at": due}
    for bank in sorted(replaced | set(await connection.scalars(_BANKS))):
        await connection.execute(insert(agenda).values(chore | {"subject": bank}))


def _columns(connection: Connection) -> dict[str, list[str]]:
    """Each table's columns as they are in the database, which may have an older schema than ours."""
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
    return (await driver_of(connection)).cursor()


def _copy(statement: str, table: str, columns: list[str]) -> sql.Composed:
    return sql.SQL(statement).format(sql.Identifier(table), sql.SQL(", ").join(map(sql.Identifier, columns)))


def _member(table: str) -> str:
    return f"{table}.tsv"


def _names(now: datetime) -> Iterator[str]:
    """Yields file names for a backup, numbering those that are made in the same second."""
    for number in count(1):
        yield f"standup-pm-{now:%Y%m%d-%H%M%S}{f'-{number}' * (number > 1)}.zip"


def _damaged(file: Path) -> UserError:
    return UserError(
        f"{file} is damaged, or is not a backup of Standup PM's. Nothing was changed. Try another copy."
    )
