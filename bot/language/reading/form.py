"""Reading the standup form, where the field says what a line is and its wording does not."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date

from bot.core.updates import Answers, Item, Kind, Reading
from bot.language.cues import cue
from bot.language.reading.absence_reasons import separate_absences
from bot.language.reading.blockers import answer_to_blockers, means_none
from bot.language.reading.claims import Claim, claim_of
from bot.language.reading.clauses import Clause, clauses_of, joined
from bot.language.reading.entries import Entry
from bot.language.reading.items import item_of
from bot.language.reading.lines import Line, lines_of
from bot.language.reading.parts import Section
from bot.language.reading.passages import is_strain, without_personal
from bot.language.reading.reader import read
from bot.language.reading.statements import Statement, statements_of
from bot.language.reading.surroundings import Surroundings
from bot.language.wording import wording

TICK = "✓"
"""Before a line of what was done: it is finished, even if it reads "working on …"."""

_ABOUT_THE_PERSON = (Kind.AWAY, Kind.OVERLOADED)


@dataclass(frozen=True)
class Ending:
    """Words that say outright that some work is finished or given up."""

    text: str
    name: str
    """The work, without the verb before it or any comment after it."""
    is_plain: bool
    """Its first word can only be a verb: "closed the account", but not "closed port on the firewall"."""
    has_comment: bool = False


def endings_in(typed: str, today: date) -> tuple[list[Ending], str]:
    """The endings that one line of an answer opens with, and what it goes on to say."""
    endings: list[Ending] = []
    line = next(_lines(typed), None)
    if line is None:
        return [], typed
    if line.struck or line.text.startswith(TICK):
        return [Ending(typed.strip(), line.text.removeprefix(TICK).strip(), is_plain=True)], ""
    clauses = clauses_of(line.text)
    for statement in statements_of(clauses, Entry(Section.DOING, line.text)):
        item = item_of(statement, today, Surroundings()) if statement.claim is Claim.DONE else None
        if not item or item.unfinished or not (item.abandoned or wording(item.text).ending):
            break
        first, *rest = statement.clauses
        has_comment = not all(clause.is_only("work.finished") for clause in rest)
        endings.append(Ending(joined(statement.clauses), *_named_in(first), has_comment))
        clauses = clauses[len(statement.clauses) :]
    return endings, joined(clauses) if endings else typed


def _named_in(clause: Clause) -> tuple[str, bool]:
    """The work that a clause ends, and whether the word before it can only be a verb."""
    verb = clause.opens("work.finished") or clause.opens("work.abandoned")
    if not verb:
        return clause.text, False
    return clause.part(verb.end()).text, bool(cue("grammar.object").match(clause.plain, verb.end() + 1))


def read_answers(answers: Answers, today: date) -> Reading:
    """What the answers to the standup form say about their author's work."""
    fields = {Section.DONE: answers.done, Section.DOING: answers.doing, Section.BLOCKER: answers.blockers}
    parts = [_read_line(line, section, today) for section, text in fields.items() for line in _lines(text)]
    parts += [_about_work(read(answer, today)) for _, answer in answers.extra]
    items = tuple(dict.fromkeys(item for part in parts for item in part.items))
    kinds, same_blockers = {item.kind for item in items}, any(part.same_blockers for part in parts)
    return Reading(
        items,
        full=True,
        no_blockers=Kind.BLOCKER not in kinds and not same_blockers,
        has_room=any(part.has_room for part in parts) and Kind.OVERLOADED not in kinds,
        back=any(part.back for part in parts),
        strained=any(part.strained for part in parts),
        same_blockers=same_blockers,
        called_off=tuple(dict.fromkeys(days for part in parts for days in part.called_off)),
    )


def _lines(text: str) -> Iterator[Line]:
    """The lines of an answer, each joined with the indented lines that give its detail."""
    held: Line | None = None
    for line in lines_of(text):
        if held and line.indent > held.indent:
            held = replace(held, text=f"{held.text.rstrip(':')}: {line.text}")
            continue
        if held:
            yield held
        held = line
    if held:
        yield held


def _read_line(line: Line, section: Section, today: date) -> Reading:
    entry = Entry(section, line.text.removeprefix(TICK).strip(), bullet=True)
    finished = line.struck or line.text.startswith(TICK)
    separated = separate_absences(clauses_of(entry.text), entry, today, False)
    clauses = without_personal(separated.work, is_listed=True)
    claims = [claim_of(clause) for clause in clauses]
    if section is Section.BLOCKER:
        statements = [] if finished else answer_to_blockers(clauses, entry)
    elif claims == [Claim.OVERLOADED]:
        statements = [Statement(Claim.OVERLOADED, clauses)]
    elif claims == [Claim.HAS_ROOM] or all(map(means_none, clauses)):
        statements = []
    else:
        statements = [Statement(Claim.DONE if finished or section is Section.DONE else Claim.DOING, clauses)]
    items = [item for statement in statements if (item := item_of(statement, today, Surroundings()))]
    if finished:
        items = [replace(item, unfinished=False, abandoned=False, due=None) for item in items]
    return Reading(
        (*items, *separated.absences),
        has_room=Claim.HAS_ROOM in claims,
        same_blockers=any(statement.claim is Claim.SAME_BLOCKERS for statement in statements),
        back=separated.back,
        strained=any(map(is_strain, separated.work)),
        called_off=tuple(separated.called_off),
    )


def _about_work(reading: Reading) -> Reading:
    """Keep only the items about work, since a team's own question may be about the weekend."""

    def names_work(item: Item) -> bool:
        clauses = clauses_of(item.text)
        return bool(item.waiting_on) or any(c.says("work.noun") or c.says("work.ticket") for c in clauses)

    kept = (
        item for item in reading.items if item.is_own and (item.kind in _ABOUT_THE_PERSON or names_work(item))
    )
    return replace(reading, items=tuple(kept))
