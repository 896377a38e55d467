"""The people and their work are invented."""

import json
import subprocess
import sys
from contextlib import asynccontextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from uuid import uuid4

import pytest
import typer
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from bot.adapters.files.tracker import Ticket
from bot.adapters.memory.client import Memory
from bot.features.imports.backtest import record_of, walk
from bot.tracking.fit import relevant
from standup_pm.commands.backtest import backtest


def day(number):
    return datetime(2026, 3, 1, tzinfo=UTC) + timedelta(days=number)


def ticket(key, created, assignee, title="jar labels", resolved=None):
    return Ticket(str(key), title, day(created), None if resolved is None else day(resolved), assignee)


async def steps(tickets, memory=None, bank="test", **options):
    return [step async for step in walk(memory, bank, tickets, **options)]


rows = st.tuples(
    st.integers(0, 5),
    st.sampled_from(["ines", "kofi", "yuki", None]),
    st.sampled_from(["jar labels", "label printer", "till drawer"]),
    st.none() | st.integers(0, 7),
)


@given(st.lists(rows, min_size=4, max_size=12), st.integers(1, 5))
async def test_nothing_at_or_after_a_tickets_creation_changes_its_ranking(history, today):
    tickets = [ticket(key, *row) for key, row in enumerate(history)]
    asked = ticket("asked", today, "ines")
    known = [
        replace(old, resolved=old.resolved if old.resolved and old.resolved < day(today) else None)
        for old in tickets
        if old.created < day(today)
    ]
    [with_future] = [step for step in await steps([*tickets, asked]) if step.ticket is asked]
    *_, without = await steps([*known, replace(asked, assignee="someone new")])
    assert (with_future.ranking, with_future.most_active) == (without.ranking, without.most_active)


async def test_a_ticket_counts_as_finished_only_after_it_was_resolved():
    walked = await steps([ticket(1, 0, "ines", resolved=2), ticket(2, 2, "kofi"), ticket(3, 3, "kofi")])
    assert [step.most_active for step in walked] == [(), (), ("ines",)]


async def test_people_are_mapped_and_the_rest_are_not_evidence():
    tickets = [ticket(1, 0, "Inês"), ticket(2, 1, "Stranger"), ticket(3, 2, None)]
    walked = await steps(tickets, people={"Inês": "U1"}, prefix="C1")
    assert [step.record for step in walked] == [record_of(tickets[0], "U1", "C1"), None, None]
    assert walked[-1].ranking.people == ("U1",)


async def test_the_last_step_holds_what_every_ticket_taught():
    walked = await steps(
        [ticket(1, 0, "ines"), ticket(2, 0, "kofi"), ticket(3, 1, "kofi"), ticket(4, 1, "ines")]
    )
    assert walked[-1].weights.verdicts == 2


def test_a_record_keeps_its_id_in_a_newer_export_but_not_in_another_channel():
    first = record_of(ticket(1, 0, "ines"), "U1", "C1")
    assert first.id == record_of(ticket(1, 0, "kofi", "retitled", resolved=4), "U2", "C1").id
    assert first.id != record_of(ticket(1, 0, "ines"), "U1", "C2").id


@pytest.fixture
async def memory(servers):
    memory = Memory(servers.hindsight_url, servers.hindsight_api_key, recall_seconds=60)
    yield memory
    await memory.close()


async def test_hindsight_finds_the_owner_and_opens_the_gate_with_no_word_in_common(memory):
    bank = uuid4().hex
    tickets = [
        ticket(1, 0, "yuki", "Fix the OAuth login redirect"),
        ticket(2, 1, "kofi", "Print labels for jam jars"),
        ticket(3, 2, "yuki", "Users cannot sign in"),
    ]
    walked = await steps(tickets, memory, bank)
    assert walked[-1].ranking.people[0] == walked[-1].recall_vote[0] == "yuki"
    assert (await steps(tickets))[-1].ranking.people[0] == "kofi"

    async def bearing_on(task):
        found = relevant(task, [step.record for step in walked], await memory.recall(bank, task, day(3)), 3)
        return {record.person for record, _ in found}

    assert await bearing_on("password authentication is broken") == {"yuki"}
    assert await bearing_on("book a ferry to Tallinn") == set()


@pytest.fixture
def export(tmp_path):
    path = tmp_path / "tasks.csv"
    path.write_text(
        "id;created;resolved;assignee;title\n"
        "K-4;04/03/2026;;Yuki;Cash receipts\n"
        "K-3;03/03/2026;;;Jar lids\n"
        "K-2;02/03/2026;;Kofi;Jar labels\n"
        "K-1;01/03/2026;02/03/2026;Yuki;Cash drawer\n"
    )
    return path


@pytest.fixture
def run(export, monkeypatch):
    monkeypatch.setattr("standup_pm.logs.configure", lambda level: None)
    app = typer.Typer()
    app.command()(backtest)
    return lambda *options: CliRunner().invoke(app, [str(export), "--day-first", *options]).stdout


def test_json_has_a_line_for_each_row_in_the_files_order(run):
    lines = [json.loads(line) for line in run("--json", "--no-hindsight").splitlines()]
    assert [(line["id"], line["ranking"][:1]) for line in lines] == [
        ("K-4", ["Yuki"]),
        ("K-3", ["Kofi"]),
        ("K-2", ["Yuki"]),
        ("K-1", []),
    ]


@pytest.mark.slow
def test_a_warning_stays_out_of_the_json(export):
    script = (
        "import atexit, structlog; from standup_pm.cli import main;"
        "atexit.register(lambda: structlog.get_logger().warning('server_died')); main()"
    )
    options = [export, "--day-first", "--json", "--no-hindsight"]
    done = subprocess.run(
        [sys.executable, "-c", script, "backtest", *options], capture_output=True, check=True
    )
    assert (b"server_died" in done.stdout, b"server_died" in done.stderr) == (False, True)


def test_the_table_sets_fit_beside_the_baselines(run, servers, monkeypatch):
    @asynccontextmanager
    async def already_running(settings):
        yield servers

    monkeypatch.setattr("standup_pm.commands.backtest.throwaway_servers", already_running)
    table = " ".join(run().split())
    assert "Scored 3 of 4 rows" in table
    for method in ("Fit", "Fit without Hindsight", "(last 50 finished)", "recalled tasks"):
        assert f"{method} 33.3% 33.3%" in table
