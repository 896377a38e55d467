"""Finding the author's absences, and leaving out the reason for anyone's."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from itertools import pairwise

from bot.domain.reading.claims import Claim, claim_of, is_comment
from bot.domain.reading.clauses import Clause, whole
from bot.domain.reading.cues import cue, plain
from bot.domain.reading.entries import Entry
from bot.domain.reading.headings import Section
from bot.domain.reading.periods import is_plausible, periods_in
from bot.domain.updates import Item, Kind, Period

MAX_DATE_CLAUSES = 8
_UNDATED = Item(Kind.AWAY, "dates not known")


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
        rest = clause.part(speaker.start())
        starts += [speaker.start() + at for at in rest.positions_after("away.lead_in")]
    matches = (cue(name).match(clause.plain, at) for at in starts)
    return next((match for match in matches if match and clause.stops_at(match.end())), None)


def _is_absence(clause: Clause, entry: Entry) -> bool:
    if entry.section is Section.AWAY:
        return clause.has_date and not clause.says("away.available") and not clause.says("grammar.others")
    if _own(clause, "away.absent") or _own(clause, "away.ill"):
        return True
    if _own(clause, "away.vague"):
        opens_the_entry = clause.text == entry.text.strip("(). ").partition(". ")[0]
        stands_alone = opens_the_entry and bool(entry.heading or entry.text.startswith("("))
        return (
            clause.has_date or stands_alone or any(map(clause.says, ("period.starts_now", "away.half_day")))
        )
    is_planned = entry.section is Section.DOING or clause.says("away.speaker") or clause.has_date
    return bool(is_planned and (_own(clause, "away.event") or _is_a_trip(clause)))


def _is_a_trip(clause: Clause) -> bool:
    """A capital letter tells "flying to Oslo" and "attend DevFest" from "attend the retro"."""
    going = clause.opens("away.trip") or (clause.opens("away.venue") if clause.has_date else None)
    where = clause.part(going.end()) if going else None
    if where is None or where.opens_with_date or where.says("routine.duty"):
        return False
    return where.text.lstrip(" [")[:1].isupper()


def _is_explained_by(clause: Clause, before: Clause) -> bool:
    """In "moving house on Friday, so I'll be offline", the reason has the days and the absence has none."""
    if clause.has_date or clause.starts_sentence or not before.has_date or before.says("away.past"):
        return False
    follows_from_it = clause.joint.strip() == "," or clause.joined_by("grammar.therefore")
    is_absent = _own(clause, "away.absent") or _own(clause, "away.vague")
    is_work = before.says("due.before") or (claim_of(before) and not before.says("away.errand"))
    is_about_a_system = before.says("work.noun") and not clause.says("away.speaker")
    is_no_day_off = clause.says("away.unreal") or clause.says("away.brief")
    return bool(follows_from_it and is_absent) and not (is_work or is_about_a_system or is_no_day_off)


def _leaving(clauses: Sequence[Clause], entry: Entry) -> list[int]:
    """Which clauses tell of the author's absence."""
    found = {index for index, clause in enumerate(clauses) if _is_absence(clause, entry)}
    for index, (before, clause) in enumerate(pairwise(clauses)):
        if index not in found and _is_explained_by(clause, before):
            found.discard(index + 1)
            found.add(index)
    if any(clause.says("away.not_mine") for clause in clauses):
        found = {index for index in found if not clauses[index].says("away.holiday")}
    return sorted(found)


def _will_be_back(clause: Clause) -> bool:
    """On its own, "back on Monday" tells of an absence, though not of when it starts."""
    back = clause.opens("period.back")
    return bool(back and clause.has_date and not clause.part(back.end()).topic) and not _is_back_now(clause)


def _gives_days(clause: Clause) -> bool:
    if clause.says("period.back") or clause.says("period.back_after"):
        back = clause.opens("period.back")
        return clause.has_date and len((clause.part(back.end()) if back else clause).topic) <= 2
    return clause.has_date and not clause.topic and not clause.says("due.before")


def _spelt(period: Period) -> str:
    first, last = (f"{day.day} {day:%b}" for day in (period.first, period.last))
    return first if first == last else f"{first} to {last}"


def _is_about_today(clause: Clause, entry: Entry) -> bool:
    is_under_today = cue("headings.short_today").fullmatch(entry.heading)
    return bool(is_under_today or clause.says("away.ill") or clause.says("away.today_only"))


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
        elif _is_about_today(clause, entry):
            periods = [Period(today, today)]
    if periods and all(period.last < today for period in periods):
        return []
    periods = [period for period in periods if period.last >= today and is_plausible(period)]
    if not periods or said.says("away.part_of_day"):
        return [_UNDATED]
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
    if clause.says("away.personal") or _gives_days(clause) or clause.joined_by("away.because"):
        return True
    leads_to_it = following is not None and following.joined_by("grammar.therefore")
    is_work = (
        claim_of(clause) not in (None, Claim.GOOD_NEWS)
        or clause.opens("work.verb")
        or clause.says("work.ticket")
    )
    return bool(after_absence or leads_to_it) and not is_work


def _is_a_return(clause: Clause) -> bool:
    return clause.is_only("away.back") or bool(clause.opens("away.back_from")) or _will_be_back(clause)


def _is_back_now(clause: Clause) -> bool:
    return bool(not clause.has_date or clause.says("days.today")) and not clause.says("away.will")


def _work(
    clauses: Sequence[Clause], leaving: list[int], returning: list[int], follows_absence: bool, today: date
) -> list[Clause]:
    """The clauses that are neither about an absence nor likely to be its reason."""
    absent = {*leaving, *returning}
    first = min(leaving, default=len(clauses))
    work: list[Clause] = []
    is_personal = False
    for index, clause in enumerate(clauses):
        following = clauses[index + 1] if index + 1 in absent else None
        if index in absent or (absent and _may_be_the_reason(clause, following, index > first)):
            continue
        if is_personal and (clause.joined_by("away.because") or clause.says("away.personal")):
            continue
        if follows_absence and clause.says("away.personal") and is_comment(clause):
            continue
        kept = _without_reasons(clause, today)
        is_personal |= kept is not clause
        work += [kept] if kept else []
    return work


def _is_within(item: Item, other: Item) -> bool:
    if not (item.away and other.away) or item == other:
        return False
    return item.away.first in other.away and item.away.last in other.away


def sift(clauses: Sequence[Clause], entry: Entry, today: date, follows_absence: bool) -> Sifted:
    """`follows_absence` is for the line after one, which often goes on to give the reason."""
    leaving = _leaving(clauses, entry)
    returning = [index for index, clause in enumerate(clauses) if _is_a_return(clause)]
    items = [item for i in leaving for item in _absences(clauses[i], _when(clauses, i), entry, today)]
    items = [item for item in items if not any(_is_within(item, other) for other in items[:MAX_DATE_CLAUSES])]
    if not leaving and any(_will_be_back(clause) and not clause.says("away.past") for clause in clauses):
        items = [_UNDATED]
    work = _work(clauses, leaving, returning, follows_absence, today)
    work = [] if entry.section is Section.AWAY else work
    return Sifted(
        work=work,
        absences=[item for item in items if item.away] or items,
        back=not leaving and any(_is_back_now(clauses[index]) for index in returning),
        is_personal=work != list(clauses),
    )
