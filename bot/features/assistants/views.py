"""A person's token, in Home."""

from datetime import datetime

from bot.adapters.slack.actions import Action
from bot.adapters.slack.blocks import actions, button, context, escape, plain, section
from bot.adapters.slack.formatter import local_time
from bot.adapters.slack.forms import View
from bot.core.posts import Block


def token_lines(made: datetime | None) -> list[Block]:
    has = (
        f"You made your token {local_time(made)}."
        if made
        else "It can ask me what you could ask here, and change nothing."
    )
    make = button("Replace my token" if made else "Make a token", Action.MAKE_TOKEN, "home")
    revoke = [button("Revoke it", Action.REVOKE_TOKEN, "home", style="danger")] * bool(made)
    return [section(f":electric_plug: *Your coding assistant.* {has}"), actions(make, *revoke)]


def new_token(url: str, token: str) -> View:
    """A dialog, since a message would stay in Slack's history."""
    command = f'claude mcp add --transport http standup-pm {url} --header "Authorization: Bearer {token}"'
    blocks = [
        section(
            "Copy this now: I keep only a hash of it. Whoever has it sees what you see, in all your channels.",
            f"```{token}```",
        ),
        section("For Claude Code:", f"```{escape(command)}```"),
        context(f"Any other MCP client needs the address {escape(url)} and that header."),
    ]
    return {"type": "modal", "title": plain("Your token"), "close": plain("Done"), "blocks": blocks}
