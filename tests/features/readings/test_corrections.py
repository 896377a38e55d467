"""The shortcut that shows how a message was read, and the corrections that it offers."""

from bot.runtime import rereading


async def shown(office, name, ts):
    (reply,) = await office.doing(
        office.slack.shortcut(office.person(name), "show_reading", office.channel, ts)
    )
    assert reply.only_for == office.person(name)
    return reply


async def texts(office):
    return sorted(work.text for work in (await office.team()).work)


async def test_a_wrong_ending_is_taken_back_for_good_and_can_be_restored(office):
    await office.post("Tom", "Today: shelf labels by Friday")
    ts = await office.post("Tom", "shelf labels are done")
    reply = await shown(office, "Tom", ts)
    assert "Finished: shelf labels are done" in reply.text

    await office.click("Tom", "Wrong")
    async for _ in rereading.reread(office.bot.ledger, office.channel, has_model=False):
        pass
    assert await texts(office) == ["shelf labels by Friday"]

    await office.click("Tom", "Restore")
    assert await texts(office) == []


async def test_a_wrong_absence_is_taken_back(office):
    await shown(office, "Tom", await office.post("Tom", "I'm off on Friday"))
    await office.click("Tom", "Wrong")
    assert not any((await office.team()).absences.values())


async def test_an_author_adds_what_was_missed_and_it_goes_with_the_message(office):
    ts = await office.post("Tom", "well, well, well")
    assert "I found no work in this message" in (await shown(office, "Tom", ts)).text

    await office.click("Tom", "Add what I missed")
    assert await office.submit("Tom", {"What is it?": "Held up", "In a few words": "the quokka permit"}) == {}
    await office.doing(office.slack.edit(office.channel, ts, "well, well"))
    assert "the quokka permit" in (await office.until("03-02 09:00"))[0].text

    await office.doing(office.slack.delete(office.channel, ts))
    assert "quokka" not in await office.in_database()


async def test_others_see_the_reading_without_an_overload_and_cannot_change_it(office):
    ts = await office.post("Tom", "Today: shelf labels\nI have too much on my plate")

    reply = await shown(office, "Mei", ts)

    assert "shelf labels" in reply.text
    assert "plate" not in reply.text
    assert "action_id" not in str(reply.blocks)
