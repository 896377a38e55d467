"""Which column of a tracker's export holds which field."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files

from bot.core.errors import UserError

REQUIRED = ("id", "created", "assignee", "title")
FIELDS = (*REQUIRED, "resolved", "status", "category", "updated")

Columns = dict[str, list[int]]
"""The positions of each field that is there. Jira can repeat a column."""


def simplified(name: str) -> str:
    """A heading or a status without its case, accents, spaces and punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", name)).casefold()


@cache
def known_words(entry: str) -> tuple[str, ...]:
    """An entry of `tracker_words.toml` in every language, simplified."""
    languages = tomllib.loads((files(__package__) / "tracker_words.toml").read_text("utf-8"))
    return tuple(simplified(word) for language in languages.values() for word in language.get(entry, ()))


def parse_column_options(options: Sequence[str]) -> dict[str, str]:
    """The heading that each `--column FIELD=HEADING` gives to a field."""
    chosen = {}
    for option in options:
        field, _, heading = (part.strip() for part in option.partition("="))
        if field.lower() not in FIELDS or not heading:
            raise UserError(
                f'--column {option!r} needs a field and a heading, as in --column "assignee=Owner". '
                f"The fields are {', '.join(FIELDS)}."
            )
        chosen[field.lower()] = heading
    return chosen


def find_columns(headings: Sequence[str], chosen: Mapping[str, str]) -> Columns:
    """Find each field's columns by its known headings, or only by the one that `chosen` gives it."""
    positions: dict[str, list[int]] = {}
    for at, heading in enumerate(headings):
        positions.setdefault(simplified(heading) or heading, []).append(at)
    columns = {}
    for field in FIELDS:
        names = [simplified(chosen[field]) or chosen[field]] if field in chosen else known_words(field)
        if found := next((positions[name] for name in names if name in positions), None):
            columns[field] = found
    return columns
