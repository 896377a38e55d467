"""What a team has decided, and the standing rules among it."""

import re
from calendar import monthrange
from dataclasses import dataclass
from datetime import date, timedelta

from bot.domain.errors import UserError
from bot.domain.reading import content_words, parse_day
from bot.domain.text import MENTION, mentioned
from bot.domain.updates import Source


@dataclass(frozen=True)
class Rule:
    """Keeps a person on an area, or off it."""

    person: str
    keeps_on: bool
    area: str
    until: date | None = None

    def holds(self, today: date) -> bool:
        return self.until is None or today <= self.until

    def names(self, task: str) -> bool:
        """Whether the task uses most of the words of the area, or of one area in a list."""
        words = set(content_words(task))
        areas = (set(content_words(area)) for area in re.split(r",|/| and | or ", self.area))
        return any(2 * len(area & words) > len(area) for area in areas)


@dataclass(frozen=True)
class Decision:
    id: str
    channel: str
    text: str
    by: str
    source: Source
    rule: Rule | None = None
    standing: bool = True
    replaced_by: str | None = None


_WORK_ON = r"(?:be (?:assigned|given|put on)|work on|take(?: on)?|touch|do|get|own|handle)"
_NOT = r"(?:should not|shouldn't|must not|mustn't|will not|won't|does not|doesn't|is not to|no longer|never)"
_OFF = (
    r"(?:keep|take|move) @ (?:off|away from|out of) (?P<area>.+)",
    r"@ (?:is|stays|should stay|will stay|comes|moves) (?:off|away from|out of) (?P<area>.+)",
    rf"@ (?:should )?{_NOT} {_WORK_ON}s? (?P<area>.+)",
    r"(?:do not|don't|never) (?:assign|give) @ (?P<area>.+)",
    r"(?:do not|don't|never) (?:assign|give|send) (?P<area>.+) to @",
    r"(?:do not|don't|never) put @ on (?P<area>.+)",
    r"no (?:more )?(?P<area>.+) for @",
)
_ON = (
    r"(?:keep|put) @ on (?P<area>.+)",
    r"@ (?:now |will |should )?(?:owns?|handles?|leads?|takes?(?: over)?|stays? on) (?P<area>.+)",
    r"@ is (?:now )?(?:the owner of|responsible for|in charge of) (?P<area>.+)",
    r"(?P<area>.+?) (?:always |should |will )?(?:goes|go|belongs?) to @",
    r"(?:always )?(?:assign|give|send) (?P<area>.+) to @",
)
_LEAD_IN = re.compile(r"^(?:from now on|going forward|for now|please)[, ]+", re.I)
_AFTERTHOUGHT = re.compile(r"[.;:]\s|,\s(?:he|she|they|it|as)\b|,?\s(?:because|since|so)\b|\s[-–—]\s", re.I)
_TIME = re.compile(r"\s(?:for now|from now on|going forward|any ?more|for a while)$", re.I)
_UNTIL = re.compile(
    r"\s(?:(?:until|till|through) (?P<day>.+)|(?:for (?:the rest of )?)?(?:this|the) (?P<unit>week|month|quarter|year)"
    r"|(?:for |during )?(?:this|the next) (?:\w+ )?(?:sprint|release|cycle|day|week|month)s?)$",
    re.I,
)
_PADDING = re.compile(r"^(?:(?:all|any|more|of|the) )+|(?: (?:work|tasks|tickets|issues|stuff))$", re.I)
_HEDGE = re.compile(r"\b(?:not|no|never|unless|except|if|when|maybe)\b|n't", re.I)
LONGEST_RULE = 300


def rule_in(text: str, today: date) -> Rule | None:
    """The rule that a decision plainly states about one person, if it does."""
    people = mentioned(text)
    clause = _AFTERTHOUGHT.split(MENTION.sub("@", text).replace("’", "'"))[0]
    if len(people) != 1 or len(clause) > LONGEST_RULE:
        return None
    clause = _TIME.sub("", _LEAD_IN.sub("", " ".join(clause.split()).rstrip(".!")))
    until = None
    if ending := _UNTIL.search(clause):
        clause, until = clause[: ending.start()], _last_day(ending["day"], ending["unit"], today)
    for keeps_on, patterns in ((False, _OFF), (True, _ON)):
        for pattern in patterns:
            if (match := re.fullmatch(pattern, clause, re.I)) and not _HEDGE.search(match["area"]):
                area = _PADDING.sub("", match["area"])
                return Rule(people[0], keeps_on, area, until) if content_words(area) else None
    return None


def _last_day(day: str | None, unit: str | None, today: date) -> date | None:
    """None where the end is not a day that we can know, as with a sprint. The reply then names no end."""
    if unit and unit.lower() == "week":
        return today + timedelta(days=6 - today.weekday())
    if unit:
        months = {"month": 1, "quarter": 3, "year": 12}[unit.lower()]
        month = today.month + -today.month % months
        return date(today.year, month, monthrange(today.year, month)[1])
    try:
        return parse_day(day, today) if day else None
    except UserError:
        return None
