"""The command line."""

import sys

import typer

from app.commands.backtest import backtest
from app.commands.demo import demo
from app.commands.importing import import_file
from app.commands.manifest import manifest
from app.commands.read import read
from app.commands.replay import replay
from app.commands.run import run
from bot.domain.errors import UserError

cli = typer.Typer(
    help="Standup PM: a Slack bot that acts as a project manager who has sat in every standup.",
    no_args_is_help=True,
    add_completion=False,
    # Typer's own tracebacks can show local variables, and with them tokens.
    pretty_exceptions_enable=False,
)
for command in (run, demo, replay, read, backtest, manifest):
    cli.command()(command)
cli.command("import")(import_file)


def main() -> None:
    try:
        cli()
    except UserError as error:
        sys.exit(f"standup-pm: {error}")
