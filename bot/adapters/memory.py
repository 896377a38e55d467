"""Hindsight: finds a channel's records by meaning."""

import asyncio
import re
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from datetime import datetime
from typing import Any

import aiohttp
from hindsight_client import Hindsight
from hindsight_client_api.exceptions import ApiException, NotFoundException

from bot.domain.records import Hit, Record, RecordKind
from bot.domain.text import bare

RECALL_SECONDS = 2.0
WRITE_SECONDS = 60.0
# Hindsight's own floor of 0.3 drops matches that we want to judge for ourselves.
LEAST_SIMILARITY = 0.15
# Hindsight refuses a query of over 500 tokens, and a Chinese character can be two.
LONGEST_QUERY_BYTES = 600
LONGEST_RECORD = 1000
MISSION = (
    "You are a team's project manager. You remember who did which work, what held it up, "
    "how that was solved and what was decided. You never judge a person."
)


class MemoryAway(Exception):
    """Hindsight did not answer, or not in time."""


class Memory:
    def __init__(self, url: str, api_key: str | None, recall_seconds: float = RECALL_SECONDS) -> None:
        self._client = Hindsight(url, api_key, timeout=WRITE_SECONDS, max_attempts=1)
        self._recall_seconds = recall_seconds
        self._prepared: set[str] = set()

    async def close(self) -> None:
        await self._client.aclose()  # type: ignore[no-untyped-call]

    async def retain(self, bank: str, records: Sequence[Record]) -> None:
        """Stores each record, in place of any with its id."""
        documents = [_document(record) for record in {record.id: record for record in records}.values()]
        async with _reaching(WRITE_SECONDS):
            await self._prepare(bank)
            await self._client.aretain_batch(bank, documents)

    async def forget(self, bank: str, ids: Iterable[str]) -> None:
        for record_id in ids:
            async with _reaching(WRITE_SECONDS):
                with suppress(NotFoundException):
                    await self._client.documents.delete_document(bank, record_id)

    async def erase(self, bank: str) -> None:
        self._prepared.discard(bank)
        async with _reaching(WRITE_SECONDS):
            with suppress(NotFoundException):
                await self._client.adelete_bank(bank)

    async def recall(
        self,
        bank: str,
        query: str,
        now: datetime,
        kinds: Sequence[RecordKind] = (),
        person: str | None = None,
        max_tokens: int = 2000,
    ) -> list[Hit]:
        """The records nearest to `query`, nearest first."""
        query = bare(query).encode()[:LONGEST_QUERY_BYTES].decode(errors="ignore")
        if not re.search(r"\w", query):
            return []
        wanted = [[f"kind:{kind}" for kind in kinds], [f"person:{person}"] if person else []]
        async with _reaching(self._recall_seconds):
            try:
                response = await self._client.arecall(
                    bank,
                    query,
                    types=["world", "experience"],
                    budget="low",
                    max_tokens=max_tokens,
                    query_timestamp=now.isoformat(),
                    tag_groups=[{"tags": tags, "match": "any_strict"} for tags in wanted if tags] or None,
                    min_scores={"semantic": LEAST_SIMILARITY},
                )
            except NotFoundException:
                return []
        hits = (
            Hit(result.document_id, result.scores.semantic or 0.0, result.scores.keyword or 0.0)
            for result in response.results
            if result.document_id and result.scores
        )
        return sorted(hits, key=lambda hit: -hit.semantic)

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


def _document(record: Record) -> dict[str, Any]:
    return {
        "document_id": record.id,
        # One blank item would fail its whole batch.
        "content": bare(record.text)[:LONGEST_RECORD] or record.kind.value,
        "timestamp": record.opened,
        "tags": [f"kind:{record.kind}", f"person:{record.person}"],
    }


@asynccontextmanager
async def _reaching(seconds: float) -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(seconds):
            yield
    except ApiException as error:
        # The body of the reply can quote the request, so it is left out of the chain and of the logs.
        raise MemoryAway(f"Hindsight answered {error.status}") from None
    except (aiohttp.ClientError, OSError) as error:
        raise MemoryAway(type(error).__name__) from None
