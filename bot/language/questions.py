"""What a question is after: whom, what, when, and which kind of fact."""

import re
from dataclasses import dataclass, replace

from bot.core.calendar import DAY
from bot.core.team import Team
from bot.core.text import MENTION, mentioned
from bot.core.updates import Period
from bot.language.asking import Intent, intents_of, subject_of
from bot.language.classifier import is_a_word, is_english, tokens
from bot.language.dates.periods import period_in, without_dates
from bot.language.dates.resolving import Anchor
from bot.language.milestone_questions import asks_for_a_forecast, sprint_intent
from bot.language.people import with_bare_names
from bot.language.reading import content_words

LONGEST_QUESTION = 1000
# Below this, a question is only searched for, and not answered as the kind that it is most like.
LIKELY = 0.35
SURE, BEYOND_DOUBT = 0.6, 0.9
MAYBE_A_CONCERN = 0.15
# A search is helped by a doubtful word, but a list would be narrowed to nothing by it.
MAYBE_A_SUBJECT, LIKELY_A_SUBJECT, HARDLY_A_SUBJECT = 0.25, 0.5, 0.03

ABOUT_A_SUBJECT = frozenset(
    {Intent.STATUS, Intent.OWNER, Intent.WHY, Intent.WHEN, Intent.DURATION, Intent.FIX, Intent.FACT}
)
TELLING = frozenset({Intent.STATEMENT, Intent.ROLE, Intent.CONCERN})
_LOOKING_AHEAD = (Intent.ABSENCES, Intent.DUE, Intent.ROOM, Intent.RISKS, Intent.REMAINING, Intent.OWNER)
_ABOUT_ONES_OWN = (
    *(Intent.CURRENT_WORK, Intent.FINISHED_WORK, Intent.BLOCKERS, Intent.AWAITED),
    *(Intent.ACTIONS, Intent.DUE, Intent.ABSENCES),
)
_WITHOUT_A_SUBJECT = (
    *(Intent.ROOM, Intent.OVERLOAD, Intent.ATTENDANCE, Intent.NEXT_TASK, Intent.ABSENCES),
    *(Intent.NEEDS_ME, Intent.NEWCOMER),
)
_ABOUT_NOW = (Intent.BLOCKERS, Intent.AWAITED, Intent.REVIEWS, Intent.RISKS, Intent.CURRENT_WORK)

_ABOUT_ME = re.compile(
    r"\b(?:(?:am|did|have|do|was) i|i (?:am|have|promised?)|my|(?:on|for|to|from|blocking) me)\b", re.I
)
_ONLY_ENGLISH = re.compile(r"\b(?:what|who|when|where|why|how|which|the|did|does|any\w*|status|with)\b", re.I)
_WHAT_ABOUT = re.compile(r"(?:and )?(?:what|how) about\b", re.I)
_EVER_BEFORE = re.compile(r"(?:ha(?:s|ve)|did) .{1,200} (?:before|in the past)\W*", re.I)
_WHO_DOES_WHAT = re.compile(r"who (?:does|owns|knows|is) (?:what|who)(?: (?:around )?here)?\W*", re.I)
_I_OR_ME = re.compile(r"\b(?:i|me)\b", re.I)
_PAST_TENSE = re.compile(r"\b(?:was|were|did|had)(?:n't)?\b", re.I)
_WHILE_AWAY = re.compile(r"\b(?:while|when|since) i(?: was|'ve been| have been| went) (?:on )?\w+", re.I)
_SOMEBODY = re.compile(r"\b(?:s?he|him|her|his|they|them|their)\b", re.I)
_SOMETHING = re.compile(
    r"\b(?:it\b|(?:that|this|those|these)(?= *(?:[?.!]|$|(?:one|done|still)\b))"
    r"|(?:from|of|on|for|about|with) (?:that|this)(?= (?:is|are|was|were|has|have)\b))",
    re.I,
)
_WHO = re.compile(r"\W*(?:(?:and|so|ok)\W+)?(?:who|\w+ any(?:one|body))\b", re.I)
_LAST_CLAUSE = re.compile(r".+[,.;:!] +(?P<clause>(?:\S+ ){2,}\S+)", re.S)
_THEN = re.compile(r"\b(?:then|that (?:day|week|date))\b(?<!ok then)", re.I)
_FIRST_PERSON = re.compile(r"\W*(?:fyi\W+)?i\b", re.I)


