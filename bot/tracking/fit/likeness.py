"""How like a task each record is, in meaning and in wording."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from bot.core.records import Hit, Record
from bot.language.words import content_words

# Any task can start with one of these, however rare it is in a small team's few records.
_EVERYDAY_WORDS = """
add allow bug change check clean create decide happen help implement improve investigate issue know move new
prepare problem remove replace review run send set support task update use write wrote wrong
"""
_EVERYDAY_WEIGHT = 0.1


@dataclass(frozen=True)
class Match:
    """A record, with how like the task it is."""

    record: Record
    wording: float
    """The cosine of the two texts' words, with rare words counting for more."""
    strength: float
    """Meaning and wording as one figure from 0 to 1, on the scale of Hindsight's similarity."""


def matches(task: str, records: Sequence[Record], hits: Sequence[Hit]) -> list[Match]:
    """One match for each distinct record. A hit with no record is stale, and is ignored."""
    records = list({record.id: record for record in records}.values())
    meaning = {hit.id: hit.semantic for hit in hits}
    wordings = _cosines(set(content_words(task)), [set(content_words(record.text)) for record in records])

    def strength(record: Record, wording: float) -> float:
        if not hits:
            # Words are all there is to go on. The curve lifts one shared subject to about the gate.
            return math.pow(wording, 0.65)
        # A record that is not retained yet has no meaning, but can still match on its words.
        return min(1.0, max(meaning.get(record.id, 0.0) + 0.25 * wording, wording))

    return [
        Match(record, wording, strength(record, wording))
        for record, wording in zip(records, wordings, strict=True)
    ]


def _cosines(wanted: set[str], texts: Sequence[set[str]]) -> list[float]:
    uses = Counter(word for text in texts for word in text)

    def weight(word: str) -> float:
        rarity = math.log((len(texts) + 10) / (uses[word] + 1)) ** 2
        return rarity * _EVERYDAY_WEIGHT if word in _everyday() or word.isdigit() else rarity

    def mass(words: set[str]) -> float:
        return math.fsum(map(weight, words))

    whole = mass(wanted)
    return [
        mass(shared) / math.sqrt(whole * mass(text)) if (shared := wanted & text) else 0.0 for text in texts
    ]


@cache
def _everyday() -> frozenset[str]:
    return frozenset(content_words(_EVERYDAY_WORDS))
