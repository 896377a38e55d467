"""Which use case handles each of Slack's events."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.adapters.slack.messages import SlackMessage, app_sender, posted
from bot.core.ids import stable_id
from bot.features.home import service as home_service
from bot.features.questions import service as questions_service
from bot.features.standups import listening
from bot.runtime import intake, membership, people
from bot.runtime.bot import Bot
from bot.runtime.requests import Request
from handlers import commands
from handlers.routing import Call, Payload


def _message(bot: Bot, event: Payload) -> Call | None:
    channel, direct = event["channel"], event.get("channel_type") == "im"
    message = event["message"] if event.get("subtype") == "message_changed" else event
    if event.get("subtype") == "message_deleted" or message.get("subtype") == "tombstone":
        ts = event.get("deleted_ts") or message["ts"]
        return None if direct else Call(lambda: listening.deleted(bot, channel, ts))
    if message.get("user") == bot.identity.user:
        return None
    if not (sender := app_sender(message)):
        return _said(bot, event, posted(message))

    async def once_sender_is_known() -> None:
        if call := _said(bot, event, posted(message, await people.known(bot, [sender]))):
            await call.run()

    # Whether a person or a bot sent it takes a look-up, for which the acknowledgement cannot wait.
    likely = _said(bot, event, posted(message))
    return likely and replace(likely, run=once_sender_is_known)


def _said(bot: Bot, event: Payload, said: SlackMessage | None) -> Call | None:
    channel, direct = event["channel"], event.get("channel_type") == "im"
    if said is None or said.author == bot.identity.user:
        return None
    if said.author and not said.by_app and (direct or intake.is_question(bot, said)):
        if event.get("subtype") == "message_changed":
            edited = partial(listening.question_edited, bot, channel, said, event["message"])
            return None if direct else Call(edited)
        # The key is the message's own, so that editing a question does not have it answered again.
        request = Request(
            key=f"{channel}:{said.ts}",
            person=said.author,
            channel=channel,
            text=said.text,
            ts=said.ts,
            thread=said.thread,
            original=intake.original_of(said),
        )
        # Slack has no commands in threads, and people also just type "@pm status".
        word = said.text.replace(f"<@{bot.identity.user}>", "").strip(" ?").lower()
        if word in commands.SHOWN_PRIVATELY:
            use_case, request = commands.SUBCOMMANDS[word], replace(request, text="")
        else:
            use_case = questions_service.ask if direct else questions_service.mention
        answer = partial(use_case, bot, request)
        return Call(answer if direct else lambda: listening.mentioned(bot, channel, said, answer), request)
    return None if direct else Call(lambda: listening.heard(bot, channel, said))


def _member_joined(bot: Bot, event: Payload) -> Call:
    if event["user"] == bot.identity.user:
        return Call(lambda: membership.join(bot, event["channel"], event.get("inviter")))
    return Call(lambda: membership.member_moved(bot, event["channel"], event["user"]))


def _member_left(bot: Bot, event: Payload) -> Call:
    if event["user"] == bot.identity.user:
        return _bot_left(bot, event)
    return Call(lambda: membership.member_moved(bot, event["channel"], event["user"]))


def _bot_left(bot: Bot, event: Payload) -> Call:
    return Call(lambda: membership.leave_if_removed(bot, event["channel"]))


def _renamed(bot: Bot, event: Payload) -> Call:
    return Call(lambda: membership.renamed(bot, event["channel"]["id"], event["channel"]["name"]))


def _id_changed(bot: Bot, event: Payload) -> Call:
    return Call(lambda: membership.id_changed(bot, event["old_channel_id"], event["new_channel_id"]))


def _user_changed(bot: Bot, event: Payload) -> Call:
    return Call(lambda: people.profile_changed(bot, event["user"]["id"]))


def _home_opened(bot: Bot, event: Payload) -> Call | None:
    if event.get("tab") != "home":
        return None
    request = Request(key=f"home:{stable_id(event['user'], event['event_ts'])}", person=event["user"])
    # Under the lock of their clicks there, so that an older Home never replaces a newer one.
    return Call(lambda: home_service.show(bot, request), request, lock=f"click:{request.person}")


def _uninstalled(bot: Bot, event: Payload) -> Call | None:
    ours = "tokens" not in event or bot.identity.user in event["tokens"].get("bot", ())
    return Call(lambda: membership.leave_all(bot)) if ours else None


EVENTS: dict[str, Callable[[Bot, Payload], Call | None]] = {
    "message": _message,
    "member_joined_channel": _member_joined,
    "member_left_channel": _member_left,
    "channel_left": _bot_left,
    "group_left": _bot_left,
    "channel_rename": _renamed,
    "group_rename": _renamed,
    "channel_id_changed": _id_changed,
    "app_home_opened": _home_opened,
    "user_change": _user_changed,
    "app_uninstalled": _uninstalled,
    "tokens_revoked": _uninstalled,
}


def event(bot: Bot, payload: Payload) -> Call | None:
    """The use case for an event, or None if it needs none."""
    return EVENTS[payload["event"]["type"]](bot, payload["event"])
