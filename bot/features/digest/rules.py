"""What a morning's digest has to say, given what earlier ones said."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from bot.core.calendar import WEEK
from bot.core.team import Team
from bot.core.work import Work
from bot.language.matching import conflict, same_work, shared_words, siblings
from bot.language.wording import wording
from bot.tracking.digests import ReportedRisk
from bot.tracking.milestones.outlook import Outlook, Verdict, is_worth_a_line
from bot.tracking.risks import Risk, RiskKind, is_weekly, risks


@dataclass(frozen=True)
class Entry:
    """One entry of a digest: a risk, or several people's wait for the same thing."""

    risks: tuple[Risk, ...]
    """Several when people wait on the same thing; the oldest is first."""
    new: bool
    """Something in it has not been told before, or not as this kind of risk, or not with this date."""


@dataclass(frozen=True)
class Digest:
    """The risks that a morning's digest reports, and those that have ended since the last one."""

    entries: tuple[Entry, ...]
    cleared: tuple[str, ...]
    """The ids of work that was told before and is no longer a risk, whether it ended or only lapsed."""
    told: tuple[ReportedRisk, ...]
    """To be stored once the digest is posted."""
    worth_posting: bool
    milestones: tuple[str, ...] = ()


def compose(
    team: Team, told: Mapping[str, ReportedRisk], updated: bool, live: Sequence[Outlook] = ()
) -> Digest:
    """Compare today's risks with those reported before, which `told` gives by the id of their work.

    `updated` is whether anyone has posted an update since the last digest. Whatever threatens a `live`
    milestone comes first.
    """
    shown = [each for each in live if is_worth_a_line(team, each)]
    threatening = {threat.work.id for each in shown for threat in each.threats}
    current = risks(team, {id: before.due for id, before in told.items()})
    current.sort(key=lambda risk: risk.work.id not in threatening)
    entries = tuple(
        Entry(group, any(_is_new(risk, told.get(risk.work.id), team.today) for risk in group))
        for group in _grouped(current)
    )
    now_told = {
        risk.work.id: ReportedRisk(risk.work.id, risk.kind, team.today, risk.work.due) for risk in current
    }
    # Neither a task that is now listed by its blocker nor a date that has been told once is good news.
    unsettled = {id for risk in current for id in (risk.work.id, *risk.work.holds_up)}
    unsettled |= {work.id for work in team.work if _only_moved(work, told.get(work.id))}
    cleared = tuple(sorted(id for id, before in told.items() if not before.cleared and id not in unsettled))

    worth_posting = updated or bool(entries)
    if is_weekly(team):
        still_open = {work.id for work in team.work}
        news = updated or any(entry.new for entry in entries) or not still_open.issuperset(cleared)
        worth_posting = news or any(team.today - told[id].day >= WEEK for id in now_told)
    to_store = (*now_told.values(), *(replace(told[id], cleared=True) for id in cleared))
    late = (each.milestone.day for each in shown if each.verdict is Verdict.LATE)
    worth_posting = worth_posting or any(team.calendar.age(day, team.today) == 1 for day in late)
    return Digest(entries, cleared, to_store, worth_posting, tuple(each.milestone.id for each in shown))


def _is_new(risk: Risk, before: ReportedRisk | None, today: date) -> bool:
    if before is None or before.cleared or (before.kind, before.due) != (risk.kind, risk.work.due):
        return True
    # It was told that the date had moved, and now the new date has passed too.
    return risk.kind is RiskKind.SLIPPING and before.due is not None and before.day <= before.due < today


def _only_moved(work: Work, before: ReportedRisk | None) -> bool:
    told_as_slipping = before is not None and before.kind is RiskKind.SLIPPING and before.due == work.due
    return told_as_slipping and work.earlier_due is not None and not work.not_a_risk


def _grouped(current: Sequence[Risk]) -> list[tuple[Risk, ...]]:
    groups: list[list[Risk]] = []
    for risk in current:
        group = next((group for group in groups if _waits_with(risk, group)), None)
        if group:
            group.append(risk)
        else:
            groups.append([risk])
    return [tuple(group) for group in groups]


def _waits_with(risk: Risk, group: Sequence[Risk]) -> bool:
    return (
        risk.kind is group[0].kind is RiskKind.BLOCKER
        and all(other.work.owner != risk.work.owner for other in group)
        and _same_thing(risk.work, group[0].work)
    )


def _same_thing(a: Work, b: Work) -> bool:
    """Whether two blockers wait for one thing. Two waits for "a review" do not, even from one reviewer."""
    first, second = wording(a.text), wording(b.text)
    if len({a.waiting_on, b.waiting_on} - {None}) > 1 or conflict(a.text, b.text):
        return False
    if same_work(a.text, b.text):
        return bool(first.subject or first.references or first.links)
    shared = shared_words(a.text, b.text)
    return (
        shared >= 2
        and 2 * shared >= min(len(first.subject), len(second.subject))
        and not siblings(a.text, b.text)
    )
