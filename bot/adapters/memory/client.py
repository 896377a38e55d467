"""Hindsight: finds a channel's records by meaning."""

import asyncio
import hashlib
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from typing import Any, TypeGuard

import aiohttp
from hindsight_client import Hindsight
from hindsight_client_api.exceptions import ApiException, NotFoundException
from hindsight_client_api.models.recall_result import RecallResult
from pydantic import ValidationError

from bot.adapters.memory.calibration import Calibration
from bot.adapters.memory.calibration_bank import CalibrationBank, Interrupted
from bot.adapters.memory.calibrator import Calibrator
from bot.core.records import Hit, Record, RecordKind
from bot.core.text import bare, storable

RECALL_SECONDS = 2.0
WRITE_SECONDS = 60.0
CALIBRATION_SECONDS = 120.0
REFLECT_SECONDS = 45.0
# Hindsight asks its model several times for one reflection.
CALLS_PER_REFLECTION = 3
# Each batch has WRITE_SECONDS to itself, so that any number of records can be retained.
BATCH = 100
PAGE = 1000
ERASE_TRIES = 3
# This is on the bot's scale. Hindsight's own floor of 0.3 drops matches that we want to judge for ourselves.
LEAST_SIMILARITY = 0.15
# Hindsight refuses a query of over 500 tokens, and a token can be a single byte.
LONGEST_QUERY_BYTES = 500
LONGEST_RECORD = 1000
OBSERVATION_TOKENS = 500
UNLIMITED = -1
# A document's id goes in a URL. Without this, deleting the document ".." would delete its bank.
DOCUMENT = "record:"
MISSION = (
    "You are a team's project manager. You remember who did which work, what held it up, "
    "how that was solved and what was decided. You never judge a person."
)


class MemoryUnavailable(Exception):
    """Hindsight did not answer, or not in time."""


class MemoryRefused(MemoryUnavailable):
    """Hindsight answered with an error. If it is up, the cause is in what was sent."""


@dataclass(frozen=True)
class Observation:
    """A pattern that Hindsight's model drew from records. It holds only while they all do."""

    text: str
    source_ids: tuple[str, ...]


@dataclass(frozen=True)
class Reflection:
    """An answer from Hindsight's model, with the records that it drew on."""

    text: str
    source_ids: tuple[str, ...]


