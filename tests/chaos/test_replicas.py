"""Three replicas on one PostgreSQL and one Hindsight."""

import asyncio
import json
import time
from collections import Counter
from datetime import timedelta

import pytest
from rig import until_none

from bot.adapters.slack.client import key_of
from bot.core.clock import wall_clock

pytestmark = pytest.mark.chaos

CHANNELS = 500
KILL_AFTER = CHANNELS // 10


async def test_each_channel_gets_one_digest_though_a_replica_is_killed_at_digest_time(rig):
    slack = rig.slack
    channels = [slack.add_channel(f"crew-{number}") for number in range(CHANNELS)]
    for number, channel in enumerate(channels):
        person = slack.add_person(f"Sailor {number}")
        await slack.invite_bot(channel, person)
        await slack.say(person, channel, f"Blockers: waiting for berth {number} to be dredged")

    def digests():
        return Counter(
            sent.channel for sent in slack.sent if (key_of(sent.blocks) or "").startswith("digest:")
        )

    async def unread():
        retained = await rig.query("SELECT count(*) FROM records WHERE retained AND kind = 'blocker'")
        return CHANNELS - retained[0][0]

    async def without_digest():
        return len(set(channels) - digests().keys())

    async def unrecorded():
        return CHANNELS - (await rig.query("SELECT count(*) FROM digests"))[0][0]

    await rig.servers.memory_ready()
    replicas = [rig.replica() for _ in range(3)]
    await asyncio.gather(*(replica.start() for replica in replicas))
    await until_none(unread)
    await until_none(rig.unfinished_jobs)

    slack.faults.lose_reply(times=10)
    await make_it_digest_time(rig)
    started = time.monotonic()
    async with asyncio.timeout(300):
        while digests().total() < KILL_AFTER:
            await asyncio.sleep(0.01)
    replicas[0].kill()
    await until_none(without_digest)
    seconds = time.monotonic() - started
    # A digest whose reply was lost is tried again after a pause, and that is when it could be doubled.
    await until_none(unrecorded)
    await until_none(rig.unfinished_jobs)

    assert digests() == Counter(channels)
    recovered = rig.logged()["job_recovered"]
    assert recovered, "the replica was idle when it was killed"
    rig.assert_no_harm()
    print(f"\n{CHANNELS} digests in {seconds:.0f} s, with {recovered} jobs taken over")


async def make_it_digest_time(rig):
    """The real process has only the real clock, so the digest is moved to it."""
    at = wall_clock().replace(microsecond=0) + timedelta(seconds=1)
    settings = json.dumps({"digest_at": at.time().isoformat(), "days": list(range(7)), "timezone": "UTC"})
    await rig.query("UPDATE channels SET settings = settings || %s::jsonb", settings)
    await rig.query("UPDATE agenda SET due_at = %s, run_at = %s WHERE duty = 'digest'", at, at)
