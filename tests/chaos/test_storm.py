"""One bot that is killed again and again, while each service fails in turn."""

import asyncio
import os
from collections import Counter
from contextlib import asynccontextmanager
from dataclasses import dataclass
from itertools import product
from random import Random

import pytest
from crowd import TICKET, Crowd, model_answer
from rig import until_none

from bot.runtime.catch_up import SETTLING

pytestmark = pytest.mark.chaos

SEED = int(os.environ.get("CHAOS_SEED", "1"))
CLOSED_SECONDS = 8
WHILE_DOWN = 5
MOST_ROUNDS = 30


@asynccontextmanager
async def postgres_killed(rig):
    await rig.crash("postgres")
    yield
    await rig.servers.children["postgres"].ready()


@asynccontextmanager
async def postgres_closed(rig):
    await rig.allow_connections(False)
    yield
    await asyncio.sleep(CLOSED_SECONDS)
    await rig.allow_connections(True)


@asynccontextmanager
async def hindsight_killed(rig):
    await rig.crash("hindsight")
    yield


@asynccontextmanager
async def hindsight_emptied(rig):
    await rig.servers.memory_ready()
    for (bank,) in await rig.query("SELECT bank FROM channels"):
        await rig.memory.erase(bank)
    yield


def model_failing(kind):
    @asynccontextmanager
    async def outage(rig):
        rig.groq.fail(kind)
        yield
        rig.groq.recover()

    return outage


@dataclass(frozen=True)
class Storm:
    updates: int
    commands: int
    kills: int
    deletions: int
    outages: dict
    """By the life of the bot that each falls in."""


FULL = Storm(
    updates=1000,
    commands=50,
    kills=20,
    deletions=20,
    outages={
        2: model_failing("429"),
        4: postgres_closed,
        6: hindsight_killed,
        8: model_failing("503"),
        11: postgres_killed,
        13: model_failing("hang"),
        15: hindsight_emptied,
        17: postgres_killed,
    },
)
# Hindsight is away here too, since the bot starts before it does.
SHORT = Storm(
    updates=60, commands=8, kills=2, deletions=0, outages={0: postgres_closed, 1: model_failing("429")}
)


@pytest.mark.parametrize("storm", [SHORT, FULL], ids=["short", "full"])
async def test_nothing_is_lost_and_nothing_is_said_twice(rig, storm):
    random, bot = Random(SEED), rig.replica()
    crowd, rig.groq.answer = Crowd(rig.slack, random), model_answer
    await bot.start()
    await crowd.gather()
    # Something to edit and delete.
    for _ in range(WHILE_DOWN):
        await crowd.update()

    for life, actions in enumerate(lives(storm, crowd, random)):
        if outage := storm.outages.get(life):
            middle = len(actions) // 2
            before = await act(rig, actions[: middle // 2], random)
            async with outage(rig):
                during = await act(rig, actions[middle // 2 : middle], random)
            await asyncio.gather(before, during)
            await hears_again(rig, crowd)
            actions = actions[middle:]
        under_way = await act(rig, actions, random)
        assert bot.alive
        bot.kill()
        await under_way
        for _ in range(WHILE_DOWN):
            await crowd.update()
        await crowd.question()
        if life == storm.kills - 1 and storm.deletions:
            # History is believed about a deletion only once the message is this old.
            await asyncio.sleep(SETTLING.total_seconds())
        await bot.start()

    await rig.servers.memory_ready()
    await until_none(lambda: wrong_updates(rig, crowd, among="text <> ''"))
    await read_the_rest(rig, crowd)
    await until_none(lambda: wrong_updates(rig, crowd, among="body IS NOT NULL"))
    await until_none(lambda: unanswered(rig, crowd))
    await until_none(lambda: wrong_records(rig, crowd))
    await until_none(rig.bank_differences)
    await until_none(rig.unfinished_jobs)
    await report(rig, crowd)
    rig.assert_no_harm()


def lives(storm, crowd, random):
    """What people do in each life of the bot."""
    actions = [crowd.update] * (storm.updates - storm.kills * WHILE_DOWN - len(storm.outages) - WHILE_DOWN)
    actions += [crowd.command] * storm.commands + [crowd.delete] * storm.deletions
    actions += [crowd.edit] * (storm.updates // 20) + [crowd.question] * storm.kills
    random.shuffle(actions)
    return [actions[life :: storm.kills] for life in range(storm.kills)]


async def act(rig, actions, random):
    """Nobody waits for anybody else. Returns what to await for the last acknowledgements."""
    faults, started = rig.slack.faults, []
    for action in actions:
        fault = random.choice(["lost_events", "duplicated_events", "reordered_events", "reply", *[None] * 12])
        if fault == "reply":
            faults.lose_reply(error=random.choice([None, "internal_error"]))
        elif fault:
            setattr(faults, fault, 1)
        started.append(asyncio.create_task(action()))
        await asyncio.sleep(random.uniform(0, 0.3))
    return asyncio.gather(*started)


async def hears_again(rig, crowd):
    """The same process, with no restart to help it."""

    async def missing():
        return not await rig.query("SELECT ts FROM messages WHERE channel = %s AND ts = %s", *newest)

    rig.slack.faults.lost_events = rig.slack.faults.reordered_events = 0
    await crowd.update()
    newest = next(reversed(crowd.updates))
    await until_none(missing)


async def wrong_updates(rig, crowd, among):
    rows = await rig.query(f"SELECT channel, ts, text FROM messages WHERE {among}")
    return {
        (channel, ts): TICKET.search(text)[0] for channel, ts, text in rows
    }.items() ^ crowd.updates.items()


async def read_the_rest(rig, crowd):
    """A batch that is not full waits an hour for the model, unless someone asks a question."""
    for _ in range(MOST_ROUNDS):
        waiting = await rig.query("SELECT DISTINCT channel FROM messages WHERE awaits_model")
        if not waiting:
            return
        for (channel,) in waiting:
            await crowd.question(channel)
        await until_none(lambda: unanswered(rig, crowd))
    raise AssertionError(f"The model has not read all of {waiting}.")


async def wrong_records(rig, crowd):
    rows = await rig.query("SELECT kind, body ->> 'text' FROM records WHERE body IS NOT NULL")
    held = Counter((kind, TICKET.search(text)[0]) for kind, text in rows)
    wanted = Counter(product(["message", "task"], crowd.updates.values()))
    wanted.update({each for each in held if each[0] == "decision"})
    return (held - wanted) + (wanted - held)


async def unanswered(rig, crowd):
    posted = rig.posts().keys() | rig.posts(private=True).keys()
    return [keys for keys in crowd.owed if not keys & posted]


async def report(rig, crowd):
    private, logged = rig.posts(private=True), rig.logged()
    figures = dict(crowd.did) | {
        "kills": logged["listening"] - 1,
        "jobs recovered": logged["job_recovered"],
        "jobs put off for crashing": logged["job_put_off"],
        "records, in the ledger and the banks": (await rig.query("SELECT count(*) FROM records"))[0][0],
        "posts": len(rig.posts()),
        "requests told that they failed": sum(key.startswith("problem:") for key in private),
        "private replies": len(private),
        "private replies repeated": private.total() - len(private),
        "late acknowledgements": len(rig.slack.refused),
    }
    print(f"\nSeed {SEED}", *(f"{value:6} {name}" for name, value in figures.items()), sep="\n")
