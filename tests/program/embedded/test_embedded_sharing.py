"""Commands that overlap in one data folder, and the advice for a server that fails."""

import asyncio

import psycopg
import pytest

from bot.core.errors import UserError
from standup_pm.embedded import database_only, lifecycle, postgres
from standup_pm.embedded.advice import advising_on_database, memory_advice
from standup_pm.settings import Settings


@pytest.mark.parametrize("external", [False, True])
def test_advice_names_a_url_only_if_it_is_set(external):
    urls = {"database_url": "postgresql://ledger.invalid/pm", "hindsight_url": "http://memory.invalid"}
    settings = Settings(**urls if external else {})

    with pytest.raises(UserError, match="connection lost") as refusal, advising_on_database(settings):
        raise psycopg.OperationalError("connection lost")

    assert ("DATABASE_URL" in str(refusal.value), "postgres.log" in str(refusal.value)) == (
        external,
        not external,
    )
    assert ("HINDSIGHT_URL" in memory_advice(settings)) == external


@pytest.mark.slow
async def test_a_command_keeps_its_database_up_for_one_that_borrows_it(tmp_path, monkeypatch):
    settings, started, borrowed = Settings(standup_pm_data_dir=tmp_path), asyncio.Event(), asyncio.Event()
    said = asyncio.Queue()
    monkeypatch.setattr(lifecycle, "announce", said.put_nowait)

    async def first():
        async with database_only(settings):
            started.set()
            await borrowed.wait()

    lender = asyncio.create_task(first())
    await started.wait()
    async with database_only(settings) as url:
        borrowed.set()
        assert "Waiting for another" in await asyncio.wait_for(said.get(), 60)
        assert await postgres.answers(url)

    # This one comes while the first is stopping, and starts the database anew.
    async with database_only(settings) as again:
        assert await postgres.answers(again)
    await lender
    assert not await postgres.answers(url)


@pytest.mark.slow
async def test_a_command_that_needs_memory_waits_for_a_backup(tmp_path, monkeypatch):
    settings, said = Settings(standup_pm_data_dir=tmp_path), asyncio.Queue()
    monkeypatch.setattr(lifecycle, "announce", said.put_nowait)

    async def second():
        async with lifecycle.servers(settings, attach=True) as running:
            return set(running.children)

    async with database_only(settings):
        waiting = asyncio.create_task(second())
        assert "Waiting for another" in await asyncio.wait_for(said.get(), 60)

    assert await waiting == {"postgres", "hindsight"}
