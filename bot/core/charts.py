"""A chart of grouped bars, as numbers and labels."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Series:
    """One colour of bar in a chart, with a value for each group."""

    name: str
    colour: str
    values: tuple[int, ...]


@dataclass(frozen=True)
class Chart:
    """A chart of grouped bars. Its words are the bot's own, so no script or emoji can be missing from the font."""

    title: str
    labels: tuple[str, ...]
    series: tuple[Series, ...]
    faded: int = 0
    """How many groups, from the left, are drawn faintly because they are only for comparison."""
