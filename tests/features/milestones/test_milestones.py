"""Setting milestones, hearing of them, and what is said of whether they will hold."""

import pytest
from scripted import event, reading

pytestmark = pytest.mark.long


@pytest.fixture
async def loyalty(office):
    """A milestone with one task done and one open, beside work that is no part of it."""
    await office.say("Ines", "/pm milestone Loyalty card by 19 March")
    await office.post("Tom", "Today: loyalty card barcodes")
    await office.post("Mei", "Today: loyalty card artwork")
    await office.post("Ravi", "Today: freezer alarms")
    await office.until("03-02 10:00")
    await office.post("Tom", "Yesterday: finished the loyalty card barcodes\nToday: shelf labels")
    return office


async def answer_to(office, question):
    return (await office.ask("Ines", f"/pm ask {question}")).text


async def listed(office):
    return (await office.ask("Ines", "/pm milestones")).text


async def test_known_work_with_nothing_in_its_way_is_on_track(loyalty):
    answer = await answer_to(loyalty, "are we on track?")
    assert answer.startswith("Loyalty card, due Fri 19 Mar, is on track")
    assert ("artwork" in answer, "freezer" in answer) == (True, False)
    assert "barcodes" in await answer_to(loyalty, "what is done for the loyalty card so far?")


@pytest.mark.parametrize(
    ("who", "said", "threat"),
    [
        (
            "Mei",
            "Today: loyalty card artwork\nBlockers: waiting on Brightprint for artwork proofs",
            "1 open wait",
        ),
        ("Mei", "/pm away from 15 March until 22 March", "whose owner is away"),
        ("Mei", "The loyalty card artwork will be done by 24 March", "due after it"),
        ("Ines", "Someone needs to order the loyalty card readers", "with no owner"),
    ],
)
async def test_each_kind_of_threat_puts_it_at_risk_and_in_the_digest(loyalty, who, said, threat):
    await loyalty.say(who, said)
    assert threat in (await answer_to(loyalty, "will we make the date?")).partition("at risk")[2]
    digest, *_ = await loyalty.until("03-03 09:30")
    assert "Loyalty card · Fri 19 Mar" in digest.text.splitlines()[1]


async def test_a_day_off_is_no_threat_and_a_far_date_that_holds_is_not_in_the_digest(loyalty):
    await loyalty.say("Mei", "/pm away from 8 March until 8 March")
    assert "on track" in await answer_to(loyalty, "will we make it?")
    digest, *_ = await loyalty.until("03-03 09:30")
    assert "Loyalty card" not in digest.text


async def test_what_threatens_it_leads_the_digest(loyalty):
    await loyalty.post("Ravi", "Today: freezer alarms\nBlockers: no key to the plant room")
    await loyalty.until("03-03 10:00")
    await loyalty.post(
        "Mei", "Today: loyalty card artwork\nBlockers: waiting on Brightprint for artwork proofs"
    )
    digest, *_ = await loyalty.until("03-04 09:30")
    assert digest.text.index("Brightprint") < digest.text.index("plant room")


async def test_with_no_work_or_no_word_of_it_the_bot_cannot_tell(office):
    await office.say("Ines", "/pm milestone Fire inspection by 30 April")
    assert "I can't tell: I know of no work" in await answer_to(office, "how is the fire inspection looking?")
    await office.post("Tom", "Today: paperwork for the fire inspection")
    await office.until("03-29 10:00")
    assert "no word lately" in await answer_to(office, "how is the fire inspection looking?")


async def test_a_move_keeps_the_earlier_date_and_its_reason(loyalty):
    moved = await loyalty.ask("Ines", "/pm milestone loyalty card by 2 April, because the bank <b> is late")
    assert "from Fri 19 Mar to Fri 2 Apr" in moved.text
    assert "Fri 2 Apr, moved from Fri 19 Mar" in await answer_to(loyalty, "when does it ship?")
    assert "the bank <b> is late" in await answer_to(loyalty, "why did it slip?")
    assert "Was Fri 19 Mar" in await listed(loyalty)


async def test_a_question_about_one_part_is_not_answered_for_the_whole(loyalty):
    assert "on track" not in await answer_to(loyalty, "when is the loyalty card artwork due?")


async def test_a_date_that_passes_with_work_open_is_raised_until_it_is_done(office):
    await office.say("Ines", "/pm milestone Stocktake by 2 March")
    await office.post("Tom", "Today: count the stocktake pallets")
    await office.until("03-03 08:00")
    digest, *_ = await office.until("03-03 10:00")
    assert ("Late" in digest.text, "pallets" in digest.text) == (True, True)
    await office.say("Ines", "/pm milestone stocktake done")
    assert "Late" not in digest.current_text
    assert "Stocktake, Tue 2 Mar: done" in await listed(office)


async def test_work_is_added_and_removed_in_a_form(loyalty):
    await listed(loyalty)
    await loyalty.click("Ines", "Add or remove work")
    await loyalty.submit("Ines", {"Add": ["Ravi: freezer alarms"], "Remove": ["Mei: loyalty card artwork"]})
    left = await answer_to(loyalty, "what's left?")
    assert ("freezer" in left, "artwork" in left) == (True, False)


async def test_the_form_sets_one_and_renames_it(office):
    await office.say("Ines", "/pm milestone")
    await office.submit("Ines", {"Name": "Garden centre", "Date": "2027-04-09"})
    await listed(office)
    await office.click("Ines", "Change the date")
    await office.submit("Ines", {"Name": "Plant shop", "Date": "2027-04-16", "Why it moves": "frost"})
    assert "Plant shop · Fri 16 Apr" in await listed(office)
    assert "Garden centre" not in await listed(office)


