"""Choosing, from what bears on a topic, the few things that answer one kind of question about it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from heapq import nlargest

from bot.core.text import mentioned
from bot.core.updates import Period
from bot.features.questions.lookups.base import without_repeats
from bot.language.classifier import Label, classify
from bot.language.questions import Question
from bot.language.wording import terms, wording
from bot.tracking.excerpts import SHORT, cut, days_named, sentences
from bot.tracking.facts import Fact, Status
from bot.tracking.talk import Match, Talk

MOST_EVIDENCE = 5
# Weighing a fact means reading each of its sentences, so only the strongest are weighed.
MOST_WEIGHED = 20
# Only so much of the best strength makes a fact worth showing, whatever else speaks for it.
WORTH_SHOWING = 0.55
BESIDE_THE_FIRST = 0.7
FOR_THE_PERIOD = FOR_NAMING_IT = FOR_OTHER_WORDS = FOR_SAYING_MORE = 0.25
AGAINST_A_QUESTION, AGAINST_CHATTER = 0.45, 0.5

Sign = Callable[[str], float]
"""How much a sentence looks like the kind of answer that is wanted, from 0 to 1."""

_NUMBER = (
    r"(?:(?<![\w/#-])[$£€]?\d[\d,.]*|\b(?:two|three|four|five|six|seven|eight|nine|ten|twelve|half an?)\b)"
)
_FIGURE = re.compile(_NUMBER, re.I)
_LENGTH = re.compile(rf"{_NUMBER} ?(?:h|hrs?|mins?|(?:second|minute|hour|day|week|month|year)s?)\b", re.I)


def sounds(*labels: Label) -> Sign:
    return lambda sentence: classify(sentence).of(*labels)


def says_it_is_over(sentence: str) -> float:
    return max(classify(sentence).of(Label.DONE, Label.CLEARED), 0.7 * wording(sentence).ending)


def gives_a_figure(sentence: str) -> float:
    return float(bool(_FIGURE.search(sentence)))


def gives_a_length(sentence: str) -> float:
    return float(bool(_LENGTH.search(sentence)))


def has(sign: Sign, fact: Fact) -> float:
    """How much the fact's likeliest sentence shows the sign. A question answers nothing."""
    return max((sign(each) for each in sentences(fact) if not each.endswith("?")), default=0.0)


@dataclass(frozen=True)
class Preference:
    """What makes a fact a good answer, besides bearing on the topic. The weights are shares of the best strength."""

    sign: Sign = lambda _: 0.0
    for_the_sign: float = 0.35
    for_being_late: float = 0.1
    for_a_decision: float = 0.0
    whole_up_to: int = SHORT


def chosen(talk: Talk, question: Question, preference: Preference) -> list[Fact]:
    """The best few facts, best first, each cut to the sentences that matter."""
    near = _concerning(question, _in_their_own_words(talk.near_the_best(WORTH_SHOWING)))
    if not near:
        return []
    near = (
        nlargest(MOST_WEIGHED, near, key=lambda each: (each.strength, each.fact.at))
        if near[MOST_WEIGHED:]
        else near
    )
    best, times = max(each.strength for each in near), sorted({each.fact.at for each in near})
    other_words = terms(question.text) - talk.topic.terms

    def worth(sentence: str) -> float:
        words = terms(sentence)
        return (
            0.1
            + talk.topic.share_in(words)
            + 0.6 * preference.sign(sentence)
            + 0.3 * len(words & (other_words | talk.other_names))
        )

    def score(fact: Fact, strength: float) -> float:
        words = terms(fact.words)
        return (
            strength
            + preference.for_the_sign * has(preference.sign, fact) * strength
            + preference.for_being_late * times.index(fact.at) / max(1, len(times) - 1)
            + preference.for_a_decision * (fact.status is Status.DECIDED)
            + FOR_THE_PERIOD * _is_of(fact, question.period)
            # A reply is found by its thread's first message as much as by its own words.
            + FOR_NAMING_IT * (talk.topic.share_in(words) - 0.5) * bool(fact.replying_to)
            + FOR_OTHER_WORDS * min(1, len(other_words & words) / 2)
            # A message that only repeats the topic is most like it, and tells least.
            + FOR_SAYING_MORE * min(1, len(words - talk.topic.terms) / 6)
            - AGAINST_CHATTER * classify(fact.words).of(Label.CHATTER)
            - AGAINST_A_QUESTION * _asks(fact, talk)
        )

    excerpts = [
        (cut(each.fact, worth, preference.whole_up_to), (3 * each.strength + each.own) / 4 / best)
        for each in near
    ]
    scores = {fact: score(fact, strength) for fact, strength in excerpts}
    first, *others = without_repeats(sorted(scores, key=lambda fact: -scores[fact]))
    return [first, *(fact for fact in others if scores[fact] >= BESIDE_THE_FIRST * scores[first])][
        :MOST_EVIDENCE
    ]


def _asks(fact: Fact, talk: Talk) -> bool:
    """Whether the fact ends in a question, or opens with one on the topic. Then the answer is in what follows it."""
    opening = sentences(fact)[0]
    return fact.words.endswith("?") or (opening.endswith("?") and talk.topic.share_in(terms(opening)) >= 0.4)


def _in_their_own_words(matches: list[Match]) -> list[Match]:
    """The matches with a message in the place of the work or the decision that was read in it, since it says more."""
    said = {each.fact.source: each.fact for each in matches if each.fact.status is Status.SAID}
    decided = {each.fact.source for each in matches if each.fact.status is Status.DECIDED}
    kept = []
    for match in matches:
        fact, message = match.fact, said.get(match.fact.source)
        if fact.status is Status.DECIDED and message:
            kept.append(replace(match, fact=replace(message, id=fact.id, status=fact.status)))
        elif fact.status is Status.DECIDED or not message or (fact is message and fact.source not in decided):
            kept.append(match)
    return kept


def _concerning(question: Question, matches: list[Match]) -> list[Match]:
    """The matches in threads that involve the people asked about."""
    people = set(question.people)
    threads = {
        each.fact.thread for each in matches if people & {each.fact.person, *mentioned(each.fact.text)}
    }
    return [each for each in matches if each.fact.thread in threads] or matches


def _is_of(fact: Fact, period: Period | None) -> bool:
    """Whether the fact was said in the period, or names a day in it."""
    return period is not None and any(day in period for day in (fact.day, *days_named(fact.words, fact.day)))
