"""The settings form, pausing, and commands under other names."""

import re
from dataclasses import replace
from datetime import time

from office import Office

from bot.core.channels import ChannelSettings, Thresholds
from standup_pm.settings import Settings
from standup_pm.simulation import simulated


async def settings_of(office):
    return (await office.team()).channel.settings


async def test_the_form_shows_each_error_at_its_field_and_announces_only_what_changed(office):
    await office.say("Tom", "/pm settings")
    errors = await office.submit("Tom", {"Time zone": "Lisbn", "Public holidays": "Narnia", "Nudges": "Off"})
    assert list(errors) == ["Time zone", "Public holidays"]
    assert "Did you mean Europe/Lisbon?" in errors["Time zone"]
    assert await settings_of(office) == ChannelSettings(conversation=True)

    changes = {"Time zone": "asia/dubai", "Working days": ["Sun", "Mon", "Tue"], "Observers": ["Mei"]}
    assert await office.submit("Tom", changes | {"Extra questions": "Any demos, @channel?"}) == {}
    (said,) = office.sent("settings")
    assert said.text.splitlines()[:5] == [
        "⚙️ Tom changed my settings:",
        "• Time zone: Asia/Dubai",
        "• Working days: Sun–Tue",
        "• Observers: Mei",
        "• Extra questions: Any demos, @channel?",
    ]
    assert (said.only_for, said.pings) == (None, [])
    await office.post("Tom", "Today: kiosk firmware")
    await office.until("03-02 05:00")
    assert len(office.sent("digest")) == 1


async def test_two_people_with_the_form_open_do_not_undo_each_other(office):
    for name in ("Tom", "Mei", "Ravi"):
        await office.say(name, "/pm settings")
    await office.submit("Tom", {"Digest time": "10:15"})
    await office.submit("Mei", {"Days until a task is stalled": 8})
    await office.submit("Ravi", {"Time zone": "utc"})

    both = replace(
        ChannelSettings(conversation=True), digest_at=time(10, 15), thresholds=Thresholds(stalled_days=8)
    )
    assert await settings_of(office) == both
    assert len(office.sent("settings")) == 2
    assert "Nothing has changed" in office.sent_to("Ravi")[-1].text


async def test_a_paused_channel_hears_nothing_unasked_and_is_up_to_date_when_it_resumes(office):
    office.slack.faults.fail("chat.postMessage", "service_unavailable", 1)
    await office.say("Ines", "/pm pause")
    (announcement,) = await office.until("03-01 10:05")
    assert "Ines paused me here" in announcement.text

    ts = await office.post("Tom", "Today: gift cards\nBlockers: waiting for the bank's test cards")
    assert office.slack.reactions(office.channel, ts) == []
    assert await office.until("03-02 12:00") == []
    status = (await office.ask("Mei", "/pm status")).text
    assert "Paused" in status
    assert "Next digest" not in status
    assert "/pm away" in (await office.ask("Mei", "/pm pause until Friday")).text

    assert "Mei resumed me" in (await office.ask("Mei", "/pm resume")).text
    await office.until("03-03 09:00")
    (digest,) = office.sent("digest")
    assert "test cards" in digest.text


async def test_renamed_commands_work_and_are_the_only_names_shown(servers, migrated, clock, logs):
    names = {"standup_pm_assign_command": "/who", "standup_pm_pm_command": "/standups"}
    async with simulated(Settings(**names), servers, clock, migrated) as simulation:
        office = Office(simulation)
        office.channel = await office.open_channel("standup")
        for command in ("/standups help", "/standups pause", "/standups pasue", "/who mend the till"):
            assert await office.say("Tom", command)
        await office.doing(office.slack.open_home(office.person("Tom")))

        shown = "\n".join(each.text for each in (*office.slack.sent, office.slack.home(office.person("Tom"))))
        assert set(re.findall(r"(?<![\w/])/[a-z]+", shown)) == {"/who", "/decide", "/standups"}
