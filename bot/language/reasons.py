"""Finding a reason in people's words, and telling what kind of reason it is."""

import re

from bot.language.classifier import Label, classify

_REASON = re.compile(
    r"\b(?:because|bc|cause[ds]?|reason|due to|turn(?:s|ed) out|so (?:we|i|every)|since (?:we|it))\b", re.I
)
_MORE_THAN_PLANNED = re.compile(
    r"\b(?:(?:\w+er|more(?: \w+)?) than|scope|underestimat\w+|had to|delay\w*)\b", re.I
)
_SKILL = re.compile(
    r"\b(?:know\w*|knew|expert\w*|experience\w*|familiar|context|wrote|built|made|designed|own(?:s|ed|er)|skill\w*"
    r"|(?:better|best|good|stronger) (?:at|with|fit|suited|on|in)|(?:did|done) (?:it|this|that|the last)|learn\w*"
    r"|(?:her|his|their) (?:area|code|thing|service|domain|job))\b",
    re.I,
)
_CIRCUMSTANCE = re.compile(
    r"\b(?:away|off|out|ooo|pto|holidays?|vacation|leave|leaving|sick|ill|travel\w*|conference|(?:un)?availab\w+|free"
    r"|busy|swamped|slammed|overloaded|stretched|tied up|booked|plate|load|workload|capacity|bandwidth|room|time"
    r"|enough|too much|a lot on|hands|on[- ]call|focus\w*|priorit\w+|urgent|deadline|turn|this once|around|back"
    r"|(?:this|that|next|all) (?:week|sprint|month)|today|tomorrow|appointment|break)\b",
    re.I,
)
_DENIED = re.compile(r"\b(?:not|nothing) (?:about|to do with|a question of) \w+", re.I)


def gives_a_reason(sentence: str) -> float:
    """A cause is often told with no word for it, as a plain fact or as what the work waits for."""
    return (
        1.0
        if _REASON.search(sentence)
        else 0.55 * classify(sentence).of(Label.TALK, Label.WAITING, Label.CLEARED)
    )


def explains_a_delay(sentence: str) -> bool:
    return bool(_REASON.search(sentence) or _MORE_THAN_PLANNED.search(sentence))


def is_circumstance(reason: str) -> bool:
    """Whether the reason for a choice of owner is only who had the time, and says nothing of who is able."""
    return bool(_CIRCUMSTANCE.search(reason)) and not _SKILL.search(_DENIED.sub("", reason))


def is_a_reason_for_a_choice(text: str) -> bool:
    """Whether a remark is like "because she knows this code" or "@Kit is away that week"."""
    opens = re.match(r"(?:(because|bc|reason|since)|s?he|they|it's|<@)\b", text, re.I)
    return bool(opens and "?" not in text and (opens[1] or _SKILL.search(text) or _CIRCUMSTANCE.search(text)))
