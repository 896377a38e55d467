"""Giving items ids that last through an edit of their message, or a new reading of it."""

from collections.abc import Sequence
from dataclasses import replace
from hashlib import blake2b
from itertools import count

from bot.core.updates import Basis, Item, Reading
from bot.language.matching import CLOSE, MOST_COMPARED, likeness, same_but_for_typos, same_work
from bot.language.quotes import overlap


def identify(reading: Reading, seed: str, earlier: Reading | None) -> Reading:
    """Give each item an id. An item that an edit left, or only reworded, keeps the one that it had."""
    before = earlier.items if earlier else ()
    ids = kept_ids(reading.items, before)
    taken = {item.id for item in before}
    for index, item in enumerate(reading.items):
        if index not in ids:
            fresh = (_hash(f"{seed}\n{item.text}\n{attempt}") for attempt in count(index))
            ids[index] = next(id for id in fresh if id not in taken)
            taken.add(ids[index])
    return replace(reading, items=tuple(replace(item, id=ids[i]) for i, item in enumerate(reading.items)))


def kept_ids(items: Sequence[Item], before: Sequence[Item]) -> dict[int, str]:
    """The id that each item takes over from an earlier reading, by the item's position."""
    unchanged: dict[tuple[object, ...], list[str]] = {}
    for old in reversed(before):
        unchanged.setdefault(_key(old), []).append(old.id)
    kept = {i: ids.pop() for i, item in enumerate(items) if (ids := unchanged.get(_key(item)))}
    used = set(kept.values())
    changed = [(i, item) for i, item in enumerate(items) if i not in kept][:MOST_COMPARED]
    gone = [old for old in before if old.id not in used][:MOST_COMPARED]
    pairs = [
        (item.kind is not old.kind, -likeness(item.words, old.words), index, old.id)
        for index, item in changed
        for old in gone
        if item.about == old.about and _succeeds(item, old)
    ]
    for *_, index, id in sorted(pairs):
        if index not in kept and id not in used:
            kept[index] = id
            used.add(id)
    return kept


def _key(item: Item) -> tuple[object, ...]:
    return item.kind, item.text, item.about, item.about and item.refers_to


def _succeeds(item: Item, old: Item) -> bool:
    """Whether the item is the old one as it was amended, or as another reader sees it."""
    new_words, old_words = item.words, old.words
    if not (new_words and old_words):
        return False
    if Basis.MODEL in (item.basis, old.basis) and overlap(new_words, old_words):
        return True
    # In two messages, lines that differ in their lesser part could be two pieces of work.
    amends = item.kind is old.kind and likeness(new_words, old_words) > CLOSE
    return amends or same_work(new_words, old_words) or same_but_for_typos(new_words, old_words)


def _hash(text: str) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()
