"""What a team has decided, and the standing rules among it."""

import re
from dataclasses import dataclass

from bot.core.roles import Rule
from bot.core.updates import Source
from bot.language.matching import shared_words
from bot.language.wording import wording

_DECIDING = re.compile(r"\b(?:decid|decision|agreed)\w*", re.I)


@dataclass(frozen=True)
class Decision:
    """Something that a team decided, in the words of the person who recorded it."""

    id: str
    channel: str
    text: str
    by: str
    source: Source
    rules: tuple[Rule, ...] = ()
    standing: bool = True
    replaced_by: str | None = None
    heard: bool = False
    """It was made in conversation, so its source is a person's message and not the bot's post."""
    contradicts: str | None = None
    """The decision recorded by command that a heard one would replace, were it not outranked."""


def on_the_same_subject(a: Decision, b: Decision) -> bool:
    """Whether two decisions settle one matter, going by their words. In one thread, it takes fewer."""
    in_one_thread = (a.source.thread or a.source.ts) == (b.source.thread or b.source.ts)
    shared = shared_words(*(_DECIDING.sub("", each.text) for each in (a, b)))
    shorter = min(len(wording(a.text).subject), len(wording(b.text).subject))
    return shared >= 2 and (in_one_thread or 2 * shared >= shorter)
