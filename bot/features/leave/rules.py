"""Whose an entry in a calendar of leave is. A name that could be two people's is nobody's."""

import re
from collections.abc import Sequence

from bot.core.people import Person
from bot.core.trackers import fingerprint
from bot.language.word_lists import fold

_NO_PART_OF_A_NAME = re.compile(
    r"\[.*?\]|\(.*?\)|\b(?:ooo|out of office|pto|vacation|holiday|annual|leave|off|is|on|away)\b|[-–—:|,]",
    re.I,
)


def who_is_meant(words: str, emails: Sequence[str], people: Sequence[Person]) -> list[str]:
    """Everyone whom it could be about: by verified email address, by whole name, or by the one word that is left."""
    keys, text = {fingerprint("email", each) for each in emails}, _plainly(words)
    by_email = [each.id for each in people if each.email_key in keys]
    by_name = [
        each.id
        for each in people
        if any(" " in name and f" {name} " in f" {text} " for name in _names_of(each))
    ]
    alone = _plainly(_NO_PART_OF_A_NAME.sub(" ", words))
    # One word is enough only if it is a person's own name in Slack, and is nobody else's first name.
    namesakes = [each.id for each in people if alone in (name.split(" ")[0] for name in _names_of(each))]
    is_a_name = any(alone in _names_of(each) for each in people)
    return by_email if len(by_email) == 1 else by_name or (namesakes if is_a_name else [])


def name_in(words: str) -> str:
    """As much of an entry as an operator needs for finding it, without the kind of leave where that can be told."""
    before_the_kind = re.split(r" [-–—|] |: ", re.sub(r"\[.*?\]|\(.*?\)", " ", words).strip())[0]
    return " ".join(_NO_PART_OF_A_NAME.sub(" ", before_the_kind).split()[:2])


def _names_of(person: Person) -> set[str]:
    return {_plainly(name) for name in (person.name, *person.aliases)} - {""}


def _plainly(text: str) -> str:
    return " ".join(re.findall(r"\w+", fold(text)))
