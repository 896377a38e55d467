"""Which work belongs to a milestone."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from bot.core.calendar import DAY
from bot.core.work import Work, WorkKind
from bot.language.classifier import is_a_word
from bot.language.matching import share_a_reference
from bot.language.milestones import name_words, names_an_occasion
from bot.language.people import sentences_of
from bot.language.vocabulary import is_general_stem
from bot.language.wording import wording
from bot.language.words import content_words
from bot.tracking.facts import Fact
from bot.tracking.milestones.fold import Milestone

BEFORE_IT_WAS_NAMED = 14 * DAY
"""Work that ended longer than this before a milestone was first named is no part of it."""
# The similarity to a milestone's name that is enough alone, and with one of its words.
BY_MEANING, WITH_A_WORD = 0.6, 0.42
LONGEST_PART = 5

_LIST_OPENS = re.compile(
    r"^[^:]{0,40}: |^(?:it|that)(?:'s| is| means) |\b(?:needs?|includes?|covers?|consists of|means|left (?:is|are)) ",
    re.I,
)
_LIST_JOINT = re.compile(r"\([^)]*\)|[,;+]| (?:and|plus|because(?: of)?) ")


@dataclass(frozen=True)
class Clues:
    """What a channel has said of a milestone, beside its dates."""

    messages: Sequence[Fact]
    """Those that name it or gave it a date, and the replies to the latter."""
    meaning: Mapping[str, float]
    """How near each record is to its name, by id."""
    is_next: bool
    """It is the one that "the release" means."""


def scope(milestone: Milestone, work: Sequence[Work], clues: Clues) -> list[Work]:
    """The tasks that belong to the milestone, and the waits that hold it up."""
    said_in = {event.source.ts for event in milestone.events if event.source.ts}
    updates = {each.first.ts for each in work if not each.action} | {each.latest.ts for each in work}
    about_it = [
        f for f in clues.messages if f.source and (f.source.ts in said_in or f.source.ts not in updates)
    ]
    parts = [part for fact in about_it for part in _parts_listed(fact.words)]
    threads = said_in | {fact.source.ts for fact in about_it if fact.source and not fact.source.thread}

    def belongs(each: Work) -> bool:
        said_there = each.first.thread in threads or (each.action and each.first.ts in threads)
        return (
            said_there
            or _is_named_for(milestone, each, clues)
            or any(_is_part(part, each) for part in parts)
            or _is_said_to_belong(milestone, each, clues.messages)
        )

    allowed = [each for each in work if milestone.removed.isdisjoint(each.item_ids)]
    found = [
        e for e in allowed if not milestone.added.isdisjoint(e.item_ids) or (not e.routine and belongs(e))
    ]
    tied = [each for each in allowed if each not in found and any(_goes_with(each, other) for other in found)]
    return [each for each in allowed if each in found or each in tied]


def _is_named_for(milestone: Milestone, work: Work, clues: Clues) -> bool:
    name = name_words(milestone.name)
    shared = max((name & name_words(text) for text in (work.text, *work.other_wordings)), key=len)
    if name and shared == name:
        return True
    if _is_another_version(name, name_words(work.text)):
        return False
    near = clues.meaning.get(work.id, 0.0)
    is_near = bool(name) and near >= (WITH_A_WORD if shared else BY_MEANING)
    has_its_own_word = any(
        word.isalpha() and not is_a_word(word) and not is_general_stem(word) for word in shared
    )
    is_for_the_release = clues.is_next and (work.holds_release or _is_about_the_occasion(work.text))
    return is_near or is_for_the_release or (has_its_own_word and 2 * len(shared) > len(name))


def _is_another_version(name: frozenset[str], words: frozenset[str]) -> bool:
    versions = [{word for word in each if re.fullmatch(r"v\d+|\d+\.[\d.]+", word)} for each in (name, words)]
    return all(versions) and versions[0].isdisjoint(versions[1])


def _is_about_the_occasion(text: str) -> bool:
    """Whether it is like "the launch runbook", and not like "release the fix" or "put off until after the launch"."""
    return names_an_occasion(text) and not re.search(r"\b(?:after|post|released|launched)\b", text, re.I)


def _is_said_to_belong(milestone: Milestone, work: Work, messages: Iterable[Fact]) -> bool:
    """Whether the message that it is from names the milestone in a sentence of its own, like "Nightjar needs it"."""
    name, sources = name_words(milestone.name), {work.first.ts, work.latest.ts}
    beside = (each for f in messages if f.source and f.source.ts in sources for each in sentences_of(f.words))
    naming = (each for each in beside if name and name <= name_words(each))
    is_a_wait = work.kind is WorkKind.BLOCKER
    return any(
        work.text.lower() in each.lower() or (is_a_wait and len(name_words(each) - name) < 2)
        for each in naming
    )


def _parts_listed(text: str) -> Iterator[frozenset[str]]:
    """The words of each entry in a list of what it takes, like "Must haves: webhooks, load test"."""
    for sentence in sentences_of(text):
        if opens := _LIST_OPENS.search(sentence):
            parts = [wording(part).subject for part in _LIST_JOINT.split(sentence[opens.end() :])]
            parts = [part for part in parts if part]
            yield from (frozenset(part) for part in parts if len(parts) > 1 and len(part) <= LONGEST_PART)


def _is_part(part: frozenset[str], work: Work) -> bool:
    """Whether the work has most of the entry's words. An everyday word of the trade is not enough."""
    wordings = (work.text, *work.other_wordings, work.party or "")
    shared = max((part.intersection(content_words(text)) for text in wordings), key=len)
    is_telling = len(shared) > 1 or not all(map(is_general_stem, shared))
    is_whom_it_waits_for = work.kind is WorkKind.BLOCKER and 2 * len(shared) >= len(part)
    return is_telling and (2 * len(shared) > len(part) or (len(shared) > 1 or is_whom_it_waits_for))


def _goes_with(work: Work, other: Work) -> bool:
    """Whether one holds up the other, or both are about one ticket."""
    is_held = not set(work.holds_up).isdisjoint(other.item_ids) or not set(other.holds_up).isdisjoint(
        work.item_ids
    )
    mine, theirs = (" ".join((each.text, *each.other_wordings)) for each in (work, other))
    return is_held or share_a_reference(mine, theirs)
