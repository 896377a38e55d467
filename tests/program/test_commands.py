"""`replay`, `import`, `demo`, and starting with the wrong tokens."""

import asyncio
import json
import socket
import sys
from pathlib import Path

import pytest
from pydantic import SecretStr

from bot.adapters.files.standup_log import read_lines
from bot.adapters.ledger import schema
from bot.core.errors import UserError
from standup_pm.commands.demo import demo
from standup_pm.commands.importing import import_file
from standup_pm.commands.replay import played
from standup_pm.log_player import LogPlayer
from standup_pm.sandbox.clock import MovedClock
from standup_pm.sandbox.trackers import Board
from standup_pm.settings import Settings
from standup_pm.simulation import simulated
from standup_pm.tokens import app_token, bot_token, check_app_token
from standup_pm.wiring import assembled

LOG = [
    {
        "date": "2027-03-01",
        "author": "Tom",
        "id": "a",
        "text": "Done: fixed the freezer alarms\nToday: door counter",
    },
    {"date": "2027-03-01", "author": "Mei", "text": "Today: posters\nBlockers: waiting on @Kit for the logo"},
    {"date": "2027-03-01T11:00", "author": "Ines", "id": "t", "text": "/assign freezer alarms ring at night"},
    {"date": "2027-03-01T11:01", "author": "Ines", "thread": "t", "text": "@pm why not Mei?"},
    {"date": "2027-03-01T11:02", "author": "Lee", "click": "Pick someone else", "value": "Mei"},
    {"date": "2027-03-01T12:00", "delete": "a"},
    {"date": "2027-03-02T09:00"},
]


async def play(lines, servers, template, path, warn=pytest.fail):
    path.write_text("\n".join(map(json.dumps, lines)))
    log = read_lines(path)
    async with simulated(Settings(), servers, MovedClock(log[0].at), template) as simulation:
        return [
            each
            async for said in LogPlayer(simulation, Board(simulation.clock), path, log, warn).play()
            for each in said
        ]


async def test_a_replay_reports_each_message_with_its_kind_and_claims(servers, migrated, tmp_path):
    spoken = await play(LOG, servers, migrated, tmp_path / "log.jsonl")

    assert [(each.kind, each.to, each.details) for each in spoken if each.kind != "other"] == [
        ("assign", "#standup", {"owner": "Tom"}),
        ("answer", "#standup", {}),
        (
            "digest",
            "#standup",
            {
                "risks": [
                    {"kind": "blocker", "person": "Mei", "days": 1, "text": "waiting on Kit for the logo"}
                ]
            },
        ),
    ]
    assert any(each.to == "@Mei" and "Lee gave you a task" in each.text for each in spoken)


async def test_a_click_on_nothing_is_reported_with_its_line_and_the_replay_goes_on(
    servers, migrated, tmp_path
):
    warnings = []
    lines = [LOG[0], {"date": "2027-03-01", "author": "Tom", "click": "Accept"}, LOG[-1]]
    spoken = await play(lines, servers, migrated, tmp_path / "log.jsonl", warnings.append)

    assert "log.jsonl, line 2: Tom can see nothing labelled 'Accept'" in warnings[0]
    assert spoken[-1].kind == "digest"


async def test_a_name_that_begins_another_is_a_person_and_a_deleted_message_is_named(
    servers, migrated, tmp_path
):
    path = tmp_path / "log.jsonl"
    said = {"date": "2027-03-01", "author": "Kitty", "id": "a", "text": "Blockers: waiting on @Kit"}
    path.write_text("\n".join(map(json.dumps, [said, *[{"date": "2027-03-01", "delete": "a"}] * 2])))
    log = read_lines(path)
    async with simulated(Settings(), servers, MovedClock(log[0].at), migrated) as simulation:
        with pytest.raises(UserError, match="line 3: “a” has been deleted"):
            [
                said
                async for said in LogPlayer(
                    simulation, Board(simulation.clock), path, log, pytest.fail
                ).play()
            ]

    assert {person.name for person in simulation.slack.workspace.people.values()} >= {"Kit", "Kitty"}


def test_the_demo_refuses_a_taken_port_before_it_starts_a_server(monkeypatch):
    monkeypatch.setattr("standup_pm.logs.configure", lambda level: None)
    monkeypatch.setattr("standup_pm.commands.demo.throwaway_servers", None)
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(UserError, match="already in use"):
        demo(taken.getsockname()[1])


