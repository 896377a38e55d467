"""`standup-pm doctor`: tries each live service, and names the fix for what fails."""

import asyncio
import json
import logging
from dataclasses import asdict
from typing import Annotated

import typer

from bot.adapters.slack.formatter import count
from bot.core.errors import UserError
from standup_pm import logs
from standup_pm.doctor import models, services, slack
from standup_pm.doctor.report import Finding, Outcome, Report
from standup_pm.settings import Settings, load_settings

_COLOURS = {Outcome.OK: "green", Outcome.WARNING: "yellow", Outcome.FAILED: "red"}


def doctor(
    as_json: Annotated[bool, typer.Option("--json", help="Print each finding as JSON Lines.")] = False,
) -> None:
    """Check Slack, the models, the database and memory, and name each fix."""
    logs.configure(logging.ERROR)
    report = Report(_as_json if as_json else _as_text)
    asyncio.run(examine(report, load_settings()))
    if report.failures:
        raise UserError(f"{count(report.failures, 'check')} failed.")


async def examine(report: Report, settings: Settings) -> None:
    """Runs every check, and adds the findings to the report."""
    identity = await slack.examine(report, settings)
    await models.examine(report, settings)
    await services.examine(report, settings, identity)


def _as_json(finding: Finding) -> None:
    typer.echo(json.dumps(asdict(finding)))


def _as_text(finding: Finding) -> None:
    outcome = typer.style(f"{finding.outcome:<8}", fg=_COLOURS.get(finding.outcome))
    typer.echo(f"{outcome} {typer.style(finding.check, bold=True)}: {finding.detail}")
