"""Finding the author's absences."""

import re
from collections.abc import Mapping, Sequence
from datetime import date
from itertools import islice, pairwise

from bot.core.calendar import DAY
from bot.core.updates import Item, Kind, Period
from bot.language.cues import cue, pattern
from bot.language.dates.absences import is_plausible, lasting, periods_in
from bot.language.reading.claims import claim_of
from bot.language.reading.clauses import HOLIDAY_EMOJI, Clause, whole
from bot.language.reading.entries import Entry
from bot.language.reading.parts import Section

MAX_DATE_CLAUSES = 8
MAX_ABSENCES = 20
_UNDATED = Item(Kind.AWAY, "dates not known")
_HOUR_AT_WORK = r"<<(?:{period.back}|{period.except}) [^\x00]{0,8}\x00+ [^,.\x00]{0,8}?{away.part_of_day}>>"


def own_starts(clause: Clause) -> list[int]:
    """The positions that nothing but "I'll be", dates and the like leads up to."""
    starts = [*clause.positions_after("away.lead_in")]
    if speaker := clause.says("away.speaker"):
        rest = clause.part(speaker.start())
        starts += [speaker.start() + at for at in rest.positions_after("away.lead_in")]
    return starts


def own_cue(clause: Clause, name: str) -> re.Match[str] | None:
    """Find the cue where it is said of the author and is not part of a name."""
    matches = (cue(name).match(clause.plain, at) for at in own_starts(clause))
    return next((match for match in matches if match and clause.stops_at(match.end())), None)


def _is_absence(clause: Clause, entry: Entry) -> bool:
    if entry.section is Section.AWAY:
        return clause.has_date and not clause.says("away.available") and not clause.says("grammar.others")
    if own_cue(clause, "away.absent") or own_cue(clause, "away.ill"):
        return True
    if HOLIDAY_EMOJI in clause.text and _is_all_days(clause):
        return True
    if own_cue(clause, "away.vague"):
        opens_the_entry = clause.text == entry.text.strip("(). ").partition(". ")[0]
        stands_alone = opens_the_entry and bool(entry.heading or entry.text.startswith("("))
        says_when = clause.has_date or any(map(clause.says, ("period.starts_now", "away.half_day")))
        says_how_long = clause.says("away.length") and (not clause.joint or clause.says("away.speaker"))
        return says_when or stands_alone or bool(says_how_long)
    is_planned = entry.section is Section.DOING or clause.says("away.speaker") or clause.has_date
    return bool(is_planned and (own_cue(clause, "away.event") or _is_a_trip(clause)))


def _is_all_days(clause: Clause) -> bool:
    """Whether the clause is nothing but dates, after any "I'm"."""
    speaker = cue("away.speaker").match(clause.plain)
    return (clause.part(speaker.end()) if speaker else clause).is_only_days


def _is_a_trip(clause: Clause) -> bool:
    """Whether it tells of travel. A capital tells "flying to Oslo" and "attend DevFest" from "attend the retro"."""
    going = clause.opens("away.trip") or (clause.opens("away.venue") if clause.has_date else None)
    if (
        not going
        and re.search("\0 ?(?:[-–]|to) ?\0|\0{9}", clause.undated)
        and not clause.says("away.remote")
    ):
        going = clause.opens("away.abroad")
    where = clause.part(going.end()) if going else None
    if where is None or where.opens_with_date or where.says("routine.duty"):
        return False
    return where.text.lstrip(" [")[:1].isupper()


def _is_explained_by(clause: Clause, before: Clause) -> bool:
    """Whether the clause before is the reason and has the days: "moving house on Friday, so I'll be offline"."""
    if clause.has_date or clause.starts_sentence or not before.has_date or before.says("away.past"):
        return False
    follows_from_it = clause.joint.strip() == "," or clause.joined_by("grammar.therefore")
    is_absent = own_cue(clause, "away.absent") or own_cue(clause, "away.vague")
    is_work = before.says("due.before") or (claim_of(before) and not before.says("away.errand"))
    is_about_a_system = before.says("work.noun") and not clause.says("away.speaker")
    is_no_day_off = clause.says("away.unreal") or clause.says("away.brief")
    return bool(follows_from_it and is_absent) and not (is_work or is_about_a_system or is_no_day_off)


def leaving_in(clauses: Sequence[Clause], entry: Entry) -> dict[int, Clause]:
    """Each clause that says the author is absent, by the index of the one that has its days."""
    found = {index: clause for index, clause in enumerate(clauses) if _is_absence(clause, entry)}
    for index, (before, clause) in enumerate(pairwise(clauses)):
        if index not in found and _is_explained_by(clause, before):
            found.pop(index + 1, None)
            found[index] = clause
    if any(clause.says("away.not_mine") for clause in clauses):
        found = {index: found[index] for index in found if not clauses[index].says("away.holiday")}
    return dict(sorted(found.items()))


