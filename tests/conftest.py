"""What every test can rely on: a clean environment, seeded properties, real servers and a browser."""

import gc
import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings
from shared_servers import Host, wait_for

from standup_pm.proxy import exempt_this_machine
from standup_pm.settings import Settings

pytest_plugins = ["office_fixtures", "real_process"]

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
hypothesis_settings.load_profile("seeded")

HOST = pytest.StashKey[Host]()
CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
QUIET_CHROMIUM = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture(scope="session", autouse=True)
def _no_real_installation(tmp_path_factory):
    """Keeps a developer's tokens, URLs, `.env` and data folder out of reach."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.lower() in Settings.model_fields or name.startswith(
                ("SLACK_", "GROQ_", "HINDSIGHT_", "PG")
            ):
                patch.delenv(name)
        patch.setitem(Settings.model_config, "env_file", None)
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data")))
        exempt_this_machine()
        yield


def _note(config):
    """Where the servers' addresses will be. The first process starts them, and tells any workers."""
    if hasattr(config, "workerinput"):
        return Path(config.workerinput["servers"])
    if HOST not in config.stash:
        exempt_this_machine()
        config.stash[HOST] = Host()
        config.add_cleanup(config.stash[HOST].stop)
    return config.stash[HOST].note


def pytest_configure_node(node):
    node.workerinput["servers"] = str(_note(node.config))


def pytest_collection_modifyitems(items):
    """Tests that need no server go first, while the servers start."""
    items.sort(key=_needs_servers)


def pytest_collection_finish():
    """Otherwise the collector keeps walking all that has been imported."""
    gc.freeze()
    gc.set_threshold(20_000)


def _needs_servers(item):
    return "servers" in item.fixturenames


@pytest.fixture(scope="session", autouse=True)
def _servers_start_early(request, _no_real_installation):
    if any(map(_needs_servers, request.session.items)):
        _note(request.config)


@pytest.fixture(scope="session")
def servers(request):
    """One PostgreSQL and one Hindsight for the whole run. Use a database and a bank of your own."""
    return wait_for(_note(request.config))


@pytest.fixture(scope="session")
async def browser():
    names = [chosen] if (chosen := os.environ.get("CHROMIUM")) else CHROMIUM_NAMES
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up("No Chromium found. Install it, or set CHROMIUM to its path.")

    from playwright.async_api import async_playwright, expect

    # Only a failure waits this long, and a busy machine must not cause one.
    expect.set_options(timeout=30_000)

    async with async_playwright() as playwright:
        chromium = await playwright.chromium.launch(executable_path=program, args=QUIET_CHROMIUM)
        yield chromium
        await chromium.close()


@pytest.fixture
async def page(browser):
    async with await browser.new_context() as context:
        yield await context.new_page()