async def test_an_accepted_plan_joins_the_milestone_that_it_names(loyalty):
    await loyalty.say(
        "Ines", "/pm plan Title: Loyalty card\n- Tom: train the cashiers\n- Ravi: print the leaflets"
    )
    assert "cashiers" not in await answer_to(loyalty, "what's left?")
    await loyalty.click("Ines", "Accept all")
    assert "train the cashiers”, due Fri 19 Mar" in await answer_to(loyalty, "what's left?")


@pytest.mark.parametrize(
    ("text", "fix"),
    [
        ("by 3 May", "What is it called?"),
        ("Refit by soonish", "can't tell which day"),
        ("Refit by 31 February", "can't tell which day"),
        ("Refit by 3 May 2026", "in the past"),
        ("Refit done", "I know of no milestone"),
        (f"{'x' * 90} by 3 May", "Shorten it"),
    ],
)
async def test_bad_input_names_its_fix(office, text, fix):
    (refusal,) = await office.say("Ines", f"/pm milestone {text}")
    assert (fix in refusal.text, refusal.only_for) == (True, office.person("Ines"))


async def test_one_that_is_heard_takes_its_work_from_its_thread_and_goes_with_its_message(office):
    ts = await office.post("Ines", "Project Heron launches on 19 March")
    await office.post(
        "Ines", "What we need for it: price scanners, the gift wrap stand and a rota", thread=ts
    )
    await office.post("Tom", "Today: install the price scanners")
    await office.post("Ines", "We're moving Project Heron to 26 March, because the floor is still wet")
    assert "price scanners" in await answer_to(office, "what's left for the launch?")
    assert "the floor is still wet" in await answer_to(office, "why did Heron slip?")

    await office.doing(office.slack.delete(office.channel, ts))
    assert "No milestone is ahead" in await listed(office)


async def test_one_that_was_misheard_is_taken_back_for_good(office):
    await office.post("Ines", "The bakery relaunch is on 19 March")
    await office.post("Tom", "Today: shelf labels")
    await office.until("03-02 10:00")
    await office.click("Mei", "Not a milestone")
    await office.post("Tom", "Reminder that the bakery relaunch is on 19 March")
    assert "No milestone is ahead" in await listed(office)


async def test_an_overheard_one_is_not_on_track_beside_a_wait_that_may_be_its_own(office):
    await office.post("Ines", "Heron ships on 19 March")
    await office.post("Tom", "Today: Heron signage")
    await office.post("Mei", "Today: tills\nBlockers: waiting on the bank for terminals")
    answer = await answer_to(office, "will we make it?")
    assert ("I can't tell" in answer, "terminals" in answer) == (True, True)


async def test_the_model_hears_what_the_rules_cannot(groq_office):
    groq_office.groq.answer = reading(event("milestone", "am 19. März", title="Reiher", date="2027-03-19"))
    await groq_office.post("Ines", "Das Release Reiher geht am 19. März an alle Kunden raus")
    await groq_office.until("03-01 11:05")
    assert "Reiher · Fri 19 Mar" in await listed(groq_office)


async def test_home_and_the_review_have_a_chart_with_its_figures_in_words(loyalty):
    ines = loyalty.person("Ines")
    for _ in range(2):
        await loyalty.doing(loyalty.slack.open_home(ines))
    (image,) = [block for block in loyalty.slack.home(ines).blocks if block["type"] == "image"]
    assert image["alt_text"].endswith("1 of 2 on 2 Mar.")
    assert len(loyalty.slack.workspace.files) == 1

    review, files = await loyalty.say("Ines", "/pm review")
    assert "Loyalty card · Fri 19 Mar" in review.text
    assert image["alt_text"] in [file.alt_text for file in files.files]


async def test_a_forecast_needs_history_and_says_so(loyalty):
    assert "I have seen 1 of the 30" in await answer_to(loyalty, "when will the loyalty card be done?")


async def test_a_doubt_puts_it_at_risk_until_someone_takes_it_back(loyalty):
    await loyalty.post("Mei", "Honestly I don't think the loyalty card will be ready in time")
    answer = await answer_to(loyalty, "will we make it?")
    assert ("at risk" in answer, "don't think" in answer) == (True, True)
    await loyalty.post("Mei", "The loyalty card is back on track")
    assert "is on track" in await answer_to(loyalty, "will we make it?")


async def test_what_it_is_said_to_need_counts_though_nobody_has_begun(loyalty):
    await loyalty.post("Ines", "Loyalty card must haves: artwork, points calculator")
    answer = await answer_to(loyalty, "are we on track?")
    assert ("I can't tell" in answer, "“points calculator”" in answer) == (True, True)


async def test_word_of_a_move_is_nobodys_task_and_word_of_progress_moves_nothing(loyalty):
    await loyalty.post("Ines", "Loyalty card is delayed until 2 April because the bank is taking forever")
    await loyalty.post("Tom", "Pushed the loyalty card to staging on Friday")
    assert not [work for work in (await loyalty.team()).work if work.owner == loyalty.person("Ines")]
    assert "Loyalty card · Fri 2 Apr" in await listed(loyalty)


async def test_a_question_about_all_of_them_lists_each_and_a_cancelled_one_is_gone(loyalty):
    await loyalty.post("Ines", "Heron ships on 26 March. Puffin ships on 9 April.")
    await loyalty.post("Ines", "Puffin is cancelled")
    answer = await answer_to(loyalty, "which milestones are at risk?")
    assert [name in answer for name in ("Loyalty card", "Heron", "Puffin")] == [True, True, False]
    assert "was dropped" in await answer_to(loyalty, "when does Puffin ship?")
