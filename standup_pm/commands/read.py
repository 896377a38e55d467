"""`standup-pm read`: how each update in a file is understood."""

import asyncio
import io
import json
import re
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer
from rich.console import Console
from rich.progress import track
from rich.table import Table
from rich.text import Text

from bot.adapters.files.slack_export import is_export, read_export, unique_names
from bot.adapters.files.standup_log import Said, read_log
from bot.adapters.slack.formatter import period_words
from bot.core.text import with_names
from bot.core.updates import Item, Kind, Reading, Source, Update
from bot.language import reading as reading_language
from standup_pm.commands.file_options import Encoding

Step = TypeVar("Step")

_COLOURS = {
    Kind.DONE: "green",
    Kind.DOING: "cyan",
    Kind.BLOCKER: "red",
    Kind.UNBLOCKED: "green",
    Kind.AWAY: "yellow",
    Kind.OVERLOADED: "magenta",
}
_ITEM_FLAGS = ("routine", "unfinished", "abandoned", "tentative")
_READING_FLAGS = {
    "full": "full update",
    "no_blockers": "no blockers",
    "has_room": "has room",
    "back": "back at work",
    "unsure": "partly unread",
}


@dataclass(frozen=True)
class Message:
    """One message of a log or an export, with its author's name."""

    author: str
    team: str
    at: datetime
    day: date
    """The date where its author was."""
    text: str


def read(
    file: Annotated[Path, typer.Argument(help="A standup log, or a Slack export ZIP.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON line for each message.")] = False,
    model: Annotated[
        bool, typer.Option("--model", help="Have the language model read what the rules cannot.")
    ] = False,
    encoding: Encoding = None,
) -> None:
    """Show how each update is understood. Needs no database or memory."""
    messages, names = _from_export(file, encoding) if is_export(file) else _from_log(file, encoding)
    progress = Console(stderr=True)
    readings = [
        reading_language.read(each.text, each.day) for each in _tracked(messages, "Reading", progress)
    ]
    if model:
        readings = _with_model(messages, readings, progress)
    if as_json:
        for message, reading in zip(messages, readings, strict=True):
            print(json.dumps(_as_json(message, reading, names)))
        return
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A terminal that cannot show a letter still shows the rest.
        sys.stdout.reconfigure(errors="replace")
    console = Console(highlight=False)
    for message, reading in zip(messages, readings, strict=True):
        _show(console, message, reading, names)
    console.print(_summary(readings))


def _with_model(messages: Sequence[Message], readings: Sequence[Reading], progress: Console) -> list[Reading]:
    """The readings, with those that the rules were unsure of replaced by the model's."""
    # The model's client and the wiring take seconds to import, which plain `read` should not pay.
    from standup_pm.model_reading import read_with_model

    unsure = [
        (index, message.text, Update(Source("", message.at, message.day), reading))
        for index, (message, reading) in enumerate(zip(messages, readings, strict=True))
        if reading.unsure
    ]
    better = asyncio.run(read_with_model(_tracked(unsure, "Asking the model", progress)))
    if left := len(unsure) - len(better.readings):
        stands = f"The rules' reading stands for {left} of the {len(unsure)} messages meant for the model"
        typer.echo(f"{stands}: {better.cause}.", err=True)
    return [better.readings.get(index, reading) for index, reading in enumerate(readings)]


def _tracked(steps: Sequence[Step], label: str, progress: Console) -> Iterable[Step]:
    return track(steps, label, console=progress, transient=True, disable=not progress.is_terminal)


def _from_export(file: Path, encoding: str | None) -> tuple[list[Message], dict[str, str]]:
    export = read_export(file, encoding)
    names = unique_names(export)
    messages = [
        Message(names[person.id], channel.name, each.at, each.at.astimezone(person.zone).date(), each.text)
        for channel in export.channels
        for each in channel.messages
        if (person := export.people.get(each.author or "")) and not person.is_bot
    ]
    return sorted(messages, key=lambda message: message.at), names


