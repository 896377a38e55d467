"""The words by which people speak of a milestone."""

import re

from bot.core.calendar import MONTHS, WEEKDAYS
from bot.core.text import bare
from bot.language.classifier import is_a_word
from bot.language.people import sentences_of
from bot.language.words import content_words

OCCASION = r"(?:re)?launch|release|go[- ]?live|cut[- ]?over|switch[- ]?over|roll[- ]?out|milestone|ga\b"
"""The nouns for a milestone, any of which can stand for the one that a team has."""

_STILL_NEEDED = re.compile(
    r"(?:\bnot|n't)\b.{1,40}\byet\b|\b(?:still|some(?:one|body)) (?:needs?|ha(?:s|ve)) to\b|\bstill needs?\b",
    re.I,
)
_IN_TIME = r"(?:make|hit|meet|be (?:ready|done|finished|out|live)|ship|launch|happen|go (?:out|live))"
_DOUBT = re.compile(
    rf"\b(?:(?:no way|no chance|doubt|unlikely|not sure|(?:don't|do not) (?:think|see)|can't see)\b.*\b{_IN_TIME}"
    rf"|(?:won't|will not|(?:not|n't) going to|(?:might|may) not|can't) {_IN_TIME}"
    r"|(?:is|'s|looks?|feels?) (?:\w+ )?(?:at risk|in trouble|in danger|in doubt|shaky|behind schedule|unrealistic)"
    r"|(?:will|going to|might|may|likely to) (?:slip|miss|be late))",
    re.I,
)
_REASSURANCE = re.compile(
    r"(?<!not )(?<!n't )\b(?:on track|on schedule|no longer at risk|looking good)\b", re.I
)


def name_words(name: str) -> frozenset[str]:
    """The stems that tell one milestone from another. "The launch" has none."""
    plainly = re.sub(rf"\b(?:{OCCASION}|date|day|deadline)\b", " ", name, flags=re.I)
    return frozenset((*content_words(plainly), *re.findall(r"\d+(?:\.\d+)+", plainly)))


def occasions_in(text: str) -> set[str]:
    """The kinds of milestone that the text names. A release and a launch are one kind, and a cutover is another."""
    found = (each.lower() for each in re.findall(rf"\b(?:{OCCASION})", text, re.I))
    return {
        "cutover" if each.endswith("over") else "rollout" if each.endswith("out") else "launch"
        for each in found
    }


def names_an_occasion(text: str) -> bool:
    return bool(occasions_in(text))


def names_in(text: str) -> set[str]:
    """Its proper names, such as a supplier's. A capital at the start of a sentence shows nothing."""
    inner = (
        word.lower()
        for each in sentences_of(bare(text))
        for word in re.findall(r"(?<=\w )[A-Z][a-z]{3,}", each)
    )
    return {word for word in inner if not (is_a_word(word) or word in (*MONTHS, *WEEKDAYS))}


def says_it_is_still_needed(sentence: str) -> bool:
    return bool(_STILL_NEEDED.search(sentence)) and not sentence.endswith("?")


def voices_doubt(sentence: str) -> bool:
    """Whether it is like "there's no way we'll make it"."""
    return bool(_DOUBT.search(sentence)) and not sentence.endswith("?")


def reassures(sentence: str) -> bool:
    return bool(_REASSURANCE.search(sentence)) and not sentence.endswith("?")
