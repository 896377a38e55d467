"""The whole bot, on real PostgreSQL and Hindsight, against the stand-ins for Slack and Groq."""

from contextlib import asynccontextmanager
from dataclasses import replace

import pytest
from diary import Diary
from office import Office, at
from pydantic import SecretStr
from structlog.testing import capture_logs

from bot.adapters.slack import tracing
from standup_pm.embedded.processes import free_port
from standup_pm.sandbox.clock import MovedClock
from standup_pm.sandbox.groq import GroqSandbox
from standup_pm.sandbox.trackers import TrackerSandbox
from standup_pm.settings import Settings
from standup_pm.simulated_trackers import offering
from standup_pm.simulation import simulated, template_database


@pytest.fixture(scope="session")
async def migrated(servers):
    async with template_database(servers) as url:
        yield url


@pytest.fixture
def logs():
    """What the bot logged. A test that provokes a failure removes its entry."""
    with capture_logs() as entries:
        yield entries
    assert not [entry for entry in entries if entry["event"] in ("delivery_failed", "chore_failed")]


@pytest.fixture
def clock():
    return MovedClock(at("03-01 10:00"))


@asynccontextmanager
async def _office(settings, servers, clock, template, groq=None, trackers=None):
    async with simulated(settings, servers, clock, template) as simulation:
        office = Office(simulation, groq, trackers)
        if trackers:
            manifest = office.slack.manifest
            office.slack.manifest = replace(manifest, scopes=manifest.scopes | {"users:read.email"})
        office.channel = await office.open_channel("standup")
        yield office
        assert not simulation.slack.refused
        homes = [home.text for person in office.people.values() if (home := simulation.slack.home(person))]
        shown = [*homes, *(text for sent in simulation.slack.sent for text in sent.versions)]
        assert not [text for text in shown if tracing.OPEN in text]


@pytest.fixture
async def office(servers, migrated, clock, logs):
    """Ines, Tom, Ravi and Mei in #standup on Monday 1 March 2027 at 10:00 UTC, with no model."""
    async with _office(Settings(), servers, clock, migrated) as opened:
        yield opened


@pytest.fixture
async def groq_office(servers, migrated, clock, logs):
    """The same, with Groq's stand-in as `groq`."""
    async with GroqSandbox(clock) as groq:
        settings = Settings(groq_api_key=groq.api_key, groq_base_url=groq.url)
        async with _office(settings, servers, clock, migrated, groq) as opened:
            yield opened
        assert not groq.refused


@pytest.fixture
async def linked_office(servers, migrated, clock, logs):
    """The same, with `trackers` that offer PAY in Jira, ENG in Linear, acme/pay in GitHub, a feed of leave, and MCP."""
    async with TrackerSandbox(clock) as trackers:
        trackers.board.projects.append("ENG")
        settings = offering(
            Settings(),
            trackers,
            ["PAY", "acme/pay"],
            standup_pm_linear_url=f"{trackers.url}/graphql",
            standup_pm_linear_key=SecretStr(trackers.token),
            standup_pm_linear_teams="ENG",
            standup_pm_leave_feeds=SecretStr(trackers.feed_url),
            standup_pm_mcp_port=free_port(),
        )
        async with _office(settings, servers, clock, migrated, trackers=trackers) as opened:
            yield opened
            assert trackers.token not in await opened.in_database() + str(logs)


@pytest.fixture
def diary():
    return Diary()
