"""The morning digest, its buttons, and the private messages that follow from it."""

import re

import pytest
from office import at

pytestmark = pytest.mark.long

BLOCKED = "Today: shelf labels\nBlockers: waiting on @Ravi for the printer driver"
FIVE_TASKS = "Today:\n- barcode scanner\n- PDF invoices for suppliers\n- freezer alarms\n- rota planner\n- door counter"


@pytest.fixture(autouse=True)
async def _no_weekly_review(office):
    """It has tests of its own, and each Friday's chart costs a second."""
    await office.say("Ines", "/pm set review off")


def times(office):
    return [f"{digest.at:%a %d %H:%M}" for digest in office.sent("digest")]


async def test_one_digest_each_working_day_at_local_time_through_a_clock_change(office):
    await office.until("03-25 10:00")
    announcement = await office.ask("Ines", "/pm set timezone europe/lisbon")
    await office.post("Tom", BLOCKED)
    await office.until("03-30 23:00")

    assert "Europe/Lisbon" in announcement.text
    assert announcement.only_for is None
    assert times(office) == ["Fri 26 09:00", "Mon 29 08:00", "Tue 30 08:00"]


async def test_holidays_and_working_weeks_are_each_channels_own(office):
    await office.until("03-25 10:00")
    gulf = await office.open_channel("gulf")
    await office.say("Ines", "/pm set holidays PT")
    await office.say("Ines", "/pm set days sun-thu", gulf)
    await office.post("Tom", BLOCKED)
    await office.post("Tom", BLOCKED, gulf)
    await office.until("03-29 12:00")

    days = [
        (each.channel == gulf, f"{each.at:%a}", re.search(r"\d working days?", each.text)[0])
        for each in office.sent("digest")
    ]
    assert sorted(days) == [
        (False, "Mon", "1 working day"),
        (True, "Mon", "2 working days"),
        (True, "Sun", "1 working day"),
    ]


async def test_a_friday_evening_update_appears_once_and_a_late_one_causes_no_second_digest(office):
    await office.until("03-05 19:00")
    await office.post("Tom", "Today: shelf labels, done by tonight")
    await office.until("03-08 09:01")
    await office.post("Mei", "Yesterday: fixed the freezer alarms\nToday: rota planner")
    answer = await office.ask("Ines", "/assign freezer alarms go off at night")
    await office.say("Ines", "/pm set digest 11:00")
    await office.until("03-08 23:00")

    assert times(office) == ["Mon 08 09:00"]
    assert "had this down for Fri 5 Mar" in office.sent("digest")[0].text
    assert answer.text.startswith("Mei")


async def test_a_blocker_is_the_waiters_and_ages_until_it_is_cleared(office):
    await office.post("Tom", BLOCKED)
    await office.post("Mei", "Today: rota planner\nBlockers: none today")
    await office.until("03-03 10:00")
    first, second = office.sent("digest")
    assert "Tom is waiting on Ravi · raised 1 working day ago · new" in first.text
    assert "Tom is waiting on Ravi · raised 2 working days ago\n" in second.text
    assert "Mei" not in second.text
    assert not second.pings

    _, asked = await office.click("Ines", "Ask Ravi")
    assert (asked.only_for, "printer driver" in asked.text) == (office.person("Ravi"), True)
    await office.post("Tom", "not blocked any more")
    assert "Since cleared: Tom" in second.current_text
    await office.until("03-08 10:00")
    assert times(office)[2:] == ["Thu 04 09:00"]
    assert "Cleared: Tom" in office.sent("digest")[2].text


async def test_resolved_and_not_a_risk_are_remembered(office):
    await office.post("Tom", BLOCKED)
    await office.post("Mei", "Today: rota planner\nBlockers: the holiday calendar is out of date")
    (digest,) = await office.until("03-02 09:00")
    await office.doing(office.slack.click(office.person("Ines"), "Resolved", near="printer driver"))
    await office.doing(office.slack.click(office.person("Ines"), "Not a risk", near="holiday calendar"))

    assert "Since cleared by Ines: Tom" in digest.current_text
    assert "Not a risk, says Ines: Mei" in digest.current_text
    await office.post("Mei", "Today: rota planner\nBlockers: the holiday calendar is still out of date")
    (digest,) = await office.until("03-03 09:00")
    assert "no risks" in digest.text


async def test_a_deleted_blocker_leaves_the_posted_digest(office):
    ts = await office.post("Tom", BLOCKED)
    (digest,) = await office.until("03-02 09:00")
    await office.doing(office.slack.delete(office.channel, ts))

    assert "printer" in digest.text
    assert "printer" not in digest.current_text


async def test_a_blocker_that_goes_quiet_leaves_the_digest_and_its_owner_is_asked_once(office):
    await office.post("Tom", BLOCKED)
    await office.until("03-11 10:00")

    assert times(office)[-1] == "Fri 05 09:00"
    (question,) = office.sent_to("Tom")
    assert (question.at.day, "still holding you up" in question.text) == (8, True)
    await office.click("Tom", "Still blocked")
    assert "Tom is waiting on Ravi · raised 9 working days ago" in (await office.until("03-12 09:00"))[0].text


async def test_memory_follows_a_blocker_into_other_words(office):
    await office.post("Tom", "Today: shelf labels\nBlockers: the label printer is broken")
    await office.until("03-02 10:00")
    await office.post("Tom", "Today: shelf labels\nBlockers: our sticker printing machine does not work")
    (digest,) = await office.until("03-03 09:00")

    assert "1 risk\n⛔ Tom is held up · raised 2 working days ago" in digest.text


