"""`/assign`: recommending an owner for a task, and recording who took it."""

from bot.features.assign.button_views import verdict_block
from bot.features.assign.buttons import open_proposal, record_verdict, refresh_buttons, settle_on
from bot.features.assign.candidates import shortlist
from bot.features.assign.rules import Advice, spread
from bot.features.assign.service import advise_in_private, assign, propose

__all__ = [
    "Advice",
    "advise_in_private",
    "assign",
    "open_proposal",
    "propose",
    "record_verdict",
    "refresh_buttons",
    "settle_on",
    "shortlist",
    "spread",
    "verdict_block",
]
