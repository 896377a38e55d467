"""Reading a whole message."""

from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import date

from bot.core.updates import Basis, Item, Kind, Period, Reading
from bot.language.classifier import classify
from bot.language.cues import cue, pattern, plain
from bot.language.dates.due import due_in
from bot.language.reading.absence_reasons import separate_absences
from bot.language.reading.agreements import actions_in, decision_in
from bot.language.reading.blockers import answer_to_blockers, means_none
from bot.language.reading.claims import TASKS, Claim, claim_of
from bot.language.reading.clauses import Clause, clauses_of, joined, sentences_of
from bot.language.reading.entries import Entry, entries_of
from bot.language.reading.headings import parts_of
from bot.language.reading.items import MAX_ITEM_LENGTH, item_of, with_pull_request
from bot.language.reading.lines import lines_of
from bot.language.reading.nesting import with_nested
from bot.language.reading.parts import ANSWERS, Section
from bot.language.reading.passages import ABOUT_WORK, is_strain, without_fragments, without_personal
from bot.language.reading.prose import prose_statements, weighed_answers
from bot.language.reading.statements import Statement, statements_of
from bot.language.reading.surroundings import Surroundings
from bot.language.wording import wording

MAX_ITEMS = 100
"""The limit is for each kind, so that a long list of tasks cannot push out the blocker after it."""

WORTH_A_MODEL = 0.3

_TASK_KINDS = (Kind.DONE, Kind.DOING)


@dataclass
class _Notes:
    """What a message has said so far, besides its items."""

    today: date
    around: Surroundings
    said_none: bool = False
    left_blockers_empty: bool = False
    lists_current_work: bool = False
    same_blockers: bool = False
    has_room: bool = False
    strained: bool = False
    back: bool = False
    unsure: bool = False
    after_absence: bool = False
    called_off: list[Period] = field(default_factory=list)
    same_as_before: Item | None = None
    answered_blockers: set[Item] = field(default_factory=set)
    """The items under the blockers heading, as opposed to blockers inferred from other lines."""


def read(text: str, today: date, around: Surroundings | None = None) -> Reading:
    """What `text` says about work. `today` is the date where its author is."""
    notes = _Notes(today, around or Surroundings())
    parts = parts_of(list(lines_of(text)), today, notes.around.questions)
    asked = {
        part.heading.section for part in parts if part.heading and "?" in part.written.removesuffix(part.text)
    }
    entries = entries_of(parts)
    items = [item for entry in entries for item in _read_entry(entry, notes)]
    if any(item.basis is Basis.HEADING and item.kind in _TASK_KINDS for item in items):
        # Beside a list of tasks, a line under no heading is a title or a comment.
        items = [item for item in items if not (item.basis is Basis.GUESS and item.kind in _TASK_KINDS)]
    if notes.said_none:
        items = [item for item in items if item.kind is not Kind.BLOCKER or item in notes.answered_blockers]
    if notes.same_as_before:
        items = _carried_over(items, notes.same_as_before)
    items = [with_pull_request(item, text) for item in items]
    kinds = {item.kind for item in items}
    has_tasks = not kinds.isdisjoint(_TASK_KINDS)
    return Reading(
        items=_limited(items),
        full=notes.lists_current_work and (has_tasks or notes.said_none),
        no_blockers=Kind.BLOCKER not in kinds
        and (notes.said_none or (notes.left_blockers_empty and has_tasks)),
        has_room=notes.has_room and Kind.OVERLOADED not in kinds,
        back=notes.back,
        unsure=notes.unsure,
        daily=any(item.kind is Kind.DOING and item.basis is Basis.GUESS for item in items),
        same_blockers=notes.same_blockers,
        by_questions=asked >= {Section.DONE, Section.DOING} and not notes.same_blockers,
        strained=notes.strained,
        called_off=tuple(dict.fromkeys(notes.called_off))[:MAX_ITEMS],
    )


def _limited(items: list[Item]) -> tuple[Item, ...]:
    """The items without repeats, and no more of each kind than the limit."""
    counts: Counter[Kind] = Counter()
    kept = []
    for item in dict.fromkeys(items):
        counts[item.kind] += 1
        if counts[item.kind] <= MAX_ITEMS:
            kept.append(item)
    return tuple(kept)


