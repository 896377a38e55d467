"""Checks on pooled connections, both in our own pools and behind a pooler such as PgBouncer."""

import select
from typing import Any, cast

import psycopg
from psycopg.rows import tuple_row
from sqlalchemy.ext.asyncio import AsyncConnection

# By these names a restore sees that a bot is still running.
APPLICATION = "standup-pm"
POOLED_APPLICATION = "standup-pm (pooled)"
# A pooler's sessions outlast their clients, so behind one a bot is seen only if it queries this often.
ACTIVE_SECONDS = 1


async def driver_of(connection: AsyncConnection) -> psycopg.AsyncConnection[Any]:
    """The psycopg connection under one of SQLAlchemy's."""
    return cast(psycopg.AsyncConnection[Any], (await connection.get_raw_connection()).driver_connection)


def closed_by_server(connection: psycopg.AsyncConnection[Any]) -> bool:
    """Whether an idle connection has been closed from the other end, which takes no round trip to find out."""
    if connection.closed:
        return True
    # An idle connection is sent nothing but the server's last error and the end of the stream.
    poll = select.poll()
    poll.register(connection.fileno(), select.POLLIN)
    return bool(poll.poll(0))


async def adapt_to_pooler(connection: psycopg.AsyncConnection[Any]) -> bool:
    """Returns whether a new connection goes through a pooler, and if so turns off its prepared statements.

    A pooler may run each transaction in another session, where the statement was never prepared.
    """
    async with connection.cursor(row_factory=tuple_row) as cursor:
        # PostgreSQL greets a client with its process id. A pooler has no session yet, and makes one up.
        await cursor.execute("SELECT pg_backend_pid()")
        if pooled := await cursor.fetchone() != (connection.info.backend_pid,):
            connection.prepare_threshold = None
            # PgBouncer carries this setting, unlike most, along with the client.
            await cursor.execute("SELECT set_config('application_name', %s, false)", [POOLED_APPLICATION])
    await connection.commit()
    return pooled
