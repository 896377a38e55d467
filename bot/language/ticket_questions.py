"""What a question asks of a tracker."""

import re
from enum import StrEnum

from bot.language.wording import wording


class Which(StrEnum):
    """The lists that can be asked for. Each value completes "tickets that"."""

    UNREVIEWED = "are open with no reviewer"
    UNASSIGNED = "are open with no assignee"
    REOPENED = "were reopened"
    DROPPED = "were dropped"
    OVERDUE = "are past their date"
    DONE = "were done"
    OPEN = "are open"


_SIGNS = {
    Which.UNREVIEWED: r"\b(?:no|without|needs?|lack\w*|missing)(?: an?| any)? reviewers?\b",
    Which.UNASSIGNED: r"\bun(?:assigned|owned|claimed)\b|\b(?:no|without|needs?)(?: an| any)? (?:owner|assignee)s?\b",
    Which.REOPENED: r"\bre-?open\w*",
    Which.DROPPED: r"\b(?:dropped|cancell?ed|abandoned)\b",
    Which.OVERDUE: r"\b(?:overdue|late|past due)\b",
    Which.DONE: r"\b(?:merged?|closed?|done|finish\w*|resolved?|completed?|landed|shipped)\b",
}
_PULLS = r"\bprs?\b|\bpull requests?\b|\bmerged?\b"
_TICKETS = r"\btickets?\b|\b(?:jira|github|linear|tracker)\b(?: issues?)?"
_SEVERAL = re.compile(
    r"\bprs\b|\bpull requests\b|\btickets\b|\bmerged?\b|\bre-?opened\b|\b(?:jira|github|linear) issues\b",
    re.I,
)
_OF_ITS_STATE = (
    r"\b(?:history|timeline|happen\w*|status|state|stands?|going|progress|ready|draft|open|review\w*|approved?|"
    r"assign\w*|own\w*|due|dates?|deadline|moved?|changed?|stuck|blocked|still|doing|yet|get|got|list|show)\b"
)
_NO_SUBJECT = re.compile(
    "|".join((r"[\w.-]+/(?=[\w.-]+#)", *_SIGNS.values(), _PULLS, _TICKETS, _OF_ITS_STATE)), re.I
)
_OF_WAITS_OR_DATES = re.compile(
    r"\b(?:wait|await|block|stuck|h[eo]ld|due|risk|ow(?:e|ing)|need|review(?:ing|ed))", re.I
)
_DISAGREES = re.compile(r"\b(?:disagree\w*|mismatch\w*|out of (?:date|sync)|contradict\w*)", re.I)
_WHO_COULD_REVIEW = re.compile(
    r"\bwho(?: else)?(?:'s| is)? (?:can|could|should|might|free to) review\b", re.I
)


def subject_of(topic: str) -> tuple[str, ...]:
    """The stems of a topic, without the words that only speak of a ticket or of its state."""
    return wording(_NO_SUBJECT.sub(" ", topic)).subject


def speaks_of_pulls(question: str) -> bool:
    return bool(re.search(_PULLS, question, re.I))


def speaks_of_a_review(text: str) -> bool:
    return speaks_of_pulls(text) or bool(re.search(r"\breview", text, re.I))


def speaks_of_a_tracker(question: str) -> bool:
    return speaks_of_pulls(question) or bool(re.search(_TICKETS, question, re.I))


def list_wanted(question: str, names_someone: bool) -> Which | None:
    """There is none for a question about waits or dates, which what people say bears on too."""
    if not (_SEVERAL.search(question) or (names_someone and speaks_of_a_tracker(question))):
        return None
    plain = None if _OF_WAITS_OR_DATES.search(question) else Which.OPEN
    return next((which for which, sign in _SIGNS.items() if re.search(sign, question, re.I)), plain)


def asks_for_disagreements(question: str) -> bool:
    return speaks_of_a_tracker(question) and bool(_DISAGREES.search(question))


def asks_for_a_reviewer(question: str) -> bool:
    return bool(_WHO_COULD_REVIEW.search(question))
