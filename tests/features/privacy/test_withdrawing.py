"""Edited, deleted and erased words leave all that was made from them."""

import json
import random
import zipfile
from dataclasses import replace
from datetime import timedelta
from uuid import uuid4

import pytest
from scripted import answering

from bot.adapters.chart import NotDrawn
from bot.adapters.ledger import backups
from bot.adapters.memory.client import fingerprint
from bot.adapters.slack.blocks import note
from bot.core.origins import Origin
from bot.core.work import UNTITLED
from bot.features.review import service as review_service
from bot.runtime.catch_up import catch_up
from bot.runtime.posting import post

pytestmark = pytest.mark.long

MARKER = "numbat"
SECRET = f"the {MARKER} enclosure lights"
UPDATE = f"Today: rewire {SECRET} by Thursday\nBlockers: waiting on @Ravi for the {MARKER} permit"


@pytest.fixture(autouse=True)
def _no_chart(monkeypatch):
    async def fail(chart):
        raise NotDrawn("drawing takes a second, and a chart holds no words")

    monkeypatch.setattr(review_service, "draw", fail)


def editable_posts(office):
    """All that Slack holds of the bot's messages and files, private replies aside."""
    posts = [sent for sent in office.slack.sent if not (sent.message.only_for or sent.message.deleted)]
    files = [file.content.decode() for sent in posts for file in sent.files if not file.deleted]
    return [json.dumps(sent.message.body) for sent in posts] + files


async def places_with(office, word, tmp_path):
    file = tmp_path / f"{uuid4()}.zip"
    await backups.write(office.simulation.installation.engine, file, office.clock())
    with zipfile.ZipFile(file) as archive:
        backup = b"".join(map(archive.read, archive.namelist())).decode()
    channel = (await office.team()).channel
    async with office.bot.ledger.begin() as tx:
        records = await tx.records.retained_texts(channel.id)
    # The bank holds the ledger's records and nothing else, so it is as clean as they are.
    assert await office.bot.memory.fingerprints(channel.bank) == {
        i: fingerprint(t) for i, t in records.items()
    }
    lines = [*(await office.in_database()).splitlines(), *backup.splitlines(), *editable_posts(office)]
    return [line for line in lines if word in line.lower()]


async def tasks_of(office, name):
    return [
        (work.text, work.due and work.due.day) for work in (await office.team()).tasks(office.person(name))
    ]


async def shortcut(office, name, ts):
    return await office.doing(
        office.slack.shortcut(office.person(name), "assign_message", office.channel, ts)
    )


async def delete(office, ts):
    return await office.doing(office.slack.delete(office.channel, ts))


async def edit(office, ts, text):
    return await office.doing(office.slack.edit(office.channel, ts, text))


async def uncovered_task(office):
    """Tom's dated task, put to the team from the digest since he is away. Returns the ts of his update."""
    ts = await office.post("Tom", f"Today: rewire {SECRET} by Thursday\nBlockers: none")
    await office.say("Tom", "/pm away from 2 March until 12 March")
    await office.until("03-02 10:00")
    await office.click("Ines", "Find an owner")
    return ts


async def test_a_task_that_nobody_took_goes_with_the_update_that_it_was_copied_from(office, tmp_path):
    await delete(office, await uncovered_task(office))

    assert not await places_with(office, MARKER, tmp_path)
    (refusal,) = await office.click("Ines", "Pick someone else", "Mei")
    assert "no longer in my records" in refusal.text


async def test_an_accepted_task_keeps_its_owner_and_date_and_asks_for_a_title(office, tmp_path):
    ts = await uncovered_task(office)
    await office.click("Ines", "Pick someone else", "Mei")

    (question,) = await delete(office, ts)

    assert not await places_with(office, MARKER, tmp_path)
    assert await tasks_of(office, "Mei") == [(UNTITLED, 4)]
    assert question.only_for == office.person("Mei")
    assert "due Thu 4 Mar" in question.text
    await office.click("Mei", "Give it a title")
    await office.submit("Mei", {"What it should say": "rewire the lights"})
    assert await tasks_of(office, "Mei") == [("rewire the lights", 4)]
    assert "rewire the lights" in question.current_text
    assert "actions" not in [block["type"] for block in question.current_blocks]