def _from_log(file: Path, encoding: str | None) -> tuple[list[Message], dict[str, str]]:
    """Reads a log's messages, giving each `@Name` an id because the rules know a person by a mention."""
    said = [line for line in read_log(file, encoding) if isinstance(line, Said)]
    ids: dict[str, str] = {}
    authors = sorted({line.author for line in said}, key=len, reverse=True)
    anyone = "|".join([*map(re.escape, authors), r"\w+"])
    at_name = re.compile(rf"(?<![\w/.<@-])@(?!(?:pm|here|channel|everyone)\b)({anyone})(?![\w/])")

    def mention(match: re.Match[str]) -> str:
        return f"<@{ids.setdefault(match[1], f'U{len(ids)}')}>"

    messages = [
        Message(line.author, line.team, line.at, line.at.date(), at_name.sub(mention, line.text))
        for line in said
        if not line.is_command
    ]
    return messages, {person: name for name, person in ids.items()}


def _text(item: Item, names: dict[str, str]) -> str:
    return with_names(item.text, lambda person: f"@{names.get(person, person)}")


def _details(item: Item, names: dict[str, str]) -> dict[str, Any]:
    details = {
        "due": item.due and item.due.isoformat(),
        "first": item.away and item.away.first.isoformat(),
        "last": item.away and item.away.last.isoformat(),
        "waiting_on": item.waiting_on and names.get(item.waiting_on, item.waiting_on),
        **{flag: getattr(item, flag) for flag in _ITEM_FLAGS},
    }
    return {name: value for name, value in details.items() if value}


def _as_json(message: Message, reading: Reading, names: dict[str, str]) -> dict[str, Any]:
    return {
        "author": message.author,
        "date": f"{message.at:%Y-%m-%dT%H:%M:%SZ}",
        "team": message.team,
        "items": [
            {"kind": item.kind, "text": _text(item, names), **_details(item, names)} for item in reading.items
        ],
        **{flag: getattr(reading, flag) for flag in _READING_FLAGS},
        "called_off": [{"first": str(days.first), "last": str(days.last)} for days in reading.called_off],
    }


def _notes(item: Item, names: dict[str, str]) -> Iterator[str]:
    if item.due:
        yield f"due {item.due:%a} {item.due.day} {item.due:%b}"
    if item.waiting_on:
        yield f"waits for {names.get(item.waiting_on, item.waiting_on)}"
    yield from (flag for flag in _ITEM_FLAGS if getattr(item, flag))


def _show(console: Console, message: Message, reading: Reading, names: dict[str, str]) -> None:
    flags = [words for flag, words in _READING_FLAGS.items() if getattr(reading, flag)]
    flags += [f"no longer away {period_words(days, message.day)}" for days in reading.called_off]
    verdict = ", ".join(flags) or ("remark" if reading.is_update else "not an update")
    where = f"  {message.at:%Y-%m-%d %H:%M}  #{message.team}  {verdict}"
    console.print(Text.assemble((message.author, "bold"), (where, "dim")))
    table = Table.grid(padding=(0, 1))
    table.add_column(width=12, justify="right")
    table.add_column(overflow="fold")
    for item in reading.items:
        notes = ", ".join(_notes(item, names))
        words = Text.assemble(_text(item, names), (f"  ({notes})" if notes else "", "dim"))
        table.add_row(Text(item.kind, _COLOURS[item.kind]), words)
    if reading.items:
        console.print(table)
    console.print()


def _summary(readings: list[Reading]) -> str:
    kinds = Counter(item.kind for reading in readings for item in reading.items)
    counts = "".join(f", {kind}: {kinds[kind]}" for kind in Kind if kinds[kind])
    return f"Messages: {len(readings)}, updates: {sum(reading.is_update for reading in readings)}{counts}"
