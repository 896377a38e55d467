"""Telling that a question is about a milestone or a sprint, and what it asks of it."""

import re
from enum import Enum, auto

from bot.language.asking import Intent
from bot.language.milestones import OCCASION, name_words


class Aspect(Enum):
    """What can be asked of a milestone."""

    WHY_IT_MOVED = auto()
    FORECAST = auto()
    LEFT = auto()
    DONE = auto()
    OUTLOOK = auto()
    DATE = auto()


_MOVED = r"slip\w*|mov(?:e|ed|ing)|push\w*|delay\w*|postpon\w*|chang\w+|shift\w*|resched\w+|bump\w*"
_HOLDS = (
    r"on (?:track|schedule|time|course|target)|in time|(?:make|hit|meet|miss)(?:ing)? (?:it|the|our|that)"
    r"|hold(?:s|ing)?"
    r"|realistic|confiden\w+|at risk|risks?|threat\w*|danger|jeopard\w+|derail\w*|in the way|worr\w+|safe|trouble"
    r"|promise|commit to|count on|achievable|doable|feasible|chances?|odds|still (?:on|good|happening)|block\w*"
    r"|stop(?:s|ping)?"
)
_LEFT = (
    r"left|remain\w*|outstanding|still (?:open|needs?|ha(?:ve|s) to|to do|missing)|to go|not (?:yet )?(?:done"
    r"|finished)|unfinished|pending"
)
_FINISHED = r"done|finish\w*|ready|complet\w+"
_FORECAST = re.compile(
    rf"\b(?:when (?:\w+ ){{0,4}}?(?:will|would|can|should|'ll)\b.*\b(?:{_FINISHED}|land)|forecast|eta\b"
    rf"|how (?:much longer|soon)"
    rf"|how long (?:until|till|before|will)|when do you (?:think|expect|reckon))",
    re.I,
)
_ASPECTS = [
    (aspect, re.compile(rf"\b(?:{words})\b", re.I))
    for aspect, words in (
        (Aspect.WHY_IT_MOVED, rf"(?:why|reasons?|how come|caused?|what made)\b.*\b(?:{_MOVED}|miss\w*|late)"),
        (Aspect.DATE, rf"(?:has|did|have|how (?:many|often))\b.*\b(?:{_MOVED})|original\w*"),
        (Aspect.LEFT, _LEFT),
        (
            Aspect.OUTLOOK,
            rf"{_HOLDS}|^what could \w+|(?:will|could|might|going to|gonna|likely to)\b.*\b(?:slip|late|ready"
            rf"|delay\w*)",
        ),
        (Aspect.DONE, rf"(?:what|which|how much)\b.*\b(?:{_FINISHED}|so far)"),
        (
            Aspect.DATE,
            r"when|(?:what|which)(?:'s| is)?(?: \S+){0,6} (?:date|day|deadline)|how many (?:\w+ )?days",
        ),
    )
]
_BY_INTENT = {
    Intent.RISKS: Aspect.OUTLOOK,
    Intent.STATUS: Aspect.OUTLOOK,
    Intent.BLOCKERS: Aspect.OUTLOOK,
    Intent.REMAINING: Aspect.LEFT,
    Intent.CURRENT_WORK: Aspect.LEFT,
    Intent.FINISHED_WORK: Aspect.DONE,
    Intent.WHEN: Aspect.DATE,
    Intent.DUE: Aspect.DATE,
}
_MAY_BE_ABOUT_ONE = (
    *_BY_INTENT,
    Intent.WHY,
    Intent.FACT,
    Intent.DURATION,
    Intent.CHANGES,
    Intent.CATCH_UP,
    Intent.JUDGEMENT,
    Intent.DECISIONS,
    Intent.SAME,
)
_THE_RELEASE = re.compile(
    rf"\b(?:(?:{OCCASION})(?:e?s|ing)?\b|ship(?:s|ping)?\b|going live|(?:the|our|that) (?:\w+ )?(?:date"
    rf"|deadline)|make it"
    r"|on (?:track|schedule|course)|(?:it|we) (?:slip|move)|what(?:'s|s| is) (?:still )?(?:left|remaining)\W*$"
    r"|(?:everything|it all|we) be (?:done|ready|finished))",
    re.I,
)
_ASKING = re.compile(
    rf"\b(?:{_MOVED}|{_HOLDS}|{_LEFT}|{_FINISHED}|track|schedule|time|make|hit|meet|miss|ship\w*|launch\w*"
    rf"|releas\w+|live"
    r"|look\w*|going|status|progress|forecast|eta|late|due|work|tasks?|items?|things?|stuff|target|new|current"
    r"|original\w*"
    r"|main|big\w*|next|project|reasons?|date|deadline|week|official\w*|actual\w*|honest\w*|real\w*|open|shape"
    r"|stand\w*)\b",
    re.I,
)
_WHAT_COULD = re.compile(r"\bwhat (?:could|might|can) (\w+)", re.I)
_ABOUT_SPRINTS = [
    (intent, re.compile(words, re.I))
    for intent, words in (
        (
            Intent.RETRO,
            r"^(?!.*\b(?:(?:last|previous|from the|at the) retro|action|when|who|where)\b)"
            r"(?=.*\bretro).*\b(?:prep\w*|ready|draft|help|run|set up|material|agenda|points|bring|discuss|talk about"
            r"|cover|input|raise|notes|summary|together|need)\b|^\W*(?:sprint )?retro(?:spective)?(?: (?:time"
            r"|please))*\W*$"
            r"|\bhow did (?:the|this|our|last|the last) sprint go",
        ),
        (
            Intent.SPRINT_PLAN,
            r"\b(?:plan\w*|prep\w*|capacity|commit|take on|fit|go(?:es)? in\w*|put in\w*)\b.*\b(?:next|new"
            r"|coming|upcoming) sprint"
            r"|\b(?:help|prep\w*|ready|need)\b.*\b(?:sprint planning|plan(?:ning)? (?:the|a|our) sprint)"
            r"|^\W*(?:sprint planning|plan the sprint)"
            r"|\b(?:carr(?:y|ies|ying)|roll(?:s|ing)?|spill(?:s|ing)?) over\b.*\bsprint"
            r"|\bnext sprint\b.*\b(?:capacity|plan)",
        ),
        (
            Intent.SPRINT,
            r"^(?!.*\b(?:last|previous|next) sprint)(?:(?=.*\bsprint\b).*\b(?:how(?:'s| is| are| far)|status"
            r"|progress|goal|on track"
            r"|left|added|unplanned|crept|scope|done|open|finish|ends?|stand|update|summary)\b)",
        ),
    )
]


