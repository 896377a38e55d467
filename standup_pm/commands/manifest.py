"""`standup-pm manifest`: the Slack app's manifest, as this installation needs it."""

import json
from typing import Annotated
from urllib.parse import quote

import typer
import yaml

from standup_pm import manifest as manifest_standup_pm
from standup_pm.settings import load_settings

CREATE_APP = "https://api.slack.com/apps?new_app=1&manifest_json="


def manifest(
    url: Annotated[
        str | None, typer.Option(help="For HTTP mode: the https address at which Slack can reach the bot.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="One line of JSON.")] = False,
) -> None:
    """Print the Slack app's manifest, with your command names, and a link that creates the app."""
    described = manifest_standup_pm.manifest(load_settings().commands)
    if url is not None:
        described = manifest_standup_pm.over_http(described, url)
    link = CREATE_APP + quote(json.dumps(described, separators=(",", ":")), safe="")
    if as_json:
        typer.echo(json.dumps({"manifest": described, "link": link}))
    else:
        # The link is a comment, so that the whole output is still a manifest.
        typer.echo(f"{yaml.safe_dump(described, sort_keys=False)}\n# Open this to create the app:\n# {link}")
