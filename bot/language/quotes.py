"""Comparing a quotation with the message that it should come from."""

import re
import unicodedata

from rapidfuzz.fuzz import partial_ratio

from bot.language.wording import LONGEST

OVERLAPPING = 85
"""How much of the shorter passage, in percent, must be found in the longer."""

_DASHES = re.compile("[\u2010-\u2015\u2212]")
_QUOTATION_MARKS = re.compile("[\"'`‘’‚“”„«»]")
_INVISIBLE = re.compile("[*_\u200b-\u200d\u2060\ufe0f]")


def normalised(text: str) -> str:
    """The text in one form of Unicode, letter case, dash, quotation mark and space, without emphasis."""
    text = _INVISIBLE.sub("", unicodedata.normalize("NFKC", text)).casefold()
    return " ".join(_QUOTATION_MARKS.sub("'", _DASHES.sub("-", text)).split())


def is_quoted_from(quote: str, text: str) -> bool:
    passage = normalised(quote).strip(" .")
    return bool(passage) and passage in normalised(text)


def overlap(a: str, b: str) -> bool:
    """Whether two passages of one message are largely the same stretch of it."""
    return bool(a and b) and partial_ratio(normalised(a[:LONGEST]), normalised(b[:LONGEST])) >= OVERLAPPING
