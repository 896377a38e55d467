"""The areas that work is about, named in people's own words."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from bot.core.records import Record
from bot.language.reading import content_words, is_routine
from bot.language.vocabulary import is_an_occasion, is_general, prose_of
from bot.language.wording import wording

MOST_SPECIALTIES = 6

_WORD = re.compile(r"(?<![\w:@#])[^\W\d_]\w*(?:[-.][^\W_]+)*(?![\w'’])")
_BREAK = re.compile(r"[,;:!?()\[\]/&+]|\.\s|\s[-–—]\s")
_HAN = re.compile(r"[\u3400-\u9fff]+")
_WRITTEN_AS_A_NAME = re.compile(r".+[A-Z].*|.*\d.*|.+\..+")
_NOT_A_NOUN = re.compile(r"[a-z]{2,}(?:ing|ed|ly|ility|ndo|ei|ado|ada|ar|ir)")
_VERSION = re.compile(r"(?:v|q|rc|alpha|beta)\d[\d.]*(?!\S)", re.I)


@dataclass(frozen=True)
class _Term:
    """One word or two, at one place in a task."""

    text: str
    opens: bool
    """It is the first of its clause, where a verb would be, and has a capital anyway."""
    closes: bool
    """No word of the subject follows, so it is no adjective."""


@dataclass(frozen=True)
class Subject:
    """A word or two that several tasks share, and that could name an area."""

    name: str
    stems: tuple[str, ...]
    tasks: frozenset[int]
    """The positions of those tasks among the ones that were searched."""
    stands_as_noun: bool
    """It mostly comes after the start of a clause, and at least once with no word that it could describe."""

    @property
    def is_name(self) -> bool:
        """Whether it is written as a name is, like "LoRa" or "S3"."""
        return any(map(_WRITTEN_AS_A_NAME.fullmatch, self.name.split()))

    @property
    def is_noun(self) -> bool:
        """Whether both its place and its ending are a noun's. A person's habits of speech fail this."""
        return self.stands_as_noun and not any(map(_NOT_A_NOUN.fullmatch, self.name.split()))

    @property
    def may_be_noun(self) -> bool:
        """Whether its place or its ending is a noun's, counting "-ing" as in "billing"."""
        words = (word for word in self.name.lower().split() if not word.endswith("ing"))
        return self.stands_as_noun or not any(map(_NOT_A_NOUN.fullmatch, words))


@dataclass(frozen=True)
class Specialty:
    """An area that one person has worked in, with the records that show it."""

    name: str
    records: tuple[Record, ...]
    """Finished work first, then the newest."""


def subjects(tasks: Iterable[str], fewest: int) -> Iterator[Subject]:
    """The subjects that at least `fewest` of the tasks share, without the words that every team uses."""
    uses: defaultdict[tuple[str, ...], dict[int, _Term]] = defaultdict(dict)
    for position, task in enumerate(tasks):
        for term in () if is_an_occasion(task) else _terms(task):
            uses[content_words(term.text)][position] = term
    for stems, terms in uses.items():
        if stems and len(terms) >= fewest:
            inside = [term for term in terms.values() if not term.opens]
            name = Counter(term.text for term in inside or terms.values()).most_common(1)[0][0]
            stands_as_noun = 2 * len(inside) > len(terms) and any(term.closes for term in inside)
            if (len(name) > 2 or _HAN.match(name)) and not (is_general(name) or _VERSION.match(name)):
                yield Subject(name, stems, frozenset(terms), stands_as_noun)


def _terms(text: str) -> Iterator[_Term]:
    for clause in _BREAK.split(prose_of(text)):
        words = _WORD.findall(clause)
        named = [bool(wording(word).subject) for word in words] + [False]
        for first in range(len(words)):
            for end in (first + 1, first + 2):
                if end <= len(words) and all(named[first:end]):
                    yield _Term(" ".join(words[first:end]), opens=first == 0, closes=not named[end])
        # Chinese has no spaces, and its stems are words as they stand.
        for stem in content_words(" ".join(_HAN.findall(clause))):
            yield _Term(stem, opens=True, closes=False)


def specialties(records: Sequence[Record]) -> list[Specialty]:
    """The areas of one person's records, largest first. Each record counts towards one area only."""
    ordered = sorted(records, key=lambda record: (record.finished is not None, record.seen), reverse=True)
    tasks = [record for record in ordered if not is_routine(record.text)]
    shared = [each for each in subjects((task.text for task in tasks), 2) if each.is_name or each.may_be_noun]
    left = set(range(len(tasks)))
    found: list[Specialty] = []
    while shared and len(found) < MOST_SPECIALTIES:
        best = max(shared, key=lambda each: len(each.tasks & left))
        if len(group := best.tasks & left) < 2:
            break
        left -= group
        # The name takes in a neighbouring word if most of the tasks have the two together: "gift card".
        common = (each for each in shared if 2 * len(each.tasks & group) > len(group))
        pairs = (each.name for each in common if set(best.stems) < set(each.stems))
        name = next((pair for pair in pairs if not any(map(is_general, pair.split()))), best.name)
        name = name[0].upper() + name[1:] if name.split()[0].islower() else name
        found.append(Specialty(name, tuple(tasks[at] for at in sorted(group))))
    return found
