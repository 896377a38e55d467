"""A message in a channel, as it is posted, edited or deleted."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from bot.adapters.slack.messages import SlackMessage
from bot.features import reminders
from bot.runtime import intake
from bot.runtime.bot import Bot
from bot.runtime.membership import ensure_joined


async def heard(bot: Bot, channel_id: str, posted: SlackMessage) -> None:
    """Store a message, and react to it if it is an update."""
    if channel := await ensure_joined(bot, channel_id, posted.author):
        await intake.ingest(bot, channel, [posted])
        async with bot.ledger.begin() as tx:
            stored = (await tx.messages.some(channel.id, [posted.ts])).get(posted.ts)
        if stored and stored.update:
            await intake.acknowledge(bot, channel, stored)
            if channel.settings.collecting and stored.author:
                await reminders.withdraw_moot(bot, await bot.team(channel), [stored.author])


async def mentioned(
    bot: Bot, channel_id: str, posted: SlackMessage, answer: Callable[[], Awaitable[None]]
) -> None:
    """Answer a message that mentions the bot. One that tells it something is read first."""
    # An edited one may have been an update before this edit.
    if posted.version != posted.ts or "?" not in posted.text:
        await heard(bot, channel_id, posted)
    await answer()


async def question_edited(
    bot: Bot, channel_id: str, posted: SlackMessage, message: Mapping[str, Any]
) -> None:
    """Follow an edit of a question. It is answered only if it was no question before."""
    await heard(bot, channel_id, posted)
    async with bot.ledger.begin() as tx:
        await tx.inbox.accept_missed(channel_id, message, bot.clock())


async def deleted(bot: Bot, channel_id: str, ts: str) -> None:
    if channel := await bot.joined(channel_id):
        await intake.remove(bot, channel, [ts])