async def test_it_recalls_an_earlier_fix_and_who_has_room_to_help(office):
    await office.post("Mei", "Today: kiosk rollout\nBlockers: the card terminal rejects our TLS certificate")
    await office.until("03-02 10:00")
    fix = "Yesterday: fixed the card terminal TLS certificate by adding the intermediate chain"
    await office.post("Mei", f"{fix}\nToday: posters\nBlockers: none")
    await office.until("04-12 10:00")
    await office.post("Mei", "Today: rota planner")
    await office.post(
        "Tom", "Today: self checkout\nBlockers: the payment terminal refuses the TLS certificate"
    )
    (digest,) = await office.until("04-13 09:00")

    assert "Mei got past something similar on 2 Mar" in digest.text
    assert "intermediate chain" in digest.text
    assert "Mei has room, and could help with Tom's" in digest.text


async def test_nobody_is_offered_to_help_with_a_full_diary(office):
    await office.post("Mei", "Yesterday: fixed the exams page\nToday: posters")
    await office.post("Tom", "Today: self checkout\nBlockers: no time, exams")
    (digest,) = await office.until("03-02 09:00")

    assert "Tom is held up" in digest.text
    assert "could help" not in digest.text


async def test_sixty_risks_fit_slacks_limits_and_the_cut_is_stated(office):
    for number in range(12):
        blockers = "\n".join(
            f"- waiting on ticket OPS-{number}{n} " + "and more detail " * 30 for n in range(5)
        )
        await office.slack.say(office.person(f"Dev{number}"), office.channel, f"Blockers:\n{blockers}")
    top, detail = await office.until("03-02 09:00")

    assert "60 risks" in top.text
    assert top.buttons.count("Resolved") == 5
    assert "55 more risks in the thread" in top.text
    assert (detail.thread, "left out: 40 blocker" in detail.text) == (top.ts, True)


async def test_a_deactivation_that_was_missed_is_noticed_and_the_work_can_be_reassigned(office):
    await office.post("Tom", "Today: freezer alarms over SMS")
    await office.post("Mei", "Yesterday: fixed the freezer alarm thresholds\nToday: posters")
    office.slack.faults.lost_events = 1
    await office.slack.deactivate(office.person("Tom"))
    (digest,) = await office.until("03-02 09:00")
    assert "Tom has left, and this is still open" in digest.text

    _, answer = await office.click("Ines", "Find an owner")
    assert answer.text.startswith("Mei")
    await office.click("Ines", "Accept")
    assert "Since handed over" in digest.current_text


async def overload_tom(office):
    await office.post("Ravi", "Yesterday: shipped PDF invoices for customers\nToday: dependency bumps")
    await office.post("Mei", "Today: posters")
    return await office.post("Tom", FIVE_TASKS)


async def test_someone_overloaded_all_week_gets_one_nudge_in_their_own_hours(office):
    await office.doing(office.slack.update_person(office.person("Tom"), tz="America/Los_Angeles"))
    await overload_tom(office)
    await office.until("03-04 18:00")
    await office.post("Tom", FIVE_TASKS)
    await office.until("03-08 23:00")

    (nudge,) = office.sent("nudge")
    assert (nudge.only_for, nudge.at) == (office.person("Tom"), at("03-02 17:00"))
    assert "Ravi could take “PDF invoices for suppliers”" in nudge.text
    assert not any("Tom" in digest.text for digest in office.sent("digest")[:3])


async def test_a_hand_over_moves_the_task_only_when_the_helper_accepts(office):
    await overload_tom(office)
    await office.until("03-02 09:00")
    (offer,) = await office.click("Tom", "Ask them")
    assert offer.only_for == office.person("Ravi")
    assert len((await office.team()).tasks(office.person("Tom"))) == 5

    notice, thanks = await office.click("Ravi", "Accept")
    team = await office.team()
    assert (notice.thread, thanks.only_for) == (office.sent("digest")[0].ts, office.person("Tom"))
    assert "PDF invoices for suppliers" in [task.text for task in team.tasks(office.person("Ravi"))]
    assert len(team.tasks(office.person("Tom"))) == 4


async def test_an_offered_hand_over_goes_with_the_words_that_it_quotes(office):
    ts = await overload_tom(office)
    await office.until("03-02 09:00")
    await office.click("Tom", "Ask them")
    await office.doing(office.slack.edit(office.channel, ts, "Today: barcode scanner"))

    assert "suppliers" not in await office.in_database()
    assert "no longer in my records" in (await office.click("Ravi", "Accept"))[0].text


async def test_a_refused_hand_over_stays_private_and_a_snooze_holds(office):
    await overload_tom(office)
    await office.until("03-02 09:00")
    await office.click("Tom", "Ask them")
    (answer,) = await office.click("Ravi", "Decline")
    assert (answer.only_for, "stays with you" in answer.text) == (office.person("Tom"), True)

    await office.until("03-08 10:00")
    await overload_tom(office)
    await office.until("03-09 10:00")
    await office.click("Tom", "Snooze")
    await office.until("03-15 10:00")
    await overload_tom(office)
    await office.until("03-17 10:00")
    assert [nudge.at.day for nudge in office.sent("nudge")] == [2, 9]


async def test_nudges_can_go_to_the_channel_and_a_person_can_say_they_are_not_overloaded(office):
    await office.say("Ines", "/pm set nudges channel")
    await overload_tom(office)
    digest, _ = await office.until("03-02 09:00")
    assert "Ravi has room, and could take Tom's “PDF invoices for suppliers”" in digest.text

    await office.click("Tom", "Not overloaded")
    assert (await office.ask("Ines", "/assign freezer alarms by SMS")).text.count(
        "nobody with evidence is free"
    ) == 0
