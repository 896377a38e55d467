"""The doctor, beside a running bot."""

from dataclasses import replace
from datetime import timedelta

from pydantic import SecretStr
from sqlalchemy import select

from bot.adapters.ledger.tables import metadata
from bot.core.clock import wall_clock
from standup_pm.commands.doctor import examine
from standup_pm.doctor.report import Outcome, Report
from standup_pm.embedded import scratch_database


async def visit(office, servers, **changes):
    """The findings, by check."""
    installation = office.simulation.installation
    external = {
        "database_url": SecretStr(installation.engine.url.render_as_string(hide_password=False)),
        "hindsight_url": servers.hindsight_url,
        "hindsight_api_key": SecretStr(servers.hindsight_api_key),
    }
    report = Report(lambda _: None)
    await examine(report, installation.settings.model_copy(update=external | changes))
    return {finding.check: finding for finding in report.findings}


def failures(findings):
    return {check: each.detail for check, each in findings.items() if each.outcome is Outcome.FAILED}


async def ledger_of(office):
    async with office.simulation.installation.engine.connect() as connection:
        return [set(map(str, await connection.execute(select(table)))) for table in metadata.sorted_tables]


async def test_a_sound_installation_passes_every_check_and_is_left_as_it_was(groq_office, servers):
    office = groq_office
    parent = await office.post("Tom", "Today: shelf labels")
    await office.post("Mei", "Nice", thread=parent)
    before = await ledger_of(office), len(office.slack.sent), await office.in_bank()

    findings = await visit(office, servers)

    assert [each for each in findings.values() if each.outcome is not Outcome.OK] == []
    assert {"Scopes", "Threads", "Metadata", "Block Kit", "Models", "Memory", "Banks"} <= findings.keys()
    assert (await ledger_of(office), len(office.slack.sent), await office.in_bank()) == before
    assert "12 of 12 rewordings. That is the bot's own scale" in findings["Memory"].detail


async def test_each_failure_names_its_fix_and_the_rest_are_still_checked(groq_office, servers):
    office = groq_office
    await office.post("Tom", "Today: shelf labels")
    await office.bot.memory.erase((await office.team()).channel.bank)
    await office.doing(office.slack.remove_bot(office.channel))
    office.slack.manifest = replace(
        office.slack.manifest, scopes=office.slack.manifest.scopes - {"files:write"}
    )
    office.slack.faults.fail("blocks.validate", "invalid_blocks", times=1)

    changes = {"slack_app_token": SecretStr("xapp-wrong"), "standup_pm_reading_model": "invented/gone"}
    failed = failures(await visit(office, servers, **changes))

    fixes = {
        "App token": "connections:write",
        "Scopes": "Missing files:write",
        "Channels": "/invite",
        "Block Kit": "the introduction (invalid_blocks)",
        "Models": "Set STANDUP_PM_READING_MODEL to",
        "Banks": "rebuild-memory",
    }
    assert failed.keys() == fixes.keys()
    assert [check for check, fix in fixes.items() if fix not in failed[check]] == []
    office.slack.refused.clear()


async def test_wrong_keys_are_named_and_never_shown(groq_office, servers):
    url = servers.database_url.replace("@", "guess@")
    keys = {
        "slack_bot_token": "xoxb-guess",
        "groq_api_key": "guess",
        "hindsight_api_key": "guess",
        "database_url": url,
    }

    failed = failures(
        await visit(groq_office, servers, **{name: SecretStr(key) for name, key in keys.items()})
    )

    assert [name for name in keys if name.upper() not in str(failed)] == []
    assert "guess" not in str(failed)
    groq_office.slack.refused.clear()
    groq_office.groq.refused.clear()


async def test_an_empty_database_is_not_migrated_and_a_slow_history_is_only_a_warning(office, servers):
    for _ in range(16):
        await office.slack.say(office.person("Mei"), office.channel, "Hello")
    office.slack.faults.fifteen_messages = True
    async with scratch_database(servers) as url:
        for _ in range(2):
            findings = await visit(office, servers, database_url=SecretStr(url))

    assert not failures(findings)
    assert "empty" in findings["Database"].detail
    assert findings["History"].outcome is Outcome.WARNING


async def test_each_tracker_and_feed_is_tried_and_a_fault_names_its_cause_and_no_secret(
    linked_office, servers
):
    office, day = linked_office, f"{wall_clock() + timedelta(days=9):%Y%m%d}"
    office.trackers.leave = [f"SUMMARY:Ann Lee (Surgery)\nDTSTART;VALUE=DATE:{day}"]
    projects = {"acme/pay in GitHub", "PAY in Jira", "ENG in Linear"}

    sound = await visit(office, servers)
    office.trackers.conditions.revoked = True
    failed = failures(await visit(office, servers))

    assert {sound[each].outcome for each in projects} == {Outcome.OK}
    assert "Nobody whom the bot knows is called Ann Lee." in sound["Leave feed 1"].detail
    assert failed.keys() == {*projects, "Leave feed 1"}
    assert all("refuses the token" in failed[each] for each in projects)
    assert office.trackers.token not in str(failed)
