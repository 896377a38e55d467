"""The Bolt app. Whatever it acknowledges has been committed to the inbox first."""

import asyncio
import logging
import re
from dataclasses import astuple
from typing import Any

import structlog
from slack_bolt.async_app import AsyncAck, AsyncApp
from slack_bolt.authorization import AuthorizeResult

from bot.adapters.disk import DISK
from bot.adapters.jobs import Queue
from bot.adapters.ledger import LEDGER_UNAVAILABLE
from bot.adapters.ledger.store import storable_json
from bot.runtime import full_disk
from bot.runtime.bot import Bot
from handlers import clicks, events, forms
from handlers.deliveries import TRANSIENT, perform, route
from handlers.routing import Payload

log = structlog.get_logger()

# Saving a command may take this much of the three seconds that Slack allows.
SAVE_SECONDS = 2.2
UNSAVED = "I can't reach my database just now, so that has most likely failed. Please try again in a minute."
SLOW = "My database is slow just now. If you hear nothing more in a few minutes, please try again."


def bolt_app(bot: Bot, signing_secret: str | None = None) -> AsyncApp:
    """Builds the Bolt app, with a listener for each kind of payload."""
    saving: set[asyncio.Task[None]] = set()

    async def authorize() -> AuthorizeResult:
        return AuthorizeResult(
            enterprise_id=None,
            team_id=bot.identity.team,
            bot_user_id=bot.identity.user,
            bot_token=bot.slack.web.token,
        )

    async def on_delivery(body: dict[str, Any], ack: AsyncAck) -> None:
        try:
            await receive(bot, body)
        except LEDGER_UNAVAILABLE as error:
            if DISK.explains(error) and (call := route(bot, storable_json(body))):
                # Slack sends an event again, but not a click or a form.
                await full_disk.tell(
                    bot, call.request, full_disk.DELAYED if "event" in body else full_disk.FAILED
                )
            raise
        await ack()

    async def on_command(body: dict[str, Any], ack: AsyncAck) -> None:
        saving.add(task := asyncio.create_task(receive(bot, body)))
        task.add_done_callback(saving.discard)
        try:
            # Cancelling a query waits for the database too, so it is left to go on.
            await asyncio.wait_for(asyncio.shield(task), SAVE_SECONDS)
        except TimeoutError:
            log.warning("command_saved_slowly")
            await ack(f"{SLOW} Its disk is full: please tell whoever runs me." if DISK.full else SLOW)
        except TRANSIENT as error:
            # Slack sends an event again, but not a command.
            log.exception("command_not_saved")
            await ack(full_disk.FAILED if DISK.explains(error) else UNSAVED)
        else:
            # There may be room to store a command, and none to start its job.
            waits = DISK.full and full_disk.is_news(body["trigger_id"])
            await ack(full_disk.DELAYED if waits else "")

    async def on_form(body: dict[str, Any], ack: AsyncAck) -> None:
        if errors := forms.objections(body):
            await ack(response_action="errors", errors=errors)
        else:
            await on_delivery(body, ack)

    # Bolt warns that the client's token is unused beside `authorize`, which is as intended.
    quiet = logging.getLogger("slack_bolt")
    quiet.setLevel(logging.ERROR)
    app = AsyncApp(
        logger=quiet,
        client=bot.slack.web,
        authorize=authorize,
        signing_secret=signing_secret,
        request_verification_enabled=signing_secret is not None,
        # Otherwise Bolt acknowledges an event before its listener has run, and a crash would lose it.
        process_before_response=True,
        # The deletion of one of the bot's own messages matters; the rest are dropped by `route`.
        ignoring_self_events_enabled=False,
    )
    for event in events.EVENTS:
        app.event(event)(on_delivery)
    for command in astuple(bot.commands):
        app.command(command)(on_command)
    for form in forms.FORMS:
        app.view(form.value)(on_form)
    app.action(re.compile(f"^({'|'.join(clicks.ACTIONS)}):"))(on_delivery)
    for shortcut in clicks.SHORTCUTS:
        app.message_shortcut(shortcut)(on_delivery)
    return app


async def receive(bot: Bot, body: Payload) -> None:
    """Stores a payload in the inbox with its job, or handles it at once if it cannot wait."""
    payload = storable_json({name: value for name, value in body.items() if name != "token"})
    call = route(bot, payload)
    if call is None:
        return
    key = call.request.key if call.request else payload["event_id"]
    if call.at_once:
        await perform(bot, call, key, may_retry=False)
    else:
        queue = Queue.REQUESTS if call.request else Queue.EVENTS
        async with bot.ledger.begin() as tx:
            await tx.inbox.accept(key, payload, queue, call.lock, bot.clock())
