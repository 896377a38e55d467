"""Imported tickets become work with a timeline, and stay evidence only."""

import json
from dataclasses import replace

import pytest
from office import at

from bot.adapters.files.tracker import Ticket
from bot.adapters.memory.client import MemoryUnavailable
from bot.core.records import RecordKind
from bot.core.timeline import EventKind
from bot.features.imports.backtest import record_of
from bot.features.imports.service import import_tickets
from bot.runtime import refolding

FINISHED = Ticket("OPS-1", "service the goods lift", at("02-01 09:00"), at("02-03 16:00"), "tom")
OPEN = Ticket("OPS-2", "descale the coffee machine", at("02-10 09:00"), None, "tom")
# The id that the first release gave the record of `FINISHED`, under which banks hold it.
RELEASED_ID = "b798befef7cf3f63"


async def load(office, *tickets):
    """Returns how many were new or changed."""
    owners = {"tom": office.person("Tom"), "mei": office.person("Mei")}
    steps = import_tickets(office.bot, (await office.team()).channel, tickets, owners)
    added = sum([step.added async for step in steps])
    await office.simulation.settle()
    return added


async def work_of(office, ticket):
    async with office.bot.ledger.begin() as tx:
        (work,) = (await tx.work.some(office.channel, [record_of(ticket, "anyone").id])).values()
    return work


async def test_a_ticket_is_work_with_a_timeline_that_is_cited_but_never_open(office, monkeypatch):
    await load(office, FINISHED, OPEN)
    monkeypatch.setattr(refolding, "follow_ticket", lambda _: pytest.fail("an update folded a ticket"))
    await office.post("Tom", "Today: descale the coffee machine")

    work = await work_of(office, FINISHED)
    assert work.id == RELEASED_ID
    assert [(event.kind, event.at, event.source.key) for event in work.timeline] == [
        (EventKind.ASSIGNED, FINISHED.created, "OPS-1"),
        (EventKind.FINISHED, FINISHED.resolved, "OPS-1"),
    ]
    assert not (await work_of(office, OPEN)).is_load
    (reported,) = (await office.team()).work
    assert not reported.assigned
    async with office.bot.ledger.begin() as tx:
        assert await tx.work.alive_since(office.channel, at("01-01 00:00")) == [reported]

    answer = await office.ask("Ines", "@pm who knows about the goods lift?")
    assert "inished “service the goods lift” (OPS-1, 3 Feb)" in answer.text
    answer = await office.ask("Ines", "/assign the coffee machine needs descaling")
    assert "as given “descale the coffee machine” (OPS-2, 10 Feb)" in answer.text

    (file,) = [file for sent in await office.say("Tom", "/pm export") for file in sent.files]
    exported = json.loads(file.content)["yours"]
    assert {row["body"]["reference"] for row in exported["records"]["rows"]} == {"OPS-1", "OPS-2", None}
    assert [row["id"] for row in exported["work"]["rows"]] == [reported.id]


async def test_a_newer_export_changes_only_the_tickets_that_differ(office):
    assert await load(office, FINISHED, OPEN) == 2
    assert await load(office, FINISHED, OPEN) == 0
    assert await load(office, FINISHED, replace(OPEN, assignee="mei", resolved=at("02-20 12:00"))) == 1

    work = await work_of(office, OPEN)
    assert (work.owner, work.timeline[-1].kind) == (office.person("Mei"), EventKind.FINISHED)
    assert office.person("Mei") in (await office.team()).candidates
    async with office.bot.ledger.begin() as tx:
        (record,) = await tx.records.newest(office.channel, [RecordKind.TICKET], 5, office.person("Mei"))
    assert record.finished == at("02-20 12:00")


async def test_a_first_import_that_fails_leaves_nothing_in_the_ledger_or_the_bank(office, monkeypatch):
    recall = office.bot.memory.recall

    async def failing_on_the_second(bank, query, *arguments, **options):
        if query == OPEN.title:
            assert await office.in_bank() == {RELEASED_ID}
            raise MemoryUnavailable("down")
        return await recall(bank, query, *arguments, **options)

    monkeypatch.setattr(office.bot.memory, "recall", failing_on_the_second)
    with pytest.raises(MemoryUnavailable):
        await load(office, FINISHED, OPEN)
    await office.simulation.settle()

    assert await office.in_bank() == set()
    assert "goods lift" not in await office.in_database()


async def test_tickets_of_someone_who_is_erased_during_the_import_are_not_kept(office):
    channel = (await office.team()).channel
    async for _ in import_tickets(office.bot, channel, [FINISHED], {"tom": office.person("Tom")}):
        await office.say("Tom", "/pm forget")
        await office.click("Tom", "Erase")
    await office.simulation.settle()

    assert await office.in_bank() == set()
    assert "goods lift" not in await office.in_database()
