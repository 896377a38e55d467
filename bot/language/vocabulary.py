"""Which words can name an area of work: for one person's on Home, and for the review's."""

import tomllib
from functools import cache
from importlib.resources import files

from bot.core.text import LABELLED_LINK, MENTION, URL
from bot.language.wording import LONGEST
from bot.language.words import content_words


def prose_of(text: str) -> str:
    """The text with a comma for each mention and address, so that no term runs across one."""
    return URL.sub(",", LABELLED_LINK.sub(r"\1", MENTION.sub(",", text[:LONGEST])))


def is_general(words: str) -> bool:
    """Whether every team uses these words, so that they name no area."""
    return _listed("general").issuperset(content_words(words))


def is_general_stem(stem: str) -> bool:
    return stem in _listed("general")


def is_an_occasion(task: str) -> bool:
    """Whether the task is about an event, whose name is no area."""
    return not _listed("occasions").isdisjoint(content_words(task))


@cache
def _listed(name: str) -> frozenset[str]:
    languages = tomllib.loads((files(__package__) / "vocabulary.toml").read_text("utf-8"))
    return frozenset(
        stem for language in languages.values() for stem in content_words(language.get(name, ""))
    )