def aspect_of(text: str, intent: Intent) -> Aspect | None:
    """What the question would be asking of a milestone, if it is about one."""
    if intent not in _MAY_BE_ABOUT_ONE:
        return None
    if asks_for_a_forecast(text):
        return Aspect.FORECAST
    if asks_if_it_is_out(text) and not re.search(r"\b(?:going to|still)\b", text):
        return Aspect.DATE
    return next((aspect for aspect, words in _ASPECTS if words.search(text)), _BY_INTENT.get(intent))


def asks_for_a_forecast(text: str) -> bool:
    return bool(_FORECAST.search(text))


def asks_about_all(text: str) -> bool:
    """Whether it is like "which releases are at risk?"."""
    return bool(re.search(r"\b(?:milestones|releases|launches|deadlines)\b", text, re.I))


def asks_if_it_is_out(text: str) -> bool:
    return bool(
        re.match(
            r"(?:is|has|did|when did)\b.*\b(?:out|live|ship(?:ped)?|launch(?:ed)?|released?)(?: yet)?\W*$",
            text,
            re.I,
        )
    )


def means_the_release(text: str) -> bool:
    """Whether it speaks of a milestone without naming one, like "will we make it?"."""
    return bool(_THE_RELEASE.search(text))


def naming_words(topic: str, question: str) -> frozenset[str]:
    """The stems of a topic, without the words that any question about a date might have."""
    return name_words(_ASKING.sub(" ", topic)) - name_words(" ".join(_WHAT_COULD.findall(question)))


def sprint_intent(text: str) -> Intent | None:
    return next((intent for intent, words in _ABOUT_SPRINTS if words.search(text)), None)
