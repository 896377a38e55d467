"""A tracker's CSV export: Jira's, Linear's, or a plain `id,created,resolved,assignee,title`."""

import csv
import io
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from pathlib import Path

from bot.adapters.files.decoding import MEGABYTE, read_text
from bot.adapters.files.notices import notify, quoted
from bot.adapters.files.timestamps import AmbiguousDateError, day_comes_first, parse_moment
from bot.adapters.files.tracker_columns import (
    FIELDS,
    REQUIRED,
    Columns,
    find_columns,
    known_words,
    parse_column_options,
    simplified,
)
from bot.core.errors import UserError

LARGEST_FILE = 200 * MEGABYTE
_DELIMITERS = ",;\t|"
# Jira's printable view and people's own sheets put a title above the headings.
_ROWS_ABOVE_HEADINGS = 20
_NOTHING = {"", "-", "–", "—", "n/a", "#n/a", "none", "null", "unassigned", "unresolved"}


@dataclass(frozen=True)
class Ticket:
    """One row of a tracker's export."""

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


def read_tracker(
    path: Path,
    day_first: bool | None = None,
    encoding: str | None = None,
    column_options: Sequence[str] = (),
    done_statuses: Sequence[str] = (),
) -> list[Ticket]:
    """The tickets in the file's order. The other arguments are the command line's options."""
    chosen = parse_column_options(column_options)
    text = read_text(path, LARGEST_FILE, encoding)
    delimiter, headings = _find_headings(path, text, chosen)
    columns = find_columns(headings.cells, chosen)
    rows = {
        row.line: _fields(path, row, columns, len(headings.cells))
        for row in _rows(path, text, delimiter)
        # Jira exports a thousand rows at a time, so files get joined, headings and all.
        if row.line > headings.line and row.cells != headings.cells
    }
    if not rows:
        raise UserError(f"{path}, line {headings.line}: no tasks below the headings. Export some rows.")
    finished = _finished_without_a_date(rows, done_statuses)
    if finished and not columns.keys() & {"resolved", "updated"}:
        raise UserError(
            f"{path}, line {min(finished)}: its status says that it is done, but no column says when. Export "
            'Resolved or Updated too, or name a column of dates with --column "resolved=HEADING".'
        )
    dated = {line for line in finished if rows[line]["updated"].casefold() not in _NOTHING}
    ends = {line: "updated" if line in dated else "resolved" for line in rows}
    if day_first is None:
        day_first = day_comes_first(
            row[name] for line, row in rows.items() for name in ("created", ends[line])
        )
    tickets = [_ticket(path, line, fields, ends[line], day_first) for line, fields in rows.items()]
    for notice in _assumptions(rows, columns, finished, dated):
        notify(f"{path}: {notice}")
    return tickets


def _finished_without_a_date(rows: Mapping[int, Mapping[str, str]], done_statuses: Sequence[str]) -> set[int]:
    """The lines of the rows that only their status shows to be finished."""
    done = {*known_words("done"), *map(simplified, done_statuses)} - {""}
    return {
        line
        for line, row in rows.items()
        if row["resolved"].casefold() in _NOTHING
        and done & {simplified(row["status"]), simplified(row["category"])}
    }


def _assumptions(
    rows: Mapping[int, Mapping[str, str]], columns: Columns, finished: Collection[int], dated: Collection[int]
) -> Iterator[str]:
    """What was assumed about the rows that have no resolved date."""
    if dated:
        yield f"done rows with no resolved date count as finished when last updated ({len(dated):,} of them)."
    if undated := len(finished) - len(dated):
        yield f"done rows with no resolved or updated date count as open ({undated:,} of them)."
    if "resolved" in columns:
        return
    statuses = {row["status"] or row["category"] for line, row in rows.items() if line not in finished} - {""}
    if statuses:
        yield f"these statuses count as open: {quoted(sorted(statuses))}. If one means finished, pass --done STATUS."
    elif not finished:
        yield 'no resolved column, so every task counts as open. If it has one, pass --column "resolved=HEADING".'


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


def _find_headings(path: Path, text: str, chosen: Mapping[str, str]) -> tuple[str, _Row]:
    """The file's delimiter and its row of headings, which is the one that names the most known columns."""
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
    delimiter, row = max(
        readings, key=lambda reading: (len(find_columns(reading[1].cells, chosen)), len(reading[1].cells))
    )
    columns = find_columns(row.cells, chosen)
    if missing := [field for field in dict.fromkeys([*REQUIRED, *chosen]) if field not in columns]:
        used = {at for positions in columns.values() for at in positions}
        unknown = dict.fromkeys(cell for at, cell in enumerate(row.cells) if cell and at not in used)
        options = " ".join(f'--column "{field}=HEADING"' for field in missing)
        raise UserError(
            f"{path}, line {row.line}: no column for {', '.join(missing)}. "
            + (f"These headings are not known: {quoted(unknown)}. " if unknown else "")
            + f"Export what is missing, or say which column it is with {options}."
        )
    return delimiter, row


def _fields(path: Path, row: _Row, columns: Columns, width: int) -> dict[str, str]:
    """A row's value for each field, which is empty where the file has no such column."""
    if any(row.cells[width:]):
        raise UserError(
            f"{path}, line {row.line}: {len(row.cells)} values under {width} headings. "
            "Put quotes around a value that contains the separator."
        )
    cells = row.cells + [""] * width
    return {name: next(filter(None, (cells[at] for at in columns.get(name, ()))), "") for name in FIELDS}


def _ticket(path: Path, line: int, fields: Mapping[str, str], end: str, day_first: bool | None) -> Ticket:
    """Make a ticket from a row's fields. `end` names the field that says when it was finished."""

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
        None if fields[end].casefold() in _NOTHING else moment(end),
        None if fields["assignee"].casefold() in _NOTHING else fields["assignee"],
        line,
    )
