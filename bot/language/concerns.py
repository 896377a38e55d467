"""Telling a worry about someone's workload from other worries, and from the end of one."""

import re

_WORKLOAD = re.compile(
    r"\b(?:stretch|over-?(?:load|work|whelm|commit|extend|book)|swamp|slammed|drown|buried|snowed|underwater"
    r"|burn(?:t|ed|ing)?[ -]?out|exhaust|tired|fried|frazzled|stress|pressure|busy|plate|workload|capacity|bandwidth"
    r"|juggl|maxed|spread\b|too (?:much|many|hard)|so much|a lot on|enough on|weekends|overtime|breather|a break"
    r"|(?:late|long) (?:nights|hours|days)|working (?:late|nights)|(?:go|take it) easy|lighter|ease off|keep up"
    r"|(?:any|no)thing (?:new|else|more)|(?:new|more) (?:work|tasks))",
    re.I,
)
_TOO_MUCH = re.compile(
    r"@(?:'s| is| are| has| have| seems?| looks?| sounds?| feels?) (?:(?!not\b|on\b|no\b)\w+ ){0,3}"
    r"(?:stretched|over-?(?:load|work|whelm|commit|extend)ed|swamped|slammed|drowning|snowed under|exhausted"
    r"|burn(?:t|ed|ing)[ -]?out|maxed out|spread (?:\w+ )?thin|too much|(?:a lot|enough) on)\b",
    re.I,
)
_TO_SPARE = re.compile(
    r"\b(?:(?:can|could|would) (?:you|we)|please) (?:\w+ )?(?:go easy|take it easy|ease (?:off|up)|lay off|spare"
    r"|give \S+ (?:a (?:break|breather|rest)|less|fewer)"
    r"|(?:not|stop|avoid) (?:\w+ ){1,2}\S+ (?:anything|more|so much))",
    re.I,
)
_CALLED_OFF = re.compile(
    r"\b(?:(?:drop|forget|remove|clear|cancel|withdraw|lift|scratch|ignore|delete|undo)"
    r" (?:(?:it|that|this)(?=\W*$|,| about| please)"
    r"|what i (?:said|told)|(?:the|my|that|this) (?:\S+ )?(?:concern|worry))"
    r"|never ?mind(?=\W*$|,| about)|(?:not|no longer) (?:worried|concerned)(?! about [a-z]))\b",
    re.I,
)
_ALL_IS_WELL = re.compile(
    r"(?:\b(?:not|no longer|less)|n't) (?:so |as |that )?(?:worried|concerned|stretched|overloaded|swamped)\b"
    r"|(?:\b(?:is|are|seems?|doing)|'s) (?:fine|ok|okay|alright|better)\b(?! (?:with|to|at|than)\b)"
    r"|\b(?:no need to|stop|don't|do not|needn't) (?:worry|go(?:ing)? easy)"
    r"|\bhas (?:room|capacity|time) again\b",
    re.I,
)


def is_about_workload(text: str) -> bool:
    return bool(_WORKLOAD.search(text))


def says_has_too_much(clause: str) -> bool:
    """Whether a clause plainly says so of its person, who is "@" in it."""
    return bool(_TOO_MUCH.search(clause))


def asks_to_spare(text: str) -> bool:
    """Whether the text is like "could you go easy on her?"."""
    return bool(_TO_SPARE.search(text))


def calls_something_off(text: str) -> bool:
    """Whether the text is like "drop it" or "never mind", which need name nobody."""
    return "?" not in text and bool(_CALLED_OFF.search(text.replace("’", "'")))


def may_end_a_concern(text: str) -> bool:
    """Whether the text would end a concern about someone whom it names."""
    return calls_something_off(text) or (
        "?" not in text and bool(_ALL_IS_WELL.search(text.replace("’", "'")))
    )
