"""Which of the bot's posts quote what, and which of those things have been withdrawn since."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from datetime import datetime

from sqlalchemy import (
    ARRAY,
    ColumnElement,
    Text,
    any_,
    bindparam,
    delete,
    exists,
    func,
    literal,
    select,
    update,
)
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.adapters.ledger.store import Store, among_parameter, dump, load
from bot.adapters.ledger.tables import quotations, withdrawn
from bot.core.clock import Clock
from bot.core.origins import Quotation

_ANY_WITHDRAWN = select(
    exists().where(
        withdrawn.c.channel == bindparam("channel"), among_parameter(withdrawn.c.origin, "origins")
    )
)


@dataclass(frozen=True)
class QuotingPost:
    """A message or a file of the bot's, with its lines that come from one channel's ledger."""

    channel: str
    direct: str
    """The direct conversation that it is in, or empty if it is in the channel itself."""
    id: str
    """A message's ts, or a file's id."""
    thread: str | None
    at: datetime
    lines: tuple[Quotation, ...]
    is_file: bool = False
    removed: tuple[str, ...] = ()
    """The origins whose lines have been taken out of it."""
    revision: int = 0

    @property
    def conversation(self) -> str:
        return self.direct or self.channel


class Quotations(Store):
    """The ledger's record of quoting posts, and of the origins that have just been withdrawn."""

    def __init__(self, connection: AsyncConnection, clock: Clock) -> None:
        super().__init__(connection)
        self._clock = clock

    async def save(self, post: QuotingPost) -> bool:
        """Records a post, or what it holds after an edit. Returns whether it quotes something withdrawn."""
        if not post.lines:
            await self._db.execute(delete(quotations).filter_by(**_key(post)))
            return False
        origins = sorted({line.origin for line in post.lines})
        row = {"at": post.at, "origins": origins, "revision": post.revision + 1, "checked": False}
        await self._upsert(quotations, [dump(post) | row])
        return bool(await self._db.scalar(_ANY_WITHDRAWN, {"channel": post.channel, "origins": origins}))

    async def of_post(self, conversation: str, ts: str) -> list[QuotingPost]:
        """A post's records, one for each channel whose ledger it quotes."""
        place = func.coalesce(func.nullif(quotations.c.direct, ""), quotations.c.channel)
        return await self._find(quotations.c.id == ts, place == conversation)

    async def all_origins(self, channel: str) -> set[str]:
        query = select(func.unnest(quotations.c.origins)).where(quotations.c.channel == channel)
        return set(await self._db.scalars(query))

    async def withdraw(self, channel: str, origins: Collection[str]) -> None:
        now = self._clock()
        await self._upsert(withdrawn, [{"channel": channel, "origin": each, "at": now} for each in origins])
        quoting = update(quotations).where(quotations.c.channel == channel, _quoting(origins))
        await self._db.execute(quoting.values(checked=False, revision=quotations.c.revision + 1))

    async def withdrawals(self, channel: str) -> dict[str, datetime]:
        query = select(withdrawn.c.origin, withdrawn.c.at).where(withdrawn.c.channel == channel)
        return dict((await self._db.execute(query)).tuples().all())

    async def unchecked(self, channel: str) -> list[QuotingPost]:
        """The posts that quote something withdrawn and have not been looked at since, newest first."""
        return await self._find(quotations.c.channel == channel, exists().where(_outstanding))

    async def check_off(self, post: QuotingPost, removed: Iterable[Quotation]) -> None:
        """Marks a post as redacted, unless it was edited or more was withdrawn meanwhile."""
        unchanged = update(quotations).filter_by(**_key(post), revision=post.revision)
        await self._db.execute(unchanged.values(checked=True, removed=sorted({e.origin for e in removed})))

    async def forget_withdrawals(self, channel: str, until: datetime) -> None:
        """Deletes the old withdrawals that no post still waits on, and the fingerprints of what they removed."""
        old = (withdrawn.c.channel == channel) & (withdrawn.c.at <= until) & ~exists().where(_outstanding)
        done = set(await self._db.scalars(delete(withdrawn).where(old).returning(withdrawn.c.origin)))
        for post in await self._find(quotations.c.channel == channel, _quoting(done)):
            gone = done.intersection(post.removed)
            lines = tuple(line for line in post.lines if line.origin not in gone)
            await self.save(replace(post, lines=lines, removed=tuple({*post.removed} - gone)))

    async def _find(self, *conditions: ColumnElement[bool]) -> list[QuotingPost]:
        rows = await self._db.execute(select(quotations).where(*conditions).order_by(quotations.c.at.desc()))
        return [load(QuotingPost, row._asdict()) for row in rows]


_outstanding = (
    (withdrawn.c.channel == quotations.c.channel)
    & ~quotations.c.checked
    & (withdrawn.c.origin == any_(quotations.c.origins))
)


def _quoting(origins: Iterable[str]) -> ColumnElement[bool]:
    return quotations.c.origins.bool_op("&&")(literal(list(origins), ARRAY(Text)))


def _key(post: QuotingPost) -> dict[str, str]:
    return {"channel": post.channel, "direct": post.direct, "id": post.id}
