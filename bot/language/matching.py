"""Whether two mentions are of the same piece of work."""

import re
from collections.abc import Sequence
from functools import lru_cache

from rapidfuzz.distance import OSA, Prefix
from rapidfuzz.fuzz import partial_ratio

from bot.language.vocabulary import is_general_stem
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
    if first.links & second.links or _names_one_of(first, second) or _names_one_of(second, first):
        return True
    return not (first.references or second.references) and any(
        map(_may_be_a_reference, first.numbers & second.numbers)
    )


def _names_one_of(said: Wording, known: Wording) -> bool:
    """Whether a wording has one of another's references. `#12` is a pull request, and a bare `482` may be either."""
    return any(
        (project, number) in said.references
        or (("", number) in said.references and not project.isupper())
        or (number in said.numbers and (_may_be_a_reference(number) or (said.ending and not said.subject)))
        for project, number in known.references
    )


def _may_be_a_reference(number: str) -> bool:
    """Whether a bare number may be a ticket's or a pull request's. A short or round one is a count, or a year."""
    return bool(re.fullmatch(r"(?!20[123]\d$)\d{3,5}(?<!00)", number))


def other_references(text: str, *known: str) -> bool:
    """Whether the text and the known wordings each name tickets or pull requests, and none in common."""
    both_have_some = wording(text).references and any(wording(each).references for each in known)
    return bool(both_have_some) and not any(share_a_reference(text, each) for each in known)


def conflict(a: str, b: str) -> bool:
    """Whether they name different tickets, links or numbers, or one undoes the other, however alike their words."""
    first, second = wording(a), wording(b)
    if share_a_reference(a, b):
        return False
    return bool(
        (first.references and second.references)
        or (first.links and second.links)
        or (first.numbers - second.numbers and second.numbers - first.numbers)
        or (first.undoes and second.makes)
        or (second.undoes and first.makes)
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


def telling_words(text: str, known: str) -> int:
    """How many words and numbers a text shares with a known wording, besides the words that every team uses."""
    said, other = wording(text), wording(known)
    numbers = said.numbers & {*other.numbers, *(number for _, number in other.references)}
    words = _shared([word for word in said.subject if not is_general_stem(word)], other.subject)
    return words + sum(len(number) > 1 for number in numbers)


@lru_cache(maxsize=5_000)
def related(a: str, b: str) -> bool:
    """Whether they are about the same thing, as a blocker is about the task that it holds up."""
    if same_work(a, b):
        return True
    return not conflict(a, b) and shared_words(a, b) >= max(1, words_needed(a, b))


def words_needed(a: str, b: str) -> int:
    """How many words they must share to have one subject: two, or all that the shorter has."""
    return min(2, len(wording(a).subject), len(wording(b).subject))


def only_repeats(text: str, known: str) -> bool:
    """Whether each word of the text is in the known wording, in the same form."""
    return set(re.findall(r"\w+", text.casefold())) <= set(re.findall(r"\w+", known.casefold()))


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
