"""App Home, questions in a direct message, and the morning brief."""

import re
from datetime import date

from office import at

from bot.adapters.memory.client import MemoryUnavailable


async def home_of(office, name):
    await office.doing(office.slack.open_home(office.person(name)))
    return office.slack.home(office.person(name))


async def choose(office, name, entry, beside):
    person = office.person(name)
    await office.doing(office.slack.click(person, entry, message=office.slack.home(person), near=beside))
    return office.slack.home(person)


async def test_home_shows_my_work_who_waits_on_me_an_earlier_fix_and_my_areas(office, monkeypatch):
    async def away(*_, **__):
        raise MemoryUnavailable("down")

    await office.post("Ravi", "Today: shelf labels\nBlockers: the label printer's licence key has expired")
    await office.post("Tom", "Yesterday: fixed the barcode scanner beep\nToday: barcode scanner calibration")
    await office.until("03-02 10:00")
    fix = await office.post(
        "Ravi", "Yesterday: renewed the printer licence key in the portal\nBlockers: none"
    )
    await office.post("Mei", "Today: stock forecast\nBlockers: waiting on @Tom for the till logs")
    update = await office.post(
        "Tom", "Today: receipt layout by Friday\nBlockers: the receipt printer's licence key has expired"
    )

    home = await home_of(office, "Tom")
    mine, waiting, areas, risks = re.split("Waiting on you|Areas you have worked in|Risks in your", home.text)
    assert "· due Fri 5 Mar · since 2 Mar in #standup" in mine
    assert "Ravi got past something similar on 2 Mar: “renewed the printer licence key" in mine
    assert "stock forecast" not in home.text
    assert "Mei: “waiting on Tom for the till logs”" in waiting
    assert "Barcode scanner · 2 tasks" in areas
    assert "2 risks" in risks
    assert all(f"/p{ts.replace('.', '')}" in str(home.blocks) for ts in (fix, update))

    monkeypatch.setattr(office.bot.memory, "recall", away)
    without_memory = (await home_of(office, "Tom")).text
    assert "receipt layout" in without_memory
    assert "Memory is behind" in without_memory


async def test_a_first_visit_says_what_to_do_next(office):
    assert "/invite" in (await home_of(office, "Yuki")).text
    assert (
        "I haven't seen an update from you yet. Post one in #standup" in (await home_of(office, "Tom")).text
    )
    await choose(office, "Tom", "Write update in #standup", beside="")
    assert office.slack.modal(office.person("Tom"))
    await office.doing(office.slack.open_home(office.person("Mei"), tab="messages"))
    assert office.slack.home(office.person("Mei")) is None


async def test_an_item_is_corrected_finished_or_dropped_and_home_follows(office):
    await office.post(
        "Tom", "Today:\n- kiosk firmware by Tuesday\n- gift cards\nBlockers: waiting on @Mei for the fonts"
    )
    await home_of(office, "Tom")

    await choose(office, "Tom", "Correct", beside="kiosk")
    assert list(await office.submit("Tom", {"What it should say": " ?! "})) == ["What it should say"]
    await office.submit("Tom", {"What it should say": "kiosk <boot> screen", "Due": "2027-03-12"})
    assert "kiosk <boot> screen · due Fri 12 Mar" in office.slack.home(office.person("Tom")).text
    await choose(office, "Tom", "Correct", beside="fonts")
    await office.submit("Tom", {"What it should say": "waiting on @Mei for the icons"})
    assert f"waiting on <@{office.person('Mei')}> for the icons" in [
        w.text for w in (await office.team()).work
    ]

    assert "Dropped: “gift cards”" in (await choose(office, "Tom", "Drop", beside="gift cards")).text
    assert "No risks" in (await choose(office, "Tom", "Resolved", beside="icons")).text
    (left,) = (await office.team()).work
    assert (left.due, left.earlier_due) == (date(2027, 3, 12), None)
    assert "Nothing is open" in (await choose(office, "Tom", "Finished", beside="kiosk")).text


async def test_home_and_direct_questions_cover_exactly_the_channels_that_slack_says_i_am_in(office):
    finance = await office.open_channel("finance", ["Ines", "Tom"], private=True)
    legal = await office.open_channel("legal", ["Ines"])
    for channel, subject in [(office.channel, "kiosk"), (finance, "payroll"), (legal, "lawsuit")]:
        await office.post("Ines", f"Blockers: waiting for the {subject} audit report", channel)

    async def seen():
        answer = await office.ask(
            "Tom", "what about the audit report?", office.slack.dm(office.person("Tom"))
        )
        texts = (await home_of(office, "Tom")).text, answer.text
        return [[word for word in ("kiosk", "payroll", "lawsuit") if word in text] for text in texts]

    assert await seen() == [["kiosk", "payroll"]] * 2
    office.slack.faults.lost_events = 1
    await office.slack.leave(office.person("Tom"), finance)
    assert await seen() == [["kiosk"]] * 2


async def test_the_brief_covers_all_my_teams_once_on_each_day_that_i_work(office):
    office.person("Yuki", tz="Asia/Tokyo")
    tills = await office.open_channel("tills", ["Yuki", "Tom"])
    quiet = await office.open_channel("archive", ["Yuki", "Tom"])
    await office.post("Yuki", "Today: kiosk firmware")
    await office.post("Tom", "Blockers: waiting on @Yuki for the till logs", tills)
    await office.post("Tom", "Blockers: waiting for the tape drive", quiet)
    await office.say("Tom", "/pm pause", quiet)
    assert "09:00 (Asia/Tokyo)" in (await office.ask("Yuki", "/pm brief on")).text
    await office.say("Yuki", "/pm away from 3 March until 4 March")
    await office.until("03-02 00:30")
    await office.say("Yuki", "/pm brief on")
    await office.until("03-08 01:00")

    briefs = office.sent("morning")
    assert [(each.only_for, each.at.replace(microsecond=0)) for each in briefs] == [
        (office.person("Yuki"), at(f"03-0{day} 00:00")) for day in (2, 5, 8)
    ]
    assert "kiosk firmware" in briefs[0].text
    assert "Waiting on you\n✋ Tom" in briefs[0].text
    assert "tape drive" not in briefs[0].text

    await home_of(office, "Yuki")
    assert "Morning brief: off" in (await choose(office, "Yuki", "Turn off", beside="brief")).text
    await office.until("03-09 01:00")
    assert office.sent("morning") == briefs


async def test_a_brief_is_not_sent_with_nothing_to_say_or_hours_late(office):
    await home_of(office, "Tom")
    assert "Morning brief: on" in (await choose(office, "Tom", "Turn on", beside="brief")).text
    await office.until("03-02 10:00")
    await office.post("Tom", "Today: kiosk firmware")
    office.clock.move_to(at("03-03 14:00"))
    await office.until("03-03 15:00")
    assert office.sent("morning") == []

    office.clock.move_to(at("03-04 10:00"))
    await office.until("03-04 10:30")
    await office.say("Tom", "/pm away tomorrow")
    await office.say("Tom", "/pm back")
    assert len(office.sent("morning")) == 1
