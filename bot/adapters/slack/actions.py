"""The ids of buttons, menus and forms. Old messages carry them, so a value here never changes."""

from enum import StrEnum


class Action(StrEnum):
    """What a button or a menu does."""

    ACCEPT = "accept"
    PICK = "pick"
    DISMISS = "dismiss"
    DECLINE = "decline"
    GIVE_REASON = "give_reason"
    ACCEPT_PLAN = "accept_plan"
    RESOLVE = "resolve"
    DROP = "drop"
    NOT_A_RISK = "not_a_risk"
    STILL_BLOCKED = "still_blocked"
    ASK_WAITED_ON = "ask_waited_on"
    REASSIGN = "reassign"
    ASK_HELPER = "ask_helper"
    NOT_OVERLOADED = "not_overloaded"
    SNOOZE_NUDGES = "snooze_nudges"
    TAKE_HAND_OVER = "take_hand_off"
    REFUSE_HAND_OVER = "refuse_hand_off"
    WITHDRAW_DECISION = "withdraw_decision"
    REPLACE_DECISION = "replace_decision"
    KEEP_BOTH = "keep_both"
    REWRITE_DECISION = "rewrite_decision"
    WRITE_STANDUP = "write_standup"
    EDIT_STANDUP = "edit_standup"
    SNOOZE_STANDUP = "snooze_standup"
    SKIP_STANDUP = "skip_standup"
    OBSERVE = "observe"
    FINISH = "finish"
    CORRECT = "correct"
    SWITCH_BRIEF = "switch_brief"
    EXPORT = "export"
    OPT = "opt"
    ASK_TO_FORGET = "ask_to_forget"
    FORGET = "forget"
    ERASE_CHANNEL = "erase_channel"
    SHORTEN_RETENTION = "shorten_retention"
    CALL_OFF = "call_off"
    UNDO = "undo"
    MISREAD = "misread"
    RESTORE = "restore"
    ADD_MISSED = "add_missed"
    READ_CONVERSATION = "read_conversation"

    def about(self, subject: str) -> str:
        """The id of an element with this action on `subject`. A menu has no value of its own to hold that."""
        return f"{self}:{subject}"


class Form(StrEnum):
    """The kinds of modal form."""

    REASON = "reason"
    DECISION = "decision"
    STANDUP = "standup"
    CORRECTION = "correction"
    SETTINGS = "settings"
    MISSED = "missed"
