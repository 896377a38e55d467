"""A chart of grouped bars, as numbers and labels."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Series:
    name: str
    colour: str
    values: tuple[int, ...]


@dataclass(frozen=True)
class Chart:
    """Its words are the bot's own, so no script or emoji can be missing from the font."""

    title: str
    labels: tuple[str, ...]
    series: tuple[Series, ...]
    faded: int = 0
    """So many groups, from the left, are there only for comparison."""
