"""A delivery's way from the inbox to its use case, and the one place where failures are turned into words."""

from dataclasses import replace

import structlog

from bot.adapters import metrics
from bot.adapters.disk import DISK
from bot.adapters.jobs import MOST_DEATHS, JobKeepsCrashing
from bot.adapters.ledger import LEDGER_UNAVAILABLE
from bot.adapters.slack.blocks import escape, note
from bot.adapters.slack.client import SlackRefused, SlackUnavailable
from bot.core.errors import UserError
from bot.core.ids import stable_id
from bot.runtime import full_disk
from bot.runtime.bot import Bot
from bot.runtime.posting import reply
from handlers import clicks, commands, events, forms
from handlers.routing import Call, Payload

log = structlog.get_logger()

TRANSIENT = (SlackUnavailable, *LEDGER_UNAVAILABLE)
# After this many tries, about two minutes, a person is told that their request failed. An event goes on.
MOST_ATTEMPTS = 10

_ROUTES = {
    "event_callback": events.event,
    "block_actions": clicks.click,
    "message_action": clicks.shortcut,
    "view_submission": forms.submission,
}


def route(bot: Bot, payload: Payload) -> Call | None:
    """The call that handles a payload, or None if the bot ignores it."""
    return commands.command(bot, payload) if "command" in payload else _ROUTES[payload["type"]](bot, payload)


async def handle(bot: Bot, attempts: int, key: str, deaths: int = 0) -> None:
    """The job that handles one row of the inbox. It raises to be run again."""
    async with bot.ledger.begin() as tx:
        payload = await tx.inbox.unhandled(key)
    call = None
    try:
        if payload and (call := route(bot, payload)):
            call = replace(call, run=_refuse) if deaths >= MOST_DEATHS else call
            await perform(bot, call, key, may_retry=attempts < MOST_ATTEMPTS or not call.request)
    except TRANSIENT as error:
        if call and isinstance(error, LEDGER_UNAVAILABLE) and DISK.explains(error):
            await full_disk.tell(bot, call.request, full_disk.DELAYED)
        raise
    except Exception:
        # It could not even be routed or apologised for, which no later try would change.
        log.exception("delivery_failed", reference=stable_id(key)[:8])
    async with bot.ledger.autocommit() as tx:
        came = await tx.inbox.handled(key)
    if came and call:
        waited = (bot.clock() - came).total_seconds()
        metrics.DELIVERY_SECONDS.labels("request" if call.request else "event").observe(waited)


async def perform(bot: Bot, call: Call, key: str, may_retry: bool) -> None:
    """Runs a call, and tells the person about any failure that is not going to be retried."""
    try:
        await call.run()
    except UserError as error:
        await _tell(bot, call, escape(str(error)))
    except Exception as error:
        # On a full disk not even an apology can be recorded, so a request waits for as long as it takes.
        if isinstance(error, LEDGER_UNAVAILABLE) and DISK.explains(error):
            raise
        if may_retry and isinstance(error, TRANSIENT):
            raise
        reference = stable_id(key)[:8]
        log.exception("delivery_failed", reference=reference)
        await _tell(
            bot, call, f"Sorry, that failed on my side. Please try again. (Reference {reference} in my log.)"
        )


async def _refuse() -> None:
    raise JobKeepsCrashing


async def _tell(bot: Bot, call: Call, text: str) -> None:
    if call.request:
        try:
            await reply(bot, call.request, note(text), part="problem")
        except SlackRefused as refusal:
            log.warning("reply_refused", person=call.request.person, cause=refusal.code)
