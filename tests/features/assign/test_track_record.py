"""What the asker is told of how similar work went, and what the channel is not."""

import pytest
from office import prompt_of

pytestmark = pytest.mark.long

TASK = "/assign print the price list for week 14"


async def price_list(office, week, given, due, done, report="Finished the price list for week {}"):
    await office.until(f"03-{given:02} 11:00")
    await office.say("Ines", f"/assign @Tom print the price list for week {week} by {due} March")
    if done:
        await office.until(f"03-{done:02} 11:00")
        await office.post("Tom", report.format(week))


async def asking(office):
    """Returns the recommendation, and the asker's private note if there is one."""
    _, answer, *notes = await office.say("Ines", TASK)
    assert all(each.only_for == office.person("Ines") for each in notes)
    return answer.text, "".join(each.text for each in notes)


async def test_late_work_lowers_the_confidence_and_only_the_asker_hears_of_it_with_the_reason(office):
    await price_list(office, 11, 1, 2, 4)
    await price_list(office, 12, 8, 9, None)
    await office.until("03-09 11:00")
    await office.post("Tom", "Still on the price list for week 12. It is slow because the scope grew.")
    await office.until("03-11 11:00")
    await office.post("Tom", "Finished the price list for week 12")
    answer, note = await asking(office)

    assert answer.startswith("Tom looks like the best fit")
    assert not any(word in answer for word in ("late", "due", "after its", "scope"))
    assert "Tom's last 2 tasks like this ran late" in note
    assert "was due Tue 2 Mar, and was finished late (4 Mar)" in note
    assert "because the scope grew” (9 Mar)" in note
    sent = await office.say("Ines", "/assign @Tom print the price list for week 15")
    assert [each.only_for for each in sent if "ran late" in each.text] == [office.person("Ines")]


async def test_work_that_met_its_dates_is_told_openly_and_a_standup_tells_of_the_day_before(office):
    await price_list(office, 11, 1, 2, 2)
    await price_list(office, 12, 8, 9, 10, "Done: price list for week {}\nToday: sweep the yard")
    answer, note = await asking(office)

    assert answer.startswith("Tom should take this")
    assert "Finished 2 tasks like this on time (10 Mar, 2 Mar)" in answer
    assert not note


async def test_days_away_or_blocked_do_not_make_work_late(office):
    await price_list(office, 11, 1, 2, None)
    await office.say("Tom", "/pm away from 2 March until 3 March")
    await office.until("03-04 11:00")
    await office.post("Tom", "Finished the price list for week 11")
    await price_list(office, 12, 8, 9, None)
    await office.post("Tom", "Blocked: waiting on the supplier for the prices")
    await office.until("03-11 11:00")
    await office.post("Tom", "Got the prices from the supplier, no blockers now")
    await office.post("Tom", "Finished the price list for week 12")

    assert not (await asking(office))[1]


async def test_a_moved_date_and_a_hand_over_are_told_and_handed_over_work_is_no_evidence(office):
    await price_list(office, 11, 1, 2, None)
    await office.post("Tom", "price list for week 11 will be done by 5 March, the printer needs a new drum")
    await office.until("03-05 11:00")
    await office.post("Tom", "Finished the price list for week 11")
    await price_list(office, 12, 8, 12, None)
    await office.until("03-10 11:00")
    await office.say("Ines", "/assign @Mei print the price list for week 12")
    await office.say("Mei", "/pm away until Friday")
    answer, note = await asking(office)

    assert "week 12" not in answer.partition("Passed over")[0]
    assert "was handed over unfinished" in note
    assert "slipped from Tue 2 Mar to Fri 5 Mar" in note
    assert "needs a new drum" in note


async def test_the_model_is_given_counts_and_cannot_repeat_them_in_the_channel(groq_office):
    office = groq_office
    office.groq.quota = False
    await price_list(office, 11, 1, 2, 4)

    def tell_on_him(request):
        data = prompt_of(request)
        assert data["shortlist"][0]["like_this"] == {"on_time": 0, "late_or_handed_over": 1}
        sentences = ["P1 printed a price list.", "P1 was late with the price list."]
        return {
            "owner": "P1",
            "reasons": [{"text": e, "cites": ["E1"]} for e in sentences],
            "why_not_first": None,
        }

    office.groq.answer = tell_on_him
    answer, note = await asking(office)
    assert "Tom printed a price list" in answer
    assert ("late" in answer, "late" in note) == (False, True)
