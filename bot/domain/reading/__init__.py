"""Reading an update by rule: no model and no I/O, in time linear in its length."""

from bot.domain.reading.days import parse_day
from bot.domain.reading.due import due_in, split_due
from bot.domain.reading.headings import has_standup_headings
from bot.domain.reading.periods import parse_absence
from bot.domain.reading.reader import read
from bot.domain.reading.routine import is_routine
from bot.domain.reading.words import content_words

__all__ = [
    "content_words",
    "due_in",
    "has_standup_headings",
    "is_routine",
    "parse_absence",
    "parse_day",
    "read",
    "split_due",
]