def _carried_over(items: list[Item], same: Item) -> list[Item]:
    """Read "Today: more of the same": what was left unfinished goes on, or else the last thing named."""
    done = [item for item in items if item.kind is Kind.DONE and not item.abandoned]
    going_on = dict.fromkeys([item for item in done if item.unfinished] or done[-1:])
    doing = [replace(item, kind=Kind.DOING, unfinished=False) for item in going_on] or [same]
    return [replace(item, unfinished=True) if item in going_on else item for item in items] + doing


def _read_entry(entry: Entry, notes: _Notes) -> list[Item]:
    if entry.section is Section.BLOCKER and notes.said_none and not entry.struck:
        entry = replace(entry, section=Section.OTHER)
    is_answer = entry.section is Section.BLOCKER
    if not entry.text:
        notes.left_blockers_empty |= is_answer
        return []
    # Some write `none` as code, or in quotes.
    unquoted = entry.text.strip('`"')
    clauses = clauses_of(unquoted if unquoted.replace("/", "").isalpha() else entry.text)
    notes.left_blockers_empty |= is_answer and not clauses
    separated = separate_absences(clauses, entry, notes.today, notes.after_absence)
    notes.back |= separated.back
    notes.called_off += separated.called_off
    notes.after_absence = separated.is_personal
    notes.strained |= any(map(is_strain, clauses))
    work = without_personal(separated.work, is_listed=entry.section in ANSWERS)
    work = without_fragments(work, clauses, lists_tasks=entry.section in ANSWERS and not is_answer)
    agreed, work = (
        _agreements(work, notes) if entry.section not in ANSWERS and not entry.struck else ([], work)
    )
    statements = _statements(work, entry, notes)
    items = [item for each in statements if (item := _read_statement(each, entry, notes))]
    basis = Basis.HEADING if entry.section in ANSWERS else Basis.PROSE
    items = [item if item.basis is Basis.GUESS else replace(item, basis=basis) for item in items]
    if entry.struck:
        return _crossed_out(items, entry)
    played_down = any(each.claim is Claim.NOT_A_BLOCKER for each in statements)
    notes.left_blockers_empty |= played_down
    if played_down or (separated.is_personal and not items):
        entry = replace(entry, children=[replace(child, section=Section.OTHER) for child in entry.children])
    items = _with_children(items, entry, notes)
    if is_answer:
        notes.answered_blockers.update(items)
    return items + agreed + separated.absences


def _agreements(clauses: list[Clause], notes: _Notes) -> tuple[list[Item], list[Clause]]:
    """The action items and decisions among the clauses, and the clauses that are left."""
    sentences = sentences_of(clauses)
    agreed: list[Item] = []
    left: list[Clause] = []
    for before, sentence, following in zip([[], *sentences], sentences, [*sentences[1:], []], strict=False):
        found = actions_in(sentence, joined(before), notes.today, notes.around)
        is_a_date = not sentence[0].topic and not sentence[0].says("grammar.self")
        if is_a_date and not found and agreed and before[0] not in left and agreed[-1].kind is Kind.ACTION:
            agreed[-1] = replace(agreed[-1], due=agreed[-1].due or due_in(sentence[0].text, notes.today))
            continue
        is_own_news = any(claim_of(clause) in TASKS for clause in sentence) and not cue("grammar.we").search(
            plain(joined(sentence))
        )
        if not (found or is_own_news or any(item.kind is Kind.DECISION for item in agreed)):
            found = list(filter(None, [decision_in(sentence, following)]))
        agreed += found
        if not found or any(
            clause.says("grammar.self") or clause.says("work.abandoned") for clause in sentence
        ):
            left += sentence
    return agreed, left


def _statements(clauses: list[Clause], entry: Entry, notes: _Notes) -> list[Statement]:
    if entry.section is Section.BLOCKER:
        return weighed_answers(answer_to_blockers(clauses, entry), entry)
    if entry.section in ANSWERS:
        return statements_of(clauses, entry)
    return prose_statements(clauses, entry, notes.today, notes.around.in_thread)


def _with_children(items: list[Item], entry: Entry, notes: _Notes) -> list[Item]:
    parent = next((item for item in reversed(items) if item.kind in (*_TASK_KINDS, Kind.BLOCKER)), None)
    said_none = notes.said_none
    nested = []
    for child in entry.children:
        if parent and parent.kind in _TASK_KINDS and child.section is Section.PROSE:
            child = replace(child, section=Section(parent.kind))
        nested += _read_entry(child, notes)
        if parent:
            notes.said_none = said_none  # A nested "none" is about its parent alone.
    if not (parent and nested):
        return items + nested
    return [item for item in items if item is not parent] + with_nested(parent, nested, entry)


