"""Charts, as numbers and labels."""

from dataclasses import dataclass

# They differ in lightness too, for readers who do not see colour.
BLUE, GREY, ORANGE = "#1264a3", "#aab4c0", "#e8710a"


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


@dataclass(frozen=True)
class Line:
    """One line of a chart."""

    name: str
    colour: str
    xs: tuple[float, ...]
    ys: tuple[float, ...]


@dataclass(frozen=True)
class LineChart:
    """A chart of lines that start from zero. Its words are the bot's own too."""

    title: str
    lines: tuple[Line, ...]
    labels: tuple[tuple[float, str], ...]
    """Places along the bottom, with their words. The first and the last are its ends."""
    mark: tuple[float, str] | None = None
    """A place that is marked by an upright line."""
    in_steps: bool = False
    axis_names: tuple[str, str] = ("", "")
