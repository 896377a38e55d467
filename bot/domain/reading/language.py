"""The word lists of every language, merged. A team may mix languages even within a line."""

import tomllib
import unicodedata
from functools import cache
from importlib.resources import files
from typing import Any


@cache
def _plain_letter(letter: str) -> str:
    return "'" if letter in "’‘`´" else unicodedata.normalize("NFKD", letter.lower())[0]


def fold(text: str) -> str:
    """Lower case without accents, letter for letter, so that a position in one is a position in the other."""
    return text.lower() if text.isascii() else "".join(map(_plain_letter, text))


@cache
def languages() -> tuple[dict[str, Any], ...]:
    paths = sorted((files(__package__) / "languages").iterdir(), key=lambda path: path.name)
    return tuple(tomllib.loads(path.read_text("utf-8")) for path in paths if path.name.endswith(".toml"))
