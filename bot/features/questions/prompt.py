"""Putting the facts that were found into an answer."""

from collections.abc import Sequence
from typing import Any

from bot.adapters.model.evidence import RULES, PromptEvidence, Sentence
from bot.adapters.model.prompt import Prompt, Rejected, Schema
from bot.core.team import Team
from bot.tracking.facts import Claim, Fact

MOST_FACTS = 20
MOST_SENTENCES = 6


class Response(Schema):
    """The model's answer, as sentences that each cite evidence."""

    sentences: list[Sentence]


class AnswerPrompt(Prompt[Response, tuple[Claim, ...]]):
    """Asks the model to word an answer from the facts that were found, and checks each sentence."""

    schema = Response
    instructions = f"""\
You are a project manager answering a team member's question from the evidence alone, in one to five sentences.
Lead with the direct answer. Newer evidence outranks older; put what is past in the past tense. `earlier` is what
the conversation has been about. `notes` are a memory system's impressions: hints, and not evidence.
{RULES}"""

    def __init__(
        self, team: Team, asker: str, question: str, facts: Sequence[Fact], earlier: str, notes: Sequence[str]
    ) -> None:
        self._asker, self._question, self._earlier, self._notes = asker, question, earlier, notes
        self._evidence = PromptEvidence(team, facts[:MOST_FACTS], f"{question} {earlier}")

    def data(self, room: int) -> dict[str, Any]:
        words = self._evidence.words
        return self._evidence.data(
            room,
            asked_by=self._evidence.label(self._asker),
            question=words(self._question, 500),
            earlier=words(self._earlier),
            notes=[words(note) for note in self._notes[:3]],
        )

    def check(self, reply: Response) -> tuple[Claim, ...]:
        if not reply.sentences:
            raise Rejected("no answer")
        return tuple(map(self._evidence.claim, reply.sentences[:MOST_SENTENCES]))
