"""The one bank on a Hindsight server in which its scores are measured, and the result is kept."""

import asyncio
import random
from contextlib import suppress
from datetime import UTC, datetime

from hindsight_client import Hindsight
from hindsight_client_api.exceptions import NotFoundException, ServiceException
from pydantic import BaseModel, ValidationError

from bot.adapters.memory.calibration import Calibration, alike
from bot.adapters.memory.calibration_sentences import SUBJECTS

# A release that changes the sentences or the note needs the next number.
BANK = "standup-pm-calibration-1"
NOTE = "note"
SENTENCES = {
    f"{kind}-{number}": text
    for number, subject in enumerate(SUBJECTS)
    for kind, text in (("reworded", subject.reworded), ("related", subject.related))
}
# Hindsight embeds a record's month along with its text.
DATE = datetime(2027, 3, 10, tzinfo=UTC)
TRIES = 3


class Interrupted(Exception):
    """The bank did not return every sentence, as happens while another process empties it."""


class Note(BaseModel):
    """A finished calibration, with the first task's scores, which change when the embedding model does."""

    calibration: Calibration
    first_scores: dict[str, float]

    def agrees_with(self, scores: dict[str, float]) -> bool:
        shared = scores.keys() & self.first_scores.keys()
        return alike([scores[id] for id in shared], [self.first_scores[id] for id in shared])


class CalibrationBank:
    """The bank of fixed sentences. Every process writes the same to it, so it needs no lock or clean-up."""

    def __init__(self, client: Hindsight) -> None:
        self._client = client

    async def read(self) -> Calibration | None:
        """The stored calibration, if the server still scores as it did then. This takes one recall."""
        scores, note = await self._recall(SUBJECTS[0].task)
        holds = note and scores.keys() == SENTENCES.keys() and note.agrees_with(scores)
        return note.calibration if note and holds else None

    async def measure(self) -> Calibration:
        """Score every pair, and store the result for all processes."""
        for _ in range(TRIES - 1):
            with suppress(Interrupted, ServiceException, NotFoundException):
                return await self._measure()
            await asyncio.sleep(random.random())
        return await self._measure()

    async def erase(self) -> None:
        with suppress(NotFoundException):
            await self._client.adelete_bank(BANK)

    async def _measure(self) -> Calibration:
        await self._fill()
        rows = [(await self._recall(subject.task))[0] for subject in SUBJECTS]
        if any(row.keys() != SENTENCES.keys() for row in rows):
            raise Interrupted
        first_scores = {id: round(rows[0][id], 4) for id in SENTENCES}
        related = [row.pop(f"related-{number}") for number, row in enumerate(rows)]
        reworded = [row.pop(f"reworded-{number}") for number, row in enumerate(rows)]
        calibration = Calibration.of([score for row in rows for score in row.values()], related, reworded)
        await self._retain(NOTE, Note(calibration=calibration, first_scores=first_scores).model_dump_json())
        return calibration

    async def _fill(self) -> None:
        held, note = await self._recall(SUBJECTS[0].task)
        if note and not note.agrees_with(held):
            # Another model made these vectors, and retaining the same text again would keep them.
            await self.erase()
            held = {}
        if missing := [id for id in SENTENCES if id not in held]:
            await self._client.acreate_bank(
                BANK,
                retain_extraction_mode="chunks",
                enable_observations=False,
                enable_graph_retrieval=False,
                enable_temporal_retrieval=False,
                enable_text_search=False,
                enable_reranking=False,
            )
        # Two processes that retain the same batch at once deadlock in Hindsight's database.
        for id in missing:
            await self._retain(id, SENTENCES[id])

    async def _retain(self, id: str, text: str) -> None:
        await self._client.aretain_batch(BANK, [{"document_id": id, "content": text, "timestamp": DATE}])

    async def _recall(self, task: str) -> tuple[dict[str, float], Note | None]:
        """Each stored sentence's similarity to `task`, and the note."""
        try:
            response = await self._client.arecall(
                BANK,
                task,
                types=["world", "experience"],
                budget="low",
                max_tokens=4000,
                query_timestamp=DATE.isoformat(),
                min_scores={"semantic": -1.0},
            )
        except NotFoundException:
            return {}, None
        scores, note = {}, None
        for result in response.results:
            if result.document_id == NOTE:
                with suppress(ValidationError):
                    note = Note.model_validate_json(result.text)
            elif result.document_id in SENTENCES and result.scores and result.scores.semantic is not None:
                scores[result.document_id] = result.scores.semantic
        return scores, note
