"""How much each thing that a team has said bears on a topic: by its words, its meaning and its company."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import lru_cache

from bot.core.text import bare
from bot.core.work import Work
from bot.language.classifier import is_a_word
from bot.language.wording import terms, wording
from bot.tracking.excerpts import sentences
from bot.tracking.facts import Fact

# What the share of the topic's words, and Hindsight's similarity, each add to a strength.
BY_WORDS, BY_MEANING = 0.5, 0.8
# How much of its strength a message lends to the rest of its thread, and a piece of work to its updates.
LENT = 0.7
SURELY, PERHAPS = 0.55, 0.42
# Hindsight's similarity from which a topic that shares no word with anything has only been put differently.
IN_OTHER_WORDS = 0.42
ALL_THE_WORDS = 0.8
NEAR_THE_BEST = 0.75
MOST_OTHER_NAMES = 6
# From this length on, a stem also matches the stems that begin with it: "rehears", "rehearsal".
SHORTEST_PREFIX = 5


class Certainty(IntEnum):
    """Whether what was found is about the topic at all."""

    NOTHING = 0
    CLOSE = 1
    FOUND = 2


class Topic:
    """A topic's words, each weighed by how rare it is in the channel. One that nobody has used weighs most."""

    def __init__(self, text: str, core: str, facts: Iterable[Fact], bank_size: int) -> None:
        """A word outside the `core`, if there is one, counts half, and not at all if nobody has used it."""
        self.terms = terms(text)
        uses = Counter(term for fact in facts for term in self.held_by(terms(fact.words)))
        sure = (terms(core) & self.terms) or self.terms
        self.terms = frozenset(term for term in self.terms if term in sure or uses[term])
        self._weights = {
            term: math.log(2 + (bank_size + 20) / (uses[term] + 2)) * (1 if term in sure else 0.5)
            for term in self.terms
        }
        self.numbers = frozenset(term for term in sure if term.isdigit() and len(term) > 1)
        self.unheard = frozenset(term for term in self.terms if not uses[term])

    def held_by(self, words: Collection[str]) -> set[str]:
        """Those of its terms that are among the words."""
        return {term for term in self.terms if term in words or _has_one_alike(term, frozenset(words))}

    def share_in(self, words: Collection[str]) -> float:
        """How much of the topic the words cover, from 0 to 1."""
        return sum(self._weights[term] for term in self.held_by(words)) / (sum(self._weights.values()) or 1)


@dataclass(frozen=True)
class Match:
    """A fact, with how much it bears on the topic."""

    fact: Fact
    own: float
    """Its strength by its own words and their meaning."""
    strength: float
    """The same, or what its thread or its work lends it."""
    meaning: float


@dataclass(frozen=True)
class Talk:
    """What a channel has said and done about one topic."""

    topic: Topic
    certainty: Certainty
    matches: tuple[Match, ...]
    """Strongest first."""
    work: Mapping[str, Work] = field(default_factory=dict)
    """The work behind those matches that are tasks or blockers."""
    memory_behind: bool = False
    other_names: frozenset[str] = frozenset()
    """The tickets and rare words by which the topic also goes."""

    def near_the_best(self, share: float = NEAR_THE_BEST) -> list[Match]:
        return [each for each in self.matches if each.strength >= share * self.matches[0].strength]

    def concerns(self, work: Work, share: float = 0.6) -> bool:
        """Whether a piece of work is on the topic, or came up in a message or a thread that is."""
        threads = {work.first.thread or work.first.ts, work.latest.ts}
        near = self.near_the_best(share) if self.certainty else []
        return any(each.fact.id == work.id or each.fact.thread in threads for each in near)


def matched(
    topic: Topic, facts: Sequence[Fact], meaning: Mapping[str, float], belongs_to: Mapping[str, str]
) -> list[Match]:
    """Each fact's match, strongest first. `belongs_to` gives, for a message's id, the fact that it follows on from."""
    threads: dict[str, set[str]] = defaultdict(set)
    for fact in facts:
        threads[fact.thread] |= topic.held_by(terms(fact.words))
    own, lent = {}, defaultdict[str, float](float)
    for fact in facts:
        # Words that are spread over a thread count for each of its messages, though for less than their own.
        words = (2 * topic.share_in(terms(fact.words)) + topic.share_in(threads[fact.thread])) / 3
        # One ticket's key means much the same to Hindsight as another's.
        is_another = topic.numbers and topic.numbers.isdisjoint(threads[fact.thread])
        own[fact.id] = BY_WORDS * words + BY_MEANING * meaning.get(fact.id, 0.0) * (0.6 if is_another else 1)
        lent[fact.thread] = max(lent[fact.thread], own[fact.id])

    def strength(fact: Fact) -> float:
        company = max(lent[fact.thread], own.get(belongs_to.get(fact.id, ""), 0.0))
        return max(own[fact.id], LENT * company + (1 - LENT) * own[fact.id])

    found = [Match(fact, own[fact.id], strength(fact), meaning.get(fact.id, 0.0)) for fact in facts]
    return sorted(found, key=lambda each: (each.strength, each.fact.at, each.fact.id), reverse=True)


def other_names(topic: Topic, matches: Sequence[Match]) -> dict[str, str]:
    """The tickets and rare words that stand beside the topic in its best matches, each with the id of its match.

    Later news often has only those: "OPS-55 is closed", or a supplier's name.
    """
    found: dict[str, str] = {}
    for match in [each for each in matches[:3] if each.own >= max(SURELY, NEAR_THE_BEST * matches[0].own)]:
        parts = sentences(match.fact)
        beside = " ".join(each for each in parts if topic.share_in(terms(each)) >= 0.5)
        rare = [word for word in re.findall(r"[^\W\d_]{5,}", bare(beside)) if not is_a_word(word.lower())]
        # A message with one ticket is about that ticket, wherever it stands.
        tickets = wording(match.fact.words).references
        numbers = [number for _, number in (tickets if len(tickets) == 1 else wording(beside).references)]
        for name in terms(" ".join([*numbers, *rare])) - topic.terms:
            found.setdefault(name, match.fact.id)
    return dict(sorted(found.items())[:MOST_OTHER_NAMES])


def certainty(topic: Topic, matches: Sequence[Match]) -> Certainty:
    """Whether the best match is about the topic. A word that nobody has used makes that less likely."""
    if not matches:
        return Certainty.NOTHING
    best = matches[0].own
    if topic.numbers and topic.numbers <= topic.unheard:
        return Certainty.NOTHING
    if best >= SURELY or any(topic.share_in(terms(each.fact.text)) >= ALL_THE_WORDS for each in matches):
        return Certainty.FOUND
    if topic.unheard == topic.terms and matches[0].meaning >= IN_OTHER_WORDS:
        return Certainty.FOUND
    if best >= PERHAPS:
        return Certainty.CLOSE if topic.unheard else Certainty.FOUND
    return Certainty.NOTHING


def _alike(term: str, word: str) -> bool:
    shorter, longer = (term, word) if len(term) < len(word) else (word, term)
    return len(shorter) >= SHORTEST_PREFIX and longer.startswith(shorter)


@lru_cache(maxsize=2_000)
def _has_one_alike(term: str, words: frozenset[str]) -> bool:
    return any(_alike(term, word) for word in words)
