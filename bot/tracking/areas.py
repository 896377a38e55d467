"""The areas that one person has worked in, named in their own words."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from bot.core.records import Record
from bot.language.reading import content_words, is_routine
from bot.language.vocabulary import is_general, prose_of
from bot.language.wording import wording

MOST = 6
_WORD = re.compile(r"\w[\w+#-]*")
# Past tenses and gerunds that no word list has: "sharded", "iniciei", "criando".
_VERB = re.compile(r"\w{2,}(?:[^e]ed|ei|ndo)", re.I)


@dataclass(frozen=True)
class Specialty:
    name: str
    records: tuple[Record, ...]
    """Finished work first, then the newest."""


def specialties(records: Sequence[Record]) -> list[Specialty]:
    """Largest first. An area is a word that several pieces of work share, and each is counted once."""
    ordered = sorted(records, key=lambda record: (record.finished is not None, record.seen), reverse=True)
    left = {record: _subjects(record.text) for record in ordered if not is_routine(record.text)}
    found: list[Specialty] = []
    while len(found) < MOST:
        counts = Counter(stem for subjects in left.values() for stem in subjects)
        stem, shared = next(iter(counts.most_common(1)), ("", 0))
        if shared < 2:
            break
        group = {record: left.pop(record) for record in list(left) if stem in left[record]}
        found.append(Specialty(_name(stem, list(group.values())), tuple(group)))
    return found


def _subjects(text: str) -> dict[str, str]:
    """Each stem that says what the work is about, in order, with the word as it was written."""
    subjects: dict[str, str] = {}
    for word in _WORD.findall(prose_of(text)):
        stems = content_words(word)
        if wording(word).subject and not is_general(word) and not _VERB.fullmatch(word):
            # Chinese has no spaces, and its stems are words as they stand.
            pairs = {stem: stem for stem in stems} if not word[0].isascii() and stems[1:] else None
            subjects = subjects | (pairs or {"-".join(stems): word})
    return subjects


def _name(stem: str, group: Sequence[dict[str, str]]) -> str:
    """The word, with its neighbour if most of the work has the two together: "demand model"."""
    pairs = Counter(pair for subjects in group for pair in pairwise(subjects) if stem in pair)
    pair, times = next(iter(pairs.most_common(1)), ((), 0))
    stems = pair if times > max(1, len(group) / 2) else (stem,)
    written = next(subjects for subjects in group if all(each in subjects for each in stems))
    name = " ".join(written[each] for each in stems)
    return name[0].upper() + name[1:] if name.split()[0].islower() else name
