"""Messages on their way into the ledger and the bank."""

from bot.adapters.memory.client import MemoryUnavailable


async def open_work(office):
    return sorted(work.text for work in (await office.team()).work)


async def test_an_invitation_gets_one_introduction_in_the_inviters_zone(office):
    office.person("Yuki", tz="Asia/Tokyo")
    office.slack.faults.duplicated_events = 9
    channel = await office.open_channel("tokyo", ["Yuki"])

    (introduction,) = [sent for sent in office.slack.sent if sent.channel == channel]
    assert "09:00 (Asia/Tokyo), Mon–Fri" in introduction.text
    assert "No text goes to a language model" in introduction.text


async def test_an_update_is_kept_and_gets_a_reaction_but_no_reply(office):
    before = len(office.slack.sent)
    ts = await office.post("Tom", "Yesterday: tuned the image resizer\nToday: thumbnail cache")

    assert office.slack.reactions(office.channel, ts) == ["memo"]
    assert len(office.slack.sent) == before
    assert await open_work(office) == ["thumbnail cache"]
    assert len(await office.in_bank()) == 3


async def test_days_that_are_called_off_stay_so_while_the_message_does(office):
    async def away():
        (periods,) = (await office.team()).absences.values()
        return [(period.first.day, period.last.day) for period in periods]

    await office.post("Tom", "I'm off 10-20 August")
    ts = await office.post("Tom", "no longer off 12-14 August, 20 August or 25 August")
    assert await away() == [(10, 11), (15, 19)]

    await office.doing(office.slack.edit(office.channel, ts, "no longer off 10 August"))
    assert await away() == [(11, 20)]


async def test_chatter_is_not_kept_anywhere(office):
    ts = await office.post("Tom", "anyone up for dumplings later?")

    assert office.slack.reactions(office.channel, ts) == []
    assert "dumplings" not in await office.in_database()


async def test_an_edit_wins_over_its_original_arriving_late(office):
    office.slack.faults.reordered_events = 1
    ts = await office.post("Tom", "Today: kiosk firmware")
    await office.doing(office.slack.edit(office.channel, ts, "Today: receipt printer driver"))

    assert await open_work(office) == ["receipt printer driver"]
    assert "kiosk" not in await office.in_database()
    assert len(await office.in_bank()) == 2

    await office.doing(office.slack.edit(office.channel, ts, "@pm status"))
    assert await open_work(office) == []


async def test_a_deletion_while_hindsight_is_down_holds_at_once_and_reaches_the_bank_later(
    office, monkeypatch
):
    async def away(*_):
        raise MemoryUnavailable("down")

    ts = await office.post("Tom", "Today: the Larkspur merger paperwork")
    with monkeypatch.context() as patch:
        patch.setattr(office.bot.memory, "forget", away)
        await office.doing(office.slack.delete(office.channel, ts))
        assert len(await office.in_bank()) == 2
        assert "Larkspur" not in (await office.ask("Mei", "@pm what about the merger paperwork?")).text
    await office.until("03-01 10:05")

    assert await office.in_bank() == set()
    assert "Larkspur" not in await office.in_database()


async def test_files_threads_and_broadcasts_are_each_stored_once(office):
    office.slack.faults.duplicated_events = 20
    parent = await office.post("Ines", "Standup thread")
    await office.post("Tom", "Today: barcode scanner", file="notes.pdf")
    await office.post("Ravi", "Today: shelf labels", thread=parent)
    await office.post("Mei", "Today: stock forecast", thread=parent, broadcast=True)
    await office.until("03-02 09:00")

    assert await open_work(office) == ["barcode scanner", "shelf labels", "stock forecast"]
    assert "3 new updates" in office.sent("digest")[0].text


async def test_deleting_a_parent_that_has_replies_forgets_only_the_parent(office):
    parent = await office.post("Tom", "Today: barcode scanner")
    await office.post("Ravi", "Today: shelf labels", thread=parent)
    await office.doing(office.slack.delete(office.channel, parent))

    assert await open_work(office) == ["shelf labels"]


async def test_another_apps_post_is_credited_to_the_member_it_names_or_to_nobody(office):
    answers = {"What will you do today?": "gift card balance page"}
    await office.doing(office.slack.geekbot_post(office.channel, "Mei", answers))
    await office.doing(
        office.slack.geekbot_post(
            office.channel, "Someone Else", {"What will you do today?": "loyalty points"}
        )
    )
    await office.doing(office.slack.workflow_post(office.channel, "Build 812 passed in 4 minutes", "CI"))

    (work,) = (await office.team()).work
    assert (work.owner, work.text) == (office.person("Mei"), "gift card balance page")
    assert "1 app post in the last 30 days" in (await office.ask("Ines", "/pm status")).text


async def test_a_private_channel_keeps_its_history_through_a_new_name_and_a_new_id(office):
    channel = await office.open_channel("secret", private=True)
    await office.post("Tom", "Yesterday: fixed the VAT report rounding\nToday: supplier portal", channel)
    await office.doing(office.slack.rename_channel(channel, "finance"))
    channel = await office.slack.change_channel_id(channel)
    await office.simulation.settle()

    assert (await office.team(channel)).channel.name == "finance"
    assert "Tom" in (await office.ask("Ines", "/assign wrong totals in the VAT report", channel)).text
    assert [sent.channel for sent in await office.until("03-02 09:00")] == [channel]


async def test_text_that_postgres_cannot_hold_does_not_lose_the_update(office):
    await office.post("Tom", "Today: parse the \x00 byte in uploads")

    assert await open_work(office) == ["parse the byte in uploads"]
