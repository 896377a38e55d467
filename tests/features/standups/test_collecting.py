"""Standups by form: from the reminder to the thread and the ledger."""

import asyncio

import pytest
from office import at
from standup_form import BLOCKERS, DOING, answer, filled_in, open_work

from bot.core.work import WorkKind

pytestmark = pytest.mark.long

TICK = "Tick what is finished"


def reminded(office):
    """When each person was reminded, in UTC."""
    times = {}
    for sent in office.sent("reminder"):
        times.setdefault(office.slack.workspace.name_of(sent.only_for), []).append(f"{sent.at:%a %H:%M}")
    return times


async def test_an_update_takes_three_clicks_and_starts_from_the_last_one(office):
    await office.post(
        "Tom",
        "Today:\n- working on the thumbnail cache\n- kiosk firmware by Tuesday\nBlockers: waiting for @Mei's keys",
    )
    await office.say("Ines", "/pm set collect on")
    await office.until("03-03 09:00")
    reminder = office.sent_to("Tom")[-1]
    assert "thumbnail cache" in reminder.text
    assert not office.sent("standups")

    await office.click("Tom", "Write update", message=reminder)
    assert filled_in(office, "Tom")[BLOCKERS] == "waiting for @Mei's keys"
    await office.submit("Tom", {TICK: ["the thumbnail cache"]})

    (parent,), (posted,) = office.sent("standups"), office.sent("standup")
    assert (posted.thread, parent.thread) == (parent.ts, None)
    assert "Tom" in posted.text
    assert "✓ the thumbnail cache" in posted.text
    assert "Your update is in" in reminder.current_text
    team = await office.team()
    (task,), (blocker,) = team.tasks(office.person("Tom")), team.blockers(office.person("Tom"))
    assert (task.due, task.earlier_due, task.updates) == (at("03-02 00:00").date(), None, 2)
    assert (blocker.waiting_on, blocker.updates) == (office.person("Mei"), 2)


async def test_the_form_works_without_opting_in_and_nobody_is_reminded(office):
    await office.say("Tom", "/pm standup")
    assert await office.submit("Tom", {}) == {DOING: "Answer at least one question."}
    await office.submit("Tom", {DOING: "tell @channel & <!here> that a < b, ask @ravi, mail x@Mei.example"})

    (posted,) = office.sent("standup")
    assert "tell @channel & <!here> that a < b" in posted.text
    assert list(posted.pings) == [office.person("Ravi")]
    await office.until("03-02 12:00")
    assert reminded(office) == {}


async def test_a_teams_own_questions_are_asked_shown_and_read_for_what_they_are(office):
    await office.say("Ines", "/pm set question-done Which dragons did you slay?")
    await office.say("Ines", "/pm set question-blockers What did you do yesterday?")
    await office.say("Ines", "/pm set extra-questions How was the weekend? | Anything else?")
    posted = await answer(
        office,
        "Mei",
        {
            "Which dragons did you slay?": "stock forecast",
            DOING: "shelf labels",
            "What did you do yesterday?": "the label printer",
            "How was the weekend?": "Finished painting the fence",
            "Anything else?": "I'm off on Friday",
        },
    )

    assert "How was the weekend?\nFinished painting the fence" in posted.text
    assert await open_work(office) == ["shelf labels"]
    assert await open_work(office, WorkKind.BLOCKER) == ["the label printer"]
    assert len(await office.in_bank()) == 3
    assert (await office.team()).absence(office.person("Mei"), at("03-05 00:00").date())


async def test_a_blocker_that_is_taken_out_of_the_form_is_over(office):
    await answer(office, "Tom", {DOING: "gift cards\nreceipts", BLOCKERS: "no VPN token\nlegal's sign-off"})
    await office.until("03-02 10:00")
    await answer(office, "Tom", {BLOCKERS: "legal's sign-off"})
    assert await open_work(office, WorkKind.BLOCKER) == ["legal's sign-off"]

    await office.until("03-03 10:00")
    await answer(office, "Tom", {BLOCKERS: ""})
    assert await open_work(office, WorkKind.BLOCKER) == []
    assert await open_work(office) == ["gift cards", "receipts"]
    assert len(office.sent("standups")) == 3


async def test_only_its_author_edits_an_update_and_reading_history_leaves_it_as_it_is(office):
    await office.say("Ines", "/pm set question-doing Today:")
    posted = await answer(office, "Tom", {"Today:": "kiosk firmware"})
    (refusal,) = await office.click("Mei", "Edit", message=posted)
    assert "Only its author" in refusal.text

    await office.click("Tom", "Edit", message=posted)
    assert filled_in(office, "Tom")["Today:"] == "kiosk firmware"
    await office.submit("Tom", {"Today:": "receipt printer driver"})
    await answer(office, "Tom", {BLOCKERS: "no test device"})
    await office.until("03-03 09:00")

    assert office.sent("standup") == [posted]
    assert office.slack.reactions(office.channel, posted.ts) == []
    assert "receipt printer driver" in posted.current_text
    assert await open_work(office) == ["receipt printer driver"]
    assert [work.updates for work in (await office.team()).work] == [1, 1]
    assert "no test device" in office.sent("digest")[0].text
    assert "kiosk" not in await office.in_database()


async def test_an_update_is_forgotten_however_it_is_deleted_and_the_thread_can_start_again(office):
    await answer(office, "Tom", {DOING: "Larkspur contract"})
    await answer(office, "Tom", {"Take it back": ["Delete this update"]})
    by_an_admin = await answer(office, "Mei", {DOING: "Larkspur audit"})
    await office.doing(office.slack.delete(office.channel, by_an_admin.ts))
    assert await open_work(office) == []

    unnoticed = await answer(office, "Ravi", {DOING: "Larkspur pricing"})
    office.slack.faults.lost_events = 9
    await office.slack.delete(office.channel, unnoticed.ts)
    await office.slack.delete(office.channel, unnoticed.thread)
    office.slack.faults.lost_events = 0
    again = await answer(office, "Tom", {DOING: "shelf labels"})
    await office.until("03-02 09:00")

    assert again.thread == office.sent("standups")[1].ts
    assert await open_work(office) == ["shelf labels"]
    assert "Larkspur" not in await office.in_database()


