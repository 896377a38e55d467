"""The model reads in batches, is checked event by event, and stays inside its quota. Its replies are scripted."""

import json

import pytest
from office import at
from scripted import batches, event, reading

from bot.core.work import NOBODY, State
from bot.runtime import rereading

pytestmark = pytest.mark.long

TWO_TASKS = "this morning it's the freezer alarms and after lunch the rota export"


@pytest.fixture
def office(groq_office):
    return groq_office


async def open_work(office):
    team = await office.team()
    return sorted((team.name(work.owner), str(work.kind), work.text) for work in team.work)


async def test_a_batch_goes_after_an_hour_and_its_reading_replaces_the_rules(office):
    office.groq.answer = reading(
        event("started", "the freezer alarms", title="Tune the freezer alarms"),
        event("started", "the rota export", title="Export the rota", date="2027-03-04"),
        event("joke", "blocked by the lift"),
    )
    await office.post("Tom", TWO_TASKS)
    await office.post("Mei", "I'm blocked by the lift, it skips my floor")
    await office.post("Ravi", "good morning everyone!")
    await office.until("03-01 10:59")
    assert not office.groq.requests

    await office.until("03-01 11:01")

    (batch,) = batches(office.groq)
    assert [message["by"] for message in batch["messages"]] == ["Tom", "Mei"]
    assert await open_work(office) == [
        ("Tom", "task", "Export the rota"),
        ("Tom", "task", "Tune the freezer alarms"),
    ]
    assert office.groq.requests[0]["model"] == "openai/gpt-oss-20b"


async def test_a_full_batch_goes_at_once_and_a_question_has_the_rest_read_first(office):
    office.groq.answer, office.groq.quota = (
        reading(event("waits", "scales", title="New scales are late")),
        False,
    )
    for number in range(16):
        await office.post("Tom", f"Today: aisle {number} labels")
    assert len(batches(office.groq)) == 1

    await office.post("Mei", "those scales, ugh, the supplier keeps pushing the delivery")

    assert "New scales are late" in (await office.ask("Ines", "@pm who is blocked?")).text


async def test_a_teammates_reply_ends_a_wait_and_its_parent_is_shown(office):
    office.groq.answer = reading(
        event("waits", "no sandbox for me", title="The card sandbox is down", who="Acme Pay", flag="release"),
        event("wait_ended", "kicked it", about="sandbox"),
    )
    parent = await office.post("Tom", "no sandbox for me today, the card tests all time out")
    digest, *_ = await office.until("03-02 09:00")
    assert "Tom is waiting on Acme Pay, which holds up a release" in digest.text
    assert "Next: Tom to get a date from Acme Pay." in digest.text
    assert "sandbox is down" in (await office.until("03-15 09:00"))[-1].text

    await office.post("Ravi", "kicked it, have another go", thread=parent)
    await office.until("03-15 10:30")

    assert "no sandbox for me" in batches(office.groq)[-1]["earlier"][0]["text"]
    assert await open_work(office) == []


async def test_a_later_message_of_the_batch_refers_to_new_work_by_its_title(office):
    office.groq.answer = reading(
        event("waits", "can't get at the till logs", title="No access to the till logs"),
        event("wait_ended", "have a look now", title="No access to the till logs"),
    )
    await office.post("Tom", "I can't get at the till logs")
    await office.post("Ravi", "@Tom changed your role, have a look now")

    (told,) = await office.until("03-01 11:01")

    assert await open_work(office) == []
    assert told.only_for == office.person("Tom")
    assert "seems to have come" in told.text


async def test_a_bad_event_is_dropped_and_the_rest_stand(office):
    office.groq.answer = reading(
        event("started", "I’m  on the FREEZER alarms — slowly", within="freezer", title="Freezer alarms"),
        event("waits", "Tom is incompetent", within="freezer", title="Tom is incompetent"),
        event("finished", "slowly", item="i99"),
        event("action", "slowly", title="Sweep the yard", who="Zed"),
        event("away", "slowly", date="last week"),
        event("started", "the rota", title="see <!channel> at https://example.com"),
    )
    await office.post("Tom", "I'm on the freezer alarms - slowly. Then the rota")
    await office.until("03-01 11:01")

    assert await open_work(office) == [("Tom", "task", "Freezer alarms"), ("Tom", "task", "the rota")]
    assert not (await office.team()).absences


async def test_silence_about_a_blockers_line_does_not_erase_it(office):
    office.groq.answer = reading(event("started", "shelf labels", title="Shelf labels"))
    await office.post("Tom", "Today: shelf labels\nBlockers: the printer is jammed")
    await office.until("03-01 11:01")

    assert await open_work(office) == [
        ("Tom", "blocker", "the printer is jammed"),
        ("Tom", "task", "Shelf labels"),
    ]


