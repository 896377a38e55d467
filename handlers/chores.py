"""Which use case does each kind of chore on the agenda."""

from bot.core.agenda import ChoreKind
from bot.features.assign import buttons as assign_buttons
from bot.features.assign import next_task
from bot.features.briefings import morning, weekly_update
from bot.features.digest import buttons as digest_buttons
from bot.features.digest import service as digest_service
from bot.features.help import service as help_service
from bot.features.home import titles
from bot.features.leave import service as leave_service
from bot.features.nudges import service as nudges_service
from bot.features.privacy import erasure, redaction, retention
from bot.features.readings import unsure
from bot.features.reminders import service as reminders_service
from bot.features.review import service as review_service
from bot.features.settings import service as settings_service
from bot.features.trackers import disagreeing, polling
from bot.runtime import catch_up, membership, memory, model_reading, rebuilding, refolding, rereading
from bot.runtime.agenda import ChoreHandlers, in_working_hours

CHORES = ChoreHandlers(
    in_channel={
        ChoreKind.INTRODUCE: help_service.introduce,
        ChoreKind.ANNOUNCE_SETTINGS: settings_service.announce,
        ChoreKind.CATCH_UP: catch_up.catch_up,
        ChoreKind.REFOLD: refolding.refold_channel,
        ChoreKind.REMEMBER: memory.remember,
        ChoreKind.AUDIT_MEMORY: memory.audit,
        ChoreKind.READ_PROSE: model_reading.read_batch,
        ChoreKind.REREAD: rereading.reread_channel,
        ChoreKind.DIGEST: digest_service.morning,
        ChoreKind.REFRESH_DIGEST: digest_service.refresh,
        ChoreKind.REVIEW: review_service.weekly,
        ChoreKind.WEEKLY_UPDATE: weekly_update.send,
        ChoreKind.RETRACT: erasure.retract,
        ChoreKind.REDACT: redaction.redact,
        ChoreKind.EXPIRE: retention.expire,
        ChoreKind.PURGE: retention.purge,
        ChoreKind.PLAN_REMINDERS: reminders_service.plan,
        ChoreKind.REMIND: reminders_service.remind,
        ChoreKind.POLL: polling.poll,
        ChoreKind.MATCH_ACCOUNTS: polling.match_accounts,
        ChoreKind.TELL_DISAGREEMENT: in_working_hours(disagreeing.tell_disagreement),
        ChoreKind.NUDGE: in_working_hours(nudges_service.nudge),
        ChoreKind.ASK_IF_STILL_BLOCKED: in_working_hours(digest_buttons.ask_if_still_blocked),
        ChoreKind.ASK_WAITED_ON: in_working_hours(digest_buttons.tell_waited_on),
        ChoreKind.ASK_IF_SURE: unsure.ask_if_sure,
        ChoreKind.TELL_WAITER: in_working_hours(digest_buttons.tell_waiter),
        ChoreKind.TELL_OWNER: in_working_hours(assign_buttons.tell_owner),
        ChoreKind.SUGGEST_NEXT: in_working_hours(next_task.suggest_next),
        ChoreKind.ASK_FOR_TITLE: in_working_hours(titles.ask_for_title),
        ChoreKind.OFFER_HAND_OVER: in_working_hours(nudges_service.offer_hand_over),
        ChoreKind.REPORT_HAND_OVER: in_working_hours(nudges_service.report_hand_over),
    },
    without_channel={
        ChoreKind.RESUME: membership.resume,
        ChoreKind.READ_LEAVE: leave_service.read_leave,
        ChoreKind.BRIEF: morning.send_daily,
        ChoreKind.RESET_BANK: rebuilding.finish_restore,
    },
)
