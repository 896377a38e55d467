"""Whether two mentions are of the same piece of work."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from hashlib import blake2b
from itertools import count

from rapidfuzz.distance import OSA, Prefix
from rapidfuzz.fuzz import partial_ratio, partial_ratio_alignment

from bot.core.updates import Item, Reading
from bot.language.wording import LONGEST, Wording, phrases, wording

SETTLED = 0.9
"""The likeness of two wordings that share a ticket or a link."""
SAME = 0.7
"""The likeness from which two wordings are the same work."""
CLOSE = 0.45
"""The likeness from which they are about the same thing, which is enough when little else is in question."""
MOST_COMPARED = 60
"""One mention is compared with no more than this many others, so that time stays linear."""


def same_work(a: str, b: str) -> bool:
    """Whether two wordings are alike enough to be the same work."""
    return likeness(a, b) >= SAME


def share_a_reference(a: str, b: str) -> bool:
    """Whether both name the same ticket, pull request or link."""
    first, second = wording(a), wording(b)
    return bool(first.links & second.links) or any(
        number == other_number and (project == other or not project or not other)
        for project, number in first.references
        for other, other_number in second.references
    )


def conflict(a: str, b: str) -> bool:
    """Whether they name different tickets, links or numbers, and so differ however alike their words."""
    first, second = wording(a), wording(b)
    if share_a_reference(a, b):
        return False
    return bool(
        (first.references and second.references)
        or (first.links and second.links)
        or (first.numbers - second.numbers and second.numbers - first.numbers)
    )


@lru_cache(maxsize=5_000)
def likeness(a: str, b: str) -> float:
    """How alike two wordings are, from 0 to 1, by a shared ticket or link, or else by their shared words."""
    first, second = wording(a), wording(b)
    if a == b:
        return 1.0
    if share_a_reference(a, b):
        return SETTLED + (1 - SETTLED) * _overlap(first.subject, second.subject)
    if conflict(a, b):
        return 0.0
    if not (first.subject and second.subject):
        return _without_subject(first, second)
    whole = _overlap(first.subject, second.subject)
    if whole and min(len(first.head), len(second.head)) > 1 and not (first.labelled and second.labelled):
        whole = max(whole, 0.9 * _overlap(first.head, second.head))
    if min(len(first.subject), len(second.subject)) == 1:
        # One word is little to go on, so the verbs must bear it out.
        if whole and first.actions & second.actions and len(first.subject + second.subject) <= 4:
            return max(whole, SAME)
        if first.actions and second.actions and not first.actions & second.actions:
            return min(whole, CLOSE + 0.2)
    return whole


def shared_words(a: str, b: str) -> int:
    """How many words of their subjects they have in common."""
    return _shared(wording(a).subject, wording(b).subject)


@lru_cache(maxsize=5_000)
def related(a: str, b: str) -> bool:
    """Whether they are about the same thing, as a blocker is about the task that it holds up."""
    if same_work(a, b):
        return True
    shorter = min(len(wording(a).subject), len(wording(b).subject))
    return not conflict(a, b) and shared_words(a, b) >= max(1, min(2, shorter))


def may_be_english(text: str) -> bool:
    """Whether all its letters are ASCII."""
    return all(letter.isascii() for letter in text if letter.isalpha())


def siblings(a: str, b: str) -> bool:
    """Whether they differ in just one part, as "CSV export for orders" and "CSV export for refunds" do."""
    first, second = wording(a).subject, wording(b).subject
    shared = _shared(first, second)
    own = len(first) - shared, len(second) - shared
    if shared > 1 or (shared and wording(a).actions & wording(b).actions):
        in_step = _alike(first[0], second[0]) or _alike(first[-1], second[-1])
        same_frame = partial_ratio(a[:LONGEST].lower(), b[:LONGEST].lower()) >= 70
        return in_step and same_frame and min(own) == 1 and max(own) <= shared
    if max(own) != 1 or (shared and not min(own)):
        return False
    # With so little in common, the part must have been swapped in place: "legal review", "code review".
    return any((x[0] == y[0]) != (x[1] == y[1]) for x in phrases(a) for y in phrases(b))


def same_but_for_typos(a: str, b: str) -> bool:
    """Whether they differ only by a typo or two in all, or by one in each word, and not in a number."""
    first, second = a[:LONGEST].casefold(), b[:LONGEST].casefold()
    if conflict(a, b):
        return False
    if OSA.distance(first, second, score_cutoff=2) <= min(2, len(first) // 5):
        return True
    left, right = first.split(), second.split()
    return len(left) == len(right) and all(
        OSA.distance(x, y, score_cutoff=2) <= 1 + (len(x) > 6) for x, y in zip(left, right, strict=True)
    )


def identify(reading: Reading, seed: str, earlier: Reading | None) -> Reading:
    """Give each item an id. An item that an edit left, or only reworded, keeps the one that it had."""
    before = earlier.items if earlier else ()
    ids = _kept_ids(reading.items, before)
    taken = {item.id for item in before}
    for index, item in enumerate(reading.items):
        if index not in ids:
            fresh = (_hash(f"{seed}\n{item.text}\n{attempt}") for attempt in count(index))
            ids[index] = next(id for id in fresh if id not in taken)
            taken.add(ids[index])
    return replace(reading, items=tuple(replace(item, id=ids[i]) for i, item in enumerate(reading.items)))


def with_corrected_items(reading: Reading, text: str, earlier: Reading, earlier_text: str) -> Reading:
    """If an edit only corrected typos, add the earlier items that `reading` lacks, in their new spelling."""
    if not same_but_for_typos(text, earlier_text):
        return reading
    kept, text = set(_kept_ids(reading.items, earlier.items).values()), " ".join(text.split())
    corrected = []
    for item in earlier.items:
        if item.id not in kept and (found := partial_ratio_alignment(item.text, text)):
            # A correction can change the length of the first word or the last.
            start, end = text.rfind(" ", 0, found.dest_start + 1) + 1, text.find(" ", found.dest_end - 1)
            quote = item.text if item.text in text else text[start : end if end > 0 else None].strip(".,;")
            corrected += [replace(item, text=quote)] * same_but_for_typos(quote, item.text)
    return replace(reading, items=(*reading.items, *corrected))


def _kept_ids(items: Sequence[Item], before: Sequence[Item]) -> dict[int, str]:
    """The id that each item takes over from before an edit, by the item's position."""
    unchanged: dict[tuple[str, str], list[str]] = {}
    for old in reversed(before):
        unchanged.setdefault((old.kind, old.text), []).append(old.id)
    kept = {i: ids.pop() for i, item in enumerate(items) if (ids := unchanged.get((item.kind, item.text)))}
    used = set(kept.values())
    changed = [(i, item) for i, item in enumerate(items) if i not in kept][:MOST_COMPARED]
    gone = [old for old in before if old.id not in used][:MOST_COMPARED]
    pairs = [
        (item.kind is not old.kind, -likeness(item.text, old.text), index, old.id)
        for index, item in changed
        for old in gone
        if same_work(item.text, old.text) or same_but_for_typos(item.text, old.text) or _amends(item, old)
    ]
    for *_, index, id in sorted(pairs):
        if index not in kept and id not in used:
            kept[index] = id
            used.add(id)
    return kept