@pytest.fixture
def _set_up_as_the_bot(office, servers, monkeypatch):
    monkeypatch.setenv("SLACK_API_URL", office.slack.api_url)
    monkeypatch.setenv("SLACK_BOT_TOKEN", office.slack.bot_token)
    monkeypatch.setenv("DATABASE_URL", office.simulation.installation.engine.url.render_as_string(False))
    monkeypatch.setenv("HINDSIGHT_URL", servers.hindsight_url)
    monkeypatch.setenv("HINDSIGHT_API_KEY", servers.hindsight_api_key)


@pytest.mark.usefixtures("_set_up_as_the_bot")
async def test_import_takes_an_unpacked_export_and_explains_what_stops_it(
    office, tmp_path, monkeypatch, capsys
):
    monkeypatch.setattr("standup_pm.logs.configure", lambda level: None)
    (tmp_path / "channels.json").write_text('[{"id": "C1", "name": "random"}]')
    with pytest.raises(UserError, match=r"holds #random\. Give one that has #standup"):
        await asyncio.to_thread(import_file, tmp_path, "standup")

    (tmp_path / "channels.json").write_text('[{"id": "C1", "name": "standup"}]')
    office.slack.faults.fail("users.conversations", "missing_scope")
    with pytest.raises(UserError, match=r"missing_scope.*doctor"):
        await asyncio.to_thread(import_file, tmp_path)

    await asyncio.to_thread(import_file, tmp_path, day_first=True)
    said = capsys.readouterr()
    assert "a folder named standup" in said.out
    assert "only to a tracker's CSV" in said.err


@pytest.mark.usefixtures("_set_up_as_the_bot")
async def test_import_works_beside_a_running_bot_and_lists_whom_it_could_not_match(office, tmp_path):
    (tmp_path / "tasks.csv").write_text(
        "id;created;resolved;assignee;title\n"
        "SHOP-1;2027-01-04;2027-01-08;Mei;Freezer alarm thresholds\n"
        "SHOP-2;2027-01-18;;A Contractor;Car park lights\n"
    )
    program = Path(sys.executable).with_name("standup-pm")
    process = await asyncio.create_subprocess_exec(
        program, "import", "tasks.csv", cwd=tmp_path, stdout=asyncio.subprocess.PIPE
    )
    output = (await process.communicate())[0].decode()

    assert process.returncode == 0
    assert "1 of 2 tasks" in output
    assert "Not matched to exactly one member: A Contractor." in output
    assert len(await office.in_bank()) == 1


async def test_a_missing_or_wrong_token_is_named_with_its_fix(office, servers):
    with pytest.raises(UserError, match=r"SLACK_BOT_TOKEN is not set.*OAuth & Permissions"):
        bot_token(Settings())
    with pytest.raises(UserError, match="SLACK_APP_TOKEN does not start with xapp-"):
        app_token(Settings(slack_app_token=office.slack.bot_token))
    with pytest.raises(UserError, match=r"Slack refused SLACK_APP_TOKEN \(invalid_auth\)"):
        await check_app_token(office.bot.slack, "xapp-wrong")
    wrong = office.simulation.installation.settings.model_copy(
        update={"slack_bot_token": SecretStr("xoxb-wrong")}
    )
    with pytest.raises(UserError, match=r"Slack refused SLACK_BOT_TOKEN \(invalid_auth\)"):
        async with assembled(wrong, servers, office.clock):
            pass
    with pytest.raises(UserError, match="belongs to Slack workspace"):
        await schema.claim(office.simulation.installation.engine, "T0THER")
    office.slack.refused.clear()


async def test_a_replay_plays_tickets_and_pull_requests_through_the_trackers(servers, migrated, tmp_path):
    rows = [
        {"date": "2027-03-01", "author": "Mei", "text": "Today: posters"},
        {"date": "2027-03-01", "author": "Tom", "text": "Today: PAY-1"},
        {"date": "2027-03-01", "ticket": "PAY-1", "title": "Refunds", "assignee": "Tom", "due": "2027-03-01"},
        {"date": "2027-03-01", "pull": "acme/pay#4", "title": "Rounding", "author": "Mei", "reviewer": "Tom"},
        {"date": "2027-03-03"},
    ]
    (path := tmp_path / "log.jsonl").write_text("\n".join(map(json.dumps, rows)))

    spoken = [e async for said in played(Settings(), servers, migrated, path, read_lines(path)) for e in said]

    risks = [each for each in spoken if each.kind == "digest"][-1].details["risks"]
    assert {each["text"] for each in risks} == {"PAY-1 Refunds", "Review of pay#4 Rounding"}
