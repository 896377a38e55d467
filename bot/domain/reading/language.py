"""The word lists of every language. They are used all at once, as a team may mix languages in one line."""

import tomllib
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files

Language = dict[str, dict[str, str]]


@lru_cache(maxsize=20_000)
def _unaccented(letter: str) -> str:
    if letter in "’‘´":
        return "'"
    base, *rest = unicodedata.normalize("NFKD", letter)
    return base if all(unicodedata.combining(mark) for mark in rest) else letter


def unaccented(text: str) -> str:
    return text if text.isascii() else "".join(map(_unaccented, text))


def fold(text: str) -> str:
    """Lower case without accents, letter for letter, so that a position in one is a position in the other."""
    return unaccented(text).lower()


@cache
def languages() -> tuple[Language, ...]:
    paths = sorted((files(__package__) / "languages").iterdir(), key=lambda path: path.name)
    return tuple(tomllib.loads(path.read_text("utf-8")) for path in paths if path.name.endswith(".toml"))
