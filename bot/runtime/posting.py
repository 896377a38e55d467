"""Saying each thing once, however often its job is run."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from datetime import timedelta

from bot.adapters.slack.blocks import answered
from bot.adapters.slack.client import SlackRefused
from bot.core.ids import ts_of
from bot.core.posts import File, Message
from bot.runtime.bot import Bot
from bot.runtime.quoting import note_edit, note_quotations
from bot.runtime.requests import Click, Request

CLOCK_SKEW = timedelta(minutes=5)


async def post(bot: Bot, channel: str, key: str, message: Message, thread: str | None = None) -> str:
    """Posts in a channel once for its key, and returns the message's ts."""
    return await _post(bot, channel, channel, key, message, thread)


async def send_direct(bot: Bot, person: str, key: str, message: Message) -> str:
    """Sends a direct message once for its key, and returns its ts."""
    async with bot.ledger.begin() as tx:
        earlier = await tx.posts.get(key)
    if earlier and earlier.ts:
        return earlier.ts
    return await _post(bot, await bot.slack.direct_channel(person), person, key, message, None)


async def upload(bot: Bot, channel: str, key: str, files: Sequence[File], thread: str | None = None) -> None:
    """Shares files once for their key, together in a message of their own."""
    await _upload(bot, channel, channel, key, files, thread)


async def upload_direct(
    bot: Bot, person: str, key: str, files: Sequence[File], thread: str | None = None
) -> None:
    await _upload(bot, await bot.slack.direct_channel(person), person, key, files, thread)


async def was_sent(bot: Bot, key: str) -> bool:
    async with bot.ledger.begin() as tx:
        earlier = await tx.posts.get(key)
    return earlier is not None and earlier.ts is not None


async def reply(bot: Bot, request: Request, message: Message, part: str = "reply") -> None:
    """Answers so that only the person who asked sees it. A second reply to one request names its `part`."""
    key = f"{part}:{request.key}"

    async def post_ephemeral() -> None:
        if request.response_url and request.thread:
            # A private reply by URL lands in the channel, so it serves only where the bot cannot post.
            with suppress(SlackRefused):
                return await bot.slack.post_ephemeral(
                    request.channel, request.person, key, message, request.thread
                )
        if request.response_url:
            try:
                return await bot.slack.respond(request.response_url, key, message)
            except SlackRefused:
                pass  # The URL lasts half an hour, and the request has waited longer.
        return await bot.slack.post_ephemeral(request.channel, request.person, key, message, request.thread)

    if request.response_url or (request.channel and not request.is_direct):
        try:
            return await _once(bot, request.person, key, message, post_ephemeral)
        except SlackRefused as refusal:
            if not refusal.not_in_channel and refusal.code != "user_not_in_channel":
                raise
    if request.is_direct and not request.response_url:
        await _post(bot, request.channel, request.person, key, message, request.thread)
    else:
        await send_direct(bot, request.person, key, message)
    return None


async def redraw(bot: Bot, click: Click, message: Message) -> None:
    """Replaces the message that was clicked on."""
    if click.ephemeral and click.response_url:
        await bot.slack.respond(click.response_url, f"redraw:{click.key}", message, replace=True)
    elif click.ts:
        await edit(bot, click.channel, click.ts, message, click.thread)


async def replace_buttons(bot: Bot, click: Click, outcome: str) -> None:
    """Puts what came of a click in the place of the message's buttons."""
    await redraw(bot, click, answered(click.blocks, outcome))


async def edit(bot: Bot, channel: str, ts: str, message: Message, thread: str | None = None) -> None:
    """Edits a post. `thread` is where it is, so that it can be found again if it has to be redacted."""
    try:
        await bot.slack.update(channel, ts, message)
    except SlackRefused as refusal:
        if refusal.code != "message_not_found":
            raise
    else:
        async with bot.ledger.begin() as tx:
            await note_edit(tx, channel, ts, thread, bot.clock(), message)


async def _post(
    bot: Bot, channel: str, recipient: str, key: str, message: Message, thread: str | None
) -> str:
    message = message.under(key)
    async with bot.ledger.autocommit() as tx:
        earlier = await tx.posts.attempt(key, recipient, message, bot.clock())
    if earlier and earlier.ts:
        return earlier.ts
    async with bot.ledger.begin() as tx:
        if ts := await tx.posts.hold(key):
            return ts
        # An attempt with no outcome may well have been posted, with only its reply lost.
        if earlier and (
            ts := await bot.slack.find_post(channel, key, thread, ts_of(earlier.at - CLOCK_SKEW))
        ):
            # It can quote words that have been withdrawn since.
            with suppress(SlackRefused):
                await bot.slack.update(channel, ts, message)
        ts = ts or await bot.slack.post(channel, key, message, thread)
        await tx.posts.confirm(key, ts)
        await note_quotations(tx, channel, ts, thread, bot.clock(), message.quotations)
    return ts


async def _upload(
    bot: Bot, channel: str, recipient: str, key: str, files: Sequence[File], thread: str | None
) -> None:
    async with bot.ledger.begin() as tx:
        earlier = await tx.posts.get(key)
    if earlier and earlier.ts:
        return
    shared = earlier and await bot.slack.is_shared(
        channel, earlier.claims["file"], thread, ts_of(earlier.at - CLOCK_SKEW)
    )
    if not shared:
        uploaded = {await bot.slack.upload(file): file for file in files}
        async with bot.ledger.begin() as tx:
            await tx.posts.attempt_upload(key, recipient, next(iter(uploaded)), bot.clock())
            for id, file in uploaded.items():
                await note_quotations(tx, channel, id, thread, bot.clock(), file.quotations, is_file=True)
        await bot.slack.share(channel, {id: file.title for id, file in uploaded.items()}, thread)
    # Slack does not say which message it made.
    async with bot.ledger.begin() as tx:
        await tx.posts.confirm(key, ts_of(bot.clock()))


async def _once(
    bot: Bot, person: str, key: str, message: Message, send: Callable[[], Awaitable[None]]
) -> None:
    """Sends an ephemeral message for its key. It cannot be looked for, so an unknown outcome sends it again."""
    async with bot.ledger.autocommit() as tx:
        await tx.posts.attempt(key, person, message, bot.clock())
    async with bot.ledger.begin() as tx:
        if not await tx.posts.hold(key):
            await send()
            await tx.posts.confirm(key, ts_of(bot.clock()))
