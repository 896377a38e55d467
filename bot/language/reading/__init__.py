"""Reading a message by rule: no language model and no I/O, in time linear in its length."""

from bot.language.dates.absences import parse_absence
from bot.language.dates.due import due_in, split_due
from bot.language.reading.absences import absence_item
from bot.language.reading.headings import has_standup_headings
from bot.language.reading.passages import is_personal, may_be_about_work, work_passages
from bot.language.reading.reader import read
from bot.language.reading.remarks import Remark, remarks_in
from bot.language.reading.routine import is_routine
from bot.language.reading.surroundings import Surroundings, names_of
from bot.language.words import content_words

__all__ = [
    "Remark",
    "Surroundings",
    "absence_item",
    "content_words",
    "due_in",
    "has_standup_headings",
    "is_personal",
    "is_routine",
    "may_be_about_work",
    "names_of",
    "parse_absence",
    "read",
    "remarks_in",
    "split_due",
    "work_passages",
]
