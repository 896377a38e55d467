"""The manifest, held against the listeners and the calls that the code makes."""

import re
from dataclasses import astuple
from pathlib import Path

from bot.adapters.slack.actions import Action, Form
from bot.core.commands import Commands
from handlers import clicks, events, forms
from standup_pm.manifest import manifest
from standup_pm.sandbox.slack import EVENT_SCOPES, METHOD_SCOPES

MANIFEST = manifest(Commands())
SUBSCRIBED = MANIFEST["settings"]["event_subscriptions"]["bot_events"]


def methods_called():
    source = "".join(
        path.read_text() for path in (Path(__file__).parents[2] / "bot/adapters/slack").glob("*.py")
    )
    names = set(re.findall(r"self\.web\.([a-z]+_\w+)", source))
    by_name = re.findall(r'api_method="([\w.]+)"', source)
    return {name.replace("_", ".") for name in names - {"api_call"}} | set(by_name)


def test_every_event_command_and_shortcut_has_its_listener_and_the_reverse():
    features = MANIFEST["features"]
    assert {event.split(".")[0] for event in SUBSCRIBED} == set(events.EVENTS)
    assert tuple(command["command"] for command in features["slash_commands"]) == astuple(Commands())
    assert [shortcut["callback_id"] for shortcut in features["shortcuts"]] == list(clicks.SHORTCUTS)


def test_every_button_and_form_has_a_use_case():
    assert set(clicks.ACTIONS) == set(Action)
    assert set(forms.FORMS) == set(Form)


def test_it_asks_for_the_scopes_that_the_code_needs_and_no_others():
    granted = set(MANIFEST["oauth_config"]["scopes"]["bot"])
    needs = [METHOD_SCOPES[method] for method in methods_called()] + [
        EVENT_SCOPES[event] for event in SUBSCRIBED
    ]

    assert [need for need in needs if need and granted.isdisjoint(need)] == []
    assert granted <= {"commands"}.union(*needs)
