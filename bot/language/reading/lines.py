"""The lines of a message, without its code, quotes and list markup."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

MAX_LENGTH = 40_000
"""Slack's own limit. Anything after it is not read."""

_CODE_BLOCK = re.compile(r"```.*?(?:```|\Z)", re.DOTALL)
_QUOTE = re.compile(r">(?![>=])")
_BULLET = re.compile(
    r"(?:[-*+–—](?: +|$)|-(?=[^\W\d])|[•◦▪▫‣·●○■]\ufe0e? *|\(?\d\d?[.)](?: +|$)|\d\d?[、．]|[a-h]\) +)+"
)
_STRUCK = re.compile(r"(?<![\w~])(~~?)(?=[^\s~])([^~\n]{1,1000})(?<=\S)\1(?![\w~])")
_RULE = re.compile(r"[-=_*]{3,}")
_CONTROL = re.compile(r"\x1b\[[0-9;]{0,20}m|[\0-\x08\x0e-\x1f\x7f\u200b\u2060\ufe0f\ufeff]")


@dataclass(frozen=True)
class Line:
    """One line of a message, with what its markup said about it."""

    text: str
    indent: int
    bullet: bool
    struck: bool
    """The whole of it is crossed out."""
    after_gap: bool
    number: int | None


def lines_of(text: str) -> Iterator[Line]:
    """The lines of a message that are the author's own words."""
    text = unicodedata.normalize("NFC", text[:MAX_LENGTH])
    after_gap = False
    for row in _CONTROL.sub("", _CODE_BLOCK.sub("\n", text)).splitlines():
        row = row.expandtabs(4)
        words = " ".join(row.split())
        if words.startswith(">>>"):
            return
        if not words or _QUOTE.match(words) or _RULE.fullmatch(words):
            after_gap = True
            continue
        bullet = _BULLET.match(words)
        words = words[bullet.end() :] if bullet else words
        kept = " ".join(_STRUCK.sub("", words).split())
        struck = kept != words and not any(letter.isalnum() for letter in kept)
        if words:
            shown = _STRUCK.sub(r"\2", words) if struck else kept
            number = re.search(r"\d+", bullet[0]) if bullet else None
            indent = len(row) - len(row.lstrip())
            yield Line(shown, indent, bool(bullet), struck, after_gap, int(number[0]) if number else None)
            after_gap = False
