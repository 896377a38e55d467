"""Work that was resolved, finished, dropped or handed over stays so, and is shown as what it is."""

import pytest
from scripted import event, reading
from standup_form import BLOCKERS, DOING, DONE, answer, filled_in, open_work
from test_digests import FIVE_TASKS, overload_tom

from bot.core.work import State, WorkKind

pytestmark = pytest.mark.long

MISTYPED, CORRECTED = "the lable pritner is jamed", "the label printer is jammed"


async def states(office):
    team = await office.team()
    async with office.bot.ledger.begin() as tx:
        work = await tx.work.alive_since(team.channel.id, team.channel.joined_at)
    return [(each.kind, each.state) for each in work]


@pytest.mark.parametrize("button", ["Resolved", "Not a risk"])
async def test_a_click_outlasts_the_correction_of_typos_in_a_message_or_a_form(office, button):
    ts = await office.post("Tom", f"Blockers: {MISTYPED}")
    await answer(office, "Mei", {BLOCKERS: "no VNP tokn"})
    await office.until("03-02 09:00")
    for words in ("pritner", "VNP"):
        await office.doing(office.slack.click(office.person("Ines"), button, near=words))

    await office.doing(office.slack.edit(office.channel, ts, f"Blockers: {CORRECTED}"))
    await office.click("Mei", "Edit", message=office.sent("standup")[0])
    await office.submit("Mei", {BLOCKERS: "no VPN token"})
    assert "no risks" in (await office.ask("Ines", "/pm digest")).text


async def test_finished_ends_the_task_in_whichever_field_it_is_typed(office):
    await office.say("Ines", "/pm set extra-questions Anything else?")
    plan = "thumbnail cache\nshelf labels"
    typed = {
        "Tom": {DONE: "Finished the thumbnail cache"},
        "Mei": {DOING: "Finished thumbnail cache\nshelf labels"},
        "Ravi": {BLOCKERS: "Finished the thumbnail cache"},
        "Ines": {"Anything else?": "Finished the thumbnail cache"},
    }
    for name in typed:
        await answer(office, name, {DOING: plan})
    await office.until("03-02 10:00")
    for name, fields in typed.items():
        await answer(office, name, fields)

    assert await open_work(office) == ["shelf labels"] * 4
    assert (
        sorted(await states(office))
        == [(WorkKind.TASK, State.FINISHED)] * 4 + [(WorkKind.TASK, State.OPEN)] * 4
    )


async def test_a_task_that_was_handed_over_does_not_come_back_with_a_copied_list(office):
    async def owners():
        team = await office.team()
        return [team.name(work.owner) for work in team.work if "suppliers" in work.text]

    await overload_tom(office)
    await office.until("03-02 09:00")
    await office.click("Tom", "Ask them")
    await office.say("Tom", "/pm standup")
    await office.click("Ravi", "Accept")
    await office.submit("Tom", {})
    assert await owners() == ["Ravi"]

    await office.until("03-03 10:00")
    await office.post("Tom", f"Yesterday: worked on PDF invoices for suppliers\n{FIVE_TASKS}")
    await office.say("Tom", "/pm standup")
    assert "suppliers" not in filled_in(office, "Tom")[DOING]
    assert await owners() == ["Ravi"]

    await office.say("Ines", "/assign @Tom PDF invoices for suppliers")
    await office.post("Tom", FIVE_TASKS)
    assert await owners() == ["Tom"]


async def test_dropped_work_is_never_called_cleared(office):
    await office.post("Tom", "Today: shelf labels, done by tonight")
    await office.post("Mei", "Today: rota planner\nBlockers: the holiday calendar is out of date")
    await office.post("Ravi", "Today: door counter, done by tonight")
    (digest,) = await office.until("03-02 09:00")
    assert "Tom had this down for Mon 1 Mar · open for 1 working day" in digest.text
    assert "Mei is held up · raised 1 working day ago" in digest.text

    await office.post("Tom", "Gave up on the shelf labels")
    await office.post("Mei", "Yesterday: dropped the rota planner\nToday: posters\nBlockers: none")
    await office.post("Ravi", "Today: door counter by Friday")
    assert "Since dropped: Tom" in digest.current_text
    assert "Since dropped: Mei" in digest.current_text
    (following,) = await office.until("03-03 09:00")
    review = await office.ask("Ines", "/pm review")
    for text in (digest.current_text, following.text, review.text):
        assert "Cleared" not in text
        assert "cleared:" not in text
        assert "1 cleared" not in text


async def test_a_click_outlasts_one_of_the_messages_that_named_the_work(office):
    await office.post("Tom", f"Blockers: {CORRECTED}")
    await office.until("03-02 09:00")
    again = await office.post("Tom", f"Today: posters\nBlockers: {CORRECTED}")
    await office.click("Ines", "Resolved")
    await office.doing(office.slack.edit(office.channel, again, "Today: posters"))

    assert await open_work(office, WorkKind.BLOCKER) == []


async def test_a_link_by_meaning_outlasts_a_correction(office):
    first = await office.post("Tom", "Blockers: teh label printer is broken")
    await office.until("03-02 10:00")
    await office.post("Tom", "Blockers: our sticker printing machine does not work")
    assert len(await states(office)) == 1
    await office.doing(office.slack.edit(office.channel, first, "Blockers: the label printer is broken"))

    assert len(await states(office)) == 1


async def test_a_click_on_what_the_model_read_outlasts_a_correction(groq_office):
    office, prose = groq_office, "Ugh, the stagng database keeps eating my migration"
    office.groq.answer = lambda request: reading(event("waits", prose[5:]))(request)
    ts = await office.post("Tom", prose)
    await office.until("03-02 09:00")
    await office.click("Ines", "Resolved")
    prose = prose.replace("stagng", "staging")
    await office.doing(office.slack.edit(office.channel, ts, prose))

    assert await states(office) == [(WorkKind.BLOCKER, State.FINISHED)]
    assert "stagng" not in await office.in_database()


async def test_a_hand_over_passes_on_the_blocker_and_outlasts_an_edit_of_one_word(office):
    update = "Today: {} report on helmet sales by Thursday\nBlockers: waiting on @Ravi for the sales keys"
    ts = await office.post("Tom", update.format("weekly"))
    await office.say("Tom", "/pm away from 2 March until 12 March")
    await office.until("03-02 10:00")
    await office.click("Ines", "Find an owner")
    await office.click("Ines", "Pick someone else", "Mei")
    assert "held up by “waiting on Ravi for the sales keys” (1 Mar)" in office.sent("yours")[0].text

    await office.doing(office.slack.edit(office.channel, ts, update.format("quarterly")))

    (task,) = (await office.team()).work
    assert (task.owner, task.text) == (office.person("Mei"), "quarterly report on helmet sales")
    assert "Since handed over: Tom" in office.sent("digest")[-1].current_text
