"""A tracker's CSV export: Jira's, Linear's, or a plain `id,created,resolved,assignee,title`."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from pathlib import Path

from bot.adapters.files.decoding import MEGABYTE, read_text
from bot.adapters.files.timestamps import AmbiguousDateError, day_comes_first, parse_moment
from bot.domain.errors import UserError

LARGEST_FILE = 200 * MEGABYTE
# The headings that each field goes by, the preferred one first.
_HEADINGS = {
    "id": ("issue key", "key", "id", "identifier", "issue id"),
    "created": ("created", "created at", "created date"),
    "resolved": ("resolved", "completed", "resolved at", "completed at", "resolution date"),
    "assignee": ("assignee", "assigned to"),
    "title": ("summary", "title"),
}
_OPTIONAL = {"resolved"}
_DELIMITERS = ",;\t|"
# Jira's printable view and people's own sheets put a title above the headings.
_ROWS_ABOVE_HEADINGS = 20
_NOTHING = {"", "-", "–", "—", "n/a", "#n/a", "none", "null", "unassigned", "unresolved"}


@dataclass(frozen=True)
class Ticket:
    id: str
    title: str
    created: datetime
    resolved: datetime | None
    assignee: str | None
    line: int = 0
    """Where its row starts in the file."""


@dataclass(frozen=True)
class _Row:
    line: int
    cells: list[str]


def read_tracker(path: Path, day_first: bool | None = None) -> list[Ticket]:
    """The tickets in the file's order. `day_first` says how to read 03/04/2027, if no other date does."""
    text = read_text(path, LARGEST_FILE)
    delimiter, headings = _find_headings(path, text)
    columns = _columns(headings.cells)
    rows = {
        row.line: _fields(path, row, columns, len(headings.cells))
        for row in _rows(path, text, delimiter)
        # Jira exports a thousand rows at a time, so files get joined, headings and all.
        if row.line > headings.line and row.cells != headings.cells
    }
    if not rows:
        raise UserError(f"{path}, line {headings.line}: no tasks below the headings. Export some rows.")
    if day_first is None:
        day_first = day_comes_first(row[name] for row in rows.values() for name in ("created", "resolved"))
    return [_ticket(path, line, fields, day_first) for line, fields in rows.items()]


def _rows(path: Path, text: str, delimiter: str) -> Iterator[_Row]:
    # A description with a pasted log in it is longer than the csv module allows by default.
    csv.field_size_limit(LARGEST_FILE)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            if any(tidy := [" ".join(cell.lstrip("\ufeff").split()) for cell in cells]):
                yield _Row(line, tidy)
            line = reader.line_num + 1
    except csv.Error:
        raise UserError(
            f'{path}, line {line}: a quoted value is not closed properly. Write a " inside one as "".'
        ) from None


def _find_headings(path: Path, text: str) -> tuple[str, _Row]:
    top = list(islice(io.StringIO(text), _ROWS_ABOVE_HEADINGS))
    readings = [
        (delimiter, _Row(line, [" ".join(cell.split()) for cell in cells]))
        for line, written in enumerate(top, 1)
        for delimiter in _DELIMITERS
        for cells in csv.reader([written[:100_000]], delimiter=delimiter, skipinitialspace=True)
        if cells
    ]
    if not readings:
        raise UserError(f"{path}: the file is empty. Export the tasks as CSV.")
    delimiter, row = max(readings, key=lambda reading: len(_columns(reading[1].cells)))
    if missing := [name for name in _HEADINGS if name not in {*_columns(row.cells), *_OPTIONAL}]:
        raise UserError(
            f"{path}, line {row.line}: no column for {', '.join(missing)}. Use Jira's or Linear's CSV "
            f"export with English headings, or the headings {','.join(_HEADINGS)}."
        )
    return delimiter, row


def _columns(headings: Sequence[str]) -> dict[str, list[int]]:
    """The positions of each field that is there. Jira can repeat a column."""
    names = [re.sub(r"[\W_]", "", heading).casefold() for heading in headings]
    columns: dict[str, list[int]] = {}
    for field, known in _HEADINGS.items():
        for heading in known:
            if positions := [at for at, name in enumerate(names) if name == heading.replace(" ", "")]:
                columns.setdefault(field, positions)
    return columns


def _fields(path: Path, row: _Row, columns: Mapping[str, list[int]], width: int) -> dict[str, str]:
    if any(row.cells[width:]):
        raise UserError(
            f"{path}, line {row.line}: {len(row.cells)} values under {width} headings. "
            "Put quotes around a value that contains the separator."
        )
    cells = row.cells + [""] * width
    return {name: next(filter(None, (cells[at] for at in columns.get(name, ()))), "") for name in _HEADINGS}


def _ticket(path: Path, line: int, fields: Mapping[str, str], day_first: bool | None) -> Ticket:
    def moment(name: str) -> datetime:
        try:
            return parse_moment(fields[name], day_first)
        except AmbiguousDateError:
            raise UserError(
                f"{path}, line {line}: {name} {fields[name]!r} could be day first or month first. "
                "Pass --day-first or --month-first."
            ) from None
        except ValueError as error:
            raise UserError(f"{path}, line {line}: {name} {error}.") from None

    for name in ("id", "created"):
        if not fields[name]:
            raise UserError(f"{path}, line {line}: {name} is empty. Fill it in, or remove the row.")
    return Ticket(
        fields["id"],
        fields["title"],
        moment("created"),
        None if fields["resolved"].casefold() in _NOTHING else moment("resolved"),
        None if fields["assignee"].casefold() in _NOTHING else fields["assignee"],
        line,
    )
