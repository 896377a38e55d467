"""Comparing a quotation with the message that it should come from."""

import re
import unicodedata

from rapidfuzz.fuzz import partial_ratio, partial_ratio_alignment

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


def nearest_passage(quote: str, text: str) -> str:
    """The whole words of the text that are most like the quotation."""
    text = " ".join(text.split())
    if not (quote and (found := partial_ratio_alignment(quote, text))):
        return ""
    start, end = text.rfind(" ", 0, found.dest_start + 1) + 1, text.find(" ", found.dest_end - 1)
    return text[start : end if end > 0 else None].strip(".,;")
