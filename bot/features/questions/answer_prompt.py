"""Having the model put the facts that were found into an answer."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import structlog

from bot.adapters.model.evidence import RULES, PromptEvidence, Sentence
from bot.adapters.model.prompt import Prompt, Rejected, Schema
from bot.core.team import Team
from bot.features.questions.models import Worded
from bot.language.questions import in_english
from bot.tracking.facts import Fact

log = structlog.get_logger()

# With the call that chooses the look-ups, this keeps a question within 6,000 tokens.
MOST_BYTES = 8000
MOST_SENTENCES = 6
MOST_NOTES = 3


class Response(Schema):
    """The model's answer, as sentences that each cite evidence, and what it cannot tell."""

    sentences: list[Sentence]
    unknown: str | None


class AnswerPrompt(Prompt[Response, Worded]):
    """Asks the model to word an answer from the facts that were found, and checks each sentence."""

    schema = Response
    instructions = f"""\
You are a project manager answering a team member's question from the evidence alone, in the language of the question,
in one to five sentences and under 600 characters. The first sentence answers directly, with the names, dates, figures
and ticket numbers that matter. For a list, cover every item. Much of the evidence is beside the point: ignore that.
A later word outranks an earlier one; if something changed, say from what, and why. What people `said` outranks a
task's state and a `found` count, which are our own reading and may lag. Leave jokes out.
If the evidence does not answer the question, or part of it, say so in one sentence in `unknown`, which is otherwise
null. If none of it is about what was asked, give no `sentences`: never answer a nearby question instead.
`earlier` is the conversation so far. `notes` are a memory system's impressions: hints, and not evidence.
{RULES}"""

    def __init__(
        self,
        team: Team,
        asker: str,
        question: str,
        facts: Sequence[Fact],
        earlier: Sequence[str],
        notes: Sequence[str],
    ) -> None:
        self._asker, self._question, self._earlier, self._notes = asker, question, earlier, notes
        self._evidence = PromptEvidence(team, facts, " ".join([question, *earlier]), in_english(question))

    def data(self, room: int) -> dict[str, Any]:
        words = self._evidence.words
        return self._evidence.data(
            min(room, MOST_BYTES),
            asked_by=self._evidence.label(self._asker),
            question=words(self._question, 500),
            earlier=[words(each) for each in self._earlier],
            notes=[words(note) for note in self._notes[:MOST_NOTES]],
        )

    def check(self, reply: Response) -> Worded:
        """Drops each sentence that fails. The reply is rejected if that leaves none of an answer that it gave."""
        sentences, claims, unknown = reply.sentences[:MOST_SENTENCES], [], ""
        for sentence in sentences:
            try:
                claims.append(self._evidence.claim(sentence))
            except Rejected as rejection:
                if len(sentences) == 1:
                    raise
                log.warning("model_sentence_dropped", rule=str(rejection))
        with suppress(Rejected):
            unknown = self._evidence.admission(reply.unknown or "")
        if not claims and (sentences or not reply.unknown):
            raise Rejected("no answer")
        return Worded(tuple(claims), unknown, is_whole=len(claims) == len(sentences))
