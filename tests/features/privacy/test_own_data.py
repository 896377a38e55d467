"""Seeing, exporting and erasing one's own data, and opting out."""

import json
from dataclasses import replace
from datetime import timedelta

import pytest
from sqlalchemy import select

from bot.adapters.files.tracker import Ticket
from bot.adapters.ledger.personal import naming
from bot.adapters.ledger.tables import metadata
from bot.adapters.memory.client import MemoryUnavailable
from bot.adapters.slack.messages import SlackMessage
from bot.core.errors import UserError
from bot.core.ids import ts_of
from bot.features.imports import service as imports_service
from bot.features.privacy import service as privacy_service
from bot.runtime import intake
from bot.runtime.catch_up import catch_up
from bot.runtime.requests import Click

pytestmark = pytest.mark.long

TOMS_WORDS = ("walrus", "quince", "gazebo", "marmalade", "zeppelin", "trombone", "envelopes")


async def tables_naming(office, name):
    async with office.simulation.installation.engine.connect() as connection:
        return {
            table.name
            for table in metadata.tables.values()
            if (await connection.execute(select(table).where(naming(table, office.person(name))))).first()
        }


async def read_history_again(office):
    await catch_up(office.bot, replace((await office.team()).channel, read_until=None))
    await office.simulation.settle()


async def import_ticket(office):
    ticket = Ticket("OPS-1", "tune the trombone", office.clock() - timedelta(days=9), None, "tom")
    channel = (await office.team()).channel
    async for _ in imports_service.import_tickets(
        office.bot, channel, [ticket], {"tom": office.person("Tom")}
    ):
        pass
    await office.simulation.settle()


async def erase_tom(office):
    await office.say("Tom", "/pm forget")
    await office.click("Tom", "Erase")


@pytest.fixture
async def toms_update(office):
    """Tom in every role that there is, and a digest about it. Returns the ts of his update."""
    ts = await office.post(
        "Tom", "Yesterday: fixed the walrus exporter\nToday: quince importer\nBlockers: the gazebo is locked"
    )
    await office.post("Mei", "Today: posters\nBlockers: waiting on @Tom for the artwork")
    await office.post("Ravi", "Today: shelf labels")
    await office.say("Tom", "/decide We buy marmalade in bulk")
    await office.say("Ines", "/decide Keep @Tom off the zeppelin rota")
    await office.say("Ines", "/decide We meet in the room that @Tom booked")
    await office.say("Ines", "/assign @Tom shelf labels")
    await office.say("Tom", "/assign @Mei order envelopes")
    await office.say("Ines", "/assign speed up the exporter")
    await office.click("Ines", "Pick someone else", "Ravi")
    await office.doing(office.slack.shortcut(office.person("Ines"), "assign_message", office.channel, ts))
    await office.say("Tom", "/pm away from 10 March until 12 March")
    await office.say("Tom", "/pm brief on")
    await import_ticket(office)
    await office.until("03-02 09:30")
    return ts


async def test_erasure_leaves_only_membership_and_the_date_and_nothing_brings_it_back(office, toms_update):
    (digest,) = office.sent("digest")
    assert "gazebo" in digest.text
    assert await tables_naming(office, "Tom") >= {
        *("messages", "work", "absences", "proposals", "decisions", "records", "digests", "posts", "agenda")
    }
    await erase_tom(office)

    assert await tables_naming(office, "Tom") == {"people", "members"}
    assert "gazebo" not in digest.current_text
    assert "Tom" not in digest.current_text
    assert "marmalade" not in office.sent("decision")[0].current_text
    assert "quince" not in office.slack.home(office.person("Tom")).text

    await office.doing(office.slack.edit(office.channel, toms_update, "Today: quince importer, part two"))
    await read_history_again(office)
    await import_ticket(office)
    held = await office.in_database()
    assert [word for word in TOMS_WORDS if word in held] == []
    assert await tables_naming(office, "Tom") == {"people", "members"}

    team = await office.team()
    assert sorted(work.text for work in team.work) == [
        "Untitled task",
        "posters",
        "speed up the exporter",
        "waiting on someone for the artwork",
    ]
    assert "the room that someone booked" in (await office.ask("Mei", "/pm decisions")).text
    async with office.bot.ledger.begin() as tx:
        assert await office.in_bank() == set(await tx.records.retained_texts(office.channel))
    assert not await office.bot.memory.recall(
        team.channel.bank, "walrus exporter", team.now, person=office.person("Tom")
    )

    await office.post("Tom", "Today: a fresh start")
    assert "a fresh start" in await office.in_database()


async def test_the_export_has_all_of_theirs_and_nothing_private_of_others(office, toms_update):
    secret = await office.open_channel("merger", ["Ines"], private=True)
    await office.post("Ines", "Today: find a new role for @Tom", secret)
    shown = await office.ask("Tom", "/pm me", office.slack.dm(office.person("Tom")))
    assert shown.only_for == office.person("Tom")
    assert "#standup: 1 update, 4 pieces of work, 1 ticket and 1 standing decision" in shown.text

    sent = await office.say("Tom", "/pm export", office.slack.add_channel("without-the-bot"))
    assert {each.only_for for each in sent} == {office.person("Tom")}
    (content,) = [file.content.decode() for each in sent for file in each.files]
    document = json.loads(content)
    assert [word for word in TOMS_WORDS if word not in content] == []
    assert await tables_naming(office, "Tom") <= {*document["yours"], *document["naming_you"]}
    assert [
        word for word in ("merger", secret, "new role", office.slack.api_url[:20]) if word in content
    ] == []
    signals = [row["body"]["signals"] for row in document["naming_you"]["proposals"]["rows"]]
    assert any(signals)
    assert office.person("Mei") not in json.dumps(signals)


