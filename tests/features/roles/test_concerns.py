"""A worry about someone's workload is heeded, and goes no further."""

import pytest

TASK = "/assign service the freezer compressor"
WORRY = "I'm worried that Tom is stretched thin"


@pytest.fixture
async def two_able(office):
    await office.post(
        "Tom", "Yesterday: serviced the freezer compressor in the north store\nToday: shelf labels"
    )
    await office.post("Ravi", "Yesterday: repaired a freezer fan\nToday: loyalty points")
    return office


async def owner(office):
    return (await office.ask("Mei", TASK)).text.split()[0]


async def test_a_concern_makes_its_subject_yield_for_two_weeks_with_no_reason_shown(two_able):
    office = two_able
    bank = await office.in_bank()
    (confirmation,) = await office.say("Ines", f"@pm {WORRY}")
    assert confirmation.only_for == office.person("Ines")
    assert "Until Mon 15 Mar" in confirmation.text

    answer = await office.ask("Mei", TASK)
    assert answer.text.startswith("Ravi")
    assert "Passed over" not in answer.text
    assert "stretched" not in await office.in_database()
    assert await office.in_bank() == bank
    await office.until("03-15 11:00")
    assert not (await office.team()).stretched
    assert not any("concern" in each.text for each in office.sent_to("Tom"))


async def test_its_subject_sees_that_it_stands_but_not_whose_it_is(two_able):
    office = two_able
    await office.say("Ines", f"@pm {WORRY}")
    assert "concern about your workload, so until Mon 15 Mar" in (await office.ask("Tom", "/pm me")).text

    await office.say("Tom", "/pm export")
    exported = "".join(file.content.decode() for file in office.slack.workspace.files.values())
    assert '"until": "2027-03-15' in exported
    assert office.person("Ines") not in exported


@pytest.mark.parametrize("words", ["Tom is fine now", "drop that concern", "I'm no longer worried about Tom"])
async def test_its_author_can_drop_it_in_words(two_able, words):
    office = two_able
    await office.say("Ines", f"@pm {WORRY}")
    await office.say("Ravi", f"@pm {words}")
    assert await owner(office) == "Ravi"

    (dropped,) = await office.say("Ines", f"@pm {words}")
    assert (dropped.only_for, await owner(office)) == (office.person("Ines"), "Tom")


async def test_it_can_be_raised_in_a_direct_message_and_dropped_by_its_button(two_able):
    office = two_able
    await office.say("Ines", WORRY, await office.bot.slack.direct_channel(office.person("Ines")))
    assert await owner(office) == "Ravi"
    await office.click("Ines", "Drop it")
    assert await owner(office) == "Tom"


async def test_another_kind_of_worry_is_not_kept_unless_its_author_says_so(two_able):
    office = two_able
    reply = await office.ask("Ines", "@pm I'm worried that Tom has been sloppy lately")
    assert ("not kept" in reply.text, await owner(office)) == (True, "Tom")
    await office.click("Ines", "Go easy on Tom")
    assert await owner(office) == "Ravi"


async def test_a_request_to_spare_someone_is_a_concern_and_no_question(office):
    await office.post("Tom", "Today: shelf labels")
    answer = await office.ask("Ines", "@pm could you go easy on Tom this week? he's flat out")
    assert (answer.only_for, (await office.team()).stretched) == (
        office.person("Ines"),
        {office.person("Tom")},
    )
