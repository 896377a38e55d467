"""One mention of a piece of work, taken apart so that it can be compared with another."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files
from itertools import pairwise

from bot.core.calendar import MONTHS
from bot.core.text import LABELLED_LINK, MENTION, URL, bare
from bot.language.ticket_keys import TICKET
from bot.language.word_lists import fold
from bot.language.words import content_words

LONGEST = 600
"""What a piece of work is has been said by this many characters."""

_KEY = re.compile(r"\b([A-Za-z]{2,10})-(\d{1,7})\b")
_REPOSITORY = re.compile(r"\b[\w.-]{1,60}#(?=\d)")
_NUMBERED = re.compile(
    r"(?:[\w.-]{0,60}#|(?<!\S)!|\b(?:pr|mr|issue|ticket|bug) ?[#!]?)(\d{1,7})\b", re.IGNORECASE
)
_TRACKED = re.compile(r"/([^/]+)/(?:-/)?(?:pulls?|issues|merge_requests|pull-requests)/(\d+)")
_MEASURE = re.compile(
    r"\d[\d.,]{0,6} ?(?:%|percent\b|(?:[ap]m|h|hrs?|hours?|days?|weeks?|more|left|to go)\b)"
    r"|\b\d+ ?(?:/|of|out of) ?\d+\b|\bday \d+\b|\b\d+(?:st|nd|rd|th)\b|\b\d{4}-\d\d-\d\d\b|\b\d\d?:\d\d\b"
    r"|\b\d\d? (?:{months})\b|\b(?:{months}) \d\d?\b".replace(
        "{months}", "|".join(f"{m}|{m[:3]}" for m in MONTHS)
    )
)
_NUMBER = re.compile(r"(?<![a-z\d.])(?:[vq]|version )?(\d+(?:\.\d+)*)(?![a-z\d])")
_DOT_IN_NAME = re.compile(r"(?<=[a-z])\.(?=[a-z]{2})")
"""A name such as docs.example.org is one word, not three that two tasks could share."""
_ASIDE = re.compile(r"[,;:(，；：（]|\s[-–—]+>?\s|\.\s|\s(?:but|because|so|which|since)\s")


@dataclass(frozen=True)
class Wording:
    """The parts of one mention of work by which it is compared with another."""

    subject: tuple[str, ...]
    """The stems that say what the work is, in the order written."""
    head: tuple[str, ...]
    """The stems before the first comma or dash, where comment on the work tends to begin."""
    labelled: bool
    """The head is followed by a colon, so it may be an area ("mobile app: login") and not the work."""
    actions: frozenset[str]
    references: frozenset[tuple[str, str]]
    """Tickets and pull requests as (project, number), the project being empty for a bare `#12`."""
    links: frozenset[str]
    numbers: frozenset[str]
    """The numbers that name something (version 4), not those that measure it (65%)."""
    ending: bool
    """It says outright that something is over."""
    pronoun: bool
    """It opens with "it" or "that" in place of a subject."""
    still: bool
    makes: bool
    """It opens with a verb such as "add"."""
    undoes: bool
    """It opens with a verb such as "remove"."""

    @property
    def names_nothing(self) -> bool:
        """Whether it has no subject, ticket, link or number."""
        return not (self.subject or self.references or self.links or self.numbers)


@lru_cache(maxsize=2_000)
def wording(text: str) -> Wording:
    """Take a mention of work apart."""
    text = text[:LONGEST]
    references, links = _references(text)
    prose = URL.sub(" ", LABELLED_LINK.sub(r"\1", MENTION.sub(" ", text)))
    prose = _MEASURE.sub(" ", fold(_NUMBERED.sub(" ", TICKET.sub(" ", prose))))
    words = _NUMBER.sub(" ", _DOT_IN_NAME.sub("", prose))
    clauses = _ASIDE.split(words)
    return Wording(
        subject=_subject(words),
        head=next(filter(None, map(_subject, clauses)), ()),
        labelled=bool((aside := _ASIDE.search(words)) and aside[0] in ":："),
        actions=frozenset(_actions()[stem] for stem in content_words(words) if stem in _actions()),
        references=references,
        links=links,
        numbers=frozenset(_NUMBER.findall(prose)),
        ending=bool(_pattern("endings").search(prose)),
        pronoun=bool(_pattern("pronouns").search(clauses[0])) and not _subject(clauses[0]),
        still=bool(_pattern("still").search(prose)),
        makes=bool(_pattern("making").match(prose)),
        undoes=bool(_pattern("undoing").match(prose)),
    )


@lru_cache(maxsize=2_000)
def terms(text: str) -> frozenset[str]:
    """The text's stems, with one stem for synonyms. A ticket is its number and its whole key, but not its project."""
    numbered = _KEY.sub(r"\2 \1\2", _REPOSITORY.sub(" ", bare(text)))
    return frozenset(_synonyms().get(stem, stem) for stem in content_words(numbered))


