"""What the rules know about the place where a message was written."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from bot.core.channels import Questions
from bot.core.people import Person
from bot.core.text import MENTION
from bot.language.classifier import is_a_word
from bot.language.cues import cue
from bot.language.word_lists import fold
from bot.language.words import content_words

SHORTEST_NICKNAME = 3


@dataclass(frozen=True)
class Surroundings:
    """The channel's people and standup questions, and whether the message is a reply."""

    names: Mapping[str, str] = field(default_factory=dict)
    """Each member's id, by every folded name that is theirs alone."""
    questions: Questions = field(default_factory=Questions)
    in_thread: bool = False

    def person(self, word: str) -> str | None:
        """The member whom a mention, a name or the start of a name stands for."""
        if mention := MENTION.fullmatch(word):
            return mention[1]
        name = fold(word).lstrip("@")
        # "Will" is a name, and "will" is not.
        if word.islower() and (not content_words(name) or cue("work.verb").fullmatch(name)):
            return None
        if name in self.names or len(name) < SHORTEST_NICKNAME or is_a_word(name):
            return self.names.get(name)
        bearers = {person for known, person in self.names.items() if known.startswith(name)}
        return bearers.pop() if len(bearers) == 1 else None


def names_of(people: Iterable[Person]) -> dict[str, str]:
    """Each first name and handle that only one of the people has, with their id."""
    bearers = defaultdict(set)
    for person in people:
        for name in (person.name, *person.aliases):
            for first in fold(name).split()[:1]:
                bearers[first].add(person.id)
    return {name: ids.pop() for name, ids in bearers.items() if len(ids) == 1}
