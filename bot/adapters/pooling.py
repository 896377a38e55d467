"""Connections that go through a pooler such as PgBouncer, which may run each transaction in another session."""

from typing import Any

import psycopg
from psycopg.rows import tuple_row

# By these names a restore sees that a bot is still running.
APPLICATION = "standup-pm"
POOLED_APPLICATION = "standup-pm (pooled)"
# A pooler's sessions outlast their clients, so behind one a bot is seen only if it queries this often.
ACTIVE_SECONDS = 1


async def adapt_to_pooler(connection: psycopg.AsyncConnection[Any]) -> bool:
    """Returns whether a new connection goes through a pooler, and if so turns off its prepared statements."""
    async with connection.cursor(row_factory=tuple_row) as cursor:
        # PostgreSQL greets a client with its process id. A pooler has no session yet, and makes one up.
        await cursor.execute("SELECT pg_backend_pid()")
        if pooled := await cursor.fetchone() != (connection.info.backend_pid,):
            connection.prepare_threshold = None
            # PgBouncer carries this setting, unlike most, along with the client.
            await cursor.execute("SELECT set_config('application_name', %s, false)", [POOLED_APPLICATION])
    await connection.commit()
    return pooled
