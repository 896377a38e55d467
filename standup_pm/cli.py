"""The command line."""

import sys
from importlib.metadata import version
from pkgutil import resolve_name
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from bot.core.errors import UserError
from standup_pm.proxy import exempt_this_machine

# Importing every command takes seconds, so each is listed here and imported only to be run.
COMMANDS = {
    "run": ("run:run", "Run the bot against Slack."),
    "demo": ("demo:demo", "Try the bot in a Slack-like page, with an invented team."),
    "replay": ("replay:replay", "Show what the bot would have said about past standups."),
    "read": ("read:read", "Show how updates are read."),
    "backtest": ("backtest:backtest", "Score the choice of owners against a tracker's history."),
    "import": ("importing:import_file", "Load a Slack export or a tracker's export into a channel."),
    "manifest": ("manifest:manifest", "Print the Slack app's manifest."),
    "doctor": ("doctor:doctor", "Check every service, and name each fix."),
    "backup": ("backup:backup", "Save the ledger to a file."),
    "restore": ("restore:restore", "Load a backup."),
    "reread": ("reread:reread", "Read stored messages again with the current reader."),
    "rebuild-memory": ("rebuild_memory:rebuild_memory", "Fill memory anew from the ledger."),
}


class _ImportOnUse(TyperGroup):
    """A group of commands that imports a command's module only when that command is run."""

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        name, _, rest = super().resolve_command(ctx, args)
        alone = typer.Typer(add_completion=False)
        alone.command(name)(resolve_name(f"standup_pm.commands.{COMMANDS[str(name)][0]}"))
        return name, typer.main.get_command(alone), rest


cli = typer.Typer(
    cls=_ImportOnUse,
    no_args_is_help=True,
    add_completion=False,
    # Typer's own tracebacks can show local variables, and with them tokens.
    pretty_exceptions_enable=False,
)
for name, (_, summary) in COMMANDS.items():
    cli.command(name, help=summary)(lambda: None)


def _show_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"standup-pm {version('standup-pm')}")
        raise typer.Exit


@cli.callback()
def _options(
    _: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Standup PM: a Slack bot that acts as a project manager who has sat in every standup."""


def main() -> None:
    exempt_this_machine()
    try:
        cli()
    except UserError as error:
        sys.exit(f"standup-pm: {error}")
