"""Telling the person at the command line what was assumed or left out in reading their file."""

import sys
from collections.abc import Collection

MOST_NAMED = 20


def notify(notice: str) -> None:
    """Print on standard error, which leaves standard output to the command's result."""
    print(notice, file=sys.stderr)


def quoted(names: Collection[str]) -> str:
    """The first few names in quotes, and how many more there are."""
    shown = ", ".join(repr(name[:80]) for name in list(names)[:MOST_NAMED])
    return f"{shown} and {len(names) - MOST_NAMED:,} more" if len(names) > MOST_NAMED else shown
