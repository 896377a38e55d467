"""Sprints: how one is going, planning the next, and the retro."""

import pytest

pytestmark = pytest.mark.long


@pytest.fixture
async def sprint(office):
    await office.say("Ines", "/pm sprint start 1 March for 1 week: shoppers can return goods")
    await office.post("Tom", "Today: refund screen")
    await office.post("Mei", "Today: returns poster\nBlockers: waiting on Brightprint for paper")
    await office.until("03-03 10:00")
    await office.post("Mei", "Today: returns poster\nBlockers: none")
    await office.post("Tom", "Yesterday: finished the refund screen\nToday: mend the burst pipe")
    await office.until("03-05 14:00")
    await office.post("Tom", "Yesterday: mended the burst pipe")
    await office.post("Mei", "Today: returns poster")
    return office


async def test_it_says_how_the_sprint_is_going(sprint):
    answer = await sprint.ask("Ines", "@pm how's the sprint looking?")
    assert "2 done and 1 open, of which 1 added" in answer.text
    assert "shoppers can return goods" in answer.text


async def test_the_retro_names_no_person_and_follows_up_the_last_one(sprint):
    retro = (await sprint.ask("Ines", "/pm ask help me prepare for the retro")).text
    assert "2 working days: “waiting on Brightprint" in retro
    assert "burst pipe" in retro.partition("Unplanned")[2]
    assert not {"Tom", "Mei"} & set(retro.split())

    thread = await sprint.post("Ines", "Retro thread: what should we change?")
    await sprint.post("Ines", "@Tom can you write a plumbing checklist by Wednesday?", thread=thread)
    await sprint.until("03-12 14:00")
    assert "Still open: “write a plumbing checklist" in (await sprint.ask("Ines", "/pm brief retro")).text


async def test_planning_has_what_carries_over_days_available_and_owners(sprint):
    await sprint.say("Mei", "/pm away from 8 March until 9 March")
    await sprint.post("Ines", "Someone needs to add partial refunds to the refund screen")
    plan = (await sprint.ask("Ines", "/pm ask help me plan the next sprint")).text
    for words in ("Mon 8 Mar to Sun 14 Mar", "2 tasks in", "3 days: Mei", "returns poster", "Try Tom"):
        assert words in plan


async def test_sprints_repeat_without_their_goal_until_they_are_stopped(sprint):
    await sprint.until("03-16 10:00")
    assert "from Mon 15 Mar to Sun 21 Mar" in (await sprint.ask("Ines", "/pm sprint")).text
    await sprint.say("Ines", "/pm sprint goal faster queues")
    status = (await sprint.ask("Ines", "/pm sprint")).text
    assert ("faster queues" in status, "return goods" in status) == (True, False)
    await sprint.say("Ines", "/pm sprint stop")
    assert "No sprint is set" in (await sprint.ask("Ines", "/pm sprint")).text


@pytest.mark.parametrize(
    ("text", "fix"),
    [
        ("begin", "sprint start"),
        ("start whenever", "can't tell when"),
        ("start today for 9 weeks", "to six"),
        ("stop", "No sprint"),
    ],
)
async def test_bad_input_names_its_fix(office, text, fix):
    assert fix in (await office.ask("Ines", f"/pm sprint {text}")).text
