"""Whom a text speaks of: by mention, by bare name or by pronoun."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from bot.core.people import Person
from bot.core.text import MENTION, mentioned
from bot.language.classifier import is_a_word
from bot.language.words import content_words

SHORTEST_NICKNAME = 3
SOMEBODY = "@"
"""Stands in a clause for the people whom it is about."""

_SENTENCE_END = re.compile(r"(?<=[.;!?])\s+|\n+")
_JOINT = re.compile(r"((?:,|:| [-–—]) (?:and |but |so )?| (?:and|but) )")
_LIST_OF_PEOPLE = re.compile(
    rf"(?:both )?{MENTION.pattern}(?:(?:,? (?:and|or|nor|&) |, |/){MENTION.pattern})*", re.I
)
_THIRD_PERSON = re.compile(r"\b(?:s?he|him|her|hers|his|they|them|their|theirs)\b", re.I)
_FIRST_PERSON = re.compile(r"\b(?:i|me|my|mine)\b", re.I)


@dataclass(frozen=True)
class Clause:
    """A part of a sentence that is about one person, or about several alike."""

    people: tuple[str, ...]
    text: str
    sentence: str


def with_bare_names(text: str, people: Iterable[Person]) -> tuple[str, tuple[str, ...]]:
    """Turns bare names into mentions, whole names first. A name that fits several people returns their ids."""
    bearers: dict[str, set[str]] = {}
    for person in (each for each in people if not each.is_bot):
        for name in filter(str.strip, (person.name, *person.aliases)):
            first = name.split()[0]
            starts = (first[:end] for end in range(SHORTEST_NICKNAME, len(first)))
            for form in {name, first, *(start for start in starts if not is_a_word(start.lower()))}:
                bearers.setdefault(form, set()).add(person.id)
    lowered = text.lower()
    for name in sorted((form for form in bearers if form.lower() in lowered), key=len, reverse=True):
        # "Will" is a name and "will" is not, but people do write "priya".
        case = re.I if content_words(name) else re.NOFLAG
        pattern = re.compile(rf"(?<![\w<@-])@?{re.escape(name)}(?![\w>-])", case)
        if pattern.search(text):
            found = set().union(*(ids for form, ids in bearers.items() if form.lower() == name.lower()))
            if len(found) > 1:
                return text, tuple(sorted(found))
            text = pattern.sub(f"<@{found.pop()}>", text)
    return text, ()


def sentences_of(text: str) -> list[str]:
    return [each.strip() for each in _SENTENCE_END.split(text.replace("’", "'")) if each.strip()]


def clauses_of(text: str, author: str) -> Iterator[Clause]:
    """The clauses that are about people, with `SOMEBODY` for them. "She" is whoever was named last."""
    last: tuple[str, ...] = ()
    for sentence in sentences_of(text):
        for part in _parts(sentence.rstrip(".;!")):
            if named := _LIST_OF_PEOPLE.search(part):
                last = tuple(mentioned(named[0]))
                yield Clause(last, _LIST_OF_PEOPLE.sub(SOMEBODY, part, count=1), sentence)
            elif last and _THIRD_PERSON.search(part):
                yield Clause(last, _THIRD_PERSON.sub(SOMEBODY, part, count=1), sentence)
            elif _FIRST_PERSON.search(part):
                yield Clause((author,), _FIRST_PERSON.sub(SOMEBODY, part, count=1), sentence)


def _parts(sentence: str) -> list[str]:
    """The sentence, cut wherever it has said something of a person and goes on to speak of one again."""
    first, *rest = _JOINT.split(" ".join(sentence.split()))
    parts = [first]
    for joint, piece in zip(rest[::2], rest[1::2], strict=True):
        continues_a_list = parts[-1].endswith(">") and MENTION.match(piece) and len(piece.split()) < 2
        ends_in_a_subject = parts[-1].endswith(">") and MENTION.match(piece) and not _has_an_area(parts[-1])
        if _has_a_person(parts[-1]) and _has_a_person(piece) and not (continues_a_list or ends_in_a_subject):
            parts.append(piece)
        else:
            parts[-1] += joint + piece
    return parts


def _has_a_person(text: str) -> bool:
    return any(each.search(text) for each in (MENTION, _THIRD_PERSON, _FIRST_PERSON))


def _has_an_area(text: str) -> bool:
    """Whether it is a whole statement like "billing goes to @", and not the start of one like "keep @"."""
    return bool(re.search(rf"\b(?:to|for|is|with|by) {MENTION.pattern}$", text))
