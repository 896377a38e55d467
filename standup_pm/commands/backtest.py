"""`standup-pm backtest`: how well the fit ranking and the forecasts would have done on a tracker's history."""

import asyncio
import json
import logging
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import Annotated

import typer
from rich import box
from rich.console import Console
from rich.table import Column, Table

from bot.adapters.files.tracker import Ticket, read_tracker
from bot.adapters.memory.client import Memory, MemoryUnavailable
from bot.core.errors import UserError
from bot.features.imports.backtest import ACTIVE_WINDOW, VOTERS, Step, walk
from bot.features.imports.forecast_backtest import each_ticket
from bot.tracking.fit import Confidence
from bot.tracking.forecasts import LATEST, LIKELY
from standup_pm import logs
from standup_pm.commands.file_options import ColumnHeadings, DayFirst, DoneStatuses, Encoding
from standup_pm.commands.forecast_report import report_forecasts
from standup_pm.embedded import throwaway_servers
from standup_pm.settings import load_settings
from standup_pm.terminal import progress_bar, wait_for_memory

# Nobody is waiting in Slack, and a recall that was cut short would spoil the figures.
RECALL_SECONDS = 60
FEW_TICKETS = 100

Method = Callable[[Step], Sequence[str]]


def backtest(
    file: Annotated[
        Path, typer.Argument(help="Jira's or Linear's CSV export, or id,created,resolved,assignee,title.")
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print each row's results as JSON Lines.")] = False,
    day_first: DayFirst = None,
    hindsight: Annotated[
        bool, typer.Option(help="Without it, rank on wording and activity alone and start no server.")
    ] = True,
    encoding: Encoding = None,
    column: ColumnHeadings = None,
    done: DoneStatuses = None,
    plot: Annotated[
        Path | None, typer.Option(help="Draw the forecasts' calibration in this PNG file.")
    ] = None,
) -> None:
    """Show how well owners would have been ranked, and dates forecast, on a tracker export."""
    logs.configure(logging.WARNING)
    tickets = read_tracker(file, day_first, encoding, column or (), done or ())
    if as_json:
        steps = asyncio.run(_with_hindsight(tickets) if hindsight else _steps(None, tickets))
        forecasts = {trial.tickets[0]: trial.by_chance for trial in each_ticket(tickets)}
        for step in sorted(steps, key=lambda step: step.ticket.line):
            typer.echo(json.dumps(_as_json(step, forecasts[step.ticket]), default=str))
        if plot:
            report_forecasts(Console(stderr=True, highlight=False), tickets, plot)
        return
    if not any(ticket.assignee for ticket in tickets):
        raise UserError(
            f"{file}: no row has an assignee, so there is nothing to score. Export assigned work."
        )
    aided = asyncio.run(_with_hindsight(tickets)) if hindsight else []
    _report(_scored(aided), _scored(asyncio.run(_steps(None, tickets))), len(tickets))
    report_forecasts(Console(highlight=False), tickets, plot)


async def _with_hindsight(tickets: Sequence[Ticket]) -> list[Step]:
    async with throwaway_servers(load_settings().without_models()) as servers:
        await wait_for_memory(servers)
        memory = Memory(servers.hindsight_url, servers.hindsight_api_key, recall_seconds=RECALL_SECONDS)
        try:
            return await _steps(memory, tickets)
        except MemoryUnavailable as error:
            raise UserError(
                f"Hindsight stopped answering ({error}). Run it again, or pass --no-hindsight."
            ) from None
        finally:
            await memory.close()


async def _steps(memory: Memory | None, tickets: Sequence[Ticket]) -> list[Step]:
    steps = []
    with progress_bar() as progress:
        bar = progress.add_task("Ranking" if memory else "Ranking without Hindsight", total=len(tickets))
        async for step in walk(memory, "backtest", tickets):
            steps.append(step)
            progress.advance(bar)
    return steps


def _as_json(step: Step, forecast: Mapping[float, date]) -> dict[str, object]:
    return {
        "id": step.ticket.id,
        "assignee": step.ticket.assignee,
        "ranking": step.ranking.people,
        "confidence": step.ranking.confidence,
        "likely": forecast.get(LIKELY),
        "latest": forecast.get(LATEST),
        "most_active": step.most_active,
        "recall_vote": step.recall_vote,
    }


def _scored(steps: Sequence[Step]) -> list[Step]:
    """The assigned steps after the first fifth, which is not scored because no method knows anything yet."""
    assigned = [step for step in steps if step.ticket.assignee]
    return assigned[len(assigned) // 5 :]


def _report(aided: Sequence[Step], unaided: Sequence[Step], rows: int) -> None:
    methods = _table("Method", "Named first", "In the top three")
    if aided:
        methods.add_row("Fit", *_accuracy(aided, _fit), style="bold")
    methods.add_row("Fit without Hindsight", *_accuracy(unaided, _fit))
    methods.add_row(
        f"Most recently active (last {ACTIVE_WINDOW} finished)",
        *_accuracy(unaided, lambda step: step.most_active),
    )
    if aided:
        methods.add_row(
            f"Vote among the top {VOTERS} recalled tasks", *_accuracy(aided, lambda step: step.recall_vote)
        )

    levels = _table("Fit's confidence", "Tasks", "Named first", "In the top three")
    for level in reversed(Confidence):
        steps = [step for step in aided or unaided if step.ranking.confidence is level]
        levels.add_row(level, f"{len(steps):,}", *_accuracy(steps, _fit))

    console = Console(highlight=False)
    console.print(f"Scored {len(unaided):,} of {rows:,} rows: the newest 80% of those with an assignee.")
    console.print(methods, levels)
    if len(unaided) < FEW_TICKETS:
        console.print(f"With fewer than {FEW_TICKETS} tasks, a gap of ten points can be chance.")
    console.print("An assignee is who held a task in the end, not proof of who was best for it.")


def _table(first: str, *figures: str) -> Table:
    return Table(first, *(Column(heading, justify="right") for heading in figures), box=box.SIMPLE_HEAD)


def _fit(step: Step) -> Sequence[str]:
    return step.ranking.people


def _accuracy(steps: Sequence[Step], method: Method) -> list[str]:
    """How often a method named the assignee first, and in its top three, as percentages."""
    if not steps:
        return ["–", "–"]
    return [
        f"{sum(step.ticket.assignee in method(step)[:top] for step in steps) / len(steps):.1%}"
        for top in (1, 3)
    ]
