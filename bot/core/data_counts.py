"""How much is held, in a channel or about a person."""

from dataclasses import astuple, dataclass
from datetime import timedelta

# How long a channel's data outlasts the bot's removal, in case that was a mistake.
GRACE = timedelta(days=30)


@dataclass(frozen=True)
class DataCounts:
    """How many updates, pieces of work, tickets and decisions are held."""

    updates: int = 0
    work: int = 0
    tickets: int = 0
    decisions: int = 0
    """Only standing decisions are counted."""

    def __add__(self, other: "DataCounts") -> "DataCounts":
        return DataCounts(*map(sum, zip(astuple(self), astuple(other), strict=True)))
