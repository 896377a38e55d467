"""The names of months and of the halves of the day in other languages, from Babel's locale data."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from babel import Locale

from bot.core.calendar import MONTHS

LOCALES = (
    *("en", "cs", "da", "de", "de_AT", "es", "es_MX", "et", "fi", "fr", "fr_CA", "is", "it", "ja"),
    *("ko", "nb", "nl", "pl", "pt", "ro", "ru", "sk", "sv", "tr", "uk", "zh", "zh_Hant"),
)
_SHORTEST = 3


def in_english(text: str) -> str:
    """A date in lower case, with English for its month and its AM or PM."""
    words, pattern = _dictionary()
    text = pattern.sub(lambda match: f" {words[match[1]]} ", _folded(text))
    # Chinese, Japanese and Korean put the half of the day before the time.
    return " ".join(re.sub(r"\b([ap]m) +(\d\d?:[\d:]+)", r"\2 \1", text).split())


def _folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).lower().split())


def _names(locale: Locale) -> Iterator[tuple[str, str]]:
    """Each of a locale's names for a month or a half of the day, with its English."""
    for context in ("format", "stand-alone"):
        for width in ("abbreviated", "wide"):
            for number, name in locale.months[context][width].items():
                yield name, MONTHS[number - 1]
                # Java, and so Jira, cuts some names shorter than Babel does, such as "Mär" for "März".
                if name.isalpha():
                    yield from ((name[:end], MONTHS[number - 1]) for end in range(_SHORTEST, len(name)))
            periods = locale.day_periods[context][width]
            yield from ((periods[half], half) for half in ("am", "pm") if half in periods)


@cache
def _dictionary() -> tuple[dict[str, str], re.Pattern[str]]:
    """Each word that has one meaning in all the languages, and a pattern that finds those words."""
    meanings: defaultdict[str, set[str]] = defaultdict(set)
    for code in LOCALES:
        for name, meaning in _names(Locale.parse(code)):
            meanings[_folded(name).rstrip(".")].add(meaning)
    words = {word: each.pop() for word, each in meanings.items() if len(each) == 1 and not word.isdigit()}
    anyone = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    return words, re.compile(rf"(?:(?<![^\W\d])|(?=\d))({anyone})(?![^\W\d])\.?")
