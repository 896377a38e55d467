"""The command behind `make bench`."""

import asyncio
import os
import tempfile
from collections.abc import Awaitable, Callable, Sequence
from contextlib import ExitStack
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from benchmarks import acknowledging, asking, assigning, importing, polling, reading, resident, tokens
from benchmarks.figures import Figure, say
from benchmarks.testbed import InvalidRun
from standup_pm import embedded
from standup_pm.proxy import exempt_this_machine
from standup_pm.settings import Settings


class Row(StrEnum):
    """A benchmark that can be run by name."""

    ASSIGN = "assign"
    HISTORY = "history"
    BUSY = "busy"
    QUESTION = "question"
    ACK = "ack"
    IMPORT = "import"
    TRACKER = "tracker"
    TOKENS = "tokens"
    READING = "reading"
    MEMORY = "memory"


MEASURES: dict[Row, Callable[[embedded.Servers], Awaitable[list[Figure]]]] = {
    Row.ASSIGN: assigning.against_bare_bolt,
    Row.HISTORY: assigning.with_longer_history,
    Row.BUSY: assigning.under_load,
    Row.QUESTION: asking.against_bare_recall,
    Row.ACK: acknowledging.at_a_steady_rate,
    Row.IMPORT: importing.against_bare_retain,
    Row.TRACKER: polling.of_a_link,
    Row.TOKENS: tokens.spent,
    Row.READING: reading.of_a_day,
    Row.MEMORY: resident.over_many_events,
}


def bench(
    rows: Annotated[list[Row] | None, typer.Argument(help="All of them, unless some are named.")] = None,
    keep: Annotated[
        Path | None, typer.Option(help="A folder in which the imported history is kept for the next run.")
    ] = None,
) -> None:
    """Measure speed and cost. Exits with 1 if a target is missed."""
    exempt_this_machine()
    with ExitStack() as stack:
        folder = keep or Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="standup-pm-bench-")))
        if not asyncio.run(_all_hold(rows or list(Row), folder)):
            raise typer.Exit(1)


async def _all_hold(rows: Sequence[Row], folder: Path) -> bool:
    """Runs the benchmarks, prints their figures, and returns whether all meet their targets."""
    # Only defaults, so that no setting of the caller's can lead to real data.
    settings, held = Settings.model_construct(standup_pm_data_dir=folder), True
    async with embedded.servers(settings, attach=True) as servers:
        await servers.memory_ready()
        for row in rows:
            say(f"{row}, on {os.cpu_count()} cores at a load average of {os.getloadavg()[0]:.1f}")
            try:
                figures = await MEASURES[row](servers)
            except InvalidRun as cause:
                print(f"FAIL {row}: {cause}", flush=True)
                held = False
            else:
                print(*figures, sep="\n", flush=True)
                held &= all(figure.holds for figure in figures)
    return held


if __name__ == "__main__":
    typer.run(bench)
