"""Things that the bot has to do, now or later."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum


class ChoreKind(StrEnum):
    """The kinds of chore."""

    INTRODUCE = "introduce"
    RESUME = "resume"
    CATCH_UP = "catch_up"
    REFOLD = "refold"
    REMEMBER = "remember"
    AUDIT_MEMORY = "audit_memory"
    RESET_BANK = "reset_bank"
    READ_PROSE = "read_prose"
    REREAD = "reread"
    DIGEST = "digest"
    REFRESH_DIGEST = "refresh_digest"
    REVIEW = "review"
    PLAN_REMINDERS = "plan_reminders"
    REMIND = "remind"
    NUDGE = "nudge"
    ASK_IF_STILL_BLOCKED = "ask_if_still_blocked"
    ASK_IF_SURE = "ask_if_sure"
    ASK_WAITED_ON = "ask_waited_on"
    TELL_WAITER = "tell_waiter"
    TELL_OWNER = "tell_owner"
    SUGGEST_NEXT = "suggest_next"
    OFFER_HAND_OVER = "offer_hand_off"
    REPORT_HAND_OVER = "report_hand_off"
    BRIEF = "brief"
    WEEKLY_UPDATE = "weekly_update"
    RETRACT = "retract"
    REDACT = "redact"
    ASK_FOR_TITLE = "ask_for_title"
    EXPIRE = "expire"
    PURGE = "purge"
    ANNOUNCE_SETTINGS = "announce_settings"
    POLL = "poll"
    MATCH_ACCOUNTS = "match_accounts"
    READ_LEAVE = "read_leave"
    TELL_DISAGREEMENT = "tell_disagreement"


# These can take minutes, so they have workers of their own and never hold up a digest.
SLOW = frozenset(
    {
        ChoreKind.RESUME,
        ChoreKind.CATCH_UP,
        ChoreKind.REFOLD,
        ChoreKind.REMEMBER,
        ChoreKind.AUDIT_MEMORY,
        ChoreKind.RESET_BANK,
        ChoreKind.READ_PROSE,
        ChoreKind.REREAD,
        ChoreKind.REVIEW,
        ChoreKind.REDACT,
        ChoreKind.EXPIRE,
        ChoreKind.PURGE,
    }
)
# These wait on services that may be slow, and hold up only each other.
OUTSIDE = frozenset({ChoreKind.POLL, ChoreKind.MATCH_ACCOUNTS, ChoreKind.READ_LEAVE})
# These go on after the bot has left a channel.
WHEN_GONE = frozenset(
    {ChoreKind.REFOLD, ChoreKind.REMEMBER, ChoreKind.REDACT, ChoreKind.EXPIRE, ChoreKind.PURGE}
)
# These are direct messages, which wait for their reader's working hours.
PRIVATE = frozenset(
    {
        ChoreKind.NUDGE,
        ChoreKind.ASK_IF_STILL_BLOCKED,
        ChoreKind.ASK_IF_SURE,
        ChoreKind.ASK_WAITED_ON,
        ChoreKind.TELL_WAITER,
        ChoreKind.TELL_OWNER,
        ChoreKind.SUGGEST_NEXT,
        ChoreKind.TELL_DISAGREEMENT,
        ChoreKind.ASK_FOR_TITLE,
        ChoreKind.OFFER_HAND_OVER,
        ChoreKind.REPORT_HAND_OVER,
        ChoreKind.BRIEF,
    }
)


@dataclass(frozen=True)
class Chore:
    """One duty for one channel, person and subject. It holds ids only, and is checked again when due."""

    id: int
    duty: ChoreKind
    channel: str
    """It is empty for a chore that belongs to no one channel."""
    person: str
    subject: str
    due_at: datetime
    failures: int
    revision: int
