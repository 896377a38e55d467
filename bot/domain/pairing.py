"""Which open work each item of an update is about."""

from collections.abc import Mapping, Sequence

from bot.domain.matching import CLOSE, SAME, shared_words, siblings
from bot.domain.trail import Trail
from bot.domain.updates import Item, Kind, Source
from bot.domain.wording import wording


def points_back(item: Item, full: bool) -> bool:
    """It names no work of its own, as in "that's merged" or "same as yesterday"."""
    parts = wording(item.text)
    return parts.names_nothing and not item.routine and (not parts.actions or parts.pronoun or not full)


def pair(items: Sequence[Item], trails: Sequence[Trail], linked: Mapping[str, Trail]) -> dict[str, Trail]:
    """The trail of each item that has one, by item id. Two items of one list are two pieces of work."""
    paired = {item.id: linked[item.id] for item in items if linked.get(item.id) in trails}
    scores = [(trail.likeness(item.text), item, trail) for item in items for trail in trails]
    for score, item, trail in sorted(scores, key=lambda entry: -entry[0]):
        if score < SAME:
            break
        if item.id not in paired and trail not in paired.values() and not _other_person(item, trail):
            paired[item.id] = trail
    for item in items:
        if item.id not in paired:
            left = [trail for trail in trails if trail not in paired.values() and _probably(item, trail)]
            if len(left) == 1:
                paired[item.id] = left[0]
    return paired


def meant(trails: Sequence[Trail], source: Source) -> Trail | None:
    """What "it" stands for: the only candidate, or the only one in the message that is being answered."""
    answered = [trail for trail in trails if source.thread in (trail.work.first.ts, trail.work.latest.ts)]
    current = [trail for trail in trails if trail.work.in_latest]
    candidates = answered or current or trails
    return candidates[0] if len(candidates) == 1 else None


def _other_person(item: Item, trail: Trail) -> bool:
    """A review from one colleague is not the review from another, unless both name the same thing."""
    people = {item.waiting_on, trail.work.waiting_on}
    return len(people) == 2 and None not in people and shared_words(item.text, trail.work.text) < 2


def _probably(item: Item, trail: Trail) -> bool:
    """Weaker evidence, for where missing the match would do more harm than making a wrong one."""
    text, work = item.text, trail.work
    if trail.conflicts(text) or _other_person(item, trail):
        return False
    if trail.is_blocker:
        if any(siblings(text, known) for known in trail.wordings):
            return False
        same_person = item.waiting_on is not None and item.waiting_on == work.waiting_on
        vague = not (wording(text).subject and wording(work.text).subject)
        return trail.is_about(text) or (same_person and (vague or trail.likeness(text) > 0))
    # Otherwise work with a date would be called late after its owner had said that it was done.
    followed = work.due is not None or work.assigned or item.due is not None or item.kind is Kind.DONE
    return (
        followed and trail.likeness(text) >= CLOSE and trail.is_about(text) and not siblings(text, work.text)
    )