def _crossed_out(items: list[Item], entry: Entry) -> list[Item]:
    """The items of a struck-through entry: a task is finished, and a blocker is over."""
    if entry.section is Section.BLOCKER:
        return [Item(Kind.UNBLOCKED, item.text) for item in items if item.kind is Kind.BLOCKER]
    tasks = [item for item in items if item.kind in _TASK_KINDS and entry.section is Section.DOING]
    return [Item(Kind.DONE, item.text, routine=item.routine) for item in tasks]


def _read_statement(statement: Statement, entry: Entry, notes: _Notes) -> Item | None:
    claim, first = statement.claim, statement.clauses[0]
    notes.said_none |= claim is Claim.NO_BLOCKERS
    notes.has_room |= claim is Claim.HAS_ROOM
    notes.same_blockers |= claim is Claim.SAME_BLOCKERS
    notes.unsure |= statement.guessed or (claim in (None, Claim.GOOD_NEWS) and _may_be_work(statement))
    item = item_of(statement, notes.today, notes.around)
    if item is None or claim not in TASKS:
        return item
    if statement.guessed:
        return None if wording(item.text).names_nothing and not item.due else item
    notes.lists_current_work |= entry.section is Section.DOING or _is_whole_plan(statement, item)
    if entry.section is Section.PROSE:
        item = replace(item, tentative=True) if _may_be_anyones(statement, entry) else item
        return item if _has_an_object(statement) or item.due else None
    if len(statement.clauses) == 1 and first.is_only("work.same"):
        notes.same_as_before = item if claim is Claim.DOING else notes.same_as_before
        return None
    names_something = any(clause.topic for clause in statement.clauses) or statement.says("work.ticket")
    return (
        item if (names_something or item.due or _acts_on_something(first)) and not means_none(first) else None
    )


def _acts_on_something(clause: Clause) -> bool:
    """Whether a verb has an object, though each word is too common to be a topic: "write the plan"."""
    verb = clause.opens("work.verb")
    has_object = verb and pattern(r" {grammar.object} \w").match(clause.undated, verb.end())
    return bool(has_object) and not clause.says("work.same")


def _may_be_anyones(statement: Statement, entry: Entry) -> bool:
    """Whether a task may not be the author's. A manager also writes "the report is due on Friday"."""
    if statement.claim is not Claim.DOING or not statement.clauses[0].says("work.anyones"):
        return False
    return not cue("grammar.self").search(plain(entry.text[:MAX_ITEM_LENGTH]))


def _has_an_object(statement: Statement) -> bool:
    """Whether it names work, as "checking now" does not. "That's merged" counts, since it is news."""
    first, *rest = statement.clauses
    is_news = statement.says("comment.pronoun") or first.is_only("work.finished")
    if _names_a_ticket(statement) or (statement.claim is Claim.DONE and is_news):
        return True
    verb = first.opens("work.verb")
    return any(clause.topic for clause in (first.part(verb.end()) if verb else first, *rest))


def _names_a_ticket(statement: Statement) -> bool:
    """Whether it has a ticket's key, or a bare number that may be a pull request's."""
    return statement.says("work.ticket") or bool(wording(statement.clauses[0].text).numbers)


def _is_whole_plan(statement: Statement, item: Item) -> bool:
    """Whether prose gives what the author is on, and not one more thing beside it."""
    first = statement.clauses[0]
    if statement.claim is not Claim.DOING or not first.topic or statement.says("work.aside"):
        return False
    names_the_day = first.says("days.today") or first.says("days.this_week")
    return bool(first.opens("work.on_now") or (names_the_day and (first.opens_with_date or not item.due)))


def _may_be_work(statement: Statement) -> bool:
    """Whether prose that no rule reads may be about its author's own work."""
    verdict = classify(joined(statement.clauses))
    own_work = verdict.of(*ABOUT_WORK)
    words = sum(len(clause.topic) for clause in statement.clauses)
    return words >= 2 and (
        own_work >= WORTH_A_MODEL if verdict.probabilities else statement.says("work.noun")
    )
