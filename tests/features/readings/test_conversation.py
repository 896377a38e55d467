"""Following ordinary talk with no model: threads, references, action items, decisions and what is unsure."""

from dataclasses import replace

import pytest

from bot.core.work import NOBODY

pytestmark = pytest.mark.long

REVIEW = "waiting on @Ravi to review https://git.example.com/shop/tills/pull/318"


async def texts(office):
    return sorted(work.text for work in (await office.team()).work)


async def remembered(office):
    async with office.bot.ledger.begin() as tx:
        return " ".join((await tx.records.retained_texts(office.channel)).values())


async def test_a_teammates_reply_ends_a_wait_until_it_is_deleted(office):
    parent = await office.post("Tom", "Blockers: the test till will not boot")
    reply = await office.post("Ravi", "the power brick was dead. fixed it", thread=parent)
    assert await texts(office) == []

    await office.doing(office.slack.delete(office.channel, reply))

    assert await texts(office) == ["the test till will not boot"]


async def test_the_waiter_is_told_when_the_review_is_done_and_can_say_that_it_is_not(office):
    await office.post("Tom", REVIEW)

    (told,) = await office.say("Ravi", "approved 318")

    assert (told.only_for, await texts(office)) == (office.person("Tom"), [])
    await office.click("Tom", "Still blocked")
    assert len(await texts(office)) == 1


async def test_any_mention_keeps_a_wait_in_the_digest_at_its_first_age(office):
    await office.post("Tom", REVIEW)
    await office.until("03-05 10:00")
    await office.post("Mei", "I keep seeing 318 in the queue")

    digest = [each for each in await office.until("03-10 09:00") if each.text.startswith("Digest")][-1]

    assert "Tom is waiting on Ravi · raised 7 working days ago" in digest.text


async def test_action_items_and_decisions_are_marked_listed_and_can_be_refused(office):
    action = await office.post("Ines", "Mei, can you send the stock report to finance by Thursday?")
    await office.post("Ines", "someone needs to renew the alarm contract")
    decision = await office.post("Ines", "ok, decided: we're going with weekly stock counts")
    assert office.slack.reactions(office.channel, action) == ["pushpin"]
    assert office.slack.reactions(office.channel, decision) == ["pushpin"]

    digest, heard = await office.until("03-02 09:00")

    assert "Nobody has taken this action item" in digest.text
    assert "Action for Mei: send the stock report to finance, due Thu 4 Mar" in heard.text
    assert heard.thread == digest.ts
    await office.click("Tom", "Not a decision")
    await office.click("Mei", "Not an action", message=heard)
    assert "weekly" not in heard.current_text + (await office.ask("Tom", "/pm decisions")).text
    assert len((await office.team()).work) == 1


async def test_an_action_item_past_its_date_slips_and_one_with_no_owner_can_be_given(office):
    await office.post(
        "Ines", "@Mei please send the stock report by tomorrow. Someone needs to renew the alarm contract"
    )
    digest = [each for each in await office.until("03-03 09:00") if each.text.startswith("Digest")][-1]
    assert "Mei had this down for Tue 2 Mar" in digest.text

    await office.click("Ines", "Find an owner")
    await office.click("Ines", "Pick someone else", "Tom")

    assert NOBODY not in {work.owner for work in (await office.team()).work}


async def test_a_later_decision_replaces_a_heard_one_but_not_one_made_by_command(office):
    await office.post("Ines", "ok, decided: we're going with weekly stock counts")
    await office.say("Ines", "/decide Delivery vans leave at six")
    await office.until("03-02 10:00")
    await office.post("Ines", "change of plan, we're going with monthly stock counts")
    await office.post("Ines", "decided: delivery vans will leave at seven from now on")

    heard = (await office.until("03-03 09:00"))[-1]

    assert "It replaces “ok, decided: we're going with weekly stock counts” (1 Mar)" in heard.text
    assert "leave at six" in (await office.ask("Tom", "/pm decisions")).text
    await office.click("Ines", "Replace it")
    assert "leave at six" not in (await office.ask("Tom", "/pm decisions")).text


async def test_what_is_unsure_stays_out_of_the_digest_and_its_owner_gets_one_question_a_day(office):
    await office.post("Tom", "the pallets are stuck at the depot")
    await office.post("Tom", "the night porters are blocked on new uniforms")

    (first,) = await office.until("03-01 17:00")
    digest, second = sorted(await office.until("03-02 12:00"), key=lambda each: each.only_for or "")

    assert {first.only_for, second.only_for} == {office.person("Tom")}
    assert "no risks" in digest.text
    await office.click("Tom", "Yes, it is", message=first)
    await office.click("Tom", "No", message=second)
    (digest,) = await office.until("03-03 12:00")
    assert "1 risk" in digest.text


