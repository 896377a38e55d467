"""Reading a whole message."""

from dataclasses import dataclass, field, replace
from datetime import date

from bot.domain.reading.absences import sift
from bot.domain.reading.claims import Claim
from bot.domain.reading.clauses import Clause, clauses_of
from bot.domain.reading.entries import Entry, entries_of
from bot.domain.reading.headings import Section, parts_of
from bot.domain.reading.items import clipped, item_of, waited_on
from bot.domain.reading.outline import outline
from bot.domain.reading.statements import TASKS, Statement, means_none, statements_of
from bot.domain.text import LABELLED_LINK, URL
from bot.domain.updates import Item, Kind, Reading

MAX_ITEMS = 100
"""Of each kind, so that a long list of tasks cannot push out the blocker after it."""

_TASK_KINDS = (Kind.DONE, Kind.DOING)


@dataclass
class _Notes:
    """What a message says besides its items."""

    today: date
    said_none: bool = False
    left_blockers_empty: bool = False
    lists_current_work: bool = False
    same_as_before: bool = False
    has_room: bool = False
    back: bool = False
    unsure: bool = False
    answered_blockers: list[Item] = field(default_factory=list)
    """Those under the blockers heading, as opposed to those inferred from other lines."""


def read(text: str, today: date) -> Reading:
    """What `text` says about its author's work. `today` is the date where the author is."""
    lines = list(outline(text))
    notes = _Notes(today)
    items = [item for entry in entries_of(parts_of(lines, today)) for item in _read_entry(entry, notes)]
    if notes.said_none:
        answered = set(notes.answered_blockers)
        items = [item for item in items if item.kind is not Kind.BLOCKER or item in answered]
    if notes.same_as_before:
        items = _carried_over(items)
    kinds = {item.kind for item in items}
    is_a_filled_form = notes.left_blockers_empty and not kinds.isdisjoint(_TASK_KINDS)
    return Reading(
        items=_limited(items),
        full=notes.lists_current_work
        and bool(items or notes.said_none)
        and (Kind.DOING in kinds or not notes.same_as_before),
        no_blockers=(notes.said_none or is_a_filled_form) and Kind.BLOCKER not in kinds,
        has_room=notes.has_room and Kind.OVERLOADED not in kinds,
        back=notes.back,
        unsure=notes.unsure,
    )


def _limited(items: list[Item]) -> tuple[Item, ...]:
    counts = dict.fromkeys(Kind, 0)
    kept = []
    for item in dict.fromkeys(items):
        counts[item.kind] += 1
        if counts[item.kind] <= MAX_ITEMS:
            kept.append(item)
    return tuple(kept)


def _carried_over(items: list[Item]) -> list[Item]:
    """For "Today: more of the same": yesterday's last task goes on."""
    done = [item for item in items if item.kind is Kind.DONE and not item.abandoned]
    going_on = [item for item in done if item.unfinished] or done[-1:]
    carried = set(going_on)
    return [replace(item, unfinished=True) if item in carried else item for item in items] + [
        replace(item, kind=Kind.DOING, unfinished=False) for item in going_on
    ]


def _read_entry(entry: Entry, notes: _Notes) -> list[Item]:
    if not entry.text:
        notes.left_blockers_empty |= entry.section is Section.BLOCKER
        return []
    # Some write `none` as code, or in quotes.
    is_one_word = entry.text.strip('`"').replace("/", "").isalpha()
    clauses = clauses_of(entry.text.strip('`"') if is_one_word else entry.text, notes.today)
    sifted = sift(clauses, entry, notes.today)
    notes.back |= sifted.back
    notes.said_none |= entry.section is Section.BLOCKER and not clauses and not entry.children
    statements = statements_of(sifted.work, entry)
    items = [item for each in statements if (item := _read_statement(each, entry, notes))]
    if entry.struck:
        return _crossed_out(items, entry, notes)
    if sifted.is_personal and not items:
        children = [replace(child, section=Section.OTHER) for child in entry.children]
        return sifted.absences + [item for child in children for item in _read_entry(child, notes)]
    items = _with_children(items, clauses, entry, notes)
    if entry.section is Section.BLOCKER:
        notes.answered_blockers += items
    return items + sifted.absences


