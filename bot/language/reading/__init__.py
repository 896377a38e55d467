"""Reading an update by rule: no model and no I/O, in time linear in its length."""

from bot.language.dates.absences import parse_absence
from bot.language.dates.due import due_in, split_due
from bot.language.reading.headings import has_standup_headings
from bot.language.reading.reader import read
from bot.language.reading.routine import is_routine
from bot.language.reading.words import content_words

__all__ = [
    "content_words",
    "due_in",
    "has_standup_headings",
    "is_routine",
    "parse_absence",
    "read",
    "split_due",
]
