"""Which open work each item of an update is about."""

from collections.abc import Mapping, Sequence

from bot.core.updates import Item, Kind, Source
from bot.core.work import State, Work, WorkKind
from bot.language.matching import CLOSE, SAME, conflict, likeness, may_be_english, shared_words, siblings
from bot.language.wording import wording
from bot.tracking.tracked_work import Trail

LINK_SIMILARITY = 0.6
BENEFIT_OF_THE_DOUBT = 0.5
"""Enough where a missed link would list a blocker twice, or call finished work late."""
STILL_SIMILARITY = 0.35
"""Enough for a blocker that says "still", and so claims to have been mentioned before."""


def pair(
    items: Sequence[Item], trails: Sequence[Trail], linked: Mapping[str, Trail], *, strict: bool
) -> dict[str, Trail]:
    """The trail of each item that has one, by item id. Two items of one list are two pieces of work."""
    paired = dict(linked)
    free = [trail for trail in trails if trail not in paired.values()]
    scores = [(trail.likeness(item.text), item, trail) for item in items for trail in free]
    for _, item, trail in sorted((each for each in scores if each[0] >= SAME), key=lambda each: -each[0]):
        if item.id not in paired and trail in free and not _is_other_trouble(item, trail):
            paired[item.id] = trail
            free.remove(trail)
    for item in () if strict else items:
        likely = [trail for trail in free if item.id not in paired and _is_likely(item, trail)]
        if len(likely) == 1:
            paired[item.id] = likely[0]
            free.remove(likely[0])
    return paired


def linkable(new: Work, old: Work, similarity: float) -> bool:
    """Whether memory's similarity may join work that is new in an update to older work."""
    was_open = old.is_open or (old.state is State.DROPPED and old.ended_in == new.first)
    return (
        similarity >= _similarity_needed(new, old)
        and was_open
        and old.latest.at < new.first.at
        and (new.owner, new.kind, new.routine) == (old.owner, old.kind, old.routine)
        and len({new.waiting_on, old.waiting_on} - {None}) < 2
        and not conflict(new.text, old.text)
        and not siblings(new.text, old.text)
        # To an English embedding model, any two sentences in another language look alike.
        and (may_be_english(new.text + old.text) or likeness(new.text, old.text) >= CLOSE)
    )


def points_back(item: Item, full: bool) -> bool:
    """It names no work of its own, as in "that's merged" or "same as yesterday"."""
    parts = wording(item.text)
    if item.routine:
        return False
    if full:
        return parts.names_nothing and (parts.pronoun or not parts.actions)
    return parts.names_nothing or (parts.pronoun and (item.kind is Kind.DONE or item.due is not None))


def answers_something_else(item: Item, source: Source, trails: Sequence[Trail]) -> bool:
    """A bare "done" in another message's thread is about whatever was asked there."""
    is_theirs = any(source.thread in (trail.work.first.ts, trail.work.latest.ts) for trail in trails)
    return source.thread is not None and not is_theirs and not wording(item.text).pronoun


def meant(trails: Sequence[Trail], source: Source) -> Trail | None:
    """What "it" stands for: the only candidate, or the only one in the message that is being answered."""
    answered = [trail for trail in trails if source.thread in (trail.work.first.ts, trail.work.latest.ts)]
    current = [trail for trail in trails if trail.work.in_latest or trail.work.assigned]
    candidates = answered or current or trails
    return candidates[0] if len(candidates) == 1 else None


def _similarity_needed(new: Work, old: Work) -> float:
    if new.kind is WorkKind.BLOCKER:
        return STILL_SIMILARITY if wording(new.text).still else BENEFIT_OF_THE_DOUBT
    return BENEFIT_OF_THE_DOUBT if old.due and not new.is_open else LINK_SIMILARITY


def _is_other_trouble(item: Item, trail: Trail) -> bool:
    only_one_passes = item.kind is Kind.BLOCKER and item.routine != trail.work.routine
    return only_one_passes or _waits_for_another(item, trail)


def _waits_for_another(item: Item, trail: Trail) -> bool:
    """A review from one colleague is not the review from another, unless both name the same thing."""
    people = {item.waiting_on, trail.work.waiting_on} - {None}
    return len(people) == 2 and shared_words(item.text, trail.work.text) < 2


def _is_likely(item: Item, trail: Trail) -> bool:
    """Weaker evidence, for where missing the match would do more harm than making a wrong one."""
    if trail.is_blocker:
        return _is_likely_blocker(item, trail)
    # A task that is missed is only dropped, unless it has a date: then its owner would be called late.
    if not (trail.is_promised or item.due or item.kind is Kind.DONE):
        return False
    close = trail.likeness(item.text) >= CLOSE and trail.is_about(item.text)
    return close and not siblings(item.text, trail.work.text)


def _is_likely_blocker(item: Item, trail: Trail) -> bool:
    text, known = item.text, trail.work.text
    if trail.conflicts(text) or _is_other_trouble(item, trail):
        return False
    same_person = item.waiting_on is not None and item.waiting_on == trail.work.waiting_on
    same_word = trail.likeness(text) > 0
    if wording(text).still or item.kind is Kind.UNBLOCKED:
        return same_person or same_word
    if siblings(text, known):
        return False
    if not (wording(text).subject and wording(known).subject):
        return same_person or same_word
    return trail.is_about(text) or (same_person and same_word)