def _read_statement(statement: Statement, entry: Entry, notes: _Notes) -> Item | None:
    claim, first = statement.claim, statement.clauses[0]
    is_listed = entry.section in (Section.DONE, Section.DOING)
    notes.said_none |= claim is Claim.NO_BLOCKERS
    notes.has_room |= claim is Claim.HAS_ROOM
    notes.unsure |= claim is None and _may_be_work(statement)
    if claim not in TASKS:
        return item_of(statement, notes.today)
    if entry.section is Section.DOING or (claim is Claim.DOING and _is_whole_plan(statement)):
        notes.lists_current_work = True
    if len(statement.clauses) == 1 and first.is_only("work.same"):
        notes.same_as_before |= claim is Claim.DOING
        return None
    if is_listed and means_none(first):
        return None
    item = item_of(statement, notes.today)
    names_something = any(clause.topic for clause in statement.clauses) or first.says("work.ticket")
    is_a_remark = item is not None and (
        item.due or (claim is Claim.DONE and statement.says("comment.pronoun"))
    )
    return (
        item if names_something or is_a_remark or (is_listed and first.plain.strip()[-1:].isdigit()) else None
    )


def _is_whole_plan(statement: Statement) -> bool:
    """Whether prose gives what the author is on, and not one more thing beside it."""
    first = statement.clauses[0]
    is_plan = first.says("days.today") or first.says("days.this_week") or first.opens("work.on_now")
    return bool(is_plan and first.topic) and not statement.says("work.aside")


def _may_be_work(statement: Statement) -> bool:
    words = sum(len(clause.topic) for clause in statement.clauses)
    return words >= 2 and any(statement.says(name) for name in ("work.hint", "work.noun", "work.ticket"))


def _crossed_out(items: list[Item], entry: Entry, notes: _Notes) -> list[Item]:
    if entry.section is Section.BLOCKER:
        return [Item(Kind.UNBLOCKED, item.text) for item in items if item.kind is Kind.BLOCKER]
    if entry.section is Section.DOING:
        return [
            Item(Kind.DONE, item.text, routine=item.routine) for item in items if item.kind in _TASK_KINDS
        ]
    return []


def _is_a_group(clauses: list[Clause], entry: Entry) -> bool:
    """Whether a parent only names an area, such as "Billing", so that its children are the tasks."""
    if (
        len(clauses) != 1
        or clauses[0].opens("work.verb")
        or "§" in clauses[0].plain
        or clauses[0].says("work.ticket")
    ):
        return False
    words = len(clauses[0].plain.split())
    return (
        not clauses[0].topic
        or words == 1
        or (words <= 3 and not entry.bullet)
        or bool(clauses[0].is_only("work.group"))
    )


def _is_only_a_link(text: str) -> bool:
    return bool(URL.fullmatch(text) or LABELLED_LINK.fullmatch(text))


def _with_children(items: list[Item], clauses: list[Clause], entry: Entry, notes: _Notes) -> list[Item]:
    if not entry.children:
        return items
    parent = next((item for item in reversed(items) if item.kind in (*_TASK_KINDS, Kind.BLOCKER)), None)
    children = entry.children
    if parent and entry.section is Section.PROSE and parent.kind in _TASK_KINDS:
        section = Section(parent.kind)
        children = [
            replace(child, section=section) if child.section is Section.PROSE else child for child in children
        ]
    nested = [item for child in children for item in _read_entry(child, notes)]
    if parent is None:
        return items + nested
    others = [item for item in items if item is not parent]
    details = [item for item in nested if item.kind is parent.kind]
    rest = [
        item if item.kind is Kind.AWAY else _under(parent, item)
        for item in nested
        if item.kind is not parent.kind
    ]
    worded = [detail for detail in details if not _is_only_a_link(detail.text)]
    if parent.kind is Kind.BLOCKER:
        text = (
            clipped(f"{parent.text}: {'; '.join(detail.text for detail in details)}")
            if details
            else parent.text
        )
        notes.said_none = False
        return [*others, replace(parent, text=text, waiting_on=waited_on(text)), *rest]
    if _is_a_group(clauses, entry) and (worded or (rest and not details)):
        return [*others, *(_under(parent, detail) for detail in worded), *rest]
    if len(details) == 1 and not worded:
        parent = replace(parent, text=clipped(f"{parent.text} {details[0].text}"))
    if parent.kind is Kind.DONE:
        shown = [replace(_under(parent, detail), unfinished=parent.unfinished) for detail in worded]
        return [*others, parent, *shown, *rest]
    dues = [detail.due for detail in details if detail.due]
    # A finished step does not finish its task.
    rest = [replace(item, unfinished=True) if item.kind is Kind.DONE else item for item in rest]
    return [*others, replace(parent, due=parent.due or max(dues, default=None)), *rest]


def _under(parent: Item, child: Item) -> Item:
    text = clipped(f"{parent.text}: {child.text}")
    return replace(
        child,
        text=text,
        routine=child.routine or parent.routine,
        tentative=child.tentative or parent.tentative,
    )
