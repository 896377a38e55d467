"""Keeping the Socket Mode connection open."""

import asyncio

import pytest

from bot.runtime import gaps
from handlers.listeners import bolt_app
from standup_pm import socket_mode


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(socket_mode, "PING_SECONDS", 0.3)
    monkeypatch.setattr(socket_mode, "RECONNECT_SECONDS", 1)
    monkeypatch.setattr(gaps, "LOOK_SECONDS", 0.05)


@pytest.mark.parametrize("failed_handshakes", [0, 1])
async def test_a_silent_connection_is_reopened_and_history_is_then_read(impatient, office, failed_handshakes):
    slack = office.slack
    slack.go_silent()
    slack.faults.failed_handshakes = failed_handshakes
    # The clock stands still, so Slack never sends this again.
    await slack.say(office.person("Tom"), office.channel, "Today: ferry timetable")

    async with asyncio.timeout(60):
        await slack.connected()
        while not (work := (await office.team()).work):
            await asyncio.sleep(0.05)
            await office.simulation.run_until(office.clock())

    assert [each.text for each in work] == ["ferry timetable"]


async def test_a_renewal_that_slack_asks_for_is_no_drop(office):
    settings, bot = office.simulation.installation.settings, office.bot
    async with socket_mode.connected(settings, bot, bolt_app(bot)) as connection:
        await office.slack.disconnect()
        await office.slack.connected(2)
        # Each connection gets one of these, which come after its greeting.
        for _ in range(2):
            await office.ask("Tom", "/pm help")
        assert connection.drops == 0
