"""Reading a channel's history: on joining, after any gap, and before each digest."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import timedelta
from typing import Any

import structlog

from bot.adapters.ledger import LEDGER_UNAVAILABLE
from bot.adapters.ledger.channels import ReadPosition
from bot.adapters.slack.client import SlackRefused, SlackUnavailable
from bot.adapters.slack.messages import SlackMessage, app_sender, posted
from bot.core.agenda import Chore
from bot.core.channels import Channel
from bot.core.ids import ts_of
from bot.runtime import intake, people
from bot.runtime.bot import Bot

log = structlog.get_logger()

FIRST_READ = timedelta(days=90)
# History shows a reply, an edit or a deletion only at the original message, so recent days are read again.
READ_AGAIN = timedelta(days=7)
# A message this new may be missing from history without having been deleted.
SETTLING = timedelta(minutes=1)
# A question whose event never came is answered late, but not once its asker has long moved on.
WORTH_ANSWERING = timedelta(hours=3)
# A read that took longer than this is followed by one for what came in meanwhile.
JUST_NOW = timedelta(minutes=5)

Messages = Sequence[Mapping[str, Any]]


async def catch_up(bot: Bot, channel: Channel, chore: Chore | None = None) -> None:
    """Reads recent history into the ledger. After a rate limit has raised, the next call goes on from there."""
    await people.refresh_members(bot, channel)
    now = bot.clock()
    async with bot.ledger.begin() as tx:
        unfinished = await tx.channels.bookmark(channel.id)
    since = channel.read_until - READ_AGAIN if channel.read_until else now - FIRST_READ
    if unfinished:
        await _Reader(bot, channel, unfinished).read()
        if now - unfinished.started < JUST_NOW:
            return
        channel, since = replace(channel, read_until=unfinished.started), unfinished.started
    position = ReadPosition(now, max(since, now - FIRST_READ), follow_up=unfinished is not None)
    await _Reader(bot, channel, position).read()


class _Reader:
    """One read of a channel's history, newest first, which saves its position as it goes."""

    def __init__(self, bot: Bot, channel: Channel, position: ReadPosition) -> None:
        self._bot, self._channel, self._position = bot, channel, position
        self._settled = ts_of(position.started - SETTLING)

    async def read(self) -> None:
        await self._save_position()
        since = ts_of(self._position.since)
        async with self._bot.ledger.begin() as tx:
            with_updates = await tx.messages.threads_with_updates(self._channel.id, since)
        read_until = ts_of(self._channel.read_until - SETTLING) if self._channel.read_until else ""
        more = True
        while more:
            before = self._position.before
            page = await self._bot.slack.history(self._channel.id, since, before)
            if page.limited and not page.messages:
                break
            more = page.more
            # The page is all that Slack has from `before` back to here, and says nothing of what is older.
            oldest = page.messages[-1]["ts"] if more or page.limited else since
            await self._reconcile(page.messages, None, oldest, before)
            # A thread whose parent and replies have all been deleted leaves no trace in history.
            for thread in with_updates - {message["ts"] for message in page.messages}:
                if oldest < thread < (before or self._settled):
                    await self._reconcile([], thread, thread, None)
            for message in page.messages:
                if message["ts"] in with_updates or message.get("latest_reply", "") > read_until:
                    await self._read_thread(message["ts"])
                    await self._save_position(before=message["ts"], thread=None, replies_after=None)
            if more:
                await self._save_position(before=oldest)
        until = None if self._position.follow_up else self._position.started
        async with self._bot.ledger.autocommit() as tx:
            await tx.channels.finish_reading(self._channel.id, until)

    async def _read_thread(self, thread: str) -> None:
        after = self._position.replies_after if self._position.thread == thread else None
        more = True
        while more:
            page = await self._bot.slack.replies(self._channel.id, thread, after)
            replies, more = page.messages, page.more
            await self._reconcile(replies, thread, after or thread, replies[-1]["ts"] if more else None)
            if more:
                after = replies[-1]["ts"]
                await self._save_position(thread=thread, replies_after=after)

    async def _reconcile(
        self, messages: Messages, thread: str | None, after: str, before: str | None
    ) -> None:
        """Stores the messages. They are all that Slack has between the two ts, so any other there is removed."""
        await self._ingest(messages)
        before = min(before or self._settled, self._settled)
        tombstones = [message["ts"] for message in messages if message.get("subtype") == "tombstone"]
        async with self._bot.ledger.begin() as tx:
            kept = await tx.messages.kept_between(self._channel.id, thread, after, before)
            replaced = await tx.messages.some(self._channel.id, tombstones)
        missing = kept - {message["ts"] for message in messages}
        deleted = missing | {ts for ts, stored in replaced.items() if not stored.deleted}
        await intake.remove(self._bot, self._channel, deleted)

    async def _ingest(self, messages: Messages) -> None:
        """Stores the messages, passing over any that fails, since the read would otherwise never get past it."""
        try:
            others = [message for message in messages if message.get("user") != self._bot.identity.user]
            senders = await people.known(self._bot, filter(None, map(app_sender, others)))
            said = [(message, each) for message in others if (each := posted(message, senders))]
            await intake.ingest(self._bot, self._channel, [each for _, each in said])
            await self._queue_questions([message for message, each in said if self._may_await_answer(each)])
        except (SlackUnavailable, SlackRefused, *LEDGER_UNAVAILABLE):
            raise
        except Exception:
            if len(messages) == 1:
                log.exception("message_unread", channel=self._channel.id, ts=messages[0]["ts"])
            else:
                for message in messages:
                    await self._ingest([message])

    def _may_await_answer(self, said: SlackMessage) -> bool:
        since = max(self._channel.joined_at, self._bot.clock() - WORTH_ANSWERING)
        return said.at > since and intake.is_question(self._bot, said)

    async def _queue_questions(self, messages: Messages) -> None:
        for message in messages:
            async with self._bot.ledger.begin() as tx:
                await tx.inbox.accept_missed(self._channel.id, message, self._bot.clock())

    async def _save_position(self, **place: Any) -> None:
        self._position = replace(self._position, **place)
        async with self._bot.ledger.autocommit() as tx:
            await tx.channels.move_bookmark(self._channel.id, self._position)
