"""Setting up the ledger's connections, and beginning a transaction only when one is needed."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from enum import Enum, auto
from typing import Any

from sqlalchemy import Connection, Engine, event
from sqlalchemy.exc import DisconnectionError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine
from sqlalchemy.pool import ConnectionPoolEntry

from bot.adapters.pooling import adapt_to_pooler, closed_by_server, driver_of

# After this long, PostgreSQL frees the locks of a process that has frozen.
IDLE_SECONDS = 120
# These are keys of a connection's `info`.
POOLED, _PENDING = "pooled", "pending"


class Mode(Enum):
    """What happens when a block of statements comes to its first write or lock."""

    READ_WRITE = auto()
    READ_ONLY = auto()
    AUTOCOMMIT = auto()


def add_listeners(engine: Engine) -> None:
    """Has an engine set up and check its connections, and support `begin_lazily`."""
    event.listen(engine, "connect", _set_up)
    event.listen(engine, "checkout", _check_out)
    event.listen(engine, "begin", _limit_transaction)
    event.listen(engine, "before_cursor_execute", _begin_if_needed)


@asynccontextmanager
async def begin_lazily(engine: AsyncEngine, mode: Mode) -> AsyncIterator[AsyncConnection]:
    """Like `engine.begin`, but sends BEGIN only before the first statement that writes or takes a lock.

    Each statement has its own snapshot at READ COMMITTED, so a plain read gains nothing from a transaction.
    """
    async with engine.connect() as connection:
        driver = await driver_of(connection)
        await driver.set_autocommit(True)
        if mode is not Mode.AUTOCOMMIT:
            connection.info[_PENDING] = mode
        yield connection
        if not driver.autocommit:
            await connection.commit()


def _set_up(connection: Any, entry: ConnectionPoolEntry) -> None:
    entry.info[POOLED] = connection.run_async(adapt_to_pooler)
    if not entry.info[POOLED]:
        connection.cursor().execute(_idle_limit("SESSION"))
        connection.commit()


def _check_out(connection: Any, entry: ConnectionPoolEntry, _: object) -> None:
    """Has the pool replace a connection that the server has closed, and undoes `begin_lazily`."""
    if closed_by_server(connection.driver_connection):
        raise DisconnectionError
    entry.info.pop(_PENDING, None)
    connection.autocommit = False


def _begin_if_needed(connection: Connection, _: object, statement: str, *__: object) -> None:
    if _PENDING in connection.info and not _is_plain_read(statement):
        mode = connection.info.pop(_PENDING)
        connection.connection.dbapi_connection.autocommit = False  # type: ignore[union-attr]
        if mode is Mode.READ_ONLY:
            connection.exec_driver_sql("SET TRANSACTION READ ONLY")
        _limit_transaction(connection)


def _is_plain_read(statement: str) -> bool:
    """Whether it is a SELECT that neither locks rows nor calls a function such as `pg_advisory_xact_lock`."""
    return statement.startswith("SELECT") and " FOR " not in statement and "pg_" not in statement


def _limit_transaction(connection: Connection) -> None:
    """Sets the idle limit for each transaction behind a pooler, which would give a session's to other clients."""
    if connection.info[POOLED] and not connection.connection.autocommit:
        connection.exec_driver_sql(_idle_limit("LOCAL"))


def _idle_limit(scope: str) -> str:
    """The statement that has PostgreSQL end an idle transaction, so that a frozen replica loses its locks."""
    return f"SET {scope} idle_in_transaction_session_timeout = '{IDLE_SECONDS}s'"