async def test_tasks_without_titles_stay_apart_and_a_finished_one_stays_finished(office):
    stamps = []
    for task in ("paint the fence by Friday", "mend the gate", "order gravel"):
        stamps.append(await office.post("Ines", f"@pm assign @Mei {task}"))
    await office.until("03-02 10:00")
    await office.post("Mei", "Yesterday: ordered the gravel\nToday: plant bulbs")

    for ts in stamps:
        await delete(office, ts)

    assert await tasks_of(office, "Mei") == [(UNTITLED, 5), (UNTITLED, None), ("plant bulbs", None)]
    assert len(office.sent("title")) == 2


@pytest.mark.parametrize("way", ["mention", "shortcut", "thread", "digest"])
async def test_an_edit_reaches_the_task_that_was_made_from_the_message(office, tmp_path, way):
    template = {"mention": "@pm assign {}", "digest": "Today: {}\nBlockers: none"}.get(way, "{}")
    if way == "digest":
        ts = await uncovered_task(office)
    else:
        ts = await office.post("Tom", template.format(f"rewire {SECRET} by Thursday"))
    if way == "shortcut":
        await shortcut(office, "Ines", ts)
    if way == "thread":
        await office.say("Ines", "@pm who should take this?", thread=ts)
    await office.click("Ines", "Pick someone else", "Mei")

    said = await edit(office, ts, template.format("rewire the enclosure lights by Thursday"))

    ((title, due),) = await tasks_of(office, "Mei")
    assert (title, due) == ("rewire the enclosure lights", 4)
    assert not said
    assert not await places_with(office, MARKER, tmp_path)


async def test_an_open_question_outlasts_a_typo_but_not_a_change_of_subject(office):
    ts = await office.post("Tom", "@pm assign repaint the laoding bay")
    await edit(office, ts, "@pm assign repaint the loading bay")
    await office.click("Ines", "Pick someone else", "Mei")
    other = await office.post("Tom", "@pm assign order pallets")
    await edit(office, other, "@pm assign book the summer party")

    (refusal,) = await office.click("Ines", "Pick someone else", "Mei")

    assert await tasks_of(office, "Mei") == [("repaint the loading bay", None)]
    assert "no longer in my records" in refusal.text


async def test_an_edit_and_a_deletion_whose_events_were_lost_reach_their_tasks(office, tmp_path):
    stamps = []
    for text in (f"somebody rewire {SECRET}", f"the {MARKER} feeder is jammed"):
        stamps.append(await office.post("Tom", text))
        await shortcut(office, "Ines", stamps[-1])
        await office.click("Ines", "Pick someone else", "Mei")
    office.slack.faults.lost_events = 2
    await edit(office, stamps[0], "somebody rewire the lights")
    await delete(office, stamps[1])
    office.slack.faults.clear()

    await office.until("03-02 10:00")

    assert await tasks_of(office, "Mei") == [("somebody rewire the lights", None), (UNTITLED, None)]
    assert not await places_with(office, MARKER, tmp_path)


async def test_old_digests_answers_and_the_review_lose_only_the_lines_from_a_deleted_message(
    office, tmp_path
):
    ts = await office.post("Tom", UPDATE)
    await office.post("Mei", "Today: shelf labels by Tuesday\nBlockers: the printer is jammed")
    answer = await office.ask("Ines", "@pm what is blocked?")
    await office.until("03-05 10:00")
    first, (review,) = office.sent("digest")[0], office.sent("review")
    assert all(MARKER in sent.text for sent in (answer, first, review))

    await delete(office, ts)

    assert not await places_with(office, MARKER, tmp_path)
    for sent in (answer, first, review):
        assert "the printer is jammed" in sent.current_text
        assert "[removed]" in sent.current_text
        assert "edited, deleted or erased" in sent.current_text


