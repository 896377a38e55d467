"""Catching an English sentence that says the opposite of the facts which it cites."""

import re
from collections.abc import Sequence

from bot.core.text import MENTION, mentioned
from bot.language.wording import terms
from bot.tracking.facts import Fact, Status

_OPEN = (Status.WORKING, Status.GIVEN, Status.BLOCKED)
_OVER = (Status.FINISHED, Status.FINISHED_LATE, Status.WAS_BLOCKED)

_DENIAL = re.compile(
    r"\b(?:no|not|nothing|nobody|none|neither|never|cannot|without|unclear|unknown)\b|n['’]t\b", re.I
)
_NOT_YET = re.compile(
    r"\b(?:until|before|once|when|if|will|should|must|needs?|to be|due|yet|almost|nearly|still)\b", re.I
)
_ENDED = re.compile(
    r"\b(?:done|finished|completed?|shipped|merged|resolved|fixed|unblocked|delivered|closed|no longer)\b",
    re.I,
)
_GOING_ON = re.compile(
    r"\b(?:is|are|remains?) (?:still |currently )?"
    r"(?:open|blocked|stuck|waiting|held up|in progress|working on|unfinished)\b"
    r"|(?:\bnot|n['’]t)(?: yet| been| be)* (?:done|finished|completed?|shipped|resolved)\b",
    re.I,
)
_SUPERSEDED = re.compile(
    r"\b(?:earlier|before|previous\w*|original\w*|initial\w*|first|"
    r"replac\w+|revers\w+|chang\w+|had|no longer|old)\b",
    re.I,
)
_WAITS_ON = re.compile(
    rf"{MENTION.pattern}[^<,;]*\b(?:wait\w* (?:on|for)|blocked (?:by|on))[^<,;]*{MENTION.pattern}"
)
_CLAUSE_END = re.compile(r"[,;:]| (?:and|but|while|whereas) ")


def is_a_denial(sentence: str) -> bool:
    return bool(_DENIAL.search(sentence))


def reversal_in(sentence: str, cites: Sequence[Fact]) -> str | None:
    """The way in which the sentence contradicts the fields of its facts, if it does. A message has no such fields."""
    if all(fact.status is Status.REPLACED for fact in cites) and not _SUPERSEDED.search(sentence):
        return "a replaced decision given as current"
    for waiter, awaited in _WAITS_ON.findall(sentence):
        waits = {(fact.person, fact.waiting_on) for fact in cites}
        if (awaited, waiter) in waits and (waiter, awaited) not in waits:
            return "a wait the wrong way round"
    clauses = [each for each in _CLAUSE_END.split(sentence) if len(each.split()) > 1]
    return next(
        filter(None, (_reversal_in_clause(clause, cites, len(clauses) == 1) for clause in clauses)), None
    )


def _reversal_in_clause(clause: str, cites: Sequence[Fact], is_whole: bool) -> str | None:
    about = [fact for fact in cites if terms(clause) & terms(fact.text)] or (cites if is_whole else ())
    if not about:
        return None
    written = " ".join(fact.text for fact in about)
    is_done = _ENDED.search(clause) and not (
        _DENIAL.search(clause.replace("no longer", "")) or _NOT_YET.search(clause)
    )
    if is_done and all(fact.status in _OPEN for fact in about) and not _ENDED.search(written):
        return "open work given as done"
    if _GOING_ON.search(clause) and all(fact.status in _OVER for fact in about):
        return "finished work given as open"
    involved = {
        p for fact in about for p in (fact.person, fact.waiting_on, fact.chosen_over, *mentioned(fact.text))
    }
    doer = MENTION.match(clause.strip())
    if doer and doer[1] not in involved and all(fact.status in (*_OPEN, *_OVER) for fact in about):
        return "one person's work given as another's"
    return None
