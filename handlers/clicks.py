"""Buttons, menus and message shortcuts."""

from collections.abc import Awaitable, Callable
from functools import partial

from bot.adapters.slack.actions import Action
from bot.adapters.slack.messages import SlackMessage, plain_text, posted
from bot.core.milestones import Change
from bot.core.work import MarkKind
from bot.features.assign import buttons as assign_buttons
from bot.features.assign import next_task, overrides
from bot.features.assign import service as assign_service
from bot.features.assistants import tokens
from bot.features.briefings import morning, weekly_update
from bot.features.briefings import service as briefings_service
from bot.features.decisions import correcting as rule_correcting
from bot.features.decisions import service as decisions_service
from bot.features.digest import buttons as digest_buttons
from bot.features.home import service as home_service
from bot.features.milestones import buttons as milestone_buttons
from bot.features.nudges import service as nudges_service
from bot.features.plans import service as plans_service
from bot.features.privacy import retention
from bot.features.privacy import service as privacy_service
from bot.features.questions import correcting
from bot.features.readings import service as readings_service
from bot.features.reminders import observing
from bot.features.reminders import service as reminders_service
from bot.features.roles import concerns
from bot.features.roles import service as roles_service
from bot.features.settings import service as settings_service
from bot.features.standups import service as standups_service
from bot.features.trackers import accounts, linking
from bot.runtime import intake
from bot.runtime.bot import Bot
from bot.runtime.requests import Click
from handlers.routing import Call, Payload

SHORTCUTS: dict[str, Callable[[Bot, Click], Awaitable[None]]] = {
    "assign_message": assign_service.assign_message,
    "show_reading": readings_service.show,
}

ACTIONS: dict[Action, Callable[[Bot, Click], Awaitable[None]]] = {
    Action.ACCEPT: assign_buttons.choose_owner,
    Action.PICK: assign_buttons.choose_owner,
    Action.DISMISS: assign_buttons.dismiss,
    Action.DECLINE: assign_buttons.decline,
    Action.GIVE_REASON: overrides.ask_for_reason,
    Action.ACCEPT_PLAN: plans_service.accept_plan,
    Action.RESOLVE: partial(digest_buttons.mark, kind=MarkKind.FINISHED),
    Action.NOT_A_RISK: partial(digest_buttons.mark, kind=MarkKind.NOT_A_RISK),
    Action.STILL_BLOCKED: partial(digest_buttons.mark, kind=MarkKind.STILL_OPEN),
    Action.ASK_WAITED_ON: digest_buttons.ask_waited_on,
    Action.REASSIGN: assign_service.reassign,
    Action.ASK_HELPER: nudges_service.ask_helper,
    Action.NOT_OVERLOADED: nudges_service.not_overloaded,
    Action.SNOOZE_NUDGES: nudges_service.snooze,
    Action.TAKE_HAND_OVER: partial(nudges_service.answer_hand_over, accepts=True),
    Action.REFUSE_HAND_OVER: partial(nudges_service.answer_hand_over, accepts=False),
    Action.WITHDRAW_DECISION: decisions_service.withdraw,
    Action.REPLACE_DECISION: decisions_service.confirm_replacement,
    Action.KEEP_BOTH: decisions_service.keep_both,
    Action.REWRITE_DECISION: decisions_service.ask_for_rewrite,
    Action.WRITE_STANDUP: standups_service.open_form,
    Action.EDIT_STANDUP: standups_service.open_for_editing,
    Action.SNOOZE_STANDUP: reminders_service.snooze,
    Action.SKIP_STANDUP: reminders_service.skip,
    Action.OBSERVE: observing.only_read_along,
    Action.FINISH: partial(home_service.end, kind=MarkKind.FINISHED),
    Action.DROP: partial(home_service.end, kind=MarkKind.DROPPED),
    Action.CORRECT: home_service.ask_for_correction,
    Action.SWITCH_BRIEF: morning.switch_on_home,
    Action.EXPORT: privacy_service.export,
    Action.OPT: privacy_service.opt,
    Action.ASK_TO_FORGET: privacy_service.ask_to_forget,
    Action.FORGET: privacy_service.forget,
    Action.CALL_OFF: privacy_service.call_off,
    Action.ERASE_CHANNEL: retention.erase,
    Action.SHORTEN_RETENTION: settings_service.shorten_retention,
    Action.UNDO: digest_buttons.undo,
    Action.MISREAD: readings_service.reject,
    Action.RESTORE: readings_service.restore,
    Action.ADD_MISSED: readings_service.ask_for_missed,
    Action.SHOW_READING: readings_service.show_from_answer,
    Action.WRONG_ANSWER: correcting.show_grounds,
    Action.BRIEFING: briefings_service.from_home,
    Action.ONE_TO_ONE: briefings_service.one_to_one_from_home,
    Action.WHOLE_BRIEFING: briefings_service.show_all,
    Action.WEEKLY_UPDATE: weekly_update.switch,
    Action.READ_CONVERSATION: settings_service.follow_conversation,
    Action.CORRECT_RULE: rule_correcting.ask_for_rule,
    Action.TAKE: next_task.take,
    Action.SET_ROLE: roles_service.ask_for_role,
    Action.HEED_CONCERN: concerns.heed_by_click,
    Action.DROP_CONCERN: concerns.drop,
    Action.DATE_MILESTONE: milestone_buttons.ask_for_date,
    Action.SCOPE_MILESTONE: milestone_buttons.ask_for_work,
    Action.MEET_MILESTONE: partial(milestone_buttons.end_by_click, change=Change.MET),
    Action.DROP_MILESTONE: partial(milestone_buttons.end_by_click, change=Change.DROPPED),
    Action.LINK: linking.switch,
    Action.SAY_WHO: accounts.ask_who,
    Action.MAKE_TOKEN: partial(home_service.show_after, tokens.make),
    Action.REVOKE_TOKEN: partial(home_service.show_after, tokens.revoke),
    Action.DENY_MILESTONE: milestone_buttons.deny,
}
OPENS_A_FORM = {
    Action.GIVE_REASON,
    Action.REWRITE_DECISION,
    Action.CORRECT,
    Action.WRITE_STANDUP,
    Action.EDIT_STANDUP,
    Action.ADD_MISSED,
    Action.CORRECT_RULE,
    Action.SET_ROLE,
    Action.DATE_MILESTONE,
    Action.SCOPE_MILESTONE,
    Action.SAY_WHO,
    Action.MAKE_TOKEN,
}


def click(bot: Bot, payload: Payload) -> Call:
    """The use case for a click on a button or a menu."""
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
    """The use case for a message shortcut."""
    message, channel = payload["message"], payload["channel"]["id"]
    # `posted` passes over the messages of build bots, but an alert can well be a task.
    ts, thread = message["ts"], message.get("thread_ts")
    thread = thread if thread != ts else None
    said = posted(message) or SlackMessage(ts, thread, ts, plain_text(message.get("text", "")), None)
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
    return Call(lambda: SHORTCUTS[payload["callback_id"]](bot, request), request)
