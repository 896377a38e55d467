"""The Slack app's manifest."""

import re
from dataclasses import astuple
from pathlib import Path
from typing import Any

import yaml

from bot.core.commands import Commands
from bot.core.errors import UserError

EVENTS_PATH = "/slack/events"


def manifest(commands: Commands) -> dict[str, Any]:
    """Loads `manifest.yml`, and gives its commands these names."""
    here = Path(__file__).parent
    # A wheel has its own copy beside this file.
    path = next(path for path in (here / "manifest.yml", here.parent / "manifest.yml") if path.exists())
    loaded: dict[str, Any] = yaml.safe_load(path.read_text("utf-8"))
    names = dict(zip(astuple(Commands()), astuple(commands), strict=True))
    for command in loaded["features"]["slash_commands"]:
        command["command"] = names[command["command"]]
    return loaded


def over_http(described: dict[str, Any], address: str) -> dict[str, Any]:
    """Changes a manifest so that Slack calls the bot at this address in place of Socket Mode."""
    url, settings, features = _request_url(address), described["settings"], described["features"]
    return described | {
        "features": features
        | {"slash_commands": [each | {"url": url} for each in features["slash_commands"]]},
        "settings": settings
        | {
            "socket_mode_enabled": False,
            "event_subscriptions": settings["event_subscriptions"] | {"request_url": url},
            "interactivity": settings["interactivity"] | {"request_url": url},
        },
    }


def _request_url(address: str) -> str:
    if not re.fullmatch(r"https://[\w.-]+(:\d+)?(/[^\s?#]*)?", address):
        raise UserError(
            "--url needs a plain https address that Slack can reach, such as https://pm.example.com."
        )
    return address.rstrip("/").removesuffix(EVENTS_PATH) + EVENTS_PATH
