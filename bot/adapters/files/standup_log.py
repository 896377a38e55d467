"""Standup logs: JSON Lines, one line for each thing that happened."""

import re
import unicodedata
from collections.abc import Iterator
from datetime import date, datetime, time
from pathlib import Path
from typing import Any

from bot.adapters.files.decoding import MEGABYTE, read_text
from bot.adapters.files.json_text import parse_json
from bot.adapters.files.lines import (
    DEFAULT_TEAM,
    Clicked,
    Deactivated,
    Deleted,
    Edited,
    Line,
    Said,
    TimePasses,
    Tracked,
)
from bot.adapters.files.slack_export import as_log, is_export, read_export
from bot.adapters.files.timestamps import day_comes_first, parse_moment
from bot.core.errors import UserError

__all__ = [
    "Clicked",
    "Deactivated",
    "Deleted",
    "Edited",
    "Line",
    "Said",
    "TimePasses",
    "Tracked",
    "read_lines",
    "read_log",
]

MAX_BYTES = 100 * MEGABYTE
MAX_TEXT = 40_000
MAX_NAME = 250
BARE_DATE_TIME = time(10)
_OTHER_NAMES = frozenset({"user", "username", "sender", "message", "body", "content"})
_TICKET_STATES, _PULL_STATES = ("todo", "doing", "done", "dropped"), ("draft", "open", "merged", "closed")

Row = dict[str, Any]


def read_lines(path: Path, encoding: str | None = None) -> list[Line]:
    """Read a standup log, or a Slack export as if it were one."""
    return as_log(read_export(path, encoding)) if is_export(path) else read_log(path, encoding)


def read_log(path: Path, encoding: str | None = None) -> list[Line]:
    """Read a standup log. The first line that is wrong raises `UserError` with its number."""
    rows = dict(_rows(path, encoding))
    if not rows:
        raise UserError(f'{path}: is empty. Give it lines like {{"date": …, "author": …, "text": …}}.')
    day_first = day_comes_first(str(row.get("date")) for row in rows.values())
    lines: list[Line] = []
    messages: dict[str, Said] = {}
    for number, row in rows.items():
        try:
            at = parse_moment(_name(row, "date"), day_first, BARE_DATE_TIME)
            if lines and at < lines[-1].at:
                at = _in_order(at, lines[-1], is_bare=parse_moment(_name(row, "date"), day_first) != at)
            lines.append(_tracked(row, at, number, day_first) or _line(row, at, number, messages))
        except ValueError as error:
            raise UserError(f"{path}, line {number}: {error}.") from None
    return lines


def _rows(path: Path, encoding: str | None) -> Iterator[tuple[int, Row]]:
    # Not `splitlines`: a message may hold Unicode's other line separators.
    for number, text in enumerate(read_text(path, MAX_BYTES, encoding).split("\n"), 1):
        if not (text := text.strip().strip("\ufeff\x1a")):
            continue
        if not text.startswith("{") or text == "{":
            raise UserError(
                f"{path}, line {number}: not a JSON object. A log has one whole {{…}} on each line. "
                "Take a list's objects out of it. A tracker's CSV export goes to `backtest` or `import`."
            )
        row = parse_json(text, str(path), number)
        yield number, {key.strip().lower(): value for key, value in row.items() if value is not None}


def _in_order(at: datetime, previous: Line, is_bare: bool) -> datetime:
    """The time for a line dated before the previous one. Only a bare date on the same day is allowed that."""
    if is_bare and at.date() == previous.at.date():
        return previous.at
    raise ValueError(
        f"{at:%Y-%m-%d %H:%M:%S} UTC is before line {previous.number} ({previous.at:%Y-%m-%d %H:%M:%S})."
        " Put the lines in time order"
    )


def _name(row: Row, key: str) -> str:
    """A short field that is required. A number will do, as spreadsheets turn ids into numbers."""
    value = row.get(key, "")
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise ValueError(f'"{key}" is not text. Put it in quotes')
    if not (name := " ".join(unicodedata.normalize("NFC", str(value)).split())):
        raise ValueError(f'"{key}" is missing or empty. Add it')
    if len(name) > MAX_NAME:
        raise ValueError(f'"{key}" is longer than {MAX_NAME} characters. Shorten it')
    return name


