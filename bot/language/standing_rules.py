"""Finding the standing rules that a text states: who is kept on which work, or off it, and when."""

import re
from datetime import date

from bot.core.roles import ANY_WORK, Rule
from bot.core.text import MENTION
from bot.language.dates.periods import without_dates
from bot.language.dates.spans import split_span
from bot.language.people import Clause, clauses_of
from bot.language.words import content_words

_WORK_ON = (
    r"(?:(?:to )?be (?:assigned(?: to)?|given|put on|on|doing|taking|working on|handling)"
    r"|work on|take(?: on)?|pick up|touch|do|get|own|handle)"
)
_NOT = (
    r"(?:(?:should|must|will|can|does|do|is|are) (?:not|no longer|never)"
    r"|(?:should|must|wo|ca|does|do|is|are)n't|cannot|(?:is|are) not to|no longer|never)"
)
_GIVE = r"(?:assign|give|send|route)"
_DO_NOT = r"(?:do not|don't|never|stop|avoid|no more|let's not|we (?:won't|will not|shouldn't|should not))"
_GIVING = r"(?:assign(?:ing)?|give|giving|send(?:ing)?|route|routing|suggest(?:ing)?)"
_OFF = (
    r"(?:(?:keep|take|move|leave|pull|rotate|keeping|taking|moving|pulling) )?@ "
    r"(?:off(?: of)?|away from|out of|clear of) (?P<area>.+)",
    r"(?:keep|take) (?P<area>.+) (?:away from|off) @(?:'s plate)?",
    r"@(?:'s|'re| is| are| stays?| (?:should|will|must|to) (?:stay|be|be kept|keep|come)| comes?| moves?"
    r"| (?:is|are) (?:moving|rotating|stepping|coming)) (?:now |both )?(?:off|away from|out of|back from) (?P<area>.+)",
    r"@ (?:needs?|gets?|takes?|(?:is|are) taking) a break from (?P<area>.+)",
    r"@ (?:stops?|(?:should|will) stop) (?:working on|doing|taking) (?P<area>.+)",
    rf"@ {_NOT} (?:{_WORK_ON}s?|works on|working on|doing|on) (?P<area>.+)",
    rf"neither @ (?:should |will |is to )?{_WORK_ON}s? (?P<area>.+)",
    rf"{_DO_NOT} (?:{_GIVING}|put|putting) @ (?:to |on |for )?(?P<area>.+)",
    rf"{_DO_NOT} {_GIVING} (?P<area>.+) to @",
    rf"(?P<area>.+?) {_NOT} (?:go|goes|be (?:assigned|given)) to @",
    r"no (?:more )?(?P<area>.+?) (?:for|(?:goes |should go )?to) @",
    r"(?P<area>nothing .+?) (?:for|(?:goes |should go )?to) @",
)
_ORDERED_ON = (
    r"(?:keep|put) @ on (?P<area>.+)",
    rf"(?:only|(?:nobody|no one) but) @ (?:should |may |can |will )?(?:{_WORK_ON}(?:e?s)?|works on) (?P<area>.+)",
    r"(?P<area>.+?) (?:always |should |will |must |now )*(?:goes|go) to @",
    rf"(?:always )?{_GIVE} (?P<area>.+) to @",
)
_ON = (
    *_ORDERED_ON,
    r"@ (?:now |will |should |to )?(?:owns?|handles?|leads?|takes?(?: over| on)?|stays? on|gets? all) (?P<area>.+)",
    r"@ (?:is|are|will be) (?:now )?(?:(?:the|our) (?:new )?(?:owner|lead|go-to(?: person)?)s? (?:of|for|on)"
    r"|responsible for|in charge of|taking over|owning|handling) (?P<area>.+)",
    r"(?P<area>.+?) (?:now )?belongs? to @",
    r"(?P<area>.+?) (?:is|are|will be|should be) (?:now )?(?:(?:owned|handled) by|assigned to) @",
)
_LEAD_IN = re.compile(
    r"^(?:(?:from now on|going forward|for now|from today|please|we (?:have )?(?:agreed|decided)(?: that| to)?"
    r"|let's(?! not)|we(?:'re| are)(?= \w+ing\b))[, ]+)+",
    re.I,
)
_AFTERTHOUGHT = re.compile(
    r":\s|,\s(?:it|we|as|to|please)\b|,?\s(?:because|since|so|while)\b|\s[-–—]\s|\s\(|\splease$", re.I
)
_TIME = re.compile(
    r",?\s(?:for now|from now on|going forward|any ?more|for a (?:while|bit)|for the time being)$", re.I
)
# What is left of "is off sick today" or "takes Friday off", which are absences.
_NO_AREA = re.compile(r"(?:off|sick|on|from|the|a|day|\W)*+|(?:to|for|in|at|with|on(?![- ]call))\b.*", re.I)
_PADDING = re.compile(
    r"^(?:(?:all|any|more|new|future|of|the|(?:any|every|no)thing(?: to do with| touching| about)?) )+"
    r"|(?:[ -]related)?(?: (?:work|tasks?|tickets|issues|bugs|stuff|questions|requests))$|[ -]related$",
    re.I,
)
_ANYTHING = re.compile(
    r"(?:(?:any|no)thing (?:new|else|more)|(?:any |more |new )+(?:work|tasks|tickets)|work|tasks)", re.I
)
_ONE_TASK = re.compile(r"(?:it|this|that)(?: one| task)?(?:$|,)", re.I)
_CONDITION = re.compile(r"\b(?:unless|except|if|when|maybe)\b", re.I)
_DENIAL = re.compile(r"\b(?:not|no|never)\b|n't", re.I)
_LIST_JOINT = re.compile(r"[,/;:|()&]| (?:and|or|nor|[-–—+]) ")
LONGEST_RULE = 300


