"""Cutting a fact to the sentences that matter, and finding the days that they name."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import date

from bot.core.text import bare
from bot.language.classifier import Label, classify
from bot.language.cues import plain
from bot.language.dates.grammar import named_days
from bot.language.wording import terms, wording
from bot.tracking.facts import Fact, Status

LONGEST_EXCERPT = 210
# Up to this length a message is quoted whole, whatever its other sentences are about.
SHORT = 130
GAP = " … "
_SENTENCE_END = re.compile(r"(?<=[.?!])\s+")


def sentences(fact: Fact) -> list[str]:
    return _SENTENCE_END.split(fact.words)


def cut(fact: Fact, worth: Callable[[str], float], whole_up_to: int = SHORT) -> Fact:
    """The fact with its best sentences. A good sentence's neighbours often complete it, so they come next."""
    parts = sentences(fact)
    own = list(map(worth, parts))
    value = [max(each * _lent(at - other) for other, each in enumerate(own)) for at in range(len(parts))]
    kept: list[int] = []
    length = 0
    # In an update, the sentence beside the one that matters is usually another task.
    wanted = [at for at, each in enumerate(parts) if 2 * own[at] >= max(own) or not _is_a_task(each)]
    for at in sorted(wanted, key=lambda at: -value[at]):
        length += len(bare(parts[at]))
        if kept and length > max(whole_up_to, LONGEST_EXCERPT if value[at] >= max(value) / 2 else 0):
            break
        kept.append(at)
    text = "".join((" " if at - 1 in kept else GAP) + parts[at] for at in sorted(kept))
    return replace(fact, excerpt=text.removeprefix(GAP).strip())


def cut_to(fact: Fact, text: str) -> Fact:
    """The fact with those of its sentences that share most words with the text."""
    return cut(fact, lambda sentence: 0.1 + len(terms(sentence) & terms(text)))


def adds_to(fact: Fact, text: str) -> bool:
    """Whether the fact says more than "still" of what the text says."""
    return len(terms(fact.words) - terms(text)) > 1 or any(map(str.isdigit, terms(fact.words) - terms(text)))


def days_named(text: str, said_on: date) -> list[date]:
    """The single days that the text names, in the order written. "Today" says only when it was written."""
    named = (each.days for each in named_days(plain(text), said_on))
    return [days.first for days in named if days and days.first == days.last != said_on]


def announced(facts: Iterable[Fact], first: date, last: date) -> list[tuple[date, Fact]]:
    """Each fact that names one of those days ahead of time, cut to that sentence, soonest first."""
    found = []
    for fact in facts:
        for sentence in sentences(fact):
            # Of two dates in one sentence, the first is usually the one that the second replaces.
            day = next(reversed(days_named(sentence, fact.day)), None)
            if day and day > fact.day and first <= day <= last and not sentence.endswith("?"):
                whole = fact.status is Status.DECIDED
                found.append((day, fact if whole else replace(fact, excerpt=sentence)))
                break
    return sorted(found, key=lambda each: (each[0], -each[1].at.timestamp()))


def _is_a_task(sentence: str) -> bool:
    return bool(wording(sentence).subject) and classify(sentence).of(Label.DOING) >= 0.6


def _lent(distance: int) -> float:
    """How much of a sentence's worth passes to the one that is this many after it."""
    return {0: 1.0, 1: 0.9, 2: 0.7, -1: 0.45}.get(distance, 0.0)