async def test_a_reply_that_is_cut_off_is_asked_for_again_in_halves(office):
    whole = reading(event("started", "freezer alarms"), event("started", "rota export"))

    def answer(request):
        reply = json.dumps(whole(request))
        return reply[:-30] if len(json.loads(reply)["events"]) > 1 else reply

    office.groq.answer, office.groq.quota = answer, False
    await office.post("Tom", "my whole morning went into the freezer alarms")
    await office.post("Mei", "my whole morning went into the rota export")
    await office.until("03-01 11:01")

    assert await open_work(office) == [("Mei", "task", "rota export"), ("Tom", "task", "freezer alarms")]


async def test_only_its_owner_finishes_a_task_so_a_teammates_word_leads_to_a_question(office):
    office.groq.answer = reading(event("finished", "the stock count is in the bag", about="stock"))
    await office.say("Ines", "/assign @Tom stock count by today")
    await office.post("Mei", "I hear the stock count is in the bag")

    (question,) = await office.until("03-01 12:45")
    digest, *_ = await office.until("03-02 09:00")

    assert (question.only_for, "no risks" in digest.text) == (office.person("Tom"), True)
    await office.click("Tom", "Still open")
    assert "stock count" in (await office.until("03-03 09:00"))[0].text


async def test_an_action_item_is_handed_over_and_one_with_no_owner_is_taken(office):
    office.groq.answer = reading(
        event("action", "the audit pack", title="Send the audit pack", who="Tom", date="2027-03-05"),
        event("action", "a fire drill", title="Arrange a fire drill"),
        event("handed_over", "give me the pack", about="audit", who="Mei"),
        event("started", "I'll see to the drill", about="drill"),
    )
    await office.post("Ines", "Tom is down for the audit pack this Friday, and we also need a fire drill")
    await office.until("03-01 11:01")
    assert {work.owner for work in (await office.team()).work} == {office.person("Tom"), NOBODY}

    await office.post("Mei", "give me the pack, I have the figures. I'll see to the drill too")
    await office.until("03-01 12:05")

    assert await open_work(office) == [
        ("Mei", "task", "Arrange a fire drill"),
        ("Mei", "task", "Send the audit pack"),
    ]
    assert {work.due and work.due.day for work in (await office.team()).work} == {5, None}


async def test_a_deletion_undoes_what_followed_from_the_message(office):
    office.groq.answer = reading(
        event("decision", "paper receipts stay", title="Paper receipts stay"),
        event("decision", "email only after all", title="Receipts go by email only", about="Paper"),
    )
    await office.post("Ines", "for the record, paper receipts stay")
    await office.until("03-01 11:01")
    later = await office.post("Ines", "change of plan: email only after all")
    await office.until("03-01 12:05")
    assert "Paper" not in (await office.ask("Tom", "/pm decisions")).text

    await office.doing(office.slack.delete(office.channel, later))

    assert "Paper receipts stay" in (await office.ask("Tom", "/pm decisions")).text
    assert "email only" not in (await office.in_database()).lower()


async def test_a_personal_passage_is_in_no_item_and_no_record(office):
    office.groq.answer = reading(
        event("waits", "no label stock, and the tribunal on top", title="No label stock"),
        event("personal", "the tribunal on top"),
    )
    await office.post("Tom", "Today: shelf labels\nBlockers: no label stock, and the tribunal on top")
    digest, *_ = await office.until("03-02 09:00")

    async with office.bot.ledger.begin() as tx:
        held = await tx.records.retained_texts(office.channel)
    assert "No label stock" in digest.text
    assert "tribunal" not in digest.text + str(held)


async def test_words_of_outsiders_and_of_those_who_opted_out_are_never_sent(office):
    office.groq.answer = reading(event("action", "the badge order", title="Order badges", who="Mei"))
    await office.slack.join(office.person("Olga", outsider=True), office.channel)
    earlier = await office.post("Mei", "Today: quokka signage")
    await office.say("Mei", "/pm opt out")
    outside = await office.post("Olga", "our quokka invoice is still unpaid")
    await office.post("Tom", "@Mei the badge order is yours", thread=earlier)
    await office.post("Ravi", "I'll look at the invoice today", thread=outside)
    await office.until("03-01 11:01")

    sent = json.dumps(batches(office.groq))
    assert "badge order" in sent
    assert not any(word in sent for word in ("quokka", "Mei", "Olga"))
    assert "Order badges" not in await office.in_database()


async def test_a_backlog_is_read_newest_first_as_the_quota_allows(office):
    office.groq.fail("429", retry_after=3600)
    for number in range(40):
        office.clock.advance(minutes=1)
        await office.slack.say(office.person("Tom"), office.channel, f"Done: ticket OPS-{number}")
    await office.until("03-01 16:30")
    office.groq.recover()
    asked = len(office.groq.requests)

    await office.until("03-01 18:00")

    read = [batch["messages"][-1]["text"] for batch in batches(office.groq)[asked:]]
    assert read == [f"Done: ticket OPS-{number}" for number in (39, 23, 7)]