async def test_an_edit_leaves_the_lines_whose_words_still_stand(office):
    ts = await office.post("Tom", f"Blockers:\n- the {MARKER} permit is late\n- the printer is jammed")
    answer = await office.ask("Ines", "@pm what is blocked?")

    await edit(office, ts, "Blockers:\n- the printer is jammed")

    assert MARKER not in answer.current_text
    assert "the printer is jammed" in answer.current_text


async def test_words_that_are_posted_again_can_be_quoted_again(office):
    await delete(office, await office.post("Tom", UPDATE))
    await office.post("Tom", UPDATE)
    answer = await office.ask("Ines", "@pm what is blocked?")

    await office.until("03-01 11:00")

    assert f"{MARKER} permit" in answer.current_text


async def test_a_post_that_was_being_written_at_the_deletion_is_redacted_too(office):
    ts = await office.post("Tom", UPDATE)
    team = await office.team()
    late = note(f"Tom said {office.bot.formatter(team).quote(team.work[0].text)}")
    await delete(office, ts)

    (sent,) = await office.doing(post(office.bot, office.channel, "late:1", late))

    assert MARKER in sent.text
    assert MARKER not in sent.current_text


async def test_redaction_waits_out_slack_and_then_keeps_no_fingerprint(office):
    ts = await office.post("Tom", UPDATE)
    answer = await office.ask("Ines", "@pm what is blocked?")
    office.slack.faults.throttle("chat.update", times=None, retry_after=1800)
    await delete(office, ts)
    office.slack.faults.clear()
    assert MARKER in answer.current_text

    await office.until("03-01 12:00")

    assert MARKER not in answer.current_text
    async with office.bot.ledger.begin() as tx:
        assert not await tx.quotations.withdrawals(office.channel)
        (noted,) = await tx.quotations.of_post(office.channel, answer.ts)
    assert all(Origin.NAME.is_kind_of(line.origin) for line in noted.lines)


async def test_an_erased_person_becomes_someone_and_their_words_leave_a_teammates_task(office, tmp_path):
    await office.say("Tom", f"/assign @Mei rewire {SECRET} by Thursday")
    given = office.sent("task")[-1]

    await office.say("Tom", "/pm forget")
    await office.click("Tom", "Erase")

    assert given.current_text.startswith("someone gave Mei a task:")
    assert await tasks_of(office, "Mei") == [(UNTITLED, 4)]
    assert not await places_with(office, MARKER, tmp_path)


async def test_a_models_sentence_goes_with_the_fact_that_it_rests_on(groq_office, tmp_path):
    office = groq_office
    ts = await office.post("Tom", UPDATE)

    office.groq.answer = answering(lambda found: (f"{found[0]['who']} needs a {MARKER} licence.", found[0]))
    answer = await office.ask("Ines", "@pm what is blocked?")
    assert "licence" in answer.text

    await edit(office, ts, "Today: sweep the yard\nBlockers: none")

    assert not await places_with(office, MARKER, tmp_path)


async def test_expiry_leaves_the_posts_as_they_are(office):
    office.slack.workspace.people[office.person("Ines")].admin = True
    await office.post("Tom", UPDATE)
    answer = await office.ask("Ines", "@pm what is blocked?")
    await office.say("Ines", "/pm set retention 30 days")
    await office.click("Ines", "Keep 30 days")
    await office.say("Ines", "/pm pause")

    await office.until("04-02 10:00")

    assert MARKER not in await office.in_database()
    assert MARKER in answer.current_text


