"""What one English sentence of a message does, by a linear model over its words. `training/` makes the weights."""

import re
from collections.abc import Container
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from itertools import pairwise
from math import sqrt

from bot.language.linear import trained
from bot.language.word_lists import fold

SENTENCES = "sentences"
LONGEST = 400

_PLACEHOLDERS = [
    (re.compile(expression), f" {placeholder} ")
    for expression, placeholder in (
        (r"https?://\S+", "_link"),
        (r"<@\w+>|@\w+", "_who"),
        (r"\b[a-z]{2,10}-\d+\b|#\d+|\b\d{3,5}\b", "_ref"),
        (r":[a-z][a-z0-9_+-]{0,40}:|[\u2600-\u27bf\U0001f300-\U0001faff]", "_emoji"),
        (r"\b(?:(?:mon|tues|wednes|thurs|fri)day|mon|tues?|wed|thu(?:rs?)?|fri)\b", "_day"),
        (r"\b\d\w*", "_number"),
    )
]


class Label(StrEnum):
    """What a sentence can do. `training/README.md` defines each."""

    ACTION = "action"
    CHATTER = "chatter"
    CLEARED = "cleared"
    DECISION = "decision"
    DOING = "doing"
    DONE = "done"
    PERSONAL = "personal"
    STRAIN = "strain"
    TALK = "talk"
    WAITING = "waiting"


PRIVATE = (Label.PERSONAL, Label.STRAIN)


@dataclass(frozen=True)
class Verdict:
    """The probability of each label for one sentence."""

    probabilities: dict[Label, float]

    def of(self, *labels: Label) -> float:
        """The probability that it has one of these labels."""
        return sum(self.probabilities.get(label, 0.0) for label in labels)


def tokens(text: str) -> list[str]:
    """The text's words, with a placeholder for each link, person, ticket, emoji, weekday and number."""
    text = fold(text[:LONGEST]).replace("'", "")
    for expression, placeholder in _PLACEHOLDERS:
        text = expression.sub(placeholder, text)
    return re.findall(r"\w+|[?!%]", text)


def features(words: list[str], vocabulary: Container[str]) -> set[str]:
    """The words, their neighbouring pairs and their endings. A word outside the vocabulary is likely jargon."""
    known = [word if word in vocabulary or not word.isalpha() else "_jargon" for word in words]
    return {
        *known,
        *map(" ".join, pairwise(["^", *known, "$"])),
        *(f"~{word[-size:]}" for word in words for size in (2, 3) if len(word) > size + 1),
        *(f"^~{word[-2:]}" for word in words[:1]),
        *(f"$~{word[-2:]}" for word in words[-1:]),
        f"#{min(len(words) // 2, 6)}",
    }


@lru_cache(maxsize=2_000)
def classify(text: str) -> Verdict:
    """What the sentence does. In another language it gets no probability at all."""
    words = tokens(text)
    if not words or not is_english(words):
        return Verdict({})
    model = trained(SENTENCES)
    found = model.probabilities(features(words, model.rows), 1 / sqrt(len(words)))
    return Verdict({Label(label): probability for label, probability in found.items()})


def is_a_word(word: str) -> bool:
    """Whether a folded word is common in English."""
    return word in trained(SENTENCES).rows


def is_no_name(word: str) -> bool:
    """Whether a folded word is known to open a sentence or to follow "the", as a first name is not."""
    return not trained(SENTENCES).rows.keys().isdisjoint((f"^ {word}", f"the {word}"))


def is_english(words: list[str]) -> bool:
    """Whether enough of its words are known. A few words of jargon may all be unknown."""
    spelt = [word for word in words if word.isalpha()]
    if not all(word.isascii() for word in spelt):
        return False
    # Most of a sentence in another language is unknown, its short words too.
    return len(spelt) < 4 or 5 * sum(map(is_a_word, spelt)) >= 3 * len(spelt)