def rules_in(text: str, author: str, today: date) -> tuple[Rule, ...]:
    """The rules that a text plainly states. Its names are mentions."""
    return tuple(
        dict.fromkeys(rule for clause in clauses_of(text, author) for rule in rules_of(clause, today))
    )


def rules_of(clause: Clause, today: date, only_orders: bool = False) -> list[Rule]:
    """A clause's rule for each of its people. With `only_orders`, saying who owns an area makes no rule."""
    if len(clause.text) > LONGEST_RULE or _CONDITION.search(clause.sentence):
        return []
    text, since, until = split_span(_LEAD_IN.sub("", clause.text), today)
    text = _TIME.sub("", _AFTERTHOUGHT.split(_LEAD_IN.sub("", text))[0])
    for keeps_on, patterns in ((False, _OFF), (True, _ORDERED_ON if only_orders else _ON)):
        for pattern in patterns:
            if (match := re.fullmatch(pattern, text, re.I)) and not _DENIAL.search(match["area"]):
                area = _area(match["area"], keeps_on)
                return [Rule(person, keeps_on, area, until, since) for person in clause.people if area]
    return []


def is_worded_as_a_rule(text: str) -> bool:
    """Whether a text that names nobody has the words of a rule, as it does when a name is misspelt."""
    return bool(re.search(r"\b(?:keep|take) @?\w+ (?:off|away from)\b|n't (?:assign|give)\b", text, re.I))


def listed_areas(text: str) -> list[str]:
    """Each area of a list such as "payroll, stock and the tills"."""
    parts = (_PADDING.sub("", part.strip()) for part in _LIST_JOINT.split(text))
    return [part.strip(" .!") for part in parts if content_words(part)]


def _area(words: str, keeps_on: bool) -> str | None:
    if _ANYTHING.fullmatch(words):
        return None if keeps_on else ANY_WORK
    area = _PADDING.sub("", words)
    if _ONE_TASK.match(area):
        return None
    is_one = content_words(area) and not _NO_AREA.fullmatch(without_dates(area)) and not MENTION.search(area)
    return area if is_one else None
