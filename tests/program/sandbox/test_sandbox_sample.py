from datetime import UTC, datetime

import pytest

from standup_pm.sandbox.sample import populate


@pytest.mark.parametrize(
    ("now", "newest"),
    [
        ("2027-04-14 12:00", "2027-04-14"),
        ("2027-04-14 09:10", "2027-04-13"),
        ("2027-04-18 12:00", "2027-04-16"),
        ("2027-04-19 08:00", "2027-04-16"),
    ],
)
async def test_the_sample_is_six_working_weeks_up_to_the_last_standup(slack, client, clock, now, newest):
    clock.move_to(datetime.fromisoformat(f"{now}Z"))
    sample = await populate(slack, clock)
    await slack.invite_bot(sample.channel, by=sample.manager)
    history = await client.conversations_history(channel=sample.channel, limit=999)
    said = [message for message in history["messages"] if "subtype" not in message]
    days = {datetime.fromtimestamp(float(message["ts"]), UTC).date() for message in said}
    assert (str(max(days)), len(days)) == (newest, 30)
    assert all(day.weekday() < 5 for day in days)
    assert not any("{" in message["text"] for message in said)