def _optional(row: Row, key: str) -> str | None:
    return _name(row, key) if str(row.get(key, "")).strip() else None


def _text(row: Row) -> str:
    text = row.get("text")
    if not isinstance(text, str):
        raise ValueError('"text" is missing, or is not text. Give the message in quotes')
    if len(text) > MAX_TEXT:
        raise ValueError(f'"text" is longer than Slack\'s limit of {MAX_TEXT:,} characters. Split it')
    return text.replace("\r\n", "\n").replace("\0", "")


def _earlier(row: Row, key: str, messages: dict[str, Said]) -> str:
    """The id in a field that must refer to an earlier message."""
    if (name := _name(row, key)) not in messages:
        raise ValueError(
            f'"{key}" refers to {name!r}, but no earlier message has that "id". Check the spelling'
        )
    return name


def _tracked(row: Row, at: datetime, number: int, day_first: bool | None) -> Tracked | None:
    """A line about a ticket or a pull request. A message may name its ticket in a field of its own."""
    if row.get("text") or not (key := _optional(row, "ticket") or _optional(row, "pull")):
        return None
    fields: tuple[str, ...]
    if _optional(row, "ticket"):
        key, shape, example = key.upper(), r"[A-Z]\w*-[1-9]\d{0,8}", "PAY-12"
        states, fields = _TICKET_STATES, ("title", "assignee")
    else:
        shape, example = r"[\w.-]+/[\w.-]+#[1-9]\d{0,8}", "acme/pay#41"
        states, fields = _PULL_STATES, ("title", "author", "reviewer", "reviewed_by")
    if not re.fullmatch(shape, key, re.ASCII):
        raise ValueError(f"{key!r} is not a key. Write it like {example}")
    changes: dict[str, str | date | None] = {
        name: _name(row, name) for name in fields if _optional(row, name)
    }
    if state := _optional(row, "state"):
        if state.lower() not in states:
            raise ValueError(f'"state" is {state!r}. Use one of {", ".join(states)}')
        changes["state"] = state.lower()
    if due := _optional(row, "due"):
        changes["due"] = parse_moment(due, day_first).date()
    return Tracked(at, key, changes, number=number)


def _line(row: Row, at: datetime, number: int, messages: dict[str, Said]) -> Line:
    if _optional(row, "edit"):
        return Edited(at, _earlier(row, "edit", messages), _text(row), number=number)
    if _optional(row, "delete"):
        return Deleted(at, _earlier(row, "delete", messages), number=number)
    if label := _optional(row, "click"):
        return Clicked(at, _name(row, "author"), label, _optional(row, "value"), number=number)
    if person := _optional(row, "person"):
        if str(row.get("active")).strip().lower() in ("false", "no", "0"):
            return Deactivated(at, person, number=number)
        if "text" not in row:
            raise ValueError('"person" needs "active": false beside it. Add that, or remove the line')
    # A message under other field names must not pass for time passing.
    if _optional(row, "author") or row.get("text") or row.keys() & _OTHER_NAMES:
        return _said(row, at, number, messages)
    return TimePasses(at, number=number)


def _said(row: Row, at: datetime, number: int, messages: dict[str, Said]) -> Said:
    thread = _earlier(row, "thread", messages) if _optional(row, "thread") else None
    team = (_optional(row, "team") or "").lstrip("#") or (messages[thread].team if thread else DEFAULT_TEAM)
    if thread and team != messages[thread].team:
        raise ValueError(f'it replies to a message in #{messages[thread].team}. Give both the same "team"')
    said = Said(at, _name(row, "author"), _text(row), team, _optional(row, "id"), thread, number=number)
    if said.id and messages.setdefault(said.id, said) is not said:
        raise ValueError(
            f"the id {said.id!r} is already used on line {messages[said.id].number}. Choose another"
        )
    return said
