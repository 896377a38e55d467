from datetime import UTC, datetime

import pytest

from standup_pm.sandbox.sample import populate
from standup_pm.sandbox.trackers import Board
from standup_pm.settings import Settings
from standup_pm.simulation import simulated

pytestmark = pytest.mark.long


@pytest.mark.parametrize(
    ("now", "newest"),
    [
        ("2027-04-14 12:00", "2027-04-14"),
        ("2027-04-14 09:10", "2027-04-13"),
        ("2027-04-18 12:00", "2027-04-16"),
        ("2027-04-19 08:00", "2027-04-16"),
    ],
)
async def test_the_sample_is_four_working_weeks_up_to_the_last_standup(slack, client, clock, now, newest):
    clock.move_to(datetime.fromisoformat(f"{now}Z"))
    sample = await populate(slack, Board(clock), clock)
    await slack.invite_bot(sample.channel, by=sample.manager)
    history = await client.conversations_history(channel=sample.channel, limit=999)
    said = [message for message in history["messages"] if "subtype" not in message]
    days = {datetime.fromtimestamp(float(message["ts"]), UTC).date() for message in said}
    assert (str(max(days)), len(days)) == (newest, 20)
    assert all(day.weekday() < 5 for day in days)
    assert not any("{" in message["text"] for message in said)


async def _threads(slack, client, clock):
    """Each of the sample's messages, with its replies after it."""
    sample = await populate(slack, Board(clock), clock)
    await slack.invite_bot(sample.channel, by=sample.manager)
    history = await client.conversations_history(channel=sample.channel, limit=999)
    return [
        (await client.conversations_replies(channel=sample.channel, ts=message["ts"]))["messages"]
        if message.get("reply_count")
        else [message]
        for message in history["messages"]
    ]


async def test_a_named_thread_is_returned_to_on_later_days(slack, client, clock):
    clock.move_to(datetime(2027, 4, 14, 12, tzinfo=UTC))
    [outage] = [each for each in await _threads(slack, client, clock) if "docks offline" in each[0]["text"]]
    days = {datetime.fromtimestamp(float(message["ts"]), UTC).date() for message in outage}
    assert sorted(map(str, days)) == ["2027-03-29", "2027-03-31", "2027-04-01", "2027-04-13"]


@pytest.mark.parametrize(
    ("today", "moved", "promised"),
    [(12, "from 9 April to 22 April", "Thursday"), (16, "from 15 April to 28 April", "Wednesday")],
)
async def test_dates_and_weekdays_follow_the_day_of_the_demo(slack, client, clock, today, moved, promised):
    clock.move_to(datetime(2027, 4, today, 12, tzinfo=UTC))
    said = "\n".join(message["text"] for thread in await _threads(slack, client, clock) for message in thread)
    assert f"Nightjar is moving {moved}" in said
    assert f"update the setup guide by {promised}" in said
    assert "{" not in said


@pytest.mark.parametrize("today", [12, 16], ids=["Monday", "Friday"])
async def test_the_first_morning_has_each_kind_of_risk_and_a_nudge(servers, clock, today):
    clock.move_to(datetime(2027, 4, today, 12, tzinfo=UTC))
    async with simulated(Settings(), servers, clock) as simulation:
        sample = await populate(simulation.slack, Board(clock), clock)
        await simulation.slack.invite_bot(sample.channel, by=sample.manager)
        await simulation.settle()
        await simulation.next_morning()
        sent = simulation.slack.sent

    [digest] = [each for each in sent if each.text.startswith("Digest for")]
    shown = "\n".join(each.text for each in sent if digest.ts in (each.ts, each.thread))
    assert "6 risks" in digest.text
    assert "pooled data plan" in digest.text
    for risk in ("payment terminals", "test bikes", "budget", "PR #412", "runbook", "no-parking geofences"):
        assert risk in shown
    [nudge] = [each for each in sent if each.only_for]
    assert nudge.only_for == sample.people["Obi"]
    assert "Lena could take" in nudge.text