class Memory:
    """The client of Hindsight, which stores each channel's records and finds them by meaning."""

    def __init__(
        self,
        url: str,
        api_key: str | None,
        recall_seconds: float = RECALL_SECONDS,
        reflect_seconds: float = REFLECT_SECONDS,
    ) -> None:
        longest = max(WRITE_SECONDS, recall_seconds, reflect_seconds)
        self._client = Hindsight(url, api_key, timeout=longest, max_attempts=1)
        self._recall_seconds, self._reflect_seconds = recall_seconds, reflect_seconds
        self._prepared: set[str] = set()
        self._can_reflect: bool | None = None
        self._calibration_bank = CalibrationBank(self._client)
        self._calibrator = Calibrator(self._look_up_calibration)

    async def close(self) -> None:
        await self._calibrator.close()
        await self._client.aclose()  # type: ignore[no-untyped-call]

    async def is_up(self) -> bool:
        """Whether Hindsight answers, reaches its database and accepts our key."""
        try:
            async with _calling(self._recall_seconds):
                await self._client.banks.list_banks(limit=1)
        except MemoryUnavailable:
            return False
        return True

    async def retain(self, bank: str, records: Sequence[Record]) -> None:
        """Stores each record, in place of any with its id."""
        documents = [_document(record) for record in {record.id: record for record in records}.values()]
        for start in range(0, len(documents), BATCH):
            async with _calling(WRITE_SECONDS):
                await self._prepare(bank)
                await self._client.aretain_batch(bank, documents[start : start + BATCH])

    async def forget(self, bank: str, ids: Iterable[str]) -> None:
        """Removes records from a bank. Hindsight also removes the observations that rest on them."""
        for record_id in ids:
            async with _calling(WRITE_SECONDS):
                with suppress(NotFoundException):
                    await self._client.documents.delete_document(bank, DOCUMENT + record_id)

    async def erase(self, bank: str) -> None:
        """Deletes a bank with all that it holds."""
        self._prepared.discard(bank)
        # Hindsight tidies a bank in the background after a document is deleted. That can deadlock with the
        # bank's deletion, which is then rolled back and answered with an error.
        for tries_left in reversed(range(ERASE_TRIES)):
            try:
                async with _calling(WRITE_SECONDS):
                    with suppress(NotFoundException):
                        await self._client.adelete_bank(bank)
                return
            except MemoryRefused:
                if not tries_left:
                    raise

    async def start_over(self, bank: str) -> None:
        """Empties a bank and gives it our settings, which a running bot believes that it has made already."""
        await self.erase(bank)
        async with _calling(WRITE_SECONDS):
            await self._prepare(bank)

    async def banks(self, prefix: str) -> set[str]:
        """The ids of the server's banks that start with `prefix`."""
        found: set[str] = set()
        for offset in count(0, BATCH):
            async with _calling(WRITE_SECONDS):
                page = await self._client.banks.list_banks(q=prefix, limit=BATCH, offset=offset)
            found |= {each.bank_id for each in page.banks if each.bank_id.startswith(prefix)}
            if len(page.banks) < BATCH:
                break
        return found

    async def stored_ids(self, bank: str) -> set[str]:
        return set(await self.fingerprints(bank))

    async def fingerprints(self, bank: str) -> dict[str, str | None]:
        """The hash of each record's text, by id. Changes to the bank meanwhile can make it miss some."""
        # The bank may have been lost and made anew, without our settings.
        self._prepared.discard(bank)
        found: dict[str, str | None] = {}
        for offset in count(0, PAGE):
            async with _calling(WRITE_SECONDS):
                try:
                    page = await self._client.documents.list_documents(bank, limit=PAGE, offset=offset)
                except NotFoundException:
                    break
            found |= {ours: each.content_hash for each in page.items for ours in _record_ids([each.id])}
            if len(page.items) < PAGE:
                break
        return found

    async def recall(
        self,
        bank: str,
        query: str,
        now: datetime,
        kinds: Sequence[RecordKind] = (),
        person: str | None = None,
        max_tokens: int = 2000,
    ) -> list[Hit]:
        """The records nearest to `query`, nearest first, with their similarity on the bot's own scale."""
        if not (query := _askable(query)):
            return []
        wanted = [[f"kind:{kind}" for kind in kinds], [f"person:{person}"] if person else []]

        async def ask(calibration: Calibration) -> list[Hit]:
            try:
                response = await self._client.arecall(
                    bank,
                    query,
                    types=["world", "experience"],
                    budget="low",
                    max_tokens=max_tokens,
                    query_timestamp=now.isoformat(),
                    tag_groups=[{"tags": tags, "match": "any_strict"} for tags in wanted if tags] or None,
                    min_scores={"semantic": calibration.from_reference(LEAST_SIMILARITY)},
                )
            except NotFoundException:
                return []
            return _hits(response.results, calibration)

        async with _calling(self._recall_seconds):
            # Any check of the calibration runs beside the recall, which is repeated only if that has changed.
            assumed, checking = self._calibrator.last, self._calibrator.current()
            hits = await ask(assumed) if assumed and assumed.tells_pairs_apart else []
            calibration = await asyncio.shield(checking)
            if not calibration.tells_pairs_apart:
                raise MemoryUnavailable("its embedding model cannot tell sentences apart")
            return hits if calibration == assumed else await ask(calibration)

    def calibrate_in_background(self) -> None:
        """Starts the calibration now, so that the first recall need not wait for it."""
        self._calibrator.start()

    async def calibrate(self) -> Calibration:
        """Measure how the server scores the fixed sentences, whatever an earlier measurement found."""
        async with _calling(CALIBRATION_SECONDS):
            found = await self._calibration_bank.measure()
            if found.tells_pairs_apart:
                return found
            # The fault may lie in the stored sentences and not in the model.
            await self._calibration_bank.erase()
            return await self._calibration_bank.measure()

    async def _look_up_calibration(self) -> Calibration:
        try:
            async with _calling(self._recall_seconds):
                stored = await self._calibration_bank.read()
            return stored or await self.calibrate()
        except MemoryRefused as refusal:
            # Callers take a refusal to be about what they sent, and give that up.
            raise MemoryUnavailable(f"not calibrated: {refusal}") from None

    async def can_reflect(self) -> bool:
        """Whether Hindsight has a model. While it is unavailable the answer is no, and is not remembered."""
        if self._can_reflect is None:
            with suppress(MemoryUnavailable):
                async with _calling(self._recall_seconds):
                    self._can_reflect = (await self._client.aget_version()).features.observations
        return bool(self._can_reflect)

    async def observations(self, bank: str, query: str, now: datetime) -> list[Observation]:
        """The observations that bear on `query`, best first, without any whose sources are not all known."""
        if not (query := _askable(query)) or not await self.can_reflect():
            return []
        async with _calling(self._recall_seconds):
            try:
                response = await self._client.arecall(
                    bank,
                    query,
                    types=["observation"],
                    budget="low",
                    max_tokens=OBSERVATION_TOKENS,
                    query_timestamp=now.isoformat(),
                    include_source_facts=True,
                    max_source_facts_tokens=UNLIMITED,
                )
            except NotFoundException:
                return []
        documents = {key: fact.document_id for key, fact in (response.source_facts or {}).items()}
        sourced = (
            (result.text, [documents.get(fact) for fact in result.source_fact_ids or ()])
            for result in response.results
        )
        return [
            Observation(text, _record_ids(ids)) for text, ids in sourced if ids and all(map(_is_ours, ids))
        ]

    async def reflect(self, bank: str, question: str) -> Reflection | None:
        """Hindsight's own answer to a question, or None if it has no model or the answer rests on no record."""
        if not (question := _askable(question)) or not await self.can_reflect():
            return None
        async with _calling(self._reflect_seconds):
            try:
                response = await self._client.areflect(bank, question, budget="low", include_facts=True)
                facts = (response.based_on.memories if response.based_on else None) or []
                documents = [fact.document_id for fact in facts]
                for fact in facts:
                    if fact.type == "observation" and fact.id:
                        documents += await self._documents_under(bank, fact.id)
            except NotFoundException:
                # No bank, or something that the answer drew on has been forgotten since.
                return None
        sources = _record_ids(documents)
        return Reflection(response.text, sources) if sources and response.text.strip() else None

    async def _documents_under(self, bank: str, observation: str) -> list[str | None]:
        fetch: Callable[[str, str], Awaitable[Any]] = self._client.memory.get_memory
        facts = (await fetch(bank, observation)).get("source_memory_ids") or ()
        return [(await fetch(bank, fact)).get("document_id") for fact in facts]

    async def _prepare(self, bank: str) -> None:
        if bank not in self._prepared:
            # Records are already single sentences, so no model need extract facts from them.
            await self._client.acreate_bank(
                bank,
                reflect_mission=MISSION,
                retain_extraction_mode="chunks",
                enable_graph_retrieval=False,
                enable_temporal_retrieval=False,
            )
            self._prepared.add(bank)


