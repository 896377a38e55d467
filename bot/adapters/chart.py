"""Drawing a chart in a process of its own, since matplotlib never gives back the memory that it takes."""

import asyncio
import json
import sys
from asyncio.subprocess import DEVNULL, PIPE
from dataclasses import asdict
from io import BytesIO
from typing import TYPE_CHECKING

from pydantic import TypeAdapter

from bot.core.charts import ORANGE, Chart, LineChart

if TYPE_CHECKING:
    from matplotlib.axes import Axes

TIMEOUT_SECONDS = 60
DARK, GREY = "#1d2733", "#66717e"


class NotDrawn(Exception):
    """The process that draws a chart failed or took too long."""


async def draw(chart: Chart | LineChart) -> bytes:
    """Draw the chart as a PNG."""
    try:
        process = await asyncio.create_subprocess_exec(
            sys.executable, "-P", "-m", __name__, stdin=PIPE, stdout=PIPE, stderr=DEVNULL
        )
    except OSError as error:
        raise NotDrawn(type(error).__name__) from None
    try:
        async with asyncio.timeout(TIMEOUT_SECONDS):
            picture, _ = await process.communicate(json.dumps(asdict(chart)).encode())
    except TimeoutError:
        raise NotDrawn("timed out") from None
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
    if process.returncode:
        raise NotDrawn(f"exit status {process.returncode}")
    return picture


def _png(chart: Chart | LineChart) -> bytes:
    from matplotlib.figure import Figure
    from matplotlib.patches import Patch

    # A thread shows a picture about 360 pixels wide, so the figure is small and its type large.
    figure = Figure(figsize=(6.4, 3.8), dpi=170, layout="constrained")
    axes = figure.subplots()
    if isinstance(chart, Chart):
        _bars(axes, chart)
    else:
        _lines(axes, chart)
    parts = chart.series if isinstance(chart, Chart) else chart.lines
    axes.tick_params(length=0, pad=6)
    axes.spines[["top", "left", "right"]].set_visible(False)
    axes.spines["bottom"].set_color(GREY)
    axes.set_title(chart.title, loc="left", fontsize=15, fontweight="bold", color=DARK, pad=32)
    axes.legend(
        handles=[Patch(color=each.colour, label=each.name) for each in parts],
        loc="lower left",
        bbox_to_anchor=(0, 1.01),
        ncols=len(parts),
        frameon=False,
        fontsize=12,
        labelcolor=DARK,
        handlelength=0.8,
        handletextpad=0.5,
        borderpad=0,
        borderaxespad=0.1,
    )
    picture = BytesIO()
    figure.savefig(picture, format="png", bbox_inches="tight", pad_inches=0.2)
    return picture.getvalue()


def _bars(axes: "Axes", chart: Chart) -> None:
    width = 0.8 / len(chart.series)
    tallest = max(1, *(value for series in chart.series for value in series.values))
    crowded = len(chart.labels) * len(str(tallest)) > 12
    for number, series in enumerate(chart.series):
        for group, value in enumerate(series.values):
            x, faded = group - 0.4 + (number + 0.5) * width, group < chart.faded
            bar = axes.bar(x, value, 0.9 * width, color=series.colour, alpha=0.45 if faded else 1)
            colour, weight = (GREY, "normal") if faded else (DARK, "bold")
            axes.bar_label(bar, padding=2, fontsize=8 if crowded else 11, color=colour, fontweight=weight)

    axes.set_xticks(range(len(chart.labels)), chart.labels, fontsize=11, color=DARK)
    for label in axes.get_xticklabels()[: chart.faded]:
        label.set_color(GREY)
    axes.set(yticks=[], ylim=(0, 1.12 * tallest), xlim=(-0.5, len(chart.labels) - 0.5))


def _lines(axes: "Axes", chart: LineChart) -> None:
    for line in chart.lines:
        style = "steps-post" if chart.in_steps else "default"
        axes.plot(
            line.xs,
            line.ys,
            color=line.colour,
            linewidth=3,
            drawstyle=style,
            marker="o",
            markevery=[-1],
            clip_on=False,
        )
    if chart.mark:
        axes.axvline(chart.mark[0], color=ORANGE, linestyle="--", clip_on=False)
        axes.annotate(
            chart.mark[1],
            (chart.mark[0], 1.02),
            xycoords=("data", "axes fraction"),
            ha="center",
            fontsize=11,
            color=DARK,
        )
    places, words = zip(*chart.labels, strict=True)
    axes.set_xticks(places, words)
    axes.set(
        xlim=(places[0], places[-1]), ylim=(0, 1.1 * max(1, *(y for each in chart.lines for y in each.ys)))
    )
    axes.set(xlabel=chart.axis_names[0], ylabel=chart.axis_names[1], axisbelow=True)
    axes.locator_params(axis="y", integer=True, nbins=5)
    axes.tick_params(labelsize=11, labelcolor=DARK)
    axes.grid(axis="y", color="#e8ebef")


if __name__ == "__main__":
    sys.stdout.buffer.write(_png(TypeAdapter(Chart | LineChart).validate_json(sys.stdin.buffer.read())))
