"""Servers of the trials' own. Unlike the other tests', they keep what they commit through a crash."""

from contextlib import AsyncExitStack

import pytest
from rig import Rig

from bot.adapters.memory.client import Memory
from bot.core.clock import wall_clock
from standup_pm import embedded
from standup_pm.manifest import manifest
from standup_pm.sandbox.groq import GroqSandbox
from standup_pm.sandbox.slack import SlackSandbox
from standup_pm.settings import Settings


@pytest.fixture(scope="session")
async def durable_servers(tmp_path_factory):
    async with embedded.servers(Settings(standup_pm_data_dir=tmp_path_factory.mktemp("servers"))) as running:
        yield running


@pytest.fixture
async def rig(durable_servers, tmp_path):
    """Hindsight may still be starting."""
    async with AsyncExitStack() as stack:
        database_url = await stack.enter_async_context(embedded.scratch_database(durable_servers))
        slack = await stack.enter_async_context(SlackSandbox(manifest(Settings().commands), wall_clock))
        groq = await stack.enter_async_context(GroqSandbox(wall_clock, quota=False))
        memory = Memory(durable_servers.hindsight_url, durable_servers.hindsight_api_key, recall_seconds=30)
        stack.push_async_callback(memory.close)
        rig = Rig(durable_servers, database_url, slack, groq, memory, tmp_path)
        yield rig
        for replica in rig.replicas:
            replica.kill()
