"""Finding the author's absences, and leaving out the reason for anyone's."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from bot.domain.reading.claims import claim_of
from bot.domain.reading.clauses import Clause, whole
from bot.domain.reading.cues import cue, plain
from bot.domain.reading.entries import Entry
from bot.domain.reading.headings import Section
from bot.domain.reading.periods import is_plausible, periods_in
from bot.domain.updates import Item, Kind, Period

MAX_DATE_CLAUSES = 8


@dataclass(frozen=True)
class Sifted:
    work: list[Clause]
    """The clauses that are left, with no reason for an absence in them."""
    absences: list[Item]
    back: bool
    is_personal: bool
    """Something was taken out, so the lines nested under this entry may give a reason too."""


def _own(clause: Clause, name: str) -> re.Match[str] | None:
    """The cue, if nothing but "I'll be", dates and the like leads up to it, and it is not part of a name."""
    starts = [*clause.positions_after("away.lead_in")]
    if speaker := clause.says("away.speaker"):
        rest = Clause(*(text[speaker.start() :] for text in (clause.text, clause.plain, clause.undated)))
        starts += [speaker.start() + at for at in rest.positions_after("away.lead_in")]
    matches = (cue(name).match(clause.plain, at) for at in starts)
    return next((match for match in matches if match and clause.stops_at(match.end())), None)


def _is_absence(clause: Clause, entry: Entry) -> bool:
    if entry.section is Section.AWAY:
        return clause.has_date and not clause.says("away.available") and not clause.says("grammar.others")
    if _own(clause, "away.absent") or _own(clause, "away.ill"):
        return True
    if _own(clause, "away.vague"):
        is_whole_entry = clause.text == entry.text.strip("(). ") and (
            entry.heading or entry.text.startswith("(")
        )
        return bool(clause.has_date or clause.says("period.starts_now") or is_whole_entry)
    is_planned = entry.section is Section.DOING or clause.says("away.speaker") or clause.has_date
    return bool(is_planned and _own(clause, "away.event"))


def _gives_days(clause: Clause) -> bool:
    if clause.says("period.back") or clause.says("period.back_after"):
        return clause.has_date and len(clause.topic) <= 2
    return clause.has_date and not clause.topic and not clause.says("due.before")


def _spelt(period: Period) -> str:
    first, last = (f"{day.day} {day:%b}" for day in (period.first, period.last))
    return first if first == last else f"{first} to {last}"


def _absences(clause: Clause, when: str, entry: Entry, today: date) -> list[Item]:
    """The items for one absence: none if it is over, brief, or only a possibility."""
    is_over = clause.says("away.past") or (entry.section is Section.DONE and not clause.says("away.future"))
    if is_over or clause.asks or clause.says("away.brief") or clause.says("away.unreal"):
        return []
    said = whole(when, today)
    periods = periods_in(when, today)
    if not periods and not said.has_date:
        is_a_day = cue("days.today").fullmatch(entry.heading) or cue("days.tomorrow").fullmatch(entry.heading)
        if is_a_day:
            periods = periods_in(f"{entry.heading} {when}", today)
        elif clause.says("away.ill"):
            periods = [Period(today, today)]
    if periods and all(period.last < today for period in periods):
        return []
    periods = [period for period in periods if period.last >= today and is_plausible(period)]
    if not periods or said.says("away.part_of_day"):
        return [Item(Kind.AWAY, "dates not known")]
    return [Item(Kind.AWAY, _spelt(period), away=period) for period in periods]


def _when(clauses: Sequence[Clause], index: int) -> str:
    """The absence at `index`, with the clauses around it that add days."""
    words = clauses[index].text
    if index and not clauses[index].starts_sentence and _gives_days(clauses[index - 1]):
        words = f"{clauses[index - 1].text} {words}"
    for clause in clauses[index + 1 : index + MAX_DATE_CLAUSES]:
        if _gives_days(clause):
            words += clause.joint + clause.text
        elif clause.has_date:
            break
    return words


def _without_reasons(clause: Clause, today: date) -> Clause | None:
    """Cuts "after my operation" from a task, and the reason from "Sam is on sick leave"."""
    text = clause.text
    if aside := clause.says("away.aside"):
        if clause.stops_at(aside.end()):
            text = text[: aside.start()].rstrip()
    elif (theirs := clause.says("away.theirs")) and clause.stops_at(theirs.end()):
        text = f"{text[: theirs.start()]}[away]"
    if cue("away.private").search(plain(text)) or _own(clause, "away.errand") or not text:
        return None
    return (
        clause if text == clause.text else replace(whole(text, today), joint=clause.joint, asks=clause.asks)
    )


def _may_be_the_reason(clause: Clause, following: Clause | None, after_absence: bool) -> bool:
    if clause.says("away.personal") or _gives_days(clause) or cue("away.because").search(plain(clause.joint)):
        return True
    leads_to_it = following is not None and cue("away.therefore").search(plain(following.joint))
    return bool(after_absence or leads_to_it) and claim_of(clause) is None


def sift(clauses: Sequence[Clause], entry: Entry, today: date) -> Sifted:
    absent = {index for index, clause in enumerate(clauses) if _is_absence(clause, entry)}
    returns = {
        index
        for index, clause in enumerate(clauses)
        if index not in absent and (clause.is_only("away.back") or clause.opens("away.back_from"))
    }
    is_now = [not clauses[index].has_date or clauses[index].says("days.today") for index in returns]
    back = not absent and any(is_now) and not any(clauses[index].says("away.future") for index in returns)
    items = [
        item
        for index in sorted(absent)
        for item in _absences(clauses[index], _when(clauses, index), entry, today)
    ]
    taken = absent | {index for index in returns if absent or clauses[index].opens("away.back_from")}
    first = min(taken, default=len(clauses))
    work: list[Clause] = []
    is_personal = bool(taken)
    for index, clause in enumerate(clauses):
        if index in absent or index in returns or entry.section is Section.AWAY:
            continue
        following = clauses[index + 1] if index + 1 in taken else None
        if taken and _may_be_the_reason(clause, following, after_absence=index > first):
            continue
        if is_personal and (cue("away.because").search(plain(clause.joint)) or clause.says("away.personal")):
            continue
        kept = _without_reasons(clause, today)
        is_personal |= kept is not clause
        if kept:
            work.append(kept)
    return Sifted(work, items, back, is_personal)
