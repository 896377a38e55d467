"""Every table has to take its place in export, erasure and expiry.

These tests take the tables from the database and not from a list. A new table fails them until `fill_every_table`
has the bot write a row of Tom's to it, and then until that row is exported and erased.
"""

import json
import re
from collections import defaultdict
from datetime import timedelta

import pytest
from office import account
from sqlalchemy import MetaData, func, select

from bot.adapters.files.tracker import Ticket
from bot.adapters.ledger.tables import metadata
from bot.features.imports.service import import_tickets

pytestmark = pytest.mark.long

# All that Tom writes has the first word in it, and all that anyone else writes has the second.
TOMS_WORD, OTHERS_WORD = "walrus", "quince"


@pytest.fixture
def office(linked_office):
    return linked_office


async def fill_every_table(office):
    office.trackers.board.ticket("PAY-1", title="wash the walrus", state="doing", assignee=account("Tom"))
    office.trackers.board.pull(
        "acme/pay#1", title="peel quinces", assignee=account("Mei"), reviewer=account("Tom")
    )
    await office.link("jira PAY")
    await office.link("acme/pay")
    await office.home("Tom")
    await office.click("Tom", "Make a token")
    await office.post("Tom", "Today: speed up the slow walrus report\nBlockers: no key to the walrus pen")
    await office.post("Mei", "Today: quince posters\nBlockers: waiting on @Tom for the quince artwork")
    await office.say("Tom", "/decide We buy walrus food in bulk")
    await office.say("Ines", "/decide Keep @Tom off the quince rota")
    await office.say("Tom", "/assign @Mei order walrus stickers")
    await office.say("Ines", "/assign @Tom label the quince jars")
    await office.say("Tom", "/pm away from 10 March until 12 March")
    await office.say("Tom", "/pm brief on")
    await office.say("Tom", "/pm milestone walrus day by 30 April")
    await office.say("Ines", "@pm @Tom is our QA")
    await office.say("Ines", "@pm I'm worried that @Tom is stretched thin")
    created, tom = office.clock() - timedelta(days=9), office.person("Tom")
    tickets = [
        Ticket("OPS-1", "weigh the walrus", created, None, "tom"),
        Ticket("OPS-2", f"pick quinces with <@{tom}>", created, None, "mei"),
    ]
    owners = {"tom": tom, "mei": office.person("Mei")}
    async for _ in import_tickets(office.bot, (await office.team()).channel, tickets, owners):
        pass
    await office.until("03-02 10:00")
    await office.click("Tom", "Not a risk")
    await office.post("Tom", "Today: make walrus reporting faster")
    await office.doing(office.slack.delete(office.channel, await office.post("Mei", "Today: plant quinces")))


async def all_rows(office):
    """The rows of each table as JSON, leaving out only the job queue's and the migrations' own tables."""
    found = MetaData()
    async with office.simulation.installation.engine.connect() as connection:
        await connection.run_sync(
            found.reflect, only=lambda name, _: not name.startswith(("procrastinate_", "alembic_"))
        )
        return {
            table: list(await connection.scalars(select(func.to_jsonb(table.table_valued()))))
            for table in found.tables.values()
        }


def holding(rows, *marks):
    """The rows in which any of the marks appears, for each table that has some."""
    found = {
        table: [row for row in each if any(mark in json.dumps(row) for mark in marks)]
        for table, each in rows.items()
    }
    return {table: each for table, each in found.items() if each}


def wordings(value):
    """The strings anywhere in a JSON value that hold Tom's word."""
    return {text for text in re.findall(r'"(?:[^"\\]|\\.)*"', json.dumps(value)) if TOMS_WORD in text}


def names(tables):
    return {table.name for table in tables}


async def export_and_rows(office, monkeypatch):
    """Tom's export by table, and the ledger as it stood then, with his request still in the inbox."""
    channels_of, rows = office.bot.slack.channels_of, {}

    async def noting_the_rows(person):
        rows.update(await all_rows(office))
        return await channels_of(person)

    with monkeypatch.context() as patch:
        patch.setattr(office.bot.slack, "channels_of", noting_the_rows)
        (file,) = [file for sent in await office.say("Tom", "/pm export") for file in sent.files]
    document, exported = json.loads(file.content), defaultdict(list)
    for table, section in (*document["yours"].items(), *document["naming_you"].items()):
        exported["work" if table == "ticket_work" else table] += section["rows"]
    return exported, rows


async def test_each_row_of_a_persons_is_exported_and_then_erased(office, monkeypatch):
    await fill_every_table(office)
    exported, rows = await export_and_rows(office, monkeypatch)
    tom = office.person("Tom")
    toms = holding(rows, tom, TOMS_WORD)

    assert rows
    assert not names(table for table in rows if not rows[table]), "nothing fills these tables"
    personal = holding(rows, OTHERS_WORD, *office.people.values())
    assert not names(personal) - names(toms), "these tables hold people's data, but none of Tom's"

    def is_exported(table, row):
        if table.name == "concerns":
            # Its subject learns only until when it stands.
            return [list(each) for each in exported["concerns"]] == [["until"]]
        if tom not in json.dumps(row):
            # A teammate's row may repeat his words, such as the title of a task that he gave them.
            return wordings(row) <= wordings(exported)
        same = (
            e for e in exported[table.name] if all(e[key.name] == row[key.name] for key in table.primary_key)
        )
        return any(wordings(row) <= wordings(e) for e in same)

    missing = {table.name for table in toms for row in toms[table] if not is_exported(table, row)}
    assert not missing, "the export leaves out rows of these tables"

    await office.say("Tom", "/pm forget")
    await office.click("Tom", "Erase")
    left = await all_rows(office)
    assert not names(holding(left, TOMS_WORD)), "erasure leaves his words in these tables"
    # He is still in the channel, and the date of the erasure keeps his old messages from being read again.
    assert names(holding(left, tom)) == {"people", "members"}


@pytest.mark.parametrize("how", ["retention", "erase-channel"])
async def test_no_table_keeps_words_that_a_channel_has_let_go(office, how):
    await fill_every_table(office)
    office.slack.workspace.people[office.person("Ines")].admin = True
    if how == "retention":
        await office.say("Ines", "/pm set retention 7 days")
        await office.click("Ines", "Keep 7 days")
        office.clock.move_to(office.clock() + timedelta(days=8))
        await office.doing(office.simulation.settle())
    else:
        await office.say("Ines", "/pm erase-channel")
        await office.click("Ines", "Erase the channel's data")

    assert not names(holding(await all_rows(office), TOMS_WORD, OTHERS_WORD))


def test_every_table_of_a_channel_goes_with_its_channel():
    of_a_channel = [table for table in metadata.tables.values() if "channel" in table.c]

    assert {key.ondelete for table in of_a_channel for key in table.c.channel.foreign_keys} == {"CASCADE"}
    assert all(table.c.channel.foreign_keys for table in of_a_channel)
