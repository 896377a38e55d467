"""How like a task each record is, in meaning and in wording."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from bot.domain.reading.words import content_words
from bot.domain.records import Hit, Record


@dataclass(frozen=True)
class Match:
    record: Record
    meaning: float
    """Hindsight's similarity, or 0 if it did not recall the record."""
    wording: float
    """The cosine of the two texts' words, with rare words counting for more."""

    @property
    def strength(self) -> float:
        """Both as one figure, on the scale of `meaning`. Wording stands in for a record not yet retained."""
        return min(1.0, max(self.meaning + 0.2 * self.wording, 0.9 * self.wording**0.6))


def matches(task: str, records: Sequence[Record], hits: Sequence[Hit]) -> list[Match]:
    """One match for each distinct record. A hit with no record is stale, and is ignored."""
    records = list({record.id: record for record in records}.values())
    meaning = {hit.id: hit.semantic for hit in hits}
    wording = _cosines(set(content_words(task)), [set(content_words(record.text)) for record in records])
    return [
        Match(record, meaning.get(record.id, 0.0), cosine)
        for record, cosine in zip(records, wording, strict=True)
    ]


def _cosines(wanted: set[str], texts: Sequence[set[str]]) -> list[float]:
    uses = Counter(word for text in texts for word in text)

    def mass(words: set[str]) -> float:
        return math.fsum(math.log((len(texts) + 10) / (uses[word] + 1)) ** 2 for word in words)

    whole = mass(wanted)
    return [
        mass(shared) / math.sqrt(whole * mass(text)) if (shared := wanted & text) else 0.0 for text in texts
    ]
