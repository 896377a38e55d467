"""Which open work each item of an update is about."""

from collections.abc import Mapping, Sequence

from bot.core.updates import Basis, Item, Kind, Source
from bot.core.work import State, Work, WorkKind
from bot.language.matching import (
    CLOSE,
    SAME,
    conflict,
    likeness,
    may_be_english,
    other_references,
    shared_words,
    siblings,
)
from bot.language.wording import wording
from bot.tracking.tracked_work import TrackedWork

LINK_SIMILARITY = 0.6
BENEFIT_OF_THE_DOUBT = 0.5
"""The similarity that is enough where a missed link would list a blocker twice, or call finished work late."""
STILL_SIMILARITY = 0.35
"""The similarity that is enough for a blocker that says "still", and so claims to have been mentioned before."""
FEW_WORDS = 3


def pair(
    items: Sequence[Item],
    tracked_work: Sequence[TrackedWork],
    linked: Mapping[str, TrackedWork],
    *,
    strict: bool,
) -> dict[str, TrackedWork]:
    """Finds the work that each item is about, by item id. Two items of one list are two pieces of work."""
    paired = dict(linked)
    free = [tracked for tracked in tracked_work if tracked not in paired.values()]
    scores = [(tracked.likeness(item.text), item, tracked) for item in items for tracked in free]
    for _, item, tracked in sorted((each for each in scores if each[0] >= SAME), key=lambda each: -each[0]):
        if item.id not in paired and tracked in free and not _is_other_trouble(item, tracked):
            paired[item.id] = tracked
            free.remove(tracked)
    for item in () if strict else items:
        likely = [tracked for tracked in free if item.id not in paired and _is_likely(item, tracked)]
        if len(likely) == 1:
            paired[item.id] = likely[0]
            free.remove(likely[0])
    for item in () if strict else items:
        if item.id not in paired and (closest := _loosely_named(item, free)):
            paired[item.id] = closest
            free.remove(closest)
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
    """Whether the item names no work of its own, as in "that's merged" or "same as yesterday"."""
    parts = wording(item.text)
    if item.routine or (item.basis in (Basis.MODEL, Basis.AUTHOR) and not item.refers_to):
        return False
    if full:
        return parts.names_nothing and (parts.pronoun or not parts.actions)
    return parts.names_nothing or (parts.pronoun and (item.kind is Kind.DONE or item.due is not None))


def answers_something_else(item: Item, source: Source, tracked_work: Sequence[TrackedWork]) -> bool:
    """Whether the item is a bare "done" in another message's thread, and so about whatever was asked there."""
    is_theirs = any(
        source.thread in (tracked.work.first.ts, tracked.work.latest.ts) for tracked in tracked_work
    )
    return source.thread is not None and not is_theirs and not wording(item.text).pronoun


def meant(tracked_work: Sequence[TrackedWork], source: Source) -> TrackedWork | None:
    """The work that "it" stands for: the only candidate, or the only one in the message that is being answered."""
    answered = [
        tracked
        for tracked in tracked_work
        if source.thread in (tracked.work.first.ts, tracked.work.latest.ts)
    ]
    current = [tracked for tracked in tracked_work if tracked.work.in_latest or tracked.work.assigned]
    candidates = answered or current or tracked_work
    return candidates[0] if len(candidates) == 1 else None


def _loosely_named(item: Item, tracked_work: Sequence[TrackedWork]) -> TrackedWork | None:
    """The one piece of work that shares most words with an item, where either was named in passing.

    People who write "dags, 55 to go" name their work by one word, and the numbers beside it measure progress.
    """
    if item.basis is Basis.MODEL:
        return None
    shared = {
        tracked: tracked.telling_words(item.text)
        for tracked in tracked_work
        if tracked.work.action
        or item.basis is Basis.GUESS
        or (tracked.loose and (item.basis is Basis.PROSE or tracked.is_blocker))
        if not (_is_other_trouble(item, tracked) or other_references(item.text, *tracked.wordings))
    }
    most = max(shared.values(), default=0)
    closest = [tracked for tracked, count in shared.items() if count == most]
    if not most or len(closest) > 1:
        return None
    return closest[0] if closest[0].is_blocker or _is_enough(item, closest[0], most) else None


def _is_enough(item: Item, task: TrackedWork, shared: int) -> bool:
    """Whether the shared words name the task. It takes more to end it, or to give it a ticket or a date."""
    said = wording(item.text)
    if siblings(item.text, task.work.text) and item.basis is not Basis.GUESS:
        return False
    if item.kind is Kind.DONE and not item.unfinished:
        return 2 * shared > len(said.head) and (shared > 1 or task.is_promised or len(said.subject) == 1)
    if item.due or said.references:
        return 2 * shared >= len(said.subject)
    return shared > 1 or (len(said.head) <= FEW_WORDS and task.telling_words(" ".join(said.head)) > 0)


def _similarity_needed(new: Work, old: Work) -> float:
    if new.kind is WorkKind.BLOCKER:
        return STILL_SIMILARITY if wording(new.text).still else BENEFIT_OF_THE_DOUBT
    return BENEFIT_OF_THE_DOUBT if old.due and not new.is_open else LINK_SIMILARITY


def _is_other_trouble(item: Item, tracked: TrackedWork) -> bool:
    """Whether the item is a different blocker from this one, however alike their words are."""
    only_one_passes = item.kind is Kind.BLOCKER and item.routine != tracked.work.routine
    return only_one_passes or _waits_for_another(item, tracked)


def _waits_for_another(item: Item, tracked: TrackedWork) -> bool:
    """Whether the two wait for different people, and do not name the same thing."""
    people = {item.waiting_on, tracked.work.waiting_on} - {None}
    return len(people) == 2 and shared_words(item.text, tracked.work.text) < 2


def _is_likely(item: Item, tracked: TrackedWork) -> bool:
    """Whether they match on weaker evidence, where a missed match would do more harm than a wrong one."""
    if tracked.is_blocker:
        return _is_likely_blocker(item, tracked)
    if item.basis is Basis.MODEL:
        return False
    # A task that is missed is only dropped, unless it has a date: then its owner would be called late.
    if not (tracked.is_promised or item.due or item.kind is Kind.DONE):
        return False
    close = tracked.likeness(item.text) >= CLOSE and tracked.is_about(item.text)
    return close and not siblings(item.text, tracked.work.text)


def _is_likely_blocker(item: Item, tracked: TrackedWork) -> bool:
    text, known = item.text, tracked.work.text
    if tracked.conflicts(text) or _is_other_trouble(item, tracked):
        return False
    same_person = item.waiting_on is not None and item.waiting_on == tracked.work.waiting_on
    same_word = tracked.likeness(text) > 0 or tracked.telling_words(text) > 0
    if wording(text).still or item.kind is Kind.UNBLOCKED:
        return same_person or same_word
    if siblings(text, known):
        return False
    if not (wording(text).subject and wording(known).subject):
        return same_person or same_word
    # "Inkwell, as ever" names a wait by one word.
    is_shorthand = len(wording(text).head) == 1 and tracked.telling_words(wording(text).head[0]) > 0
    return tracked.is_about(text) or (same_person and same_word) or is_shorthand
