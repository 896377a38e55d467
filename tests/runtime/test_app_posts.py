"""Posts by workflows and through apps, as events and from history."""

import pytest

from bot.adapters.slack.blocks import note
from bot.runtime.catch_up import catch_up
from bot.runtime.posting import post


@pytest.mark.parametrize("live", [True, False], ids=["events", "history"])
async def test_each_post_is_credited_to_the_person_who_wrote_it_and_a_bots_to_nobody(office, live):
    slack, channel = office.slack, office.channel
    ines, tom, ravi, mei = office.people.values()
    nightly, relay = slack.add_bot_user("Nightly"), slack.add_bot_user("Relay")
    slack.faults.lost_events = 0 if live else 99

    await slack.workflow_submission(ines, channel, {"What will you do today?": "tracking page"})
    await slack.workflow_submission(tom, channel, {"What do you need?": "I need a monitor"}, "Equipment")
    await slack.say(tom, channel, "I'm blocked on the rack budget", app="Deskpost")
    await slack.say(tom, channel, "Standup for Monday\nToday: cabling", app="Deskpost")
    await slack.say(mei, channel, "Today: fixing https://example.com/SHOP-77", chips="attachment_mention")
    await slack.say(nightly, channel, "Yesterday: 14 builds\nToday: caches", app="Nightly")
    await slack.say(relay, channel, "Ravi posted an update\nToday: shelf labels", app="Relay")
    await post(office.bot, channel, "own:1", note(f"Standup from <@{mei}>\nYesterday: vat\nToday: tills"))
    await office.simulation.settle()
    if not live:
        await catch_up(office.bot, await office.bot.joined(channel))

    assert {(work.owner, work.text) for work in (await office.team()).work} == {
        (ines, "tracking page"),
        (tom, "I'm blocked on the rack budget"),
        (tom, "cabling"),
        (mei, "fixing https://example.com/SHOP-77"),
        (ravi, "shelf labels"),
    }


async def test_a_question_through_an_app_is_answered_for_a_person_but_not_for_a_bot(office):
    office.people["Nightly"] = office.slack.add_bot_user("Nightly")
    assert await office.say("Nightly", "@pm who is blocked?", app="Nightly") == []
    assert len(await office.say("Tom", "@pm who is blocked?", app="Deskpost")) == 1