def spellings(term: str) -> set[str]:
    """How the words that have this term begin. A stem can end in a letter that the word lacks: "retri", "retry"."""
    stems = {term, *(stem for stem, same in _synonyms().items() if same == term)}
    return {stem[:-1] if len(stem) > 3 and stem[-1] in "ie" else stem for stem in stems}


def phrases(text: str) -> set[tuple[str, str]]:
    """The pairs of stems whose words stand side by side in the text."""
    stems = [content_words(word) for word in text[:LONGEST].split()]
    return {(left[-1], right[0]) for left, right in pairwise(stems) if left and right}


def _references(text: str) -> tuple[frozenset[tuple[str, str]], frozenset[str]]:
    """The tickets and pull requests that the text names, and its other links."""
    references = set(TICKET.findall(text))
    links = set()
    for url in URL.findall(LABELLED_LINK.sub(r" \2 ", text)):
        if tracked := _TRACKED.search(url):
            references.add((tracked[1].lower(), tracked[2]))
        elif not TICKET.search(url):
            links.add(url.partition("://")[2].partition("#")[0].rstrip("/"))
    linked = {number for _, number in references}
    references |= {("", number) for number in _NUMBERED.findall(URL.sub(" ", text)) if number not in linked}
    return frozenset(references), frozenset(links)


def _subject(prose: str) -> tuple[str, ...]:
    """The stems that say what the work is, without verbs and asides, and with one stem for synonyms."""
    stems = content_words(_pattern("endings", "asides").sub(" ", _han_actions().sub(" ", prose)))
    kept = (stem for stem in stems if stem not in _actions() and stem not in _asides())
    return tuple(dict.fromkeys(_synonyms().get(stem, stem) for stem in kept))


def _entries(name: str) -> Iterator[str]:
    """The words of one entry of `wording.toml`, in every language."""
    for language in tomllib.loads((files(__package__) / "wording.toml").read_text("utf-8")).values():
        yield from language.get(name, "").split()


@cache
def _pattern(*names: str) -> re.Pattern[str]:
    # Chinese has no spaces, so its words have no boundaries to look for.
    words = [word for name in names for word in _entries(name)]
    spaced = "|".join(word for word in words if word.isascii())
    return re.compile("|".join([rf"\b(?:{spaced})\b", *(word for word in words if not word.isascii())]))


@cache
def _han_actions() -> re.Pattern[str]:
    return re.compile("|".join(word for word in _entries("actions") if not word.isascii()))


@cache
def _actions() -> dict[str, str]:
    """The verb that each stem is a form of."""
    verbs: dict[str, str] = {}
    for forms in _entries("actions"):
        stems = content_words(forms)
        verb = next((verbs[stem] for stem in stems if stem in verbs), forms)
        verbs |= dict.fromkeys(stems, verb)
    return verbs


@cache
def _synonyms() -> dict[str, str]:
    return {stem: stems[0] for stems in map(content_words, _entries("synonyms")) for stem in stems}


@cache
def _asides() -> frozenset[str]:
    return frozenset(content_words(" ".join(_entries("asides"))))
