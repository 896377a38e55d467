"""What a message to the bot asks for, and which words name its subject. `training/` makes the weights."""

import re
from collections.abc import Container, Sequence
from enum import StrEnum
from math import sqrt

from bot.language.classifier import features, tokens
from bot.language.linear import trained

INTENTS, SUBJECTS = "intents", "subjects"

_VERSION = re.compile(r"[a-z]\d|\d\.\d|\d(?!st|nd|rd|th|[ap]m)[a-z]", re.I)
_ONE_TO_ONE = re.compile(r"\b(?:1|one)(?:[:-]|[- ]?(?:on|to|2)[- ]?)(?:1|one)s?\b", re.I)


class Intent(StrEnum):
    """What a message to the bot can ask for. `training/questions/README.md` defines each."""

    ABSENCES = "absences"
    ACTIONS = "actions"
    ATTENDANCE = "attendance"
    AWAITED = "awaited"
    BLOCKERS = "blockers"
    CATCH_UP = "catch_up"
    """It is no label of its own, but a question about changes that is the asker's own."""
    CHANGES = "changes"
    CONCERN = "concern"
    CURRENT_WORK = "current_work"
    DECISIONS = "decisions"
    DUE = "due"
    DURATION = "duration"
    EXPERTS = "experts"
    FACT = "fact"
    FINISHED_WORK = "finished_work"
    FIX = "fix"
    HELP = "help"
    JUDGEMENT = "judgement"
    NEEDS_ME = "needs_me"
    NEWCOMER = "newcomer"
    NEXT_TASK = "next_task"
    ONE_TO_ONE = "one_to_one"
    OVERLOAD = "overload"
    OWNER = "owner"
    PATTERN = "pattern"
    REMAINING = "remaining"
    REPORT = "report"
    REVIEWS = "reviews"
    RETRO = "retro"
    """Like the two for sprints, it is told by rule and is no label."""
    RISKS = "risks"
    ROLE = "role"
    ROOM = "room"
    SAME = "same"
    SPRINT = "sprint"
    SPRINT_PLAN = "sprint_plan"
    STATEMENT = "statement"
    STATUS = "status"
    THANKS = "thanks"
    WHEN = "when"
    WHY = "why"


def intent_tokens(text: str) -> list[str]:
    return tokens(_ONE_TO_ONE.sub("oneonone", text))


def intent_features(words: list[str], vocabulary: Container[str]) -> set[str]:
    """A sentence's features, and also the pairs of words that are near each other, as in "holding … up"."""
    known = [word for word in words if word in vocabulary or not word.isalpha()]
    near = {f"{word} … {later}" for at, word in enumerate(known) for later in known[at + 2 : at + 5]}
    return features(words, vocabulary) | near


def word_features(words: Sequence[str], vocabulary: Container[str]) -> list[set[str]]:
    """For each word as typed: what it is, and what stands around it."""
    spelt = [intent_tokens(word) for word in words]
    forms = [" ".join(t if t in vocabulary or not t.isalpha() else "_jargon" for t in each) for each in spelt]
    padded = ["^", "^", *(form.rstrip(" ?!") for form in forms), "$", "$"]
    found = []
    for at, own in enumerate(spelt):
        second_before, before, this, after, second_after = padded[at : at + 5]
        around = (f"<{before}", f"<<{second_before} {before}", f">{after}", f">>{after} {second_after}")
        found.append({*own, f"={this}", f"~{this[-3:]}", f"{before}+{this}", f"{this}&{after}", *around})
    return found


def intents_of(text: str) -> dict[Intent, float]:
    """The probability of each intent, likeliest first."""
    model, words = trained(INTENTS), intent_tokens(text)
    found = model.probabilities(intent_features(words, model.rows), 1 / sqrt(len(words) or 1))
    return {Intent(label): found[label] for label in sorted(found, key=lambda label: -found[label])}


def subject_of(text: str, least: float) -> str:
    """The words that are at least this likely to name the subject, and not only to ask."""
    model, words = trained(SUBJECTS), text.split()
    chosen = []
    for before, word, found in zip([".", *words], words, word_features(words, model.rows), strict=False):
        # The words that only ask are few. A ticket, a version or a word that no example has is a name for something.
        is_new = not any(name.startswith("=") and name != "=_jargon" and name in model.rows for name in found)
        is_a_name = (
            is_new or "_ref" in found or _VERSION.search(word) or (word.istitle() and before[-1].isalnum())
        )
        if model.probabilities(found)["subject"] >= (least**2 if is_a_name else least):
            chosen.append(word.strip('?!,;:“”"()~').rstrip("."))
    return " ".join(chosen)
