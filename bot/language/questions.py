"""What a question is after: whom, what, when, and which kind of fact."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum

from bot.core.calendar import DAY
from bot.core.people import Person
from bot.core.team import Team
from bot.core.text import MENTION, mentioned
from bot.core.updates import Period
from bot.language.dates.periods import period_in, without_dates
from bot.language.dates.resolving import Anchor
from bot.language.reading import content_words

LONGEST_QUESTION = 1000


class Intent(StrEnum):
    """The kind of answer that a question asks for."""

    NEXT_TASK = "next_task"
    PATTERN = "pattern"
    EXPERTS = "experts"
    DECISIONS = "decisions"
    BLOCKERS = "blockers"
    RISKS = "risks"
    ATTENDANCE = "attendance"
    CHANGES = "changes"
    ABSENCES = "absences"
    OVERLOAD = "overload"
    ROOM = "room"
    CURRENT_WORK = "current_work"
    FINISHED_WORK = "finished_work"
    ANYTHING = "anything"


@dataclass(frozen=True)
class Question:
    """A question, taken apart into its intent, topic, people and period."""

    text: str
    intent: Intent
    topic: str = ""
    people: tuple[str, ...] = ()
    period: Period | None = None
    namesakes: tuple[str, ...] = ()
    """The people whom a bare name could mean, when there are several."""

    def after(self, earlier: "Question") -> "Question":
        """This question as a follow-up, which keeps from the earlier one what it does not say itself."""
        intent = earlier.intent if self.intent is Intent.ANYTHING else self.intent
        if self.topic:
            return replace(self, intent=intent)
        return replace(self, intent=intent, topic=earlier.topic, people=self.people or earlier.people)


_SOMEONE_IS = (
    r"(?:who(?:'s| is| will be)|(?:is|are|will|does) (?:anyone|anybody|<@\w+>)(?: be| come| still)?)"
)
_LAST = r"(?= *(?:[?.!]|$|on\b|until\b|now\b|right now\b))"
_WANTS = {
    Intent.NEXT_TASK: r"what (?:should|could|can|shall) \S+ (?:pick up|work on|take|do|help with)(?: next)?",
    Intent.PATTERN: r"go(?:ne|es)? wrong|went wrong|usually|typically|tends? to|patterns?|keeps? happening",
    Intent.EXPERTS: r"who (?:else )?(?:knows?|understands|(?:has |have )?(?:worked|experience|done)|(?:can|could) help"
    r"|(?:should|can|do) i (?:ask|talk to)|is familiar)|experts?|go-to(?: person)?",
    Intent.DECISIONS: r"decid\w+|decisions?|agreed?|chose",
    Intent.BLOCKERS: r"block(?:ed|ers?|ing)|stuck|held up|holding \S+ up|waiting (?:on|for)",
    Intent.RISKS: r"(?:(?:at )?risks?|overdue|late|slipping|stalled|behind)"
    r"(?= *(?:[?.!]|$|(?:on|in|for|with|at|do|are|right|now)\b))",
    Intent.ATTENDANCE: r"who (?:hasn't|has not|didn't|did not|forgot to|never) "
    r"(?:yet )?(?:post|report|check|submit)\w*",
    Intent.CHANGES: r"what(?:'s| has| have)? (?:changed|happened|new)|(?:did|have) i miss(?:ed)?|catch me up"
    r"|recap|summar\w+",
    Intent.ABSENCES: rf"{_SOMEONE_IS} (?:away|off|out|back|in|around|ooo|out of office"
    rf"|on (?:leave|holiday|vacation)){_LAST}",
    Intent.OVERLOAD: r"(?:who(?:'s| is)|is (?:anyone|anybody)) (?:too )?(?:busy|busiest|overloaded|swamped)(?! with)",
    Intent.ROOM: r"(?:has|have) (?:any |some |spare )*(?:room|time|capacity|bandwidth)|workload"
    rf"|{_SOMEONE_IS} (?:free|available|busy|overloaded)(?! with)",
    Intent.CURRENT_WORK: r"(?:is|are|am|'s)\b.{0,40}?\b(?:working on|doing|up to|busy with)|on \S+ plate",
    Intent.FINISHED_WORK: r"(?:what|which)\b.{0,40}?\b(?:finish(?:ed)?|ship(?:ped)?|completed?|done|deliver(?:ed)?)",
}
_PATTERNS = {intent: re.compile(rf"\b(?:{pattern})\b", re.I) for intent, pattern in _WANTS.items()}
_FRAME = re.compile(
    r"\b(?:what|who|whom|when|where|why|which|how|is|are|am|was|were|do|does|did|has|have|had|we|i|me|my|our|you"
    r"|can|could|should|please|tell|show|about|know|knows|happening|happened|going|status|latest|news|anyone"
    r"|anybody|everyone|anything|else|team|people|now|currently|right now|recently|lately|before|work|working|worked"
    r"|doing|up to|on|with|like this|finish|finished|ship|shipped|done|completed|busy|plate|there|any|not|instead"
    r"|thanks|thank|hi|hey|hello|then|and|be|take|it|this|that|them)\b(?:'s)?|'s\b|[?!]",
    re.I,
)
# These say what kind of answer is wanted. Beside any other word they may be part of a topic: "open source".
_NO_TOPIC = re.compile(
    r"(?:(?:the|a|an|of|all|at|in|for|so|far|yet|still|just|here|moment|currently|current|open|active|main|top|big"
    r"|biggest|worst|recent|new|key|list|give|get|got|made|make|been|taken|other|outstanding|tasks?|items?|things"
    r"|updates?|progress|overview|project|channel|assigned|to|next|most|longest|oldest|someone|each|person|us)"
    r"\b\W*|\W)*+",
    re.I,
)
_ABOUT_ME = re.compile(
    r"\b(?:am i|did i|have i|i am|my|(?:waiting (?:on|for)|blocking|assigned to) me)\b",
    re.I,
)
_PRESENT_TENSE = re.compile(r"\b(?:is|are|am)\b|'s\b", re.I)
_WHILE_AWAY = re.compile(r"\b(?:while|when|since) i(?: was|'ve been| have been| went) (?:on )?\w+", re.I)
_THANKS = re.compile(
    r"(?:(?:many thanks|thanks(?: a lot)?|thank you|thx|cheers|ok(?:ay)?|great|got it)\W*)+", re.I
)
_FIRST_PERSON = re.compile(r"\W*(?:fyi\W+)?i\b", re.I)
_ASKING = re.compile(r"\?|\b(?:who|what|which|when|where|why|how|tell|show|list|assign|catch me)\b", re.I)


def without_mention(text: str, bot: str) -> str:
    return text.replace(f"<@{bot}>", "").strip(" \n,:")


def is_thanks(text: str) -> bool:
    return bool(_THANKS.fullmatch(text))


def may_be_news(text: str) -> bool:
    """Whether the text opens in the first person and asks for nothing, like "I'm off tomorrow"."""
    return bool(_FIRST_PERSON.match(text)) and not _ASKING.search(text)


def understand(text: str, asker: str, team: Team) -> Question:
    """Take a question apart by rule."""
    text = text[:LONGEST_QUESTION].replace("’", "'")
    marked, namesakes = _with_mentions(
        text, {p: team.people[p] for p in team.people if not team.people[p].is_bot}
    )
    rest = without_dates(_WHILE_AWAY.sub("", marked))
    intent = next((intent for intent, pattern in _PATTERNS.items() if pattern.search(rest)), Intent.ANYTHING)
    people = mentioned(rest)
    about_me = intent not in (Intent.CHANGES, Intent.EXPERTS, Intent.DECISIONS) and _ABOUT_ME.search(rest)
    if not people and (about_me or intent is Intent.NEXT_TASK):
        people = [asker]
    if intent not in (Intent.ANYTHING, Intent.CURRENT_WORK, Intent.FINISHED_WORK):
        rest = _PATTERNS[intent].sub("", rest)
    topic = " ".join(_FRAME.sub("", MENTION.sub("", rest)).split())
    period = _period(text, asker, team, ahead=intent is Intent.ABSENCES)
    # What is open today may have been reported on any day before.
    about_now = intent in (Intent.BLOCKERS, Intent.RISKS, Intent.CURRENT_WORK) and _PRESENT_TENSE.search(text)
    if about_now and period and team.today in period:
        period = None
    has_topic = content_words(topic) and not _NO_TOPIC.fullmatch(topic)
    return Question(text, intent, topic if has_topic else "", tuple(people), period, namesakes)


def _with_mentions(text: str, people: Mapping[str, Person]) -> tuple[str, tuple[str, ...]]:
    """Turn bare names into mentions, whole names first. A name that fits several people returns their ids."""
    bearers: dict[str, set[str]] = {}
    for person in people.values():
        for name in (person.name, *person.aliases):
            for form in {name, *name.split()[:1]}:
                bearers.setdefault(form, set()).add(person.id)
    for name in sorted(filter(None, bearers), key=len, reverse=True):
        # "Will" is a name and "will" is not, but people do write "priya".
        case = re.I if content_words(name) else re.NOFLAG
        pattern = re.compile(rf"(?<![\w<])@?{re.escape(name)}(?![\w>])", case)
        if pattern.search(text):
            found = set().union(*(ids for form, ids in bearers.items() if form.lower() == name.lower()))
            if len(found) > 1:
                return text, tuple(sorted(found))
            text = pattern.sub(f"<@{found.pop()}>", text)
    return text, ()


def _period(text: str, asker: str, team: Team, ahead: bool) -> Period | None:
    """The period that a question asks about. With `ahead`, "Friday" is the next one and not the last."""
    today = team.today
    if _WHILE_AWAY.search(text):
        past = [away.first for away in team.absences.get(asker, ()) if away.first <= today]
        latest = team.status(asker).latest
        return Period(past[-1] if past else latest.day if latest else today - 7 * DAY, today)
    return period_in(text, Anchor(today, backward=not ahead, calendar=team.calendar))
