"""Finding the absences that the author takes back."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import takewhile

from bot.core.updates import Period
from bot.language.cues import cue, pattern
from bot.language.dates.absences import is_plausible, periods_in
from bot.language.reading.absences import MAX_DATE_CLAUSES, own_cue, own_starts
from bot.language.reading.clauses import Clause, whole
from bot.language.reading.entries import Entry
from bot.language.reading.parts import Section

_ANY_CHANGE = "<<(?:{called_off.denial}|{called_off.before}|{called_off.after}|{called_off.after_all})>>"
# "Friday's day off" has a date only without its ending.
_BESIDE_THE_POINT = "<<{called_off.after_all}>>|(?:<<|(?=')){called_off.whose}>>"
_NOT_UNTIL = r"<<{called_off.denial}>>[^\x00]{0,40}<<{period.until}>>"
_TIME_OFF = ("away.absent", "called_off.off")
_OWN_PLAN = (*_TIME_OFF, "called_off.plan")
_ANY_PLAN = (*_OWN_PLAN, "away.event")


@dataclass(frozen=True)
class CalledOff:
    """An absence that the author takes back."""

    clauses: range
    """The indexes of the clauses that say so."""
    days: list[Period]
    """The days that are taken back. There are none unless whole days are named, and for certain."""


def _without(clause: Clause, change: re.Match[str] | None) -> Clause:
    """The clause as it would read if the plan still stood."""
    letters = list(clause.text)
    for match in filter(None, (change, *pattern(_BESIDE_THE_POINT).finditer(clause.plain))):
        letters[match.start() : match.end()] = " " * len(match[0])
    return whole(" ".join("".join(letters).split()))


def _states(clause: Clause, names: Sequence[str], alone: bool = False) -> bool:
    """Whether the author says one of the cues of themselves. With `alone`, the clause must name nothing else."""
    found = next(filter(None, (own_cue(clause, name) for name in names)), None)
    if found is None or cue("away.from_one_thing").search(clause.undated):
        return False
    return not (alone and clause.part(found.end()).topic)


def _change(clause: Clause, name: str) -> re.Match[str] | None:
    """Find the cue at the start of what the author says of themselves."""
    return next(filter(None, (cue(name).match(clause.plain, at) for at in own_starts(clause))), None)


def _taken_back(clause: Clause, entry: Entry) -> Clause | None:
    """The absence that the clause takes back, if it does."""
    if not pattern(_ANY_CHANGE).search(clause.plain):
        return None
    after_all = clause.says("called_off.after_all")
    if change := _change(clause, "called_off.before"):
        plan = _without(clause, change)
        if _states(plan, _ANY_PLAN):
            return plan
    if change := clause.says("called_off.after"):
        plan = _without(clause, change)
        is_mine = _states(plan, _OWN_PLAN, alone=True) or (
            entry.section is Section.AWAY and plan.is_only_days
        )
        return plan if is_mine and not plan.says("called_off.denial") else None
    if change := _change(clause, "called_off.denial"):
        plan = _without(clause, change)
        has_no_subject = not (clause.starts_sentence or clause.says("away.speaker"))
        is_mine = not (has_no_subject and clause.says("called_off.ambiguous"))
        return plan if is_mine and _states(plan, _ANY_PLAN if after_all else _TIME_OFF) else None
    plan = _without(clause, None)
    return plan if after_all and _states(plan, ["called_off.present"], alone=True) else None


def _adds_days(clause: Clause) -> bool:
    is_listed = clause.joint.strip() in (",", "&") or clause.joined_by("period.except")
    return clause.is_only_days and (is_listed or clause.joined_by("grammar.and"))


def _is_settled(clauses: Sequence[Clause], span: range) -> bool:
    """Whether the clauses take back whole days, with no question or doubt."""
    start = span.start - (not clauses[span.start].starts_sentence)
    following = [clause for clause in clauses[span.stop : span.stop + 1] if not clause.starts_sentence]
    said = clauses[span.start : span.stop]
    if any(clause.asks or clause.says("away.part_of_day") or clause.says("away.brief") for clause in said):
        return False
    # "Not off until Friday" says when the absence starts.
    if pattern(_NOT_UNTIL).search(said[0].undated):
        return bool(said[0].says("called_off.after_all"))
    return not any(clause.says("called_off.doubt") for clause in (*clauses[start : span.stop], *following))


def _called_off_at(clauses: Sequence[Clause], index: int, entry: Entry, today: date) -> CalledOff | None:
    clause, following = clauses[index], clauses[index + 1 : index + MAX_DATE_CLAUSES]
    more = list(takewhile(_adds_days, following))
    stop = index + 1 + len(more)
    plan = _taken_back(clause, entry)
    if plan is None:
        is_retracted = stop < len(clauses) and cue("called_off.that").fullmatch(clauses[stop].plain)
        if not (is_retracted and _states(clause, _ANY_PLAN, alone=True)):
            return None
        plan, stop = clause, stop + 1
    span = range(index, stop)
    when = plan.text + "".join(each.joint + each.text for each in more)
    named = periods_in(when, today) if _is_settled(clauses, span) else []
    to_come = (Period(max(days.first, today), days.last) for days in named)
    return CalledOff(span, list(filter(is_plausible, to_come)))


def called_off_in(clauses: Sequence[Clause], entry: Entry, today: date) -> list[CalledOff]:
    """The absences that an entry's clauses take back."""
    found = (_called_off_at(clauses, index, entry, today) for index in range(len(clauses)))
    return list(filter(None, found))
