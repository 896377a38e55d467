"""Commands under other names, and the manifest that goes with them."""

import ast
import json
import re
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
import yaml
from typer.testing import CliRunner

from bot.core.errors import UserError
from standup_pm.cli import cli
from standup_pm.settings import load_settings

ROOT = Path(__file__).parents[2]


def run(*arguments):
    return CliRunner().invoke(cli, ["manifest", *arguments], catch_exceptions=False).stdout


def test_the_manifest_and_its_link_carry_the_chosen_names(monkeypatch):
    monkeypatch.setenv("STANDUP_PM_ASSIGN_COMMAND", "/who")
    printed = run()

    described = yaml.safe_load(printed)
    assert [each["command"] for each in described["features"]["slash_commands"]] == ["/who", "/decide", "/pm"]
    assert described["settings"]["socket_mode_enabled"]
    (linked,) = parse_qs(urlsplit(printed.split()[-1]).query)["manifest_json"]
    assert json.loads(linked) == described


@pytest.mark.parametrize("ending", ["", "/", "/slack/events"])
def test_in_http_mode_every_delivery_goes_to_one_url(ending):
    described = json.loads(run("--json", "--url", f"https://example.com/pm{ending}"))["manifest"]

    settings = described["settings"]
    urls = {each["url"] for each in described["features"]["slash_commands"]}
    urls |= {settings[each]["request_url"] for each in ("event_subscriptions", "interactivity")}
    assert urls == {"https://example.com/pm/slack/events"}
    assert not settings["socket_mode_enabled"]


@pytest.mark.parametrize("url", ["", "http://example.com", "example.com", "https://example.com/?a=b"])
def test_an_address_that_slack_would_not_call_is_refused(url):
    with pytest.raises(UserError, match="https address"):
        run("--url", url)


def test_two_commands_cannot_share_a_name(monkeypatch):
    monkeypatch.setenv("STANDUP_PM_ASSIGN_COMMAND", "/pm")
    with pytest.raises(UserError, match=r"STANDUP_PM_PM_COMMAND.*STANDUP_PM_ASSIGN_COMMAND"):
        load_settings()


def strings_in(path):
    nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    return [str(node.value) for node in nodes if isinstance(node, ast.Constant) and node not in docstrings]


def test_no_message_spells_out_a_commands_name():
    sources = [path for package in ("bot", "handlers") for path in (ROOT / package).rglob("*.py")]
    named = re.compile(r"(?<!\w)/(assign|decide|pm)\b")
    spelling = {path.name for path in sources if any(map(named.search, strings_in(path)))}
    # The defaults, and the format of standup logs.
    assert spelling == {"commands.py", "lines.py"}