async def test_exhaustion_is_never_shown_and_only_makes_its_author_yield(office):
    await office.post("Tom", "Done:\n- fixed the freezer alarm\n- tuned the freezer alarm thresholds")
    await office.post("Mei", "Done: replaced a freezer sensor")
    assert (await office.ask("Ines", "/assign the freezer alarm is too loud")).text.startswith("Tom")

    ts = await office.post("Tom", "honestly I'm completely exhausted")
    advice = await office.ask("Ines", "/assign the freezer alarm rings twice")
    later = await office.until("03-02 12:00")

    assert advice.text.startswith("Mei")
    assert not any(ts.replace(".", "") in link for link in advice.links)
    assert (office.slack.reactions(office.channel, ts), [each.only_for for each in later]) == ([], [None])
    assert "exhausted" not in await office.in_database()


async def test_memory_keeps_talk_about_work_with_its_thread_and_without_personal_passages(office):
    parent = await office.post("Tom", "why did the tills reboot overnight?")
    await office.post(
        "Ravi",
        "The cause was a kernel update on the till image. My daughter has flu so I slept badly.",
        thread=parent,
    )

    answer = await office.ask("Ines", "@pm why did the tills reboot?")
    assert "kernel update" in answer.text
    assert "daughter" not in await remembered(office)

    await office.say("Tom", "/pm forget")
    await office.click("Tom", "Erase")
    assert "overnight" not in await office.in_database() + answer.current_text
    assert "kernel update" in await remembered(office)


async def test_retention_takes_an_expired_parent_out_of_its_replies(office):
    parent = await office.post("Tom", "why did the tills reboot overnight?")
    await office.until("03-05 10:00")
    await office.post("Ravi", "The cause was a kernel update on the till image.", thread=parent)
    await office.slack.join(office.person("Ada", admin=True), office.channel)
    await office.until("03-09 10:00")

    await office.say("Ada", "/pm set retention 7 days")
    await office.click("Ada", "Keep 7 days")

    assert await remembered(office) == "The cause was a kernel update on the till image."


async def test_a_channel_that_was_told_less_is_asked_once_and_keeps_no_more_until_it_agrees(groq_office):
    office = groq_office
    async with office.bot.ledger.begin() as tx:
        settings = (await tx.channels.get(office.channel)).settings
        await tx.channels.configure(office.channel, replace(settings, conversation=None))
    await office.post("Tom", "Today: shelf labels\nBlockers: the printer is jammed")
    await office.post("Ravi", "The cause was a kernel update on the till image.")
    await office.until("03-04 10:00")
    (offer,) = office.sent("conversation")
    assert offer.thread
    assert not office.groq.requests
    assert "kernel" not in await office.in_database()

    await office.click("Mei", "Follow the conversation")
    await office.post("Ravi", "The cause was a worn cable behind the counter.")
    assert "worn cable" in await remembered(office)

    await office.say("Mei", "/pm set conversation off")
    assert "worn cable" not in await office.in_database()


async def test_resolved_says_who_clicked_and_can_be_undone(office):
    await office.post("Tom", "Blockers: the printer is jammed")
    (digest,) = await office.until("03-02 09:00")
    await office.click("Ines", "Resolved")
    assert "Since cleared by Ines" in digest.current_text

    await office.click("Tom", "Undo")

    assert "Tom is held up · raised 1 working day ago" in digest.current_text


async def test_a_tasks_bare_name_does_not_finish_it_though_it_sounds_finished(office):
    await office.post("Tom", "Starting the signed delivery notes screen, will have it done by Friday")
    await office.until("03-02 10:00")

    await office.post("Tom", "Signed delivery notes.")

    assert [work.due.day for work in (await office.team()).work] == [5]


@pytest.mark.parametrize(
    ("wait", "ending"),
    [
        ("waiting on @Ravi to review !63", "63 merged"),
        ("waiting for Inkwell to approve the shelf label proofs", "Inkwell finally came through with a yes!"),
    ],
)
async def test_a_waiter_ends_a_wait_by_a_short_number_or_by_the_partys_name(office, wait, ending):
    await office.post("Tom", wait)
    assert len(await texts(office)) == 1

    await office.post("Tom", ending)

    assert await texts(office) == []


async def test_a_wait_that_is_named_by_one_word_is_not_listed_twice(office):
    await office.post("Tom", "Today: labels\nBlockers: no proofs from Inkwell for the shelf labels")
    await office.until("03-02 10:00")

    await office.post("Tom", "Today: labels\nBlockers: Inkwell, as ever")

    (blocker,) = [work for work in (await office.team()).work if work.kind == "blocker"]
    assert blocker.first.day.day == 1


async def test_a_remark_that_names_a_dated_task_moves_its_date(office):
    await office.post("Tom", "I'll finish the recertification by Wednesday")

    await office.post("Tom", "Realistically the recertification is now Friday rather than Wednesday.")

    assert [work.due.day for work in (await office.team()).work] == [5]
