"""Taking absences out of an entry, so that no task or blocker holds the reason for one."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import date

from bot.core.updates import Item, Period
from bot.language.cues import cue, plain
from bot.language.reading.absences import (
    absences_in,
    gives_days,
    is_a_return,
    is_back_now,
    leaving_in,
    own_cue,
)
from bot.language.reading.calling_off import called_off_in
from bot.language.reading.claims import Claim, claim_of, is_comment
from bot.language.reading.clauses import Clause, whole
from bot.language.reading.entries import Entry
from bot.language.reading.parts import Section


@dataclass(frozen=True)
class SeparatedEntry:
    """An entry, separated into its work and what it says about absences."""

    work: list[Clause]
    """The clauses that are left, with no reason for an absence in them."""
    absences: list[Item]
    called_off: list[Period]
    back: bool
    is_personal: bool
    """Something was taken out, so the lines nested under this entry may give a reason too."""


def _without_reasons(clause: Clause) -> Clause | None:
    """Cut "after my operation" from a task, and the reason from "Sam is on sick leave"."""
    text = clause.text
    if aside := clause.says("away.aside"):
        if clause.stops_at(aside.end()):
            text = text[: aside.start()].rstrip()
    elif (theirs := clause.says("away.theirs")) and clause.stops_at(theirs.end()):
        text = f"{text[: theirs.start()]}[away]"
    if cue("away.private").search(plain(text)) or own_cue(clause, "away.errand") or not text:
        return None
    return clause if text == clause.text else replace(whole(text), joint=clause.joint, asks=clause.asks)


def _may_be_the_reason(clause: Clause, following: Clause | None, after_absence: bool) -> bool:
    if clause.says("away.personal") or gives_days(clause) or clause.joined_by("away.because"):
        return True
    leads_to_it = following is not None and following.joined_by("grammar.therefore")
    is_work = (
        claim_of(clause) not in (None, Claim.GOOD_NEWS)
        or clause.opens("work.verb")
        or clause.says("work.ticket")
    )
    return bool(after_absence or leads_to_it) and not is_work


def _work(
    clauses: Sequence[Clause], leaving: Collection[int], returning: list[int], follows_absence: bool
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
        kept = _without_reasons(clause)
        is_personal |= kept is not clause
        work += [kept] if kept else []
    return work


def separate_absences(
    clauses: Sequence[Clause], entry: Entry, today: date, follows_absence: bool
) -> SeparatedEntry:
    """Separate absences from work. `follows_absence` marks the line after one, which often gives the reason."""
    called_off = called_off_in(clauses, entry, today)
    taken_back = {index for each in called_off for index in each.clauses}
    # Emptied, so that no absence can borrow their days.
    standing = [clause.part(0, 0) if index in taken_back else clause for index, clause in enumerate(clauses)]
    leaving = leaving_in(standing, entry)
    returning = [index for index, clause in enumerate(standing) if is_a_return(clause)]
    work = _work(clauses, {*leaving, *taken_back}, returning, follows_absence)
    work = [] if entry.section is Section.AWAY else work
    return SeparatedEntry(
        work=work,
        absences=absences_in(standing, leaving, entry, today),
        called_off=[] if entry.struck else [days for each in called_off for days in each.days],
        back=not leaving and any(is_back_now(clauses[index]) for index in returning),
        is_personal=work != list(clauses),
    )
