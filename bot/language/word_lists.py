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
    parts = unicodedata.normalize("NFKD", letter)
    return parts[0] if all(unicodedata.combining(mark) for mark in parts[1:]) else letter


def unaccented(text: str) -> str:
    return text if text.isascii() else "".join(map(_unaccented, text))


def fold(text: str) -> str:
    """The text in lower case without accents, letter for letter, so that positions in it do not change."""
    return unaccented(text).lower()


@cache
def languages() -> tuple[Language, ...]:
    """The contents of every language file."""
    paths = sorted((files(__package__) / "languages").iterdir(), key=lambda path: path.name)
    return tuple(tomllib.loads(path.read_text("utf-8")) for path in paths if path.name.endswith(".toml"))


@cache
def listed(name: str) -> frozenset[str]:
    """The words of an entry, called `table.key`, that is a plain list and not a pattern."""
    table, key = name.split(".")
    return frozenset(word for each in languages() for word in fold(each.get(table, {}).get(key, "")).split())
