"""The Slack app's manifest."""

from dataclasses import astuple
from pathlib import Path
from typing import Any

import yaml

from bot.domain.commands import Commands


def manifest(commands: Commands) -> dict[str, Any]:
    """`manifest.yml`, with the commands under these names."""
    here = Path(__file__).parent
    # A wheel has its own copy beside this file.
    path = next(path for path in (here / "manifest.yml", here.parent / "manifest.yml") if path.exists())
    loaded: dict[str, Any] = yaml.safe_load(path.read_text("utf-8"))
    names = dict(zip(astuple(Commands()), astuple(commands), strict=True))
    for command in loaded["features"]["slash_commands"]:
        command["command"] = names[command["command"]]
    return loaded
