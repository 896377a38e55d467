"""From a question to its answer in one channel: choosing look-ups, running them, and wording the result."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, zip_longest

from bot.core.team import Team
from bot.core.work import NOBODY
from bot.features.briefings import BRIEFINGS
from bot.features.questions.answer_prompt import AnswerPrompt
from bot.features.questions.look_up_prompt import LookUpPrompt
from bot.features.questions.lookups import REFUSALS, look_up, with_insights
from bot.features.questions.models import Answer, Worded
from bot.language.asking import Intent
from bot.language.questions import Question
from bot.queries.decisions import standing_decisions
from bot.queries.milestones import all_milestones
from bot.queries.viewer import Viewer
from bot.runtime.bot import Bot
from bot.tracking.facts import Fact, Status, whole
from bot.tracking.milestones.outlook import is_live

DECISIONS_AS_SUBJECTS, WORK_AS_SUBJECTS = 5, 10
FIRST_OF_EACH = 10
STANDS_ALONE = frozenset({*BRIEFINGS, *REFUSALS, Intent.THANKS, Intent.HELP})


@dataclass(frozen=True)
class Inquiry:
    """One person's question to one channel."""

    bot: Bot
    viewer: Viewer
    team: Team
    asker: str
    question: Question
    """As the rules understand it."""
    earlier: Sequence[str] = ()
    """The conversation so far, for the model."""
    _answers: dict[Question, Answer] = field(default_factory=dict)

    async def look_ups(self) -> list[Question]:
        """The model's choice of look-ups, or else the rules'."""
        if not self.bot.model:
            return [self.question]
        decisions = (await standing_decisions(self.viewer, self.team))[:DECISIONS_AS_SUBJECTS]
        work = sorted(self.team.work, key=lambda each: (not each.holds_release, -each.updates))[
            :WORK_AS_SUBJECTS
        ]
        live = (
            each.name for each in await all_milestones(self.viewer, self.team) if is_live(self.team, each)
        )
        subjects = [
            *live,
            *(each.text for each in decisions),
            *(each.text for each in work if not each.is_a_guess),
        ]
        prompt = LookUpPrompt(self.team, self.asker, self.question.text, self.earlier, subjects)
        return await self.bot.model.answer(prompt) or [self.question]

    async def found(self, look_ups: Sequence[Question]) -> list[Answer]:
        """Each look-up's answer. The model's choice is backed by the rules' own, so that a search always runs."""
        wanted = [
            each for each in dict.fromkeys([*look_ups, self.question]) if each.intent not in STANDS_ALONE
        ]
        wanted = [look_ups[0]] if look_ups[0].intent in REFUSALS else wanted
        new = [each for each in wanted if each not in self._answers]
        answers = await asyncio.gather(*(look_up(self.viewer, self.team, each) for each in new))
        self._answers.update(zip(new, answers, strict=True))
        return [self._answers[each] for each in wanted]

    async def worded(self, answers: Sequence[Answer]) -> tuple[Answer, Worded | None]:
        """The plain answer, and the model's wording of all that was found if it gives a usable one."""
        plain = next((each for each in answers if not each.is_empty), Answer())
        plain = replace(plain, memory_behind=any(each.memory_behind for each in answers))
        if not self.bot.model or not any(each.facts or each.more for each in answers):
            return plain, None
        insights = await with_insights(self.viewer, self.team, self.question, replace(plain, more=()))
        facts = _in_turns([*answers, Answer(facts=insights.more)], self.team)
        prompt = AnswerPrompt(self.team, self.asker, self.question.text, facts, self.earlier, insights.hints)
        return plain, await self.bot.model.answer(prompt)


def _in_turns(answers: Sequence[Answer], team: Team) -> list[Fact]:
    """All that was found, taken from each look-up in turn, so that none is crowded out when room runs short."""
    counted = [
        Fact(f"found:{each.lead}", NOBODY, Status.COUNTED, each.lead, team.now)
        for each in answers
        if each.is_counted
    ]
    first = zip_longest(*(each.facts[:FIRST_OF_EACH] for each in answers))
    further = zip_longest(*((*each.more, *each.facts[FIRST_OF_EACH:]) for each in answers))
    return [*counted, *(whole(fact) for turn in chain(first, further) for fact in turn if fact)]
