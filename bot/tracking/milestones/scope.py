"""Which work belongs to a milestone."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from bot.core.calendar import DAY
from bot.core.work import Work, WorkKind
from bot.language.classifier import is_a_word
from bot.language.dates.periods import without_dates
from bot.language.matching import share_a_reference, telling_words
from bot.language.milestones import name_words, names_in, occasions_in
from bot.language.people import sentences_of
from bot.language.vocabulary import is_general_stem
from bot.language.words import content_words
from bot.tracking.facts import Fact
from bot.tracking.milestones.fold import Milestone

BEFORE_IT_WAS_NAMED = 14 * DAY
"""Work that ended longer than this before a milestone was first named is no part of it."""
# The similarity to a milestone's name that is enough alone, and with one of its words.
BY_MEANING, WITH_A_WORD = 0.6, 0.42
LONGEST_PART = 5

_WHAT_IT_TAKES = re.compile(
    r"\b(?:must[ -]haves?|needs?|needed|scope|includes?|covers?|consists of|left|remaining"
    r"|outstanding)\b(?:[^:,]{0,25}:| (?:is|are)\b)? ",
    re.I,
)
_ANY_LIST = re.compile(r"^[^:]{0,40}: |^(?:it|that)(?:'s| is| means) |^(?=(?:[^,]+,){3})", re.I)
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
    listed, beside_it = _listed(milestone, clues.messages)
    parts = [name_words(without_dates(each.excerpt)) for each in listed]
    threads, naming = said_in - beside_it, {fact.thread for fact in clues.messages} - beside_it
    reasons = [event.said.reason for event in milestone.events if event.said.reason]

    def belongs(each: Work) -> bool:
        return (
            each.first.thread in threads
            or (each.action and each.first.ts in threads)
            or (each.action and each.first.thread in naming and each.first.thread not in updates)
            or _is_named_for(milestone, each, clues)
            or any(_is_part(part, each) for part in parts)
            or any(_bears_on(each, reason) for reason in reasons)
            or _is_said_to_belong(milestone, each, clues.messages)
        )

    updates = {source.ts for each in work if not each.action for source in (each.first, each.latest)}
    allowed = [each for each in work if milestone.removed.isdisjoint(each.item_ids)]
    found = [
        e for e in allowed if not milestone.added.isdisjoint(e.item_ids) or (not e.routine and belongs(e))
    ]
    tied = [each for each in allowed if each not in found and any(_goes_with(each, other) for other in found)]
    return [each for each in allowed if each in found or each in tied]


def unstarted(milestone: Milestone, work: Sequence[Work], messages: Sequence[Fact]) -> tuple[Fact, ...]:
    """The entries of its lists that share no telling word with any work, each as an excerpt of its message."""
    listed = (each for each in _listed(milestone, messages)[0] if _WHAT_IT_TAKES.search(each.text))
    texts = [text for each in work for text in each.wordings if not _WHAT_IT_TAKES.search(text)]
    missing = (fact for fact in listed if not any(telling_words(fact.excerpt, text) for text in texts))
    return tuple({name_words(fact.excerpt): fact for fact in missing}.values())


def _listed(milestone: Milestone, messages: Sequence[Fact]) -> tuple[list[Fact], set[str]]:
    """The entries of the lists of what it takes, and the threads in which it is itself an entry of a list."""
    said_in, announcers = {e.source.ts for e in milestone.events}, {e.by for e in milestone.events}
    entries = [
        replace(fact, excerpt=entry, replying_to="")
        for fact in messages
        for entry in _entries(fact.words, is_about_it=fact.thread in said_in and fact.person in announcers)
    ]
    # In a list of the quarter's projects, the milestone's neighbours are no parts of it.
    beside_it = {
        e.thread for e in entries if name_words(without_dates(e.excerpt)) == name_words(milestone.name)
    }
    return [each for each in entries if each.thread not in beside_it], beside_it


def _is_named_for(milestone: Milestone, work: Work, clues: Clues) -> bool:
    name = name_words(milestone.name)
    shared = max((name & name_words(text) for text in work.wordings), key=len)
    if name and shared == name:
        return True
    if _is_another_version(name, name_words(work.text)):
        return False
    near = clues.meaning.get(work.id, 0.0)
    is_near = bool(name) and near >= (WITH_A_WORD if shared else BY_MEANING)
    has_its_own_word = any(
        word.isalpha() and not is_a_word(word) and not is_general_stem(word) for word in shared
    )
    is_for_the_release = clues.is_next and (
        work.holds_release or _is_about_the_occasion(milestone, work.text)
    )
    return is_near or is_for_the_release or (has_its_own_word and 2 * len(shared) > len(name))


def _is_another_version(name: frozenset[str], words: frozenset[str]) -> bool:
    versions = [{word for word in each if re.fullmatch(r"v\d+|\d+\.[\d.]+", word)} for each in (name, words)]
    return all(versions) and versions[0].isdisjoint(versions[1])


def _is_about_the_occasion(milestone: Milestone, text: str) -> bool:
    """Whether it is like "the launch runbook", and not like "put off until after the launch"."""
    is_of_its_kind = not occasions_in(text).isdisjoint(occasions_in(milestone.name) or occasions_in("launch"))
    return is_of_its_kind and not re.search(r"\b(?:after|post|released|launched)\b", text, re.I)


def _is_said_to_belong(milestone: Milestone, work: Work, messages: Iterable[Fact]) -> bool:
    """Whether the message that it is from names the milestone in a sentence of its own, like "Nightjar needs it"."""
    name, sources = name_words(milestone.name), {event.source for event in work.timeline}
    beside = (each for fact in messages if fact.source in sources for each in sentences_of(fact.words))
    naming = (each for each in beside if name and name <= name_words(each))
    if work.kind is WorkKind.BLOCKER:
        return any(len(name_words(each) - name) < 2 or telling_words(each, work.text) for each in naming)
    return any(work.text.lower() in each.lower() for each in naming)


def _bears_on(work: Work, reason: str) -> bool:
    """Whether the work is about what a move was put down to, or waits for the party that was named."""
    return telling_words(work.text, reason) > 1 or (
        work.kind is WorkKind.BLOCKER and _names_one_of(work, reason)
    )


def _names_one_of(wait: Work, text: str) -> bool:
    return not names_in(text).isdisjoint(re.findall(r"\w+", f"{wait.text} {wait.party or ''}".lower()))


def _entries(text: str, is_about_it: bool) -> Iterator[str]:
    """The short entries of lists like "Must haves: webhooks, load test".

    In a message that `is_about_it`, and does not only name it, any list will do.
    """
    for sentence in sentences_of(text):
        if opens := _WHAT_IT_TAKES.search(sentence) or (is_about_it and _ANY_LIST.search(sentence)):
            parts = (part.strip(" .") for part in _LIST_JOINT.split(sentence[opens.end() :]))
            sizes = {part: size for part in parts if (size := len(name_words(without_dates(part))))}
            yield from (part for part, size in sizes.items() if len(sizes) > 1 and size <= LONGEST_PART)


def _is_part(part: frozenset[str], work: Work) -> bool:
    """Whether the work has most of the entry's words. An everyday word of the trade is not enough."""
    wordings = (work.text, *work.other_wordings, work.party or "")
    shared = max((part.intersection(content_words(text)) for text in wordings), key=len)
    is_telling = len(shared) > 1 or not all(map(is_general_stem, shared))
    is_whom_it_waits_for = work.kind is WorkKind.BLOCKER and 2 * len(shared) >= len(part)
    return is_telling and (2 * len(shared) > len(part) or (len(shared) > 1 or is_whom_it_waits_for))


def _goes_with(work: Work, other: Work) -> bool:
    """Whether one holds up the other, or both are about one ticket."""
    holds_it_up = not set(work.holds_up).isdisjoint(other.item_ids)
    # Beside a wait, people often name what they are doing meanwhile.
    is_held = not set(other.holds_up).isdisjoint(work.item_ids) and telling_words(work.text, other.text) > 0
    mine, theirs = (" ".join(each.wordings) for each in (work, other))
    return holds_it_up or is_held or share_a_reference(mine, theirs)
