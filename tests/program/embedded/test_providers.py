"""The packages that Hindsight's model providers need."""

import sys
from pathlib import Path

import pytest

from bot.core.errors import UserError
from standup_pm.embedded import providers, servers, throwaway_servers
from standup_pm.settings import Settings

ROOT = Path(__file__).parents[3]


@pytest.mark.parametrize("start", [servers, throwaway_servers])
async def test_a_missing_package_is_named_with_its_command_before_anything_starts(
    monkeypatch, tmp_path, start
):
    monkeypatch.setitem(providers.EXTRA_PACKAGE, "bedrock", "invented-client")

    with pytest.raises(UserError) as raised:
        async with start(Settings(standup_pm_memory_model_provider="Bedrock", standup_pm_data_dir=tmp_path)):
            pass

    assert f"{sys.executable} -m pip install" in str(raised.value)
    assert "-c requirements.txt invented-client`" in str(raised.value)
    assert list(tmp_path.iterdir()) == []


def test_a_provider_whose_package_is_installed_is_let_through(monkeypatch):
    monkeypatch.setitem(providers.EXTRA_PACKAGE, "bedrock", "hindsight-client")

    assert providers.require_provider_package("bedrock") is None


def test_each_extra_package_is_pinned_and_is_one_that_setup_leaves_out():
    for package in providers.EXTRA_PACKAGE.values():
        assert f"\n{package}==" in (ROOT / "requirements.txt").read_text()
        assert f"\n{package}==" not in (ROOT / "requirements-run.txt").read_text()