async def test_clicks_and_corrections_survive_reading_again(office):
    await office.post("Tom", "Blockers:\n- the printer is jammed\n- waiting for the permit")
    await office.until("03-02 09:00")
    await office.click("Ines", "Resolved")
    (left,) = await open_work(office)
    office.groq.answer = reading(
        event("waits", "the printer is jammed", title="Printer jam"),
        event("waits", "waiting for the permit", title="Permit not granted"),
    )

    assert [size async for size in rereading.reread(office.bot.ledger, office.channel, has_model=True)] == [1]
    await office.until("03-02 09:05")

    async with office.bot.ledger.begin() as tx:
        work = await tx.work.alive_since(office.channel, at("03-01 00:00"))
    assert sorted(each.text for each in work) == ["Permit not granted", "Printer jam"]
    (still_open,) = (each for each in work if each.state is State.OPEN)
    assert ("ermit" in still_open.text) == ("ermit" in left[2])


async def test_a_task_that_is_put_aside_is_not_late_and_not_load(office):
    office.groq.answer = reading(event("paused", "on the shelf", about="stock"))
    await office.say("Ines", "/assign @Tom stock count by tomorrow")
    await office.post("Ines", "the count goes on the shelf until the new scanners come")

    await office.until("03-04 09:00")

    (task,) = (await office.team()).work
    assert (task.due, task.is_load) == (None, False)


async def test_a_decision_replaces_one_of_the_same_batch(office):
    office.groq.answer = reading(
        event("decision", "paper it is", title="Paper receipts stay"),
        event("decision", "email wins", title="Customers get an email", item="Paper receipts stay"),
    )
    await office.post("Ines", "for the receipts, paper it is")
    await office.post("Ines", "scratch that, we go with the other plan, email wins")
    await office.until("03-01 11:01")

    listed = (await office.ask("Tom", "/pm decisions")).text
    assert ("Paper" in listed, "email" in listed) == (False, True)


async def test_a_task_that_a_wait_holds_up_outlasts_a_list_that_leaves_it_out(office):
    await office.post("Tom", "Today: shelf labels\nBlockers: shelf labels need the new printer")
    await office.until("03-02 10:00")
    await office.post("Tom", "Today: rota export\nBlockers: still no new printer")

    assert ("Tom", "task", "shelf labels") in await open_work(office)


async def test_an_action_item_is_not_merged_into_a_task_that_only_shares_its_ticket(office):
    office.groq.answer = reading(
        event("started", "rolling back OPS-71", title="Roll back the till outage (OPS-71)"),
        event("action", "Tom writes it up", title="Outage report (OPS-71)", who="Tom", date="2027-03-05"),
    )
    await office.post("Tom", "rolling back OPS-71 now")
    await office.post("Ines", "when the dust settles Tom writes it up, by Friday")
    await office.until("03-01 11:01")

    assert [text for *_, text in await open_work(office)] == [
        "Outage report (OPS-71)",
        "Roll back the till outage (OPS-71)",
    ]


async def test_an_action_item_that_the_model_calls_new_is_not_merged_into_work_on_its_subject(office):
    office.groq.answer = reading(
        event("started", "leading on OPS-71", title="Lead on the frozen till outage (OPS-71)"),
        event("action", "Tom writes it up", title="Summary of the frozen till outage (OPS-71)", who="Tom"),
    )
    await office.post("Tom", "leading on OPS-71 now")
    await office.post("Ines", "when the dust settles Tom writes it up, by Friday")
    await office.until("03-01 11:01")

    assert [text for *_, text in await open_work(office)] == [
        "Lead on the frozen till outage (OPS-71)",
        "Summary of the frozen till outage (OPS-71)",
    ]


async def test_open_work_is_shown_with_its_pull_request_and_as_it_was_before_the_batch(office):
    office.groq.answer = reading(
        event("started", "the rota export by Thursday", title="Rota export", date="2027-03-04"),
        event("progressed", "first half is up as shop#618", about="Rota"),
        event("waits", "nothing from the printers", title="Shelf labels are late", who="Inkwell"),
    )
    await office.post("Tom", "I'll finish the rota export by Thursday")
    await office.post("Mei", "nothing from the printers, so no labels")
    await office.until("03-01 11:01")
    await office.post("Tom", "first half is up as shop#618")
    await office.until("03-01 12:05")

    await office.post("Tom", "The rota export will be done by Friday")
    await office.until("03-01 13:10")

    shown = sorted(line.partition(" ")[2] for line in batches(office.groq)[-1]["open"])
    assert shown == [
        "task of Tom: Rota export (#618, due 2027-03-04)",
        "wait of Mei: Shelf labels are late (on Inkwell)",
    ]


async def test_chasing_an_action_item_that_has_no_owner_is_not_taking_it(office):
    office.groq.answer = reading(
        event("action", "the fire drill needs a plan", title="Plan the fire drill"),
        event("progressed", "still has no name on it", about="drill"),
    )
    await office.post("Ines", "the fire drill needs a plan from one of us")
    await office.until("03-01 11:01")
    await office.post("Ines", "the fire drill plan still has no name on it")
    await office.until("03-01 12:05")

    assert [work.owner for work in (await office.team()).work] == [NOBODY]
