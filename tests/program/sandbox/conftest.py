from datetime import UTC, datetime

import pytest
from toy_app import client_of, connected, manifest

from standup_pm.sandbox.clock import MovedClock
from standup_pm.sandbox.slack import SlackSandbox


@pytest.fixture
def clock():
    return MovedClock(datetime(2027, 4, 14, 12, tzinfo=UTC))


@pytest.fixture
async def slack(clock):
    async with SlackSandbox(manifest(), clock) as sandbox:
        yield sandbox


@pytest.fixture
def ada(slack):
    return slack.add_person("Ada")


@pytest.fixture
async def channel(slack, ada):
    id = slack.add_channel("garden")
    await slack.invite_bot(id, by=ada)
    return id


@pytest.fixture
def client(slack):
    return client_of(slack)


@pytest.fixture
async def toy(slack, channel):
    async with connected(slack) as app:
        yield app
