"""Weighing a shortlist against the team's decisions and history."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any

from bot.adapters.model.evidence import RULES, PromptEvidence, Sentence
from bot.adapters.model.prompt import Prompt, Rejected, Schema
from bot.core.team import Team
from bot.features.assign.rules import Advice
from bot.tracking.facts import Fact
from bot.tracking.load import reported_load

EVIDENCE_EACH = 3
OTHER_DECISIONS = 8
MOST_REASONS = 3


class Recommendation(Schema):
    """The model's choice of owner, with its reasons."""

    owner: str
    reasons: list[Sentence]
    why_not_first: Sentence | None


class AssignPrompt(Prompt[Recommendation, Advice]):
    """Asks the model to choose an owner from the shortlist, and checks that its reasons cite evidence."""

    schema = Recommendation
    instructions = f"""\
You are a project manager choosing who should take a task. `shortlist` holds the people who may, best fit first.
Keep the first unless a decision, an earlier choice or the history in the evidence speaks for another; in that
case explain it in `why_not_first`, which is otherwise null. Put the label of your choice in `owner`. In
`reasons` give one to three sentences: why the owner fits, and any decision that affects how the task is done.
Write in the language of the evidence.
{RULES}"""

    def __init__(self, team: Team, task: str, advice: Advice, standing: Sequence[Fact]) -> None:
        by_strength = zip_longest(*(each.evidence[:EVIDENCE_EACH] for each in advice.eligible))
        strongest, *further = ([fact for fact in facts if fact] for facts in by_strength)
        facts = [
            *strongest,
            *advice.decisions,
            *(f for facts in further for f in facts),
            *standing[:OTHER_DECISIONS],
        ]
        self._team, self._task, self._advice = team, task, advice
        self._evidence = PromptEvidence(team, facts, task)

    def data(self, room: int) -> dict[str, Any]:
        shortlist = [
            {
                "person": self._evidence.label(each.person),
                "open_tasks": len(reported_load(self._team, each.person)),
            }
            for each in self._advice.eligible
        ]
        return self._evidence.data(room, task=self._evidence.words(self._task, 500), shortlist=shortlist)

    def check(self, reply: Recommendation) -> Advice:
        owner = self._evidence.person(reply.owner)
        eligible = {each.person: each for each in self._advice.eligible}
        if owner not in eligible:
            raise Rejected("an owner who is not eligible")
        sentences = reply.reasons[:MOST_REASONS]
        if owner != self._advice.eligible[0].person:
            if not reply.why_not_first:
                raise Rejected("a new order without a reason")
            sentences.append(reply.why_not_first)
        reasons = tuple(map(self._evidence.claim, sentences))
        if not any(fact in eligible[owner].evidence for claim in reasons for fact in claim.cites):
            raise Rejected("no evidence for the owner")
        return replace(self._advice.led_by(owner), reasons=reasons)
