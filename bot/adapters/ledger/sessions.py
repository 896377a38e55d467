"""Whether another process of ours is using the database."""

import asyncio

from sqlalchemy import func, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.adapters.ledger.schema import is_pooled
from bot.adapters.pooling import ACTIVE_SECONDS, APPLICATION, POOLED_APPLICATION

WATCH_SECONDS = 3 * ACTIVE_SECONDS
LOOKS = 30

# For each other session of that name: whether it has been used since this transaction began.
_OTHERS = text("""
    SELECT state <> 'idle' OR state_change > now() FROM pg_stat_activity
    WHERE datname = current_database() AND application_name = :name AND pid <> pg_backend_pid()
""")


async def others_connected(connection: AsyncConnection) -> bool:
    """Whether another bot uses the database. A pooler's sessions outlast their clients, so they are watched."""
    if await _others(connection, APPLICATION):
        return True
    if is_pooled(connection) or await _others(connection, POOLED_APPLICATION):
        for _ in range(LOOKS):
            if any(await _others(connection, POOLED_APPLICATION)):
                return True
            await asyncio.sleep(WATCH_SECONDS / LOOKS)
    return False


async def _others(connection: AsyncConnection, name: str) -> list[bool]:
    await connection.execute(select(func.pg_stat_clear_snapshot()))
    return list(await connection.scalars(_OTHERS, {"name": name}))