def _will_be_back(clause: Clause) -> bool:
    """Whether it is only "back on Monday", which tells of an absence, though not of when it starts."""
    back = clause.opens("period.back")
    is_only_that = back and clause.has_date and not clause.part(back.end()).topic
    return bool(is_only_that) and not (clause.asks or is_back_now(clause))


def gives_days(clause: Clause) -> bool:
    """Whether the clause only adds dates, or a day of return, to an absence beside it."""
    if clause.says("period.back") or clause.says("period.back_after"):
        back = clause.opens("period.back")
        return clause.has_date and len((clause.part(back.end()) if back else clause).topic) <= 2
    return clause.has_date and not clause.topic and not clause.says("due.before")


def absence_item(period: Period) -> Item:
    """The item for an absence. Its text is only its dates, such as "3 May to 7 May"."""
    first, last = (f"{day.day} {day:%b}" for day in (period.first, period.last))
    return Item(Kind.AWAY, first if first == last else f"{first} to {last}", away=period)


def _is_about_today(clause: Clause, entry: Entry) -> bool:
    is_under_today = cue("headings.short_today").fullmatch(entry.heading)
    return bool(is_under_today or clause.says("away.ill") or clause.says("away.today_only"))


def _is_part_of_a_day(said: Clause) -> bool:
    """Whether the absence is for part of a day. The hour in "back on Monday morning" does not make it so."""
    hours_at_work = [match.span() for match in pattern(_HOUR_AT_WORK).finditer(said.undated)]
    return any(
        not any(start <= part.start() < end for start, end in hours_at_work)
        for part in cue("away.part_of_day").finditer(said.plain)
    )


def _absences(clause: Clause, when: str, entry: Entry, today: date) -> list[Item]:
    """The items for one absence: none if it is over, brief, or only a possibility."""
    is_over = clause.says("away.past") or (entry.section is Section.DONE and not clause.says("away.future"))
    if is_over or clause.asks or clause.says("away.brief") or clause.says("away.unreal"):
        return []
    said = whole(when)
    periods = periods_in(when, today)
    if not periods and not said.has_date:
        is_a_day = cue("days.today").fullmatch(entry.heading) or cue("days.tomorrow").fullmatch(entry.heading)
        if is_a_day:
            periods = periods_in(f"{entry.heading} {when}", today)
        elif _is_about_today(clause, entry):
            periods = [Period(today, today)]
        elif (
            clause.says("away.length")
            and not clause.says("away.will")
            and (days := lasting(said.plain, today))
        ):
            periods = [days]
    if periods and all(period.last < today for period in periods):
        return []
    periods = [period for period in periods if period.last >= today and is_plausible(period)]
    if not periods or _is_part_of_a_day(said):
        return [_UNDATED]
    return list(map(absence_item, periods))


def _when(clauses: Sequence[Clause], index: int) -> str:
    """The text of the absence at `index`, with the clauses around it that add days."""
    words = clauses[index].text
    if index and not clauses[index].starts_sentence and gives_days(clauses[index - 1]):
        words = f"{clauses[index - 1].text} {words}"
    for clause in clauses[index + 1 : index + MAX_DATE_CLAUSES]:
        if gives_days(clause):
            words += clause.joint + clause.text
        elif clause.has_date:
            break
    return words


def is_a_return(clause: Clause) -> bool:
    """Whether the clause says that the author is back, or when they will be."""
    return clause.is_only("away.back") or bool(clause.opens("away.back_from")) or _will_be_back(clause)


def is_back_now(clause: Clause) -> bool:
    """Whether a return is today, and not still to come."""
    return bool(not clause.has_date or clause.says("days.today")) and not clause.says("away.will")


def _is_within(item: Item, other: Item) -> bool:
    if not (item.away and other.away) or item == other:
        return False
    return item.away.first in other.away and item.away.last in other.away


def absences_in(
    clauses: Sequence[Clause], leaving: Mapping[int, Clause], entry: Entry, today: date
) -> list[Item]:
    """The items for an entry's absences. `leaving` is what `leaving_in` found."""
    if not leaving:
        back = next((each for each in clauses if _will_be_back(each) and not each.says("away.past")), None)
        # Whoever says only when they are back is away from tomorrow.
        days = [Period(today + DAY, each.last) for each in periods_in(back.text, today)] if back else []
        return list(map(absence_item, filter(is_plausible, days))) or [_UNDATED] * bool(back)
    is_remote = any(clause.says("away.remote") and not clause.has_date for clause in clauses)
    items = []
    for index, absence in islice(leaving.items(), MAX_ABSENCES):
        is_at_home = is_remote and absence.says("away.from_the_office")
        if not (is_at_home or cue("away.from_one_thing").search(absence.undated)):
            items += _absences(clauses[index], _when(clauses, index), entry, today)
    items = [item for item in items if not any(_is_within(item, other) for other in items[:MAX_DATE_CLAUSES])]
    return [item for item in items if item.away] or items
