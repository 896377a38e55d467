"""The lock files and the test tools."""

import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from standup_pm.settings import Settings

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
EXTRAS = PROJECT["optional-dependencies"]


def listed_in(file):
    lines = (ROOT / file).read_text().splitlines()
    return {Requirement(line) for line in lines if line and not line.startswith("#")}


def names(requirements):
    return {canonicalize_name(each.name) for each in requirements}


@pytest.mark.parametrize(
    ("lock", "extras"),
    [("requirements.txt", EXTRAS), ("requirements-dev.txt", EXTRAS), ("requirements-run.txt", ["embedded"])],
)
def test_the_lock_pins_every_dependency_at_a_version_that_the_project_allows(lock, extras):
    pins = listed_in(lock)

    for wanted in map(
        Requirement, PROJECT["dependencies"] + [line for name in extras for line in EXTRAS[name]]
    ):
        versions = [str(pin.specifier).removeprefix("==") for pin in pins if names([pin]) == names([wanted])]
        assert versions, f"{wanted} is not in {lock}: run `make lock`"
        assert all(version in wanted.specifier for version in versions), f"{wanted}: run `make lock`"


def test_the_three_locks_agree_on_versions():
    run, dev, everything = (
        {(pin.name, pin.specifier) for pin in listed_in(f"requirements{part}.txt")}
        for part in ("-run", "-dev", "")
    )

    assert run < dev < everything, "run `make lock`"


def test_setup_installs_no_test_tool_and_nothing_that_hindsight_runs_without():
    unused = names(listed_in("requirements-unused.txt"))

    assert not names(listed_in("requirements-run.txt")) & names(map(Requirement, EXTRAS["dev"]))
    assert not names(listed_in("requirements-dev.txt")) & unused
    assert unused <= names(listed_in("requirements.txt"))


def test_a_developers_env_file_is_out_of_the_tests_reach(tmp_path, monkeypatch):
    (tmp_path / ".env").write_text("SLACK_BOT_TOKEN=xoxb-invented\n")
    monkeypatch.chdir(tmp_path)

    assert Settings().slack_bot_token is None
