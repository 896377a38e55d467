"""What every look-up is given, and the phrases that several of them use."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date

from bot.adapters.slack.formatter import day_words, listed, period_words
from bot.core.team import Team
from bot.core.updates import Period
from bot.core.work import NOBODY, Work
from bot.features.questions.models import Answer
from bot.language.questions import Question
from bot.queries.talk import talk_about
from bot.queries.viewer import Viewer
from bot.tracking.availability import obstacle
from bot.tracking.facts import Fact, Status
from bot.tracking.talk import Talk

FOR_THE_MODEL = 24


@dataclass
class Asked:
    """One question to one channel. The search for its topic is made at most once."""

    viewer: Viewer
    team: Team
    question: Question
    searched: Talk | None = None

    async def talk(self) -> Talk:
        self.searched = self.searched or await talk_about(self.viewer, self.team, self.question)
        return self.searched

    async def on_the_topic(self, work: Iterable[Work]) -> list[Work]:
        """The work that bears on the question's topic, which is all of it if there is none."""
        return list(filter((await self.talk()).concerns, work) if self.question.topic else work)

    def is_about(self, person: str) -> bool:
        """Whether the question names this person, or names nobody."""
        return not self.question.people or person in self.question.people

    def day(self, day: date) -> str:
        return day_words(day, self.team.today)

    def period(self, period: Period) -> str:
        return period_words(period, self.team.today)

    def none(self, what: str) -> str:
        has_read = self.team.channel.read_until is not None
        return f"I know of no {what}." if has_read else "I am still reading this channel."

    def with_whereabouts(self, answer: Answer, people: Iterable[str]) -> Answer:
        """The answer with a word on any of these people who is away or has left."""
        found = (obstacle(self.team, person, None) for person in dict.fromkeys(people) if person != NOBODY)
        return replace(answer, obstacles=tuple(each for each in found if each and each.rules_out))

    def with_search(self, answer: Answer) -> Answer:
        """The answer with the rest of what the search found, if there was one."""
        if not self.searched:
            return answer
        more = (*answer.more, *(each.fact for each in self.searched.matches[:FOR_THE_MODEL]))
        return replace(answer, more=more, memory_behind=self.searched.memory_behind)


def names(people: Iterable[str]) -> str:
    return listed(f"<@{person}>" for person in dict.fromkeys(people))


def agreeing(people: Iterable[str], one: str, several: str) -> str:
    """The people with the form of a verb that fits their number."""
    everyone = list(dict.fromkeys(people))
    return f"{names(everyone)} {one if len(everyone) == 1 else several}"


def without_repeats(facts: Iterable[Fact]) -> tuple[Fact, ...]:
    """The facts without a message that one of the others already quotes, nor work whose message is there."""
    kept: list[Fact] = []
    for fact in facts:
        same_message = (each for each in kept if fact.source and each.source == fact.source)
        if all(each.id != fact.id for each in kept) and not any(
            Status.SAID in (each.status, fact.status) for each in same_message
        ):
            kept.append(fact)
    return tuple(kept)
