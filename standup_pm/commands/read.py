"""`standup-pm read`: how each update in a file is understood."""

import asyncio
import io
import json
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from functools import partial
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer
from rich.console import Console
from rich.progress import Progress, track
from rich.table import Table
from rich.text import Text

from bot.adapters.files.slack_export import is_export, read_export, unique_names
from bot.adapters.files.standup_log import Said, read_log
from bot.adapters.slack.formatter import period_words
from bot.core.people import Person
from bot.core.text import with_names
from bot.core.updates import Item, Kind, Reading, Source, Update
from bot.core.work import NOBODY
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
    Kind.ACTION: "blue",
    Kind.DECISION: "blue",
    Kind.HANDED_OVER: "cyan",
    Kind.MENTION: "dim",
}
_ITEM_FLAGS = ("routine", "unfinished", "abandoned", "tentative", "unsure", "paused", "holds_release")
_READING_FLAGS = {
    "full": "full update",
    "no_blockers": "no blockers",
    "same_blockers": "same blockers",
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
    in_thread: bool


def read(
    file: Annotated[Path, typer.Argument(help="A standup log, or a Slack export ZIP.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON line for each message.")] = False,
    model: Annotated[
        bool, typer.Option("--model", help="Have the language model read, in place of the rules.")
    ] = False,
    encoding: Encoding = None,
) -> None:
    """Show how each update is understood. Needs no database or memory."""
    messages, names = _from_export(file, encoding) if is_export(file) else _from_log(file, encoding)
    progress = Console(stderr=True)
    people = {id: Person(id, name) for id, name in names.items()}
    around = reading_language.Surroundings(reading_language.names_of(people.values()))
    readings = [
        reading_language.read(each.text, each.day, replace(around, in_thread=each.in_thread))
        for each in _tracked(messages, "Reading", progress)
    ]
    if model:
        readings = _with_model(messages, readings, people, progress)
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


def _with_model(
    messages: Sequence[Message], readings: Sequence[Reading], people: Mapping[str, Person], progress: Console
) -> list[Reading]:
    """The readings, with the model's in place of the rules' for each message that may be about work."""
    # The model's client and the wiring take seconds to import, which plain `read` should not pay.
    from bot.adapters.ledger.messages import StoredMessage
    from standup_pm.model_reading import read_with_model

    ids, channels = {person.name: id for id, person in people.items()}, defaultdict(list)
    for index, (message, reading) in enumerate(zip(messages, readings, strict=True)):
        if reading.is_update or reading_language.may_be_about_work(message.text):
            update = Update(Source(ts := str(index), message.at, message.day), reading)
            channels[message.team].append(
                StoredMessage(ts, ts, None, ids[message.author], message.text, update)
            )
    total = sum(map(len, channels.values()))
    with Progress(console=progress, transient=True, disable=not progress.is_terminal) as bar:
        advance = partial(bar.advance, bar.add_task("Asking the model", total=total))
        better = asyncio.run(read_with_model(list(channels.values()), people, advance))
    if left := total - len(better.readings):
        stands = f"The rules' reading stands for {left} of the {total} messages meant for the model"
        typer.echo(f"{stands}: {better.cause}.", err=True)
    return [better.readings.get(str(index), reading) for index, reading in enumerate(readings)]


def _tracked(steps: Sequence[Step], label: str, progress: Console) -> Iterable[Step]:
    return track(steps, label, console=progress, transient=True, disable=not progress.is_terminal)


def _from_export(file: Path, encoding: str | None) -> tuple[list[Message], dict[str, str]]:
    export = read_export(file, encoding)
    names = unique_names(export)
    messages = [
        Message(
            names[person.id],
            channel.name,
            each.at,
            each.at.astimezone(person.zone).date(),
            each.text,
            bool(each.thread),
        )
        for channel in export.channels
        for each in channel.messages
        if (person := export.people.get(each.author or "")) and not person.is_bot
    ]
    return sorted(messages, key=lambda message: message.at), names


def _from_log(file: Path, encoding: str | None) -> tuple[list[Message], dict[str, str]]:
    """Reads a log's messages, giving each `@Name` an id because the rules know a person by a mention."""
    said = [line for line in read_log(file, encoding) if isinstance(line, Said)]
    authors = sorted({line.author for line in said}, key=lambda name: (-len(name), name))
    ids = {name: f"U{number}" for number, name in enumerate(authors)}
    anyone = "|".join([*map(re.escape, authors), r"\w+"])
    at_name = re.compile(rf"(?<![\w/.<@-])@(?!(?:pm|here|channel|everyone)\b)({anyone})(?![\w/])")

    def mention(match: re.Match[str]) -> str:
        return f"<@{ids.setdefault(match[1], f'U{len(ids)}')}>"

    messages = [
        Message(
            line.author,
            line.team,
            line.at,
            line.at.date(),
            at_name.sub(mention, line.text),
            bool(line.thread),
        )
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
        "party": item.party,
        "owner": item.about and item.about != NOBODY and names.get(item.about, item.about),
        **{flag: getattr(item, flag) for flag in _ITEM_FLAGS},
    }
    return {name: value for name, value in details.items() if value}


def _as_json(message: Message, reading: Reading, names: dict[str, str]) -> dict[str, Any]:
    def described(item: Item) -> dict[str, Any]:
        return {"kind": item.kind, "text": _text(item, names), **_details(item, names)}

    return {
        "author": message.author,
        "date": f"{message.at:%Y-%m-%dT%H:%M:%SZ}",
        "team": message.team,
        "items": [described(item) for item in reading.items if item.is_own],
        "events": [described(item) for item in reading.items if not item.is_own],
        **{flag: getattr(reading, flag) for flag in _READING_FLAGS},
        "called_off": [{"first": str(days.first), "last": str(days.last)} for days in reading.called_off],
    }


def _notes(item: Item, names: dict[str, str]) -> Iterator[str]:
    if item.due:
        yield f"due {item.due:%a} {item.due.day} {item.due:%b}"
    if awaited := item.waiting_on or item.party:
        yield f"waits for {names.get(awaited, awaited)}"
    if item.about:
        yield f"for {names.get(item.about, item.about)}"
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
