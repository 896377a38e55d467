"""What speaks for giving someone a task, out of their work, their messages and their roles."""

import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.core.records import Hit, Record, RecordKind, split_reply
from bot.language.classifier import is_a_word
from bot.language.fields_of_work import as_written, names_area, names_work_in
from bot.language.matching import other_references, share_a_reference
from bot.language.words import content_words
from bot.tracking.fit.likeness import Match, matches

FAINT = 0.15
"""Up to this strength a match adds nothing."""
# Below this similarity, two texts with one everyday word in common mostly use it for different things.
_SAME_SENSE, _FOR_THE_WORD = 0.4, 0.06
_SAME_TICKET, _OTHER_TICKET = 0.9, 0.6
# Part of a reply's similarity is that of the message which it answers.
_REPLY = 0.85
_NAMED, _NAMED_IN_PART = 0.7, 0.55
# A word in common brings two short phrases much nearer: "student page" and "student privacy".
_FOR_A_WORD_OF_AN_AREA = 0.2

_SMALL_BANK = 30
_ENOUGH, _RISE_PER_TENFOLD = 0.29, 0.19
_ENOUGH_ALONE = 0.47
_FURTHER_MATCHES, _EACH_ADDS = 3, 0.35


def grounds(task: str, records: Sequence[Record], hits: Sequence[Hit]) -> list[Match]:
    """The matches that are more than faint, strongest first."""
    meaning = {hit.id: hit.semantic for hit in hits}
    found = (
        replace(match, strength=_strength(task, match, meaning.get(match.record.id, 0.0) if hits else None))
        for match in matches(task, records, hits)
        if match.strength
    )
    telling = (match for match in found if match.strength > FAINT)
    return sorted(
        telling, key=lambda match: (match.strength, match.record.seen, match.record.id), reverse=True
    )


def in_area(task: str, area: str, similarity: float) -> float:
    """How surely a task is in an area, on the scale of a match's strength."""
    if names_area(task, area):
        return _NAMED
    has_a_word_of_it = not set(content_words(area)).isdisjoint(content_words(task))
    return max(
        similarity - _FOR_A_WORD_OF_AN_AREA * has_a_word_of_it, _NAMED_IN_PART * names_work_in(task, area)
    )


def by_occasion(own: Iterable[Match]) -> list[float]:
    """The best strength in each thread or update, strongest first. A task and its message count once."""
    best: dict[str, float] = {}
    for match in own:
        source = match.record.source
        occasion = (source and (source.thread or source.ts)) or match.record.id
        best[occasion] = max(best.get(occasion, 0.0), match.strength)
    return sorted(best.values(), reverse=True)


def amount(own: Iterable[Match]) -> float:
    """What one person's matches come to: the best, and a share of the next few."""
    first, *further = by_occasion(own) or [0.0]
    return first + _EACH_ADDS * sum(each - FAINT for each in further[:_FURTHER_MATCHES])


def is_enough(own: Sequence[Match], bank_size: int) -> bool:
    """Whether one person's matches are more than chance, which comes nearer as a bank grows."""
    needed = _ENOUGH + _RISE_PER_TENFOLD * math.log10(max(1.0, bank_size / _SMALL_BANK))
    return amount(own) >= needed or any(match.strength >= _ENOUGH_ALONE for match in own)


def _strength(task: str, match: Match, similarity: float | None) -> float:
    """A match's strength as evidence for an owner. There is no similarity while memory is unavailable."""
    record = match.record
    if record.kind is RecordKind.AREA:
        return in_area(task, as_written(record.text), similarity or 0.0)
    own, parent = split_reply(record.text)
    if share_a_reference(task, own):
        return max(_SAME_TICKET * (_REPLY if record.kind is RecordKind.MESSAGE else 1), match.strength)
    strength = match.strength
    if similarity is not None and similarity < _SAME_SENSE and _share_one_everyday_word(task, own):
        strength = similarity - _FOR_THE_WORD
    return strength * (_OTHER_TICKET if other_references(task, own) else 1) * (_REPLY if parent else 1)


def _share_one_everyday_word(task: str, text: str) -> bool:
    shared = set(content_words(task)) & set(content_words(text))
    as_typed = (word for word in re.findall(r"\w+", task.lower()) if shared.intersection(content_words(word)))
    return len(shared) == 1 and all(map(is_a_word, as_typed))