class Week:
    """Random actions by a team in which only Tom ever writes the marker."""

    BUTTONS = (
        "Accept",
        "Accept all",
        "Find an owner",
        "Decline",
        "Dismiss",
        "Resolved",
        "Ask them",
        "Ask Ravi",
    )
    TOMS = (
        UPDATE,
        f"Yesterday: fixed the {MARKER} gate\nToday: {MARKER} feeder, by tomorrow\nBlockers: none",
        f"I have too much on. Today: {MARKER} fence, {MARKER} gate, roof tiles",
        f"the {MARKER} pond is leaking again",
        f"@pm who should take the {MARKER} signs?",
        f"@pm assign @Mei count each {MARKER} by Friday",
    )
    OTHERS = (
        "Yesterday: fixed the enclosure lights\nToday: roof tiles",
        "Today: gate hinges\nBlockers: no permit",
    )
    QUESTIONS = ("what is blocked?", "who knows about the enclosure?", "what is @Tom on?", "what changed?")
    COMMANDS = (
        f"/assign paint the {MARKER} shed",
        f"/decide Every {MARKER} is fed at six",
        f"/pm plan Tag {MARKER}s.",
    )

    def __init__(self, office, seed, commands):
        self.office, self.random, self.stamps = office, random.Random(seed), []
        self.actions = [
            self.write,
            self.reply,
            self.ask,
            self.give,
            self.press,
            self.press,
            self.sleep,
            self.leave,
        ]
        self.actions += [self.command] * commands

    async def play(self, steps):
        await self.write(UPDATE)
        await self.office.say("Ravi", "/pm brief on")
        for _ in range(steps):
            await self.random.choice(self.actions)()

    async def write(self, text=None):
        self.stamps.append(await self.office.post("Tom", text or self.random.choice(self.TOMS)))

    async def command(self):
        await self.office.say("Tom", self.random.choice(self.COMMANDS))

    async def reply(self):
        await self.office.post(self.random.choice(["Mei", "Ravi"]), self.random.choice(self.OTHERS))

    async def ask(self):
        office, question = self.office, self.random.choice(self.QUESTIONS)
        direct = await office.bot.slack.direct_channel(office.person("Ines"))
        await office.say("Ines", f"@pm {question}", self.random.choice([office.channel, direct]))

    async def give(self):
        ts = self.random.choice(self.stamps)
        if self.random.random() < 0.5:
            await shortcut(self.office, "Ines", ts)
        else:
            await self.office.say("Ines", "@pm who should take this?", thread=ts)

    async def press(self):
        choices = [(name, label, None) for name in ("Ines", "Mei", "Tom") for label in self.BUTTONS]
        choices += [("Ines", "Pick someone else", name) for name in ("Mei", "Ravi", "Tom")] * 2
        for choice in self.random.sample(choices, len(choices)):
            try:
                return await self.office.click(*choice)
            except LookupError:
                continue
        return None

    async def sleep(self):
        await self.office.doing(self.office.simulation.run_until(self.office.clock() + timedelta(days=2)))

    async def leave(self):
        await self.office.say("Tom", "/pm away until Friday")


SEEDS = [1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 9))]


@pytest.mark.parametrize("erasure", ["delete", "edit", "forget", "erase-channel"])
@pytest.mark.parametrize("seed", SEEDS)
async def test_after_any_actions_an_erasure_leaves_the_marker_nowhere(office, tmp_path, seed, erasure):
    office.slack.workspace.people[office.person("Ines")].admin = True
    # A command leaves no message of Tom's to edit or delete.
    week = Week(office, f"{erasure} {seed}", commands=erasure in ("forget", "erase-channel"))
    await week.play(steps=16)
    assert await places_with(office, MARKER, tmp_path)

    if erasure == "forget":
        await office.say("Tom", "/pm forget")
        await office.click("Tom", "Erase")
    elif erasure == "erase-channel":
        await office.say("Ines", "/pm erase-channel")
        await office.click("Ines", "Erase the channel's data")
    for ts in week.stamps:
        if erasure == "delete":
            await delete(office, ts)
        elif erasure == "edit":
            await edit(
                office, ts, office.slack.message(office.channel, ts).body["text"].replace(MARKER, "goat")
            )
    await catch_up(office.bot, replace((await office.team()).channel, read_until=None))
    await office.simulation.settle()

    assert not await places_with(office, MARKER, tmp_path)