def _amends(item: Item, old: Item) -> bool:
    """Whether an edit changed the lesser part of a line. In two messages, those could be two pieces of work."""
    return item.kind is old.kind and likeness(item.text, old.text) > CLOSE


def _hash(text: str) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()


def _without_subject(a: Wording, b: Wording) -> float:
    """The likeness of mentions such as "the release", which have only verbs and numbers to compare."""
    if a.numbers & b.numbers and (a.actions & b.actions or a.subject == b.subject):
        return 0.8
    if a.subject or b.subject:
        return CLOSE if a.actions & b.actions else 0.0
    return 0.8 if a.actions and a.actions == b.actions else 0.0


def _overlap(a: Sequence[str], b: Sequence[str]) -> float:
    """The likeness of two lists of stems, from 0 to 1."""
    shared = _shared(a, b)
    if not shared:
        return 0.0
    shorter, longer = sorted((len(a), len(b)))
    dice = 2 * shared / (shorter + longer)
    if shared == shorter:
        # One says all that the other does. Two words in a long sentence may still be chance.
        return max(dice, SAME + 0.3 * dice) if shared > 1 and longer <= 4 * shared else max(dice, CLOSE)
    # Each has words of its own. Only a long run of shared ones outweighs that.
    one_swapped = shorter == longer == shared + 1
    return dice if shared >= 3 and not one_swapped else min(dice, SAME - 0.05)


def _shared(a: Sequence[str], b: Sequence[str]) -> int:
    """How many stems the two lists have in common, allowing for typos."""
    if {word[:3] for word in a}.isdisjoint(word[:3] for word in b):
        return 0
    same = set(a) & set(b)
    rest = [word for word in b if word not in same]
    near = sum(any(_alike(word, other) for other in rest) for word in a if word not in same)
    return len(same) + min(near, len(rest))


def _alike(a: str, b: str) -> bool:
    """Whether two stems are the same but for a typo, or an ending that the stemmer did not know."""
    if a == b or a[:3] != b[:3] or min(len(a), len(b)) < 4 or not (a + b).isalpha():
        return a == b
    stem = Prefix.similarity(a, b)
    if stem == min(len(a), len(b)) or (stem >= 6 and stem >= min(len(a), len(b)) - 2):
        return stem >= 5 or max(len(a), len(b)) > 6
    return min(len(a), len(b)) >= 6 and OSA.distance(a, b, score_cutoff=1) <= 1
