"""`/assign`: recommending an owner for a task, and recording who took it."""

from bot.features.assign.button_views import verdict_block
from bot.features.assign.buttons import open_proposal, record_verdict, refresh_buttons
from bot.features.assign.candidates import shortlist
from bot.features.assign.rules import spread
from bot.features.assign.service import advise_in_private, assign, propose
from bot.features.assign.spoken import settled_in_words
from bot.features.assign.views import credentials

__all__ = [
    "advise_in_private",
    "assign",
    "credentials",
    "open_proposal",
    "propose",
    "record_verdict",
    "refresh_buttons",
    "settled_in_words",
    "shortlist",
    "spread",
    "verdict_block",
]
