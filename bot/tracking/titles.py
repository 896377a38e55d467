"""The title under which a piece of work is carried into another message."""

from bot.core.errors import UserError
from bot.core.work import Work
from bot.language.reading import split_due


def title_of(work: Work) -> str:
    """The work's text without its deadline. "By Friday", carried into next week, would say that the date has moved."""
    text = " ".join(work.text.split())
    try:
        return (split_due(text, work.quoted.day)[0] if work.due else text) or text
    except UserError:
        return text
