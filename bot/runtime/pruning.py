"""Dropping what was kept only to recognise a repeat, once no repeat can come."""

from datetime import timedelta

from bot.core.ids import ts_of
from bot.runtime.bot import Bot
from bot.runtime.catch_up import FIRST_READ, READ_AGAIN

MARGIN = timedelta(days=30)
# Slack redelivers for a day at most, but a question that went unanswered is also looked for in history.
DELIVERIES = READ_AGAIN + MARGIN
CHATTER = FIRST_READ + MARGIN
POSTS = timedelta(days=400)


async def prune(bot: Bot) -> dict[str, int]:
    """Deletes the rows that are too old to matter, and returns how many went from each table."""
    now = bot.clock()
    async with bot.ledger.begin(locking="pruning") as tx:
        return {
            "inbox": await tx.maintenance.prune_inbox(now - DELIVERIES),
            "messages": await tx.maintenance.prune_chatter(ts_of(now - CHATTER)),
            "posts": await tx.maintenance.prune_posts(now - POSTS),
            "digests": await tx.maintenance.prune_digests(now - POSTS),
        }
