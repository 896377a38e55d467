"""Maps a server's similarity scores onto the scale on which all of the bot's thresholds are set."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

import numpy as np

# One embedding model gives scores this close on any processor.
TOLERANCE = 0.005
# So many of the twelve rewordings in `calibration_sentences` must score above chance.
LEAST_RECOGNISED = 9


@dataclass(frozen=True)
class Calibration:
    """How one server scores the fixed pairs of sentences."""

    unrelated: float
    """The median of the unrelated pairs."""
    chance: float
    """What only one unrelated pair in a hundred exceeds."""
    related: float
    """The median of the pairs from one area of work."""
    reworded: float
    """The median of the pairs that say the same thing."""
    recognised: int
    """How many rewordings score above chance."""

    @classmethod
    def of(
        cls, unrelated: Sequence[float], related: Sequence[float], reworded: Sequence[float]
    ) -> "Calibration":
        """Summarise the scores of each kind of pair."""
        chance = float(np.quantile(unrelated, 0.99))
        recognised = sum(score > chance + TOLERANCE for score in reworded)
        return cls(median(unrelated), chance, median(related), median(reworded), recognised)

    @property
    def tells_pairs_apart(self) -> bool:
        return self.recognised >= LEAST_RECOGNISED and self.unrelated < min(self.chance, self.related)

    @property
    def is_reference(self) -> bool:
        """Whether the server's scores are on the bot's scale already."""
        return alike(self._anchors, REFERENCE._anchors)

    def to_reference(self, score: float) -> float:
        """What a score from this server is worth on the bot's scale."""
        return score if self.is_reference else float(np.interp(score, self._anchors, REFERENCE._anchors))

    def from_reference(self, score: float) -> float:
        """The score from this server that is worth `score` on the bot's scale."""
        return score if self.is_reference else float(np.interp(score, REFERENCE._anchors, self._anchors))

    @property
    def _anchors(self) -> tuple[float, ...]:
        # Some models score related work no higher than chance. Anchoring on it would let unrelated work in too.
        return -1.0, self.unrelated, self.chance, self.reworded, 1.0


REFERENCE = Calibration(unrelated=0.064, chance=0.237, related=0.305, reworded=0.670, recognised=12)
"""The bot's scale, measured with all-MiniLM-L6-v2, with which the thresholds were chosen."""


def alike(these: Sequence[float], those: Sequence[float]) -> bool:
    """Whether two series of scores could have come from one embedding model."""
    return all(abs(this - that) <= TOLERANCE for this, that in zip(these, those, strict=True))
