"""Buttons, menus and the message shortcut."""

from collections.abc import Awaitable, Callable
from functools import partial

from bot.adapters.slack.messages import Posted, plain_text, posted
from bot.domain.work import MarkKind
from bot.usecases import (
    assigning,
    briefing,
    collecting,
    configuring,
    deciding,
    expiring,
    home,
    intake,
    marking,
    nudging,
    own_data,
    planning,
    reminding,
    taking_part,
    verdicts,
)
from bot.usecases.requests import Click
from bot.usecases.services import Bot
from bot.views.actions import Action
from handlers.routing import Call, Payload

ASSIGN_SHORTCUT = "assign_message"

ACTIONS: dict[Action, Callable[[Bot, Click], Awaitable[None]]] = {
    Action.ACCEPT: verdicts.choose_owner,
    Action.PICK: verdicts.choose_owner,
    Action.DISMISS: verdicts.dismiss,
    Action.DECLINE: verdicts.decline,
    Action.GIVE_REASON: verdicts.ask_for_reason,
    Action.ACCEPT_PLAN: planning.accept_plan,
    Action.RESOLVE: partial(marking.mark, kind=MarkKind.FINISHED),
    Action.NOT_A_RISK: partial(marking.mark, kind=MarkKind.NOT_A_RISK),
    Action.STILL_BLOCKED: partial(marking.mark, kind=MarkKind.STILL_OPEN),
    Action.ASK_WAITED_ON: marking.ask_waited_on,
    Action.REASSIGN: assigning.reassign,
    Action.ASK_HELPER: nudging.ask_helper,
    Action.NOT_OVERLOADED: nudging.not_overloaded,
    Action.SNOOZE_NUDGES: nudging.snooze,
    Action.TAKE_HAND_OFF: partial(nudging.answer_hand_off, accepts=True),
    Action.REFUSE_HAND_OFF: partial(nudging.answer_hand_off, accepts=False),
    Action.WITHDRAW_DECISION: deciding.withdraw,
    Action.REPLACE_DECISION: deciding.confirm_replacement,
    Action.KEEP_BOTH: deciding.keep_both,
    Action.REWRITE_DECISION: deciding.ask_for_rewrite,
    Action.WRITE_STANDUP: collecting.open_form,
    Action.EDIT_STANDUP: collecting.open_for_editing,
    Action.SNOOZE_STANDUP: reminding.snooze,
    Action.SKIP_STANDUP: reminding.skip,
    Action.OBSERVE: taking_part.only_read_along,
    Action.FINISH: partial(home.end, kind=MarkKind.FINISHED),
    Action.DROP: partial(home.end, kind=MarkKind.DROPPED),
    Action.CORRECT: home.ask_for_correction,
    Action.SWITCH_BRIEF: briefing.switch_on_home,
    Action.EXPORT: own_data.export,
    Action.OPT: own_data.opt,
    Action.ASK_TO_FORGET: own_data.ask_to_forget,
    Action.FORGET: own_data.forget,
    Action.CALL_OFF: own_data.call_off,
    Action.ERASE_CHANNEL: expiring.erase,
    Action.SHORTEN_RETENTION: configuring.shorten_retention,
}
OPENS_A_FORM = {
    Action.GIVE_REASON,
    Action.REWRITE_DECISION,
    Action.CORRECT,
    Action.WRITE_STANDUP,
    Action.EDIT_STANDUP,
}


def click(bot: Bot, payload: Payload) -> Call:
    element, container = payload["actions"][0], payload.get("container", {})
    # The entries of an overflow menu stand for buttons.
    control = element["selected_option"]["value"] if element["type"] == "overflow" else element["action_id"]
    name, _, subject = control.partition(":")
    action, message = Action(name), payload.get("message", {})
    ts = container.get("message_ts")
    thread = container.get("thread_ts") or message.get("thread_ts")
    request = Click(
        key=payload["trigger_id"],
        person=payload["user"]["id"],
        channel=container.get("channel_id", ""),
        ts=ts,
        thread=thread if thread != ts else None,
        response_url=payload.get("response_url"),
        trigger=payload["trigger_id"],
        subject=subject,
        choice=element.get("value")
        or element.get("selected_user")
        or element.get("selected_option", {}).get("value", ""),
        blocks=message.get("blocks", ()),
        ephemeral=container.get("is_ephemeral", False),
    )
    lock = f"click:{request.channel}:{ts}" if ts else f"click:{request.person}"
    return Call(lambda: ACTIONS[action](bot, request), request, action in OPENS_A_FORM, lock)


def shortcut(bot: Bot, payload: Payload) -> Call:
    message, channel = payload["message"], payload["channel"]["id"]
    # `posted` passes over the messages of build bots, but an alert can well be a task.
    ts, thread = message["ts"], message.get("thread_ts")
    thread = thread if thread != ts else None
    said = posted(message) or Posted(ts, thread, ts, plain_text(message.get("text", "")), None)
    # A click, since it too can come from a preview of a channel that the person is not in.
    request = Click(
        key=payload["trigger_id"],
        person=payload["user"]["id"],
        channel=channel,
        subject=ts,
        text=said.text,
        ts=ts,
        thread=thread,
        original=intake.original_of(said),
        response_url=payload.get("response_url"),
    )
    return Call(lambda: assigning.assign_message(bot, request), request)