def fingerprint(text: str) -> str:
    """What Hindsight lists for a record with this text."""
    return hashlib.sha256(_content(text).encode()).hexdigest()


def _content(text: str) -> str:
    # One blank item would fail its whole batch.
    return bare(storable(text))[:LONGEST_RECORD] or "blank"


def _askable(query: str) -> str:
    """The part of `query` that Hindsight accepts, which may be nothing."""
    query = bare(storable(query)).encode()[:LONGEST_QUERY_BYTES].decode(errors="ignore")
    return query if re.search(r"\w", query) else ""


def _hits(results: Iterable[RecallResult], calibration: Calibration) -> list[Hit]:
    hits = []
    for result in results:
        if scores := result.scores:
            # A record that was found by its words alone has no similarity.
            semantic = 0.0 if scores.semantic is None else calibration.to_reference(scores.semantic)
            hits += [Hit(ours, semantic, scores.keyword or 0.0) for ours in _record_ids([result.document_id])]
    return sorted(hits, key=lambda hit: -hit.semantic)


def _is_ours(document_id: str | None) -> TypeGuard[str]:
    return document_id is not None and document_id.startswith(DOCUMENT)


def _record_ids(document_ids: Iterable[str | None]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(ours.removeprefix(DOCUMENT) for ours in filter(_is_ours, document_ids)))


def _document(record: Record) -> dict[str, Any]:
    return {
        "document_id": DOCUMENT + record.id,
        "content": _content(record.text),
        "timestamp": record.opened,
        "tags": [f"kind:{record.kind}", f"person:{record.person}"],
    }


@asynccontextmanager
async def _calling(seconds: float) -> AsyncIterator[None]:
    """Gives calls to Hindsight a deadline, and turns their failures into `MemoryUnavailable`."""
    try:
        async with asyncio.timeout(seconds):
            yield
    except (ApiException, aiohttp.ClientResponseError) as error:
        # The body of the reply can quote the request, so it is left out of the chain and of the logs.
        raise MemoryRefused(f"Hindsight answered {error.status}") from None
    except (aiohttp.ClientError, OSError, ValidationError, Interrupted) as error:
        raise MemoryUnavailable(type(error).__name__) from None