@dataclass(frozen=True)
class Question:
    """A question, or one look-up for it: an intent with its topic, people and period."""

    text: str
    intent: Intent
    topic: str = ""
    people: tuple[str, ...] = ()
    period: Period | None = None
    namesakes: tuple[str, ...] = ()
    """The people whom a bare name could mean, when there are several."""
    core: str = ""
    """The part of the topic that surely belongs to it, if the rest may only be the asker's way of putting it."""

    @property
    def meaning(self) -> str:
        """What to recall. A question's other words sharpen its topic, unless that came from elsewhere."""
        is_its_own = self.core and all(word in self.text for word in self.core.split())
        return self.text if is_its_own else self.topic

    @property
    def is_about_the_past(self) -> bool:
        return bool(_PAST_TENSE.search(self.text))

    @property
    def asks_who(self) -> bool:
        """Whether it asks for people, so that anyone whom it names is not the answer."""
        return bool(_WHO.match(self.text))

    @property
    def needs_a_person(self) -> bool:
        """Whether it speaks of "her" or "him", and names nobody."""
        return not self.people and bool(_SOMEBODY.search(self.text))

    @property
    def needs_a_day(self) -> bool:
        """Whether it speaks of "then", and names no day."""
        return not self.period and bool(_THEN.search(self.text))

    @property
    def needs_a_topic(self) -> bool:
        """Whether it has no topic, and makes no sense without one."""
        is_incomplete = self.intent in ABOUT_A_SUBJECT and not self.people
        return not self.topic and (is_incomplete or bool(_SOMETHING.search(self.text)))

    @property
    def is_a_follow_up(self) -> bool:
        return self.intent is Intent.SAME or self.needs_a_person or self.needs_a_day or self.needs_a_topic

    def after(self, earlier: "Question") -> "Question":
        """This question with what it leaves to an earlier one."""
        if self.intent is Intent.SAME:
            return replace(
                self,
                intent=earlier.intent,
                topic=self.topic or earlier.topic,
                core=self.core if self.topic else earlier.core,
                people=self.people or (() if self.topic else earlier.people),
                period=self.period or earlier.period,
            )
        return replace(
            self,
            topic=earlier.topic if self.needs_a_topic else self.topic,
            core=earlier.core if self.needs_a_topic else self.core,
            people=self.people or (earlier.people if self.needs_a_person or self.needs_a_topic else ()),
            period=earlier.period if self.needs_a_day else self.period,
        )


def without_mention(text: str, bot: str) -> str:
    return text.replace(f"<@{bot}>", "").strip(" \n,:")


def in_english(text: str) -> bool:
    """Whether the text asks in English. What it asks about may be in any language."""
    words = [word for word in tokens(text) if word.isalpha()]
    is_a_fragment = len(words) < 3 and text.replace("’", "").isascii()
    return (
        is_a_fragment
        or bool(_ONLY_ENGLISH.search(text))
        or (len(words) > 3 and is_english(words))
        or all(map(is_a_word, words))
    )


def is_thanks(text: str) -> bool:
    return "?" not in text and intents_of(text)[Intent.THANKS] >= SURE


def told(text: str) -> Intent | None:
    """What kind of thing the text tells the bot, if it surely asks for nothing."""
    chances = intents_of(text)
    if "?" in text or not in_english(text) or sprint_intent(text) in (Intent.RETRO, Intent.SPRINT_PLAN):
        return None
    tells = sum(chances[each] for each in TELLING) >= SURE
    if chances[Intent.CONCERN] >= MAYBE_A_CONCERN and (tells or _FIRST_PERSON.match(text)):
        return Intent.CONCERN
    if not tells:
        return None
    return max((Intent.STATEMENT, Intent.ROLE), key=chances.__getitem__)


def may_be_news(text: str) -> bool:
    """Whether the text opens in the first person and asks for nothing, like "I'm off tomorrow"."""
    likeliest, chance = next(iter(intents_of(text).items()))
    asks = likeliest not in (*TELLING, Intent.ABSENCES) and chance >= SURE
    return bool(_FIRST_PERSON.match(text)) and not asks


