"""Which waiting messages the model reads together, and when."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from bot.adapters.ledger import Transaction
from bot.adapters.ledger.messages import StoredMessage
from bot.core.agenda import ChoreKind
from bot.core.ids import moment_of

LONGEST_WAIT = timedelta(hours=1)
MOST_MESSAGES = 16
# The reply repeats much of the text, and has to fit in the same request's quota.
MOST_BYTES = 1800
# Messages this new are read in the order written. Anything older is a backlog, which is read newest first.
LIVE = timedelta(hours=3)
LOOKED_AT = 4 * MOST_MESSAGES


def first_batch(waiting: Sequence[StoredMessage]) -> list[StoredMessage]:
    """As many messages from the start as fit in one batch, and at least one."""
    batch: list[StoredMessage] = []
    room = MOST_BYTES
    for message in waiting[:MOST_MESSAGES]:
        room -= len((message.text or "").encode())
        if room < 0 and batch:
            break
        batch.append(message)
    return batch


def next_batch(waiting: Sequence[StoredMessage], now: datetime) -> list[StoredMessage]:
    """The messages to read next, oldest first, out of those that wait, which come oldest first too."""
    live = [each for each in waiting if now - moment_of(each.ts) < LIVE]
    return first_batch(live) if live else first_batch(waiting[::-1])[::-1]


def due_at(waiting: Sequence[StoredMessage], now: datetime) -> datetime | None:
    """When the next batch should go: once it is full, or its first message is an hour old."""
    if not waiting:
        return None
    is_full = len(waiting) >= MOST_MESSAGES or len(first_batch(waiting)) < len(waiting)
    return now if is_full else max(now, moment_of(waiting[0].ts) + LONGEST_WAIT)


async def plan_reading(tx: Transaction, channel: str) -> None:
    """Has the channel's waiting messages read when their batch is due."""
    if at := due_at(await tx.messages.awaiting_model(channel, LOOKED_AT), tx.clock()):
        await tx.agenda.add(ChoreKind.READ_PROSE, channel, at=at)
