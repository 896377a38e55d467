"""The names of the slash commands, which an operator can change."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Commands:
    assign: str = "/assign"
    decide: str = "/decide"
    pm: str = "/pm"
