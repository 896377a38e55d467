"""The names of the slash commands, which an operator can change."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Commands:
    """The name of each slash command in this installation."""

    assign: str = "/assign"
    decide: str = "/decide"
    pm: str = "/pm"
