"""When something that memory recalled is close enough to bring up unasked."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from bot.core.text import bare
from bot.core.work import Work
from bot.language.matching import CLOSE, likeness, may_be_english, related, shared_words
from bot.language.wording import wording
from bot.language.words import content_words

ABLE_TO_HELP = 0.45
# A word is jargon once it is in this share of a channel's records, and in at least this many.
JARGON_SHARE, JARGON_USES = 0.1, 15
# Two texts that share jargon must also share this much of the shorter one's other words.
BEYOND_JARGON = 0.25
# With more records than this that have letters outside ASCII, the rest are not in English either.
FOREIGN_SHARE, FOREIGN_USES = 0.1, 2


@dataclass(frozen=True)
class TeamJargon:
    """How a team writes, as far as that misleads memory."""

    jargon: frozenset[str] = frozenset()
    """The words that it uses whatever the work is, such as the name of its product."""
    english: bool = True

    @classmethod
    def of(cls, texts: Sequence[str]) -> Self:
        uses = Counter(word for text in texts for word in set(content_words(text)))
        least = max(JARGON_USES, JARGON_SHARE * len(texts))
        foreign = sum(not may_be_english(text) for text in texts)
        return cls(
            jargon=frozenset(word for word, count in uses.items() if count >= least),
            english=foreign <= max(FOREIGN_USES, FOREIGN_SHARE * len(texts)),
        )


def comparable(a: str, b: str, jargon: TeamJargon) -> bool:
    """Whether memory's similarity means anything for these texts. To it, bare links or foreign text all look alike."""
    readable = bool(wording(a).subject and wording(b).subject) and jargon.english and may_be_english(a + b)
    return (readable or related(a, b)) and not _only_jargon_in_common(a, b, jargon.jargon)


def precedent_similarity(bank_size: int) -> float:
    """The similarity that an earlier blocker needs. It rises with the bank, where more is alike by chance."""
    return min(0.75, 0.5 + 0.1 * math.log10(max(1, bank_size / 30)))


def is_precedent(solved: Work, blocker: Work, jargon: TeamJargon) -> bool:
    """Whether a blocker that memory recalled is worth naming. With no solution to tell, it must be close."""
    if solved.routine or blocker.routine or not comparable(solved.text, blocker.text, jargon):
        return False
    if solved.solution:
        return not _only_jargon_in_common(solved.text, solved.solution, jargon.jargon)
    is_close = shared_words(solved.text, blocker.text) > 1 and likeness(solved.text, blocker.text) >= CLOSE
    return is_close and solved.owner != blocker.owner


def _only_jargon_in_common(a: str, b: str, jargon: frozenset[str]) -> bool:
    if jargon.isdisjoint(set(content_words(a)) & set(content_words(b))):
        return False
    first, second = (set(wording(bare(text)).subject) - jargon for text in (a, b))
    return len(first & second) < max(1, BEYOND_JARGON * min(len(first), len(second)))
