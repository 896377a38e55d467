"""Which use case does each kind of chore on the agenda."""

from bot.core.agenda import Duty
from bot.features.assign import buttons as assign_buttons
from bot.features.briefings import service as briefings_service
from bot.features.digest import buttons as digest_buttons
from bot.features.digest import service as digest_service
from bot.features.help import service as help_service
from bot.features.home import titles
from bot.features.nudges import service as nudges_service
from bot.features.privacy import erasure, redaction, retention
from bot.features.reminders import service as reminders_service
from bot.features.review import service as review_service
from bot.features.settings import service as settings_service
from bot.runtime import catch_up, membership, memory, model_reading, rebuilding, refolding
from bot.runtime.agenda import ChoreHandlers, in_working_hours

CHORES = ChoreHandlers(
    in_channel={
        Duty.INTRODUCE: help_service.introduce,
        Duty.ANNOUNCE_SETTINGS: settings_service.announce,
        Duty.CATCH_UP: catch_up.catch_up,
        Duty.REFOLD: refolding.refold_channel,
        Duty.REMEMBER: memory.remember,
        Duty.AUDIT_MEMORY: memory.audit,
        Duty.READ_PROSE: model_reading.read_prose,
        Duty.DIGEST: digest_service.morning,
        Duty.REFRESH_DIGEST: digest_service.refresh,
        Duty.REVIEW: review_service.weekly,
        Duty.RETRACT: erasure.retract,
        Duty.REDACT: redaction.redact,
        Duty.EXPIRE: retention.expire,
        Duty.PURGE: retention.purge,
        Duty.PLAN_REMINDERS: reminders_service.plan,
        Duty.REMIND: reminders_service.remind,
        Duty.NUDGE: in_working_hours(nudges_service.nudge),
        Duty.ASK_IF_STILL_BLOCKED: in_working_hours(digest_buttons.ask_if_still_blocked),
        Duty.ASK_WAITED_ON: in_working_hours(digest_buttons.tell_waited_on),
        Duty.TELL_OWNER: in_working_hours(assign_buttons.tell_owner),
        Duty.ASK_FOR_TITLE: in_working_hours(titles.ask_for_title),
        Duty.OFFER_HAND_OFF: in_working_hours(nudges_service.offer_hand_off),
        Duty.REPORT_HAND_OFF: in_working_hours(nudges_service.report_hand_off),
    },
    without_channel={
        Duty.RESUME: membership.resume,
        Duty.BRIEF: briefings_service.morning,
        Duty.RESET_BANK: rebuilding.finish_restore,
    },
)