async def test_people_who_answer_at_once_share_one_thread_though_a_reply_is_lost(office):
    names = ("Tom", "Ravi", "Mei")
    for name in names:
        await office.say(name, "/pm standup")
    office.slack.faults.lose_reply("chat.postMessage", 1)
    forms = (office.slack.submit(office.person(name), {DOING: f"{name}'s part"}) for name in names)
    await office.doing(asyncio.gather(*forms))

    (parent,) = office.sent("standups")
    assert [posted.thread for posted in office.sent("standup")] == [parent.ts] * 3


async def test_those_with_a_reason_are_not_reminded_and_nobody_is_named_in_public(office):
    slack = office.slack
    for name in ("Early", "Away", "Sick", "Recovered", "Reader", "Leaver", "Closed"):
        await slack.join(office.person(name), office.channel)
    await slack.join(office.person("Guest", outsider=True), office.channel)
    await office.say("Ines", "/pm set collect on")
    await office.say("Ines", "/pm set reminder 10:00")
    await office.say("Away", "/pm away tomorrow")
    await office.say("Reader", "/pm observe")
    await slack.update_person(office.person("Recovered"), status="Out sick", status_until=at("03-02 08:00"))
    await office.until("03-02 09:30")
    await office.post("Early", "Today: shelf labels")
    await answer(office, "Mei", {DOING: "stock forecast"})
    await office.doing(slack.join(office.person("Newcomer"), office.channel))
    slack.faults.lost_events = 3
    await slack.update_person(office.person("Sick"), status="Out sick")
    await slack.leave(office.person("Leaver"), office.channel)
    await slack.deactivate(office.person("Closed"))
    sent = await office.until("03-02 23:00")

    assert reminded(office).keys() == {"Ines", "Tom", "Ravi", "Recovered", "Newcomer"}
    assert all(each.only_for for each in sent)


async def test_each_person_is_reminded_at_their_own_time_and_a_change_moves_it(office):
    await office.slack.join(office.person("Yuki", tz="Asia/Tokyo"), office.channel)
    await office.say("Ines", "/pm set collect on")
    assert "07:30–15:30" in (await office.ask("Tom", "/pm hours 7:30-3:30")).text
    await office.say("Mei", "/pm hours half tomorrow 13-17")
    await office.doing(office.slack.update_person(office.person("Ravi"), tz="Europe/Helsinki"))
    await office.until("03-02 20:00")
    await office.say("Ines", "/pm set reminder 08:00")
    await office.until("03-03 20:00")

    assert reminded(office) == {
        "Yuki": ["Tue 00:00", "Wed 00:00"],
        "Ravi": ["Tue 07:00", "Wed 07:00"],
        "Tom": ["Tue 07:30", "Wed 08:00"],
        "Ines": ["Tue 09:00", "Wed 09:00"],
        "Mei": ["Tue 13:00", "Wed 09:00"],
    }


async def test_a_holiday_or_a_pause_silences_only_its_own_team(office):
    other = await office.open_channel("berlin", ["Jonas"])
    await office.until("03-07 12:00")
    await office.say("Jonas", "/pm set holidays DE-BE", other)
    await office.say("Jonas", "/pm set collect on", other)
    await office.say("Ines", "/pm set collect on")
    await office.until("03-08 12:00")
    await office.say("Ines", "/pm pause")
    await office.until("03-09 12:00")

    assert (reminded(office)["Tom"], reminded(office)["Jonas"]) == (["Mon 09:00"], ["Tue 09:00"])


async def test_a_sunday_to_thursday_team_and_its_part_timer_hear_nothing_on_days_off(office):
    await office.until("03-03 12:00")
    await office.say("Ines", "/pm set days sun-thu")
    await office.say("Ines", "/pm set collect on")
    await office.say("Mei", "/pm hours thu,fri")
    await office.until("03-07 12:00")

    assert (reminded(office)["Tom"], reminded(office)["Mei"]) == (["Thu 09:00", "Sun 09:00"], ["Thu 09:00"])


async def test_snoozing_skipping_and_reading_along(office):
    await office.say("Ines", "/pm set collect on")
    await office.until("03-02 09:00")
    for name in ("Tom", "Ravi", "Mei"):
        await office.click(name, "Snooze 1 hour")
    await office.click("Ravi", "Skip today")
    await office.post("Mei", "Today: stock forecast")
    await office.click("Ines", "I only read along")
    await office.until("03-02 16:30")
    await office.click("Tom", "Snooze 1 hour")
    await office.until("03-03 12:00")

    assert "won't ask again" in office.sent_to("Tom")[1].current_text
    assert reminded(office) == {
        "Tom": ["Tue 09:00", "Tue 10:00", "Wed 09:00"],
        "Ravi": ["Tue 09:00", "Wed 09:00"],
        "Mei": ["Tue 09:00", "Wed 09:00"],
        "Ines": ["Tue 09:00"],
    }


async def test_after_an_outage_a_reminder_is_a_little_late_or_not_sent(office):
    await office.say("Ines", "/pm set collect on")
    for back_up in ("03-02 09:20", "03-05 14:00"):
        office.clock.move_to(at(back_up))
        await office.until(back_up)
    await office.until("03-08 09:00")

    assert reminded(office)["Tom"] == ["Tue 09:20", "Mon 09:00"]
