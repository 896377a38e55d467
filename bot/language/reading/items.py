"""Turning a statement into an item."""

import re
from dataclasses import replace
from datetime import date

from bot.core.text import MENTION, URL
from bot.core.updates import Basis, Item, Kind
from bot.language.cues import cue, pattern, plain
from bot.language.dates.due import due_in
from bot.language.reading.claims import Claim, ends_in_done
from bot.language.reading.clauses import joined, whole
from bot.language.reading.routine import names_routine
from bot.language.reading.statements import Statement
from bot.language.reading.surroundings import Surroundings
from bot.language.wording import wording

MAX_ITEM_LENGTH = 600
_NAME = re.compile(rf"{MENTION.pattern}|[^\W\d_]+")
_PARTY = (
    r"<<{blocker.awaiting}>> (?P<party>(?:the )?[a-z]+(?: [a-z]+)??)"
    r"(?:(?P<acts> to (?!{blocker.happen}>>))|(?= ?(?:$|[,.;(]|(?:for|on|about|yet)>>)))"
)
_PREAMBLE = "{work.preamble}(?: |(?<= ))"


def clipped(text: str) -> str:
    """Shorten a text to the limit for an item. The cut is at a space, so a link or a mention is whole or gone."""
    if len(text) <= MAX_ITEM_LENGTH:
        return text
    space = plain(text[: 5 * MAX_ITEM_LENGTH]).rfind(" ", 1, MAX_ITEM_LENGTH)
    return text[: space if space > 0 else MAX_ITEM_LENGTH - 1].rstrip() + "…"


def waited_on(text: str, around: Surroundings) -> str | None:
    """The teammate whom a blocker's text waits for, if it mentions or names one."""
    folded = plain(text)
    for word in _NAME.finditer(text):
        reach = max(0, word.start() - 30)
        is_awaited = pattern(r"(?:^|<<{blocker.person}>> ?)$").search(folded, reach, word.start())
        is_asked = word[0].startswith("<@") and cue("action.review").search(folded)
        if (is_awaited or is_asked) and (person := around.person(word[0])):
            return person
    return None


def _party(text: str) -> str | None:
    """The team or outside party that a blocker's text waits for: a name, or whoever is "to" do something."""
    match = pattern(_PARTY).search(plain(text))
    if match is None:
        return None
    name = text[match.start("party") : match.end("party")]
    is_a_name = name.split()[-1].istitle() and not whole(name).has_date
    return name if is_a_name or match["acts"] or name.endswith(" team") else None


def _taken_from(text: str, around: Surroundings) -> str | None:
    match = pattern(r"<<{work.taking}>>.{1,100}<<{period.from}>> ").search(plain(text))
    name = match and _NAME.match(text, match.end())
    return around.person(name[0]) if name else None


def _is_unfinished(statement: Statement) -> bool:
    first, *rest = statement.clauses
    if statement.says("work.partly"):
        return True
    in_progress = any(
        first.opens(name) for name in ("work.progressed", "work.started", "work.doing", "work.on_now")
    )
    return (
        in_progress and not ends_in_done(first) and not any(clause.opens("work.finished") for clause in rest)
    )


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


def item_of(statement: Statement, today: date, around: Surroundings) -> Item | None:
    """The item that a statement makes, or None if its claim makes none."""
    item = _item(statement, today, around)
    return replace(item, basis=Basis.GUESS) if item and statement.guessed else item


def _item(statement: Statement, today: date, around: Surroundings) -> Item | None:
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
            return Item(
                Kind.DOING,
                name,
                due,
                routine=names_routine(first),
                tentative=tentative or (statement.unsure and not due),
                taken_from=_taken_from(text, around),
            )
        case Claim.BLOCKED:
            person = waited_on(text, around)
            return Item(
                Kind.BLOCKER,
                text,
                waiting_on=person,
                party=None if person else _party(text),
                holds_release=statement.says("blocker.release"),
                routine=_is_brief(statement),
                unsure=statement.unsure,
            )
        case Claim.UNBLOCKED:
            return Item(Kind.UNBLOCKED, text)
        case Claim.GOOD_NEWS:
            return Item(Kind.UNBLOCKED, text, tentative=True)
        case Claim.OVERLOADED:
            return Item(Kind.OVERLOADED, text)
    return None


def with_pull_request(item: Item, message: str) -> Item:
    """A wait for a teammate that names no pull request, with the one that its message links to."""
    if item.kind is not Kind.BLOCKER or not item.waiting_on or wording(item.text).references:
        return item
    links = {url for url in URL.findall(message) if "/pull" in url or "/merge_requests/" in url}
    is_a_review = item.basis is not Basis.HEADING or cue("action.review").search(plain(item.text))
    return replace(item, text=f"{item.text} {links.pop()}") if len(links) == 1 and is_a_review else item
