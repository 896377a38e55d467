"""Turning a statement into an item."""

from datetime import date

from bot.core.text import MENTION
from bot.core.updates import Item, Kind
from bot.language.cues import pattern, plain
from bot.language.dates.due import due_in
from bot.language.reading.claims import Claim
from bot.language.reading.clauses import joined
from bot.language.reading.routine import names_routine
from bot.language.reading.statements import Statement

MAX_ITEM_LENGTH = 600
_PREAMBLE = "{work.preamble}(?: |(?<= ))"


def clipped(text: str) -> str:
    """Shorten a text to the limit for an item. The cut is at a space, so a link or a mention is whole or gone."""
    if len(text) <= MAX_ITEM_LENGTH:
        return text
    space = plain(text[: 5 * MAX_ITEM_LENGTH]).rfind(" ", 1, MAX_ITEM_LENGTH)
    return text[: space if space > 0 else MAX_ITEM_LENGTH - 1].rstrip() + "…"


def waited_on(text: str) -> str | None:
    """The person whom a blocker's text waits for, if it mentions one."""
    folded = plain(text)
    for mention in MENTION.finditer(text):
        reach = max(0, mention.start() - 30)
        if pattern(r"(?:^|<<{blocker.person}>> ?)$").search(folded, reach, mention.start()):
            return mention[1]
    return None


def _is_unfinished(statement: Statement) -> bool:
    first, *rest = statement.clauses
    if statement.says("work.partly"):
        return True
    in_progress = any(
        first.opens(name) for name in ("work.progressed", "work.started", "work.doing", "work.on_now")
    )
    return in_progress and not any(clause.opens("work.finished") for clause in rest)


def _is_brief(statement: Statement) -> bool:
    """Whether the blocker is a brief wait, with nothing more said about it."""
    first, *rest = statement.clauses
    has_more = statement.says("blocker.outright") or any(len(clause.topic) > 1 for clause in rest)
    return bool(first.says("blocker.passing")) and not has_more


def _without_preamble(statement: Statement) -> str:
    """A task's name: "the seat map", from "today I'm working on the seat map"."""
    first, *rest = statement.clauses
    ends = [match.end() for at in first.openings if (match := pattern(_PREAMBLE).match(first.plain, at))]
    name = first.part(max(ends, default=0))
    return clipped(joined([name if name.topic else first, *rest]))


def item_of(statement: Statement, today: date) -> Item | None:
    """The item that a statement makes, or None if its claim makes none."""
    text, first = clipped(joined(statement.clauses)), statement.clauses[0]
    match statement.claim:
        case Claim.DONE:
            abandoned = bool(first.opens("work.abandoned")) or statement.says("work.is_abandoned")
            unfinished = not abandoned and _is_unfinished(statement)
            due = due_in(text, today) if unfinished else None
            return Item(
                Kind.DONE, text, due, routine=names_routine(first), unfinished=unfinished, abandoned=abandoned
            )
        case Claim.DOING:
            tentative = first.asks or bool(first.opens("work.maybe")) or statement.says("work.if_time")
            name, due = _without_preamble(statement), due_in(text, today)
            return Item(Kind.DOING, name, due, routine=names_routine(first), tentative=tentative)
        case Claim.BLOCKED:
            return Item(Kind.BLOCKER, text, waiting_on=waited_on(text), routine=_is_brief(statement))
        case Claim.UNBLOCKED:
            return Item(Kind.UNBLOCKED, text)
        case Claim.GOOD_NEWS:
            return Item(Kind.UNBLOCKED, text, tentative=True)
        case Claim.OVERLOADED:
            return Item(Kind.OVERLOADED, text)
    return None
