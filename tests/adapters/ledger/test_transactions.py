"""A transaction begins only at its first write or lock, and must still behave like one."""

import pytest
from sqlalchemy import exc, select, text

from bot.adapters.ledger import schema
from bot.adapters.ledger.tables import workspace
from bot.adapters.ledger.transactions import Mode, begin_lazily
from bot.adapters.pooling import driver_of
from standup_pm.embedded import scratch_database

ADD = workspace.insert().values(id="T1")


@pytest.fixture
async def engine(servers, migrated):
    async with scratch_database(servers, migrated) as url, schema.connected(url) as engine:
        yield engine


async def stored(engine):
    async with engine.connect() as connection:
        return list(await connection.scalars(select(workspace.c.id)))


async def test_only_a_write_or_a_lock_begins_a_transaction(engine):
    async def status_after(statement):
        async with begin_lazily(engine, Mode.READ_WRITE) as connection:
            await connection.execute(statement)
            return (await driver_of(connection)).info.transaction_status.name

    assert await status_after(select(workspace)) == "IDLE"
    for statement in (ADD, select(workspace).with_for_update(), text("SELECT pg_advisory_xact_lock(1)")):
        assert await status_after(statement) == "INTRANS"
    assert await stored(engine) == ["T1"]


async def test_a_failure_undoes_the_writes_that_followed_a_read(engine):
    async def fail(block):
        async with block as connection:
            await connection.execute(select(workspace))
            await connection.execute(ADD)
            await connection.execute(ADD)

    with pytest.raises(exc.IntegrityError):
        await fail(begin_lazily(engine, Mode.READ_WRITE))
    async with begin_lazily(engine, Mode.AUTOCOMMIT):
        pass
    # The pool hands out that connection again, and it must not be left committing each statement.
    with pytest.raises(exc.IntegrityError):
        await fail(engine.begin())
    assert await stored(engine) == []


async def test_a_read_only_block_refuses_a_write(engine):
    with pytest.raises(exc.InternalError, match="read-only"):
        async with begin_lazily(engine, Mode.READ_ONLY) as connection:
            await connection.execute(ADD)
    assert await stored(engine) == []


async def test_a_connection_that_the_server_closed_is_replaced_unnoticed(engine):
    async with engine.connect() as other:
        async with engine.connect() as doomed:
            pid = await doomed.scalar(text("SELECT pg_backend_pid()"))
        assert await other.scalar(text(f"SELECT pg_terminate_backend({pid}, 60000)"))
        assert await stored(engine) == []
