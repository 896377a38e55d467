"""The digests that went out, and what they have told."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from sqlalchemy import Select, bindparam, delete, select

from bot.adapters.ledger.store import Store, dump, load
from bot.adapters.ledger.tables import digests, told
from bot.tracking.digests import DigestPlan, ReportedRisk

_NEWEST = (
    select(digests).where(digests.c.channel == bindparam("channel")).order_by(digests.c.day.desc()).limit(1)
)
_UP_TO = _NEWEST.where(digests.c.day <= bindparam("day"))
_ON = _NEWEST.where(digests.c.day == bindparam("day"))


@dataclass(frozen=True)
class SentDigest:
    """A digest that was posted, with the plan from which it can be drawn again."""

    at: datetime
    ts: str
    detail_ts: str | None
    plan: DigestPlan


class Digests(Store):
    """Each channel's digests, and the risks that they have reported."""

    async def latest(self, channel: str, up_to: date = date.max) -> SentDigest | None:
        return await self._newest(_UP_TO, channel=channel, day=up_to)

    async def on(self, channel: str, day: date) -> SentDigest | None:
        return await self._newest(_ON, channel=channel, day=day)

    async def posted_as(self, channel: str, ts: str) -> SentDigest | None:
        """The digest whose top message or whose detail has this ts."""
        return await self._newest(
            _NEWEST.where((digests.c.ts == ts) | (digests.c.detail_ts == ts)), channel=channel
        )

    async def save(self, channel: str, sent: SentDigest) -> None:
        row = {"at": sent.at, "ts": sent.ts, "detail_ts": sent.detail_ts, "body": dump(sent.plan)}
        await self._upsert(digests, [row | {"channel": channel, "day": sent.plan.day}])

    async def told(self, channel: str) -> dict[str, ReportedRisk]:
        """The risks that the channel has been told about, by the id of their work."""
        found = await self._all(ReportedRisk, select(told.c.body).where(told.c.channel == channel))
        return {each.work_id: each for each in found}

    async def set_told(self, channel: str, everything: Iterable[ReportedRisk]) -> None:
        await self._db.execute(delete(told).where(told.c.channel == channel))
        rows = [{"channel": channel, "work": each.work_id, "body": dump(each)} for each in everything]
        await self._upsert(told, rows)

    async def _newest(self, query: Select[Any], **parameters: object) -> SentDigest | None:
        row = (await self._db.execute(query, parameters)).first()
        return SentDigest(row.at, row.ts, row.detail_ts, load(DigestPlan, row.body)) if row else None
