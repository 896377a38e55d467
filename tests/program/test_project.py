"""The lock file and the test tools."""

import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from standup_pm.settings import Settings

ROOT = Path(__file__).parents[2]


def test_the_lock_pins_every_dependency_at_a_version_that_the_project_allows():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = [line for extra in project["optional-dependencies"].values() for line in extra]
    lines = (ROOT / "requirements.txt").read_text().splitlines()
    pins = [Requirement(line) for line in lines if line and not line.startswith("#")]

    for wanted in map(Requirement, project["dependencies"] + extras):
        versions = [
            str(pin.specifier).removeprefix("==")
            for pin in pins
            if canonicalize_name(pin.name) == canonicalize_name(wanted.name)
        ]
        assert versions, f"{wanted} is not in requirements.txt: run `make lock`"
        assert all(version in wanted.specifier for version in versions), f"{wanted}: run `make lock`"


def test_a_developers_env_file_is_out_of_the_tests_reach(tmp_path, monkeypatch):
    (tmp_path / ".env").write_text("SLACK_BOT_TOKEN=xoxb-invented\n")
    monkeypatch.chdir(tmp_path)

    assert Settings().slack_bot_token is None
