"""The part of `standup-pm backtest` that shows how well forecasts would have done."""

import asyncio
import math
from collections.abc import Sequence
from datetime import date
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Column, Table

from bot.adapters.chart import NotDrawn, draw
from bot.adapters.files.tracker import Ticket
from bot.core.charts import BLUE, GREY, ORANGE, Line, LineChart
from bot.core.errors import UserError
from bot.features.imports.forecast_backtest import (
    CHANCES,
    LARGEST_SET,
    Trial,
    each_set,
    each_ticket,
    held,
    loss_against_plain,
)
from bot.tracking.forecasts import LATEST, LEAST_FINISHED, LIKELY

PLOT_WIDTH = 40


def report_forecasts(console: Console, tickets: Sequence[Ticket], plot: Path | None) -> None:
    """Prints how often the forecasts held, and with `plot` also draws that."""
    singles = [each for each in list(each_ticket(tickets))[len(tickets) // 5 :] if each.by_chance]
    if not any(each.finished for each in singles):
        console.print(
            f"No forecasts: they take {LEAST_FINISHED} finished rows before the one that is forecast."
        )
        return
    sets = [each for each in each_set(tickets) if each.by_chance]
    end = max(each.resolved or each.created for each in tickets).date()
    figures = ("Forecasts", "Likely date held", "85% date held")
    table = Table("Forecast for", *(Column(each, justify="right") for each in figures), box=box.SIMPLE_HEAD)
    rows = {
        "One task": (singles, False),
        "…by plain percentiles": (singles, True),
        f"Up to {LARGEST_SET} tasks together": (sets, False),
    }
    for name, (trials, plain) in rows.items():
        table.add_row(
            name, f"{len(trials):,}", *(_percent(held(trials, each, end, plain)) for each in (LIKELY, LATEST))
        )
    console.print(table)
    if not math.isnan(loss := loss_against_plain(singles)):
        console.print(
            f"For one task, the error is {loss:.2f} times that of plain percentiles. Under 1 is better."
        )
    console.print("\nCalibration: the chance that was given (|) and how often the date held (o)")
    for chance in CHANCES:
        console.print(_plotted(chance, held(singles, chance, end)), markup=False)
    if plot:
        _save(_calibration(singles, sets, end), plot)
        console.print(f"The calibration plot is in {plot}.", markup=False, soft_wrap=True)


def _percent(share: float) -> str:
    return "–" if math.isnan(share) else f"{share:.0%}"


def _plotted(chance: float, share: float) -> str:
    marks = {round(chance * PLOT_WIDTH): "|"} | (
        {} if math.isnan(share) else {round(share * PLOT_WIDTH): "o"}
    )
    return f"{chance:>5.0%} {''.join(marks.get(at, '.') for at in range(PLOT_WIDTH + 1))} {_percent(share)}"


def _calibration(singles: Sequence[Trial], sets: Sequence[Trial], end: date) -> LineChart:
    lines = [Line("Ideal", GREY, (0, 100), (0, 100))]
    for name, colour, trials in (("One task", BLUE, singles), ("A set of tasks", ORANGE, sets)):
        shares = {
            100 * each: 100 * share for each in CHANCES if not math.isnan(share := held(trials, each, end))
        }
        lines += [Line(name, colour, tuple(shares), tuple(shares.values()))] * bool(shares)
    labels = tuple((each, f"{each}%") for each in (0, 25, 50, 75, 100))
    return LineChart("How often forecasts held", tuple(lines), labels, axis_names=("Chance given", "Held, %"))


def _save(chart: LineChart, path: Path) -> None:
    try:
        path.write_bytes(asyncio.run(draw(chart)))
    except (OSError, NotDrawn) as error:
        raise UserError(f"The plot could not be written to {path} ({error}). Name another file.") from None
