"""Due dates."""

from datetime import date

from bot.domain.reading.cues import cue, pattern, plain
from bot.domain.reading.days import Named, named_days, unclear

_REACH = 60
"""How far before a date its cue may begin."""
_BEFORE = "<<{due.before}>>[ :~]*(?:{days.filler} ){0,3}$"
_PROMISE = "<<{due.promise}>> (?:{days.filler} ){0,3}$"
_SOON = "{days.today}|{days.tomorrow}|{days.this_week}|{days.next_week}"


def _deadlines(folded: str, today: date, promises: bool = False) -> list[tuple[int, Named, int]]:
    """Each date that is given as a deadline, with the start and the end of the phrase that says so."""
    found = []
    for named in named_days(folded, today):
        reach = max(0, named.start - _REACH)
        before = pattern(_BEFORE).search(folded, reach, named.start)
        if promises and not before and not pattern(_SOON).match(folded, named.start):
            before = pattern(_PROMISE).search(folded, reach, named.start)
        after = pattern(r" ?{due.after}>>").match(folded, named.end)
        hour = pattern(r" {due.hour}>>").match(folded, named.end)
        # In "by Friday's build" or "para segunda versão", the day only describes something else.
        tail = after or hour
        ends = tail or pattern(r" *(?:$|[^\w ]|\d|{grammar.connective}>>)").match(folded, named.end)
        missed = pattern(r"<<{due.missed}>>[^,.;]*$").search(folded, reach, named.start)
        if (before or after) and ends and not missed:
            found.append(
                (before.start() if before else named.start, named, tail.end() if tail else named.end)
            )
    return found


def due_in(text: str, today: date) -> date | None:
    """The last deadline in `text`, since an earlier one is usually the date that it replaces."""
    folded = plain(text)
    deadlines = [] if cue("due.hedge").search(folded) else _deadlines(folded, today, promises=True)
    days = deadlines[-1][1].days if deadlines else None
    return days.last if days else None


def split_due(text: str, today: date) -> tuple[str, date | None]:
    """A task without its deadline, and the deadline. A date such as 03/04 raises `UserError`."""
    if not (deadlines := _deadlines(plain(text), today)):
        return text.strip(), None
    start, named, end = deadlines[-1]
    if named.days is None:
        raise unclear(text[named.start : named.end])
    before, after = text[:start].rstrip(" ,;:-–—，"), text[end:].rstrip(" .!。")
    if before.endswith("(") and after.startswith(")"):
        before, after = before[:-1].rstrip(), after[1:]
    return (before + after).strip(" ,:，"), named.days.last
