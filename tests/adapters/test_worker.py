"""What the bot's own worker does for its jobs. `tests/runtime/test_faults.py` covers a lost database."""

import asyncio

import pytest

from bot.adapters import jobs, worker
from bot.adapters.jobs import Job, Jobs, Queue
from bot.adapters.ledger import schema
from standup_pm.embedded import scratch_database


@pytest.fixture
async def queue(servers, migrated, monkeypatch):
    """The queue, whose workers never poll, and a function that defers a job with each key."""
    monkeypatch.setattr(jobs, "POLL_SECONDS", 3600)
    async with scratch_database(servers, migrated) as url, schema.connected(url) as engine:
        opened = Jobs(url)

        async def defer(keys, lock=None, on=Queue.EVENTS):
            async with engine.begin() as connection:
                for key in keys:
                    await opened.defer(connection, Job.DELIVERY, on, lock, key=key)

        async with opened.app.open_async():
            yield opened, defer


@pytest.mark.parametrize(("lock", "most"), [("same", 1), (None, jobs.CONCURRENCY[Queue.EVENTS])])
async def test_a_job_starts_without_a_poll_when_its_lock_or_a_place_comes_free(queue, lock, most):
    opened, defer = queue
    started, running, counts = [], set(), []

    async def handle(_, key):
        started.append(key)
        running.add(key)
        counts.append(len(running))
        await asyncio.sleep(0.02)
        running.remove(key)

    opened.handlers[Job.DELIVERY] = handle
    await defer("abcde", lock)
    async with opened.working([Queue.EVENTS]):
        await asyncio.wait_for(opened.until_empty(), 60)
    assert started == list("abcde")
    assert max(counts) <= most


async def test_a_job_that_fails_or_outlasts_the_stop_is_left_to_be_tried_again(queue, monkeypatch):
    monkeypatch.setattr(worker, "STOP_SECONDS", 0.01)
    opened, defer = queue
    hanging = asyncio.Event()

    async def handle(_, key):
        if key == "fails":
            raise ValueError
        hanging.set()
        await asyncio.Event().wait()

    opened.handlers[Job.DELIVERY] = handle
    await defer(["fails", "hangs"])
    async with opened.working([Queue.EVENTS]):
        await hanging.wait()
    left = await opened.app.job_manager.list_jobs_async()
    assert [(job.status, job.attempts) for job in left] == [("todo", 1)] * 2


async def test_long_work_gives_way_while_someone_waits_but_not_for_ever(queue, monkeypatch):
    opened, defer = queue
    monkeypatch.setattr(jobs, "LONGEST_GIVING_WAY", 0.2)
    started, answered = asyncio.Event(), asyncio.Event()

    async def handle(_, key):
        started.set()
        await answered.wait()

    opened.handlers[Job.DELIVERY] = handle
    assert not await opened.give_way()
    await defer("a", on=Queue.REQUESTS)
    async with opened.working([Queue.REQUESTS]):
        await asyncio.wait_for(started.wait(), 60)
        assert await opened.give_way()
        answered.set()
        await asyncio.wait_for(opened.until_empty(), 60)
    assert not await opened.give_way()
