"""Telling a person that a full disk is in the way of their request. It cannot use the ledger."""

from collections import deque
from contextlib import suppress

from bot.adapters.slack.blocks import note
from bot.adapters.slack.client import SlackRefused, SlackUnavailable
from bot.runtime.bot import Bot
from bot.runtime.requests import Request

_ASK = "Please ask whoever runs me to free some space"
FAILED = f"My database's disk is full, so that has failed. {_ASK}, and then try again."
DELAYED = f"My database's disk is full, so that may have to wait. {_ASK}, and I'll carry on."

# These are the latest requests whose makers have been told, since each is tried again and again.
_told: deque[str] = deque(maxlen=1000)


def is_news(key: str) -> bool:
    """Whether this request has yet to be told about the disk. It is true only the first time."""
    if key in _told:
        return False
    _told.append(key)
    return True


async def tell(bot: Bot, request: Request | None, text: str) -> None:
    """Sends the text privately to whoever made the request, at most once."""
    if request is None or not is_news(request.key):
        return
    key, message = f"disk:{request.key}", note(text)
    with suppress(SlackUnavailable, SlackRefused):
        if request.response_url and not request.thread:
            await bot.slack.respond(request.response_url, key, message)
        elif request.channel and not request.is_direct:
            await bot.slack.post_ephemeral(request.channel, request.person, key, message, request.thread)
        else:
            await bot.slack.post(await bot.slack.direct_channel(request.person), key, message, None)
