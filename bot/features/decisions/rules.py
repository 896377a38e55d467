"""Finding the standing rule that a decision states."""

import re
from datetime import date

from bot.core.text import MENTION, mentioned
from bot.language.dates.due import split_until
from bot.language.dates.periods import without_dates
from bot.language.reading import content_words
from bot.tracking.decisions import Rule

_WORK_ON = (
    r"(?:(?:to )?be (?:assigned(?: to)?|given|put on|on|doing|taking|working on|handling)"
    r"|work on|take(?: on)?|pick up|touch|do|get|own|handle)"
)
_NOT = (
    r"(?:(?:should |must |will |can |does |is )(?:not|no longer|never)|(?:should|must|wo|ca|does|is)n't|cannot"
    r"|is not to|no longer|never)"
)
_GIVE = r"(?:assign|give|send|route)"
_DO_NOT = r"(?:do not|don't|never|stop|avoid|no more|let's not|we (?:won't|will not|shouldn't|should not))"
_GIVING = r"(?:assign(?:ing)?|give|giving|send(?:ing)?|route|routing|suggest(?:ing)?)"
_OFF = (
    r"(?:keep|keeping|take|taking|move|moving|leave) @ (?:off|away from|out of) (?P<area>.+)",
    r"keep (?P<area>.+) (?:away from|off) @(?:'s plate)?",
    r"@ (?:is|stays|(?:should|will|must|to) (?:stay|be|be kept)|comes|moves|is (?:moving|rotating|stepping)) "
    r"(?:now )?(?:off|away from|out of|back from) (?P<area>.+)",
    r"@ (?:needs|gets|takes|is taking) a break from (?P<area>.+)",
    r"@ (?:stops|(?:should|will) stop) (?:working on|doing|taking) (?P<area>.+)",
    rf"@ {_NOT} (?:{_WORK_ON}s?|works on|working on|doing|on) (?P<area>.+)",
    rf"{_DO_NOT} (?:{_GIVING}|put|putting) @ (?:to |on |for )?(?P<area>.+)",
    rf"{_DO_NOT} {_GIVING} (?P<area>.+) to @",
    rf"(?P<area>.+?) {_NOT} (?:go|goes|be (?:assigned|given)) to @",
    r"no (?:more )?(?P<area>.+?) (?:for|(?:goes |should go )?to) @",
)
_ON = (
    r"(?:keep|put) @ on (?P<area>.+)",
    r"@ (?:now |will |should |to )?(?:owns?|handles?|leads?|takes?(?: over| on)?|stays? on|gets? all) (?P<area>.+)",
    r"@ (?:is|will be) (?:now )?(?:(?:the|our) (?:new )?(?:owner|lead|go-to(?: person)?) (?:of|for|on)"
    r"|responsible for|in charge of|taking over|owning|handling) (?P<area>.+)",
    r"(?P<area>.+?) (?:always |should |will |must |now )*(?:goes|go|belongs?) to @",
    r"(?P<area>.+?) (?:is|are|will be|should be) (?:now )?(?:(?:owned|handled) by|assigned to) @",
    rf"(?:always )?{_GIVE} (?P<area>.+) to @",
)
_LEAD_IN = re.compile(
    r"^(?:(?:from now on|going forward|for now|from today|please|we (?:have )?(?:agreed|decided)(?: that| to)?"
    r"|let's(?! not)|we(?:'re| are)(?= \w+ing\b))[, ]+)+",
    re.I,
)
_AFTERTHOUGHT = re.compile(
    r"[.;:]\s|,\s(?:he|she|they|it|we|as|to)\b|,?\s(?:because|since|so|while)\b|\s[-–—]\s|\s\(", re.I
)
_TIME = re.compile(
    r",?\s(?:for now|from now on|going forward|any ?more|for a (?:while|bit)|for the time being)$", re.I
)
# What is left of "is off sick today" or "takes Friday off", which are absences.
_NO_AREA = re.compile(r"(?:off|sick|on|from|the|a|day|\W)*+", re.I)
_PADDING = re.compile(
    r"^(?:(?:all|any|more|new|future|of|the) )+|(?:[ -]related)?(?: (?:work|tasks?|tickets|issues|bugs|stuff))$",
    re.I,
)
_HEDGE = re.compile(r"\b(?:not|no|never|unless|except|if|when|maybe)\b|n't", re.I)
LONGEST_RULE = 300


def rule_in(text: str, today: date) -> Rule | None:
    """The rule that a decision plainly states about one person, if it does."""
    people = mentioned(text)
    clause = _AFTERTHOUGHT.split(MENTION.sub("@", text).replace("’", "'"))[0]
    if len(people) != 1 or len(clause) > LONGEST_RULE:
        return None
    clause = _TIME.sub("", _LEAD_IN.sub("", " ".join(clause.split()).rstrip(".!")))
    clause, until = split_until(clause, today)
    for keeps_on, patterns in ((False, _OFF), (True, _ON)):
        for pattern in patterns:
            if (match := re.fullmatch(pattern, clause, re.I)) and not _HEDGE.search(match["area"]):
                area = _PADDING.sub("", match["area"])
                is_area = content_words(area) and not _NO_AREA.fullmatch(without_dates(area))
                return Rule(people[0], keeps_on, area, until) if is_area else None
    return None