async def test_nothing_is_erased_until_that_person_confirms(office):
    await office.post("Tom", "Today: quince importer")
    question = await office.ask("Tom", "/pm forget")
    assert (question.only_for, question.buttons) == (office.person("Tom"), ["Erase", "Cancel"])

    with pytest.raises(UserError, match="Only the person"):
        await privacy_service.forget(
            office.bot, Click(key="k", person=office.person("Mei"), subject=office.person("Tom"))
        )
    assert "Only the person" in (await office.ask("Mei", "/pm forget @Tom")).text
    await office.click("Tom", "Cancel")
    assert question.current_text == "Nothing was erased."
    assert "quince" in await office.in_database()


async def test_an_admin_can_erase_someone_who_has_left(office):
    await office.post("Tom", "Today: quince importer")
    await office.slack.join(office.person("Ada", admin=True), office.channel)
    command = f"/pm forget {office.person('Tom')}"
    assert "Only the person" in (await office.ask("Ada", command)).text

    await office.doing(office.slack.deactivate(office.person("Tom")))
    assert "Only an admin" in (await office.ask("Mei", command)).text
    assert "1 update" in (await office.ask("Ada", command)).text
    await office.click("Ada", "Erase")
    assert "quince" not in await office.in_database()


async def test_erasure_while_hindsight_is_down_holds_at_once_and_reaches_the_bank_later(office, monkeypatch):
    async def away(*_):
        raise MemoryUnavailable("down")

    await office.post("Tom", "Yesterday: fixed the walrus exporter")
    with monkeypatch.context() as patch:
        patch.setattr(office.bot.memory, "forget", away)
        await erase_tom(office)
        assert len(await office.in_bank()) == 2
        assert "Tom" not in (await office.ask("Mei", "@pm who knows about the walrus exporter?")).text
    await office.until("03-01 10:05")

    assert await office.in_bank() == set()


async def test_a_message_that_is_being_read_during_the_erasure_is_not_stored(office, monkeypatch):
    authors = intake._authors

    async def then_erased(*arguments):
        found = await authors(*arguments)
        await erase_tom(office)
        return found

    monkeypatch.setattr(intake, "_authors", then_erased)
    tom, mei = office.person("Tom"), office.person("Mei")
    first, second = (ts_of(office.clock() - timedelta(seconds=ago)) for ago in (2, 1))
    batch = [
        SlackMessage(first, None, first, "Today: quince importer", tom, None, False),
        SlackMessage(second, None, second, f"Today: posters with <@{tom}>", mei, None, False),
    ]
    await intake.ingest(office.bot, (await office.team()).channel, batch)

    assert [work.text for work in (await office.team()).work] == ["posters with someone"]
    assert await tables_naming(office, "Tom") == {"people", "members"}


async def test_erasure_deletes_the_standups_that_the_bot_posted_for_them(office):
    await office.say("Tom", "/pm standup")
    await office.submit("Tom", {"What are you working on today?": "quince importer"})
    (standup,) = office.sent("standup")
    await erase_tom(office)

    assert standup.current_text == ""
    assert await tables_naming(office, "Tom") == {"people", "members"}


async def test_no_answer_or_review_lists_the_work_of_someone_who_opted_out(office):
    await office.post(
        "Tom", "Done: painted the gazebo\nToday: gazebo posters\nBlockers: the gazebo is locked"
    )
    await office.say("Tom", "/pm opt out")

    questions = (
        "what is @Tom working on?",
        "what has @Tom said about the gazebo?",
        "what shipped this week?",
    )
    answers = [await office.ask("Mei", f"@pm {question}") for question in questions]
    answers += await office.say("Mei", "/pm review this week")

    assert not [
        each.text for each in answers if any(w in each.text for w in ("painted", "posters", "locked"))
    ]


async def test_what_was_written_while_opted_out_is_never_read(office):
    await office.post("Tom", "Today: posters\nBlockers: the gazebo is locked")
    await office.post("Mei", "Today: flyers\nBlockers: the plotter is out of ink")
    (digest,) = await office.until("03-02 09:00")
    await office.say("Tom", "/pm opt out")
    await office.post("Mei", "Today: flyers\nBlockers: none")
    assert "Since cleared: Mei" in digest.current_text
    assert "gazebo" not in digest.current_text
    heard = await office.post("Tom", "Today: walrus exporter")
    office.slack.faults.lost_events = 1
    await office.post("Tom", "Today: quince importer")
    assert "gazebo" not in (await office.ask("Mei", "/pm digest")).text

    await office.say("Tom", "/pm me")
    await office.click("Tom", "Opt in")
    await office.doing(office.slack.edit(office.channel, heard, "Today: walrus exporter, again"))
    await read_history_again(office)
    await office.post("Tom", "Today: shelf labels")

    held = await office.in_database()
    assert [word for word in ("gazebo", "walrus", "quince", "shelf") if word in held] == ["gazebo", "shelf"]