def understand(text: str, asker: str, team: Team) -> Question:
    """Take a question apart without a model."""
    text = text[:LONGEST_QUESTION].replace("’", "'")
    marked, namesakes = with_bare_names(text, team.people.values())
    if not in_english(marked):
        return Question(text, Intent.FACT, MENTION.sub("", marked), tuple(mentioned(marked)), None, namesakes)
    intent, people = _intent(marked), mentioned(marked)
    is_a_search = intent in (
        *ABOUT_A_SUBJECT,
        Intent.DECISIONS,
        Intent.EXPERTS,
        Intent.ACTIONS,
        Intent.SAME,
        Intent.REMAINING,
    )
    topic = core = "" if intent is Intent.JUDGEMENT else _topic(marked, LIKELY_A_SUBJECT)
    if is_a_search:
        core = core or _topic(marked, MAYBE_A_SUBJECT)
        may_have_none = intent not in ABOUT_A_SUBJECT or people or _SOMETHING.search(text)
        topic = _topic(marked, HARDLY_A_SUBJECT) if core or not may_have_none else ""
    if intent is Intent.EXPERTS and not topic:
        topic = MENTION.sub("", marked).partition(" about ")[2].strip(" ?.")
    about_me = intent in _ABOUT_ONES_OWN and _ABOUT_ME.search(_WHILE_AWAY.sub("", marked))
    if not people and (about_me or intent is Intent.NEXT_TASK):
        people = [asker]
    question = Question(text, intent, topic, tuple(people), None, namesakes, core)
    period = _period(question, asker, team)
    # What leads up to "what did I miss?" says since when, and is no subject.
    if (last := _LAST_CLAUSE.fullmatch(text)) and understand(last[1], asker, team).intent is Intent.CATCH_UP:
        question = Question(text, Intent.CATCH_UP)
        return replace(question, period=_period(question, asker, team))
    if intent is Intent.CHANGES and not (topic or people) and (not period or _I_OR_ME.search(text)):
        question = replace(question, intent=Intent.CATCH_UP)
    # What is open today may have been reported on any day before.
    is_now = intent in _ABOUT_NOW and period and team.today in period and not question.is_about_the_past
    return question if is_now else replace(question, period=period)


def since_they_were_here(team: Team, person: str) -> Period:
    """The days since a person's last absence began, or else since their last update."""
    today, latest = team.today, team.status(person).latest
    away = [each.first for each in team.absences.get(person, ()) if each.first <= today]
    return Period(away[-1] if away else latest.day if latest else today - 7 * DAY, today)


def _topic(marked: str, least: float) -> str:
    undated = set(re.findall(r"\w+", without_dates(_WHILE_AWAY.sub("", marked))))
    words = (word for word in subject_of(marked, least).split() if not MENTION.search(word))
    topic = " ".join(word for word in words if undated.issuperset(re.findall(r"\w+", word)))
    return topic if content_words(topic) else ""


def _intent(marked: str) -> Intent:
    """The likeliest kind of question. Whatever is unclear, or is no question at all, gets a search."""
    chances = intents_of(marked)
    intent, chance = next(iter(chances.items()))
    if intent in ABOUT_A_SUBJECT and asks_for_a_forecast(marked) and not _PAST_TENSE.search(marked):
        return Intent.WHEN
    if (of_a_sprint := sprint_intent(marked)) and not (
        of_a_sprint is Intent.SPRINT and MENTION.search(marked)
    ):
        return of_a_sprint
    if intent is Intent.STATUS and _EVER_BEFORE.fullmatch(marked):
        return Intent.PATTERN
    if _WHO_DOES_WHAT.fullmatch(marked):
        return Intent.NEWCOMER
    if _WHAT_ABOUT.match(marked) and chances[Intent.SAME] >= LIKELY:
        return Intent.SAME
    if intent is Intent.FACT and not _topic(marked, MAYBE_A_SUBJECT):
        # There is no detail to look for, so the next likeliest kind has that chance too.
        runner_up = next(each for each in chances if each not in ABOUT_A_SUBJECT)
        intent, chance = runner_up, chances[runner_up] / (1 - chance + 0.1)
    if chance < LIKELY or intent in (*TELLING, Intent.THANKS):
        return Intent.FACT
    # An answer that takes no subject would be the answer to another question.
    is_doubtful = intent is Intent.HELP or (intent in _WITHOUT_A_SUBJECT and chance < BEYOND_DOUBT)
    return Intent.FACT if is_doubtful and _topic(marked, LIKELY_A_SUBJECT) else intent


def _period(question: Question, asker: str, team: Team) -> Period | None:
    """The period that a question asks about. Its intent tells whether "Friday" is the next one or the last."""
    if _WHILE_AWAY.search(question.text):
        return since_they_were_here(team, asker)
    ahead = question.intent in _LOOKING_AHEAD and not question.is_about_the_past
    anchor = Anchor(team.today, backward=not ahead, calendar=team.calendar, recent=True)
    return period_in(question.text, anchor, loosely=question.intent is Intent.REPORT)
