"""Subjects that keep coming up in one person's work and never in anyone else's."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta

from bot.core.team import Team
from bot.core.work import Work, WorkKind
from bot.features.review.span import Span
from bot.language.reading import content_words
from bot.language.vocabulary import is_an_occasion, is_general, prose_of
from bot.language.wording import wording

MOST_AREAS = 3
FEWEST_TASKS = 3
SHORTEST_RUN = timedelta(days=10)
"""Tasks that all fall within fewer days than this are one job, not an area."""
FEWEST_PEOPLE = 3
"""In a smaller team nearly everything is one person's, as everyone in it knows."""

_WORD = re.compile(r"(?<![\w:@#])[^\W\d_]\w*(?:[-.][^\W_]+)*(?![\w'’])")
_BREAK = re.compile(r"[,;:!?()\[\]/&+]|\.\s|\s[-–—]\s")
_WRITTEN_AS_A_NAME = re.compile(r".+[A-Z].*|.*\d.*|.+\..+")
_NOT_A_NOUN = re.compile(r"[a-z]{2,}(?:ing|ed|ly|ility|ndo|ei|ado|ada|ar|ir)")
_VERSION = re.compile(r"(?:v|q|rc|alpha|beta)\d[\d.]*", re.I)


@dataclass(frozen=True)
class Area:
    name: str
    person: str
    work: Sequence[Work]
    """The tasks that name it, newest first."""


@dataclass(frozen=True)
class _Term:
    """One word or two, at one place in a task."""

    words: tuple[str, ...]
    opens: bool
    """It is the first of its clause, where a verb would be, and has a capital anyway."""
    closes: bool
    """No word of the subject follows, so it is no adjective."""

    @property
    def text(self) -> str:
        return " ".join(self.words)


def lone_areas(team: Team, shown: Sequence[Work], everything: Sequence[Work], span: Span) -> list[Area]:
    """Those worked on in the span. Even a review or a blocker of someone else's shows that they know it."""
    tasks = [each for each in shown if each.kind is WorkKind.TASK and each.first.at < span.until]
    if sum(count >= FEWEST_TASKS for count in Counter(each.owner for each in tasks).values()) < FEWEST_PEOPLE:
        return []
    said_by: defaultdict[str, set[str]] = defaultdict(set)
    for each in everything:
        # With its slashes gone, an address is words too: a repository's name, for one.
        for stem in content_words(each.text.replace("/", " ")):
            said_by[stem].add(each.owner)
    people = {stem for person in team.people.values() for stem in content_words(person.name)}

    areas = []
    for stems, found in _uses(tasks).items():
        work, terms = zip(*found.values(), strict=True)
        person = work[0].owner
        is_theirs = (
            set.intersection(*(said_by[stem] for stem in stems)) == {each.owner for each in work} == {person}
        )
        if is_theirs and people.isdisjoint(stems) and _is_lasting(work, span) and _is_a_subject(terms):
            areas.append(Area(_spelling(terms), person, work[::-1]))
    return _distinct([area for area in areas if not team.is_gone(area.person)])[:MOST_AREAS]


def _uses(tasks: Sequence[Work]) -> dict[tuple[str, ...], dict[str, tuple[Work, _Term]]]:
    """By a term's stems, one use of it in each task."""
    uses: defaultdict[tuple[str, ...], dict[str, tuple[Work, _Term]]] = defaultdict(dict)
    for task in tasks:
        if not is_an_occasion(task.text):
            for term in _terms(task.text):
                uses[content_words(term.text)][task.id] = task, term
    return {stems: found for stems, found in uses.items() if stems and len(found) >= FEWEST_TASKS}


def _terms(text: str) -> Iterator[_Term]:
    for clause in _BREAK.split(prose_of(text)):
        words = _WORD.findall(clause)
        named = [bool(wording(word).subject) for word in words] + [False]
        for first in range(len(words)):
            for end in (first + 1, first + 2):
                if end <= len(words) and all(named[first:end]):
                    yield _Term(tuple(words[first:end]), opens=first == 0, closes=not named[end])


def _is_lasting(work: Sequence[Work], span: Span) -> bool:
    different = {content_words(each.text) for each in work}
    first, last = min(each.first.at for each in work), max(each.latest.at for each in work)
    return len(different) >= FEWEST_TASKS and last - first >= SHORTEST_RUN and last >= span.since


def _is_a_subject(terms: Sequence[_Term]) -> bool:
    """A name, or a noun that is not one of every team's. A person's habits of speech are neither."""
    spelling = _spelling(terms)
    words, inside = spelling.split(), [term for term in terms if not term.opens]
    if is_general(spelling) or len(spelling) < 3 or _VERSION.fullmatch(words[0]):
        return False
    if any(_WRITTEN_AS_A_NAME.fullmatch(word) for word in words):
        return True
    is_noun = any(term.closes for term in inside) and not any(map(_NOT_A_NOUN.fullmatch, words))
    return is_noun and 2 * len(inside) > len(terms) and len(terms) >= FEWEST_TASKS + (len(words) == 1)


def _spelling(terms: Sequence[_Term]) -> str:
    inside = [term for term in terms if not term.opens] or terms
    return Counter(term.text for term in inside).most_common(1)[0][0]


def _distinct(areas: Sequence[Area]) -> list[Area]:
    """The largest first, under its fullest name, and none that is mostly the same tasks as another."""
    kept: list[Area] = []
    taken: set[str] = set()
    for area in sorted(areas, key=lambda area: (-len(area.work), -len(area.name.split()), area.name)):
        ids = {each.id for each in area.work}
        if 2 * len(ids & taken) < len(ids):
            kept.append(area)
            taken |= ids
    return kept
