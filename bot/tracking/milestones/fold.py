"""A channel's milestones, folded from all that was said and done about them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date

from bot.core.calendar import DAY
from bot.core.ids import stable_id
from bot.core.milestones import Announcement, Change, MilestoneEvent
from bot.language.milestones import name_words, names_an_occasion

# Word that it is out counts only this near its date. Earlier, it is about a part or a rehearsal.
EARLIEST_MET = 2 * DAY
# After this, "the launch" no longer means one whose date has passed.
STILL_MEANT = 14 * DAY
STILL_NEWS = 7 * DAY


@dataclass(frozen=True)
class Dating:
    """One of the dates that a milestone has had."""

    day: date
    event: MilestoneEvent | None
    """It is None for a date that is known only from the word that moved it."""


@dataclass(frozen=True)
class Milestone:
    """A name, a date with its history, and the work that people have put in or taken out."""

    id: str
    name: str
    dates: tuple[Dating, ...]
    """Oldest first."""
    events: tuple[MilestoneEvent, ...]
    ended: MilestoneEvent | None = None
    added: frozenset[str] = frozenset()
    removed: frozenset[str] = frozenset()

    @property
    def day(self) -> date:
        return self.dates[-1].day

    @property
    def latest(self) -> MilestoneEvent:
        """The event that gave it its present date."""
        return self.dates[-1].event or self.events[0]

    @property
    def is_only_heard(self) -> bool:
        """Whether no member has set it or worked on its list."""
        return all(event.heard for event in self.events)

    @property
    def is_met(self) -> bool:
        return self.ended is not None and self.ended.said.change is Change.MET


def milestones_of(events: Iterable[MilestoneEvent]) -> list[Milestone]:
    """All milestones, ended or not, soonest first. The order in which the events were stored does not matter."""
    in_order = sorted(events, key=lambda event: (event.source.at, event.id))
    denied = {ts for event in in_order if event.said.change is Change.DENIED for ts in event.said.ids}
    found: dict[str, Milestone] = {}
    # What has been called no milestone does not become one by being mentioned again.
    refused: set[frozenset[str]] = set()
    for event in in_order:
        said, target = event.said, _meant(event, list(found.values()))
        if event.heard and event.source.ts in denied:
            refused |= set() if target else {name_words(said.name)}
        elif target:
            found[target.id] = _after(target, event)
        elif (
            said.change is Change.DATED
            and said.day
            and not (event.heard and name_words(said.name) in refused)
        ):
            new = _new(event, said.day, [each for each in found.values() if _is_same(each.name, said.name)])
            found[new.id] = new
    return sorted(found.values(), key=lambda each: (each.day, each.name))


def named(name: str, milestones: Sequence[Milestone]) -> list[Milestone]:
    """The milestones with just this name, or else those whose names have all of its words."""
    words = name_words(name)
    same = [each for each in milestones if _is_same(each.name, name)]
    return same or [each for each in milestones if words and words <= name_words(each.name)]


def with_the_name(name: str, milestones: Sequence[Milestone]) -> Milestone | None:
    """The milestone with just this name that has not ended."""
    return next((each for each in milestones if not each.ended and _is_same(each.name, name)), None)


def _is_same(one: str, other: str) -> bool:
    words = name_words(one)
    return words == name_words(other) if words else one.casefold() == other.casefold()


def _new(event: MilestoneEvent, day: date, namesakes: Sequence[Milestone]) -> Milestone:
    said = event.said
    earlier = [Dating(said.earlier_day, None)] if said.earlier_day else []
    id = stable_id("milestone", sorted(name_words(said.name)) or said.name.casefold(), len(namesakes))
    return Milestone(id, said.name or "the release", (*earlier, Dating(day, event)), (event,))


def _meant(event: MilestoneEvent, known: Sequence[Milestone]) -> Milestone | None:
    said, today = event.said, event.source.day
    if said.milestone:
        return next((each for each in known if each.id == said.milestone), None)
    if event.project and (
        own := [e for e in known if any(x.project and x.said.ids == said.ids for x in e.events)]
    ):
        return own[0]
    if said.change not in (Change.DATED, Change.MOVED, Change.MET, Change.DROPPED):
        return None
    live = [each for each in known if not each.ended]
    if not event.heard:
        return with_the_name(said.name, live)
    # Someone who repeats the date of a milestone that was dropped has only not heard.
    over = [each for each in known if each.ended and each.day == said.day]
    fitting = [
        each for each in (*live, *over) if today - each.day <= STILL_MEANT and _may_mean(said, each, today)
    ]
    dated = [each for each in fitting if each.day in (said.earlier_day, said.day)]
    fitting = dated or named(said.name, fitting) or fitting
    return fitting[0] if len(fitting) == 1 else None


def _may_mean(said: Announcement, milestone: Milestone, today: date) -> bool:
    words, known = name_words(said.name), name_words(milestone.name)
    has_its_date = milestone.day in (said.earlier_day, said.day)
    is_a_release = said.change is Change.DATED or names_an_occasion(said.name)
    if said.change is Change.MET:
        return today >= milestone.day - EARLIEST_MET and words <= known and bool(words or is_a_release)
    if said.change is Change.DROPPED:
        return bool(words) and words == known
    if not words:
        return has_its_date or (said.earlier_day is None and (is_a_release or not said.name))
    if not known:
        return has_its_date and is_a_release
    # "The v2 docs move to Friday" has more words than "v2", and is about something else.
    return (
        words == known
        or (words < known and (is_a_release or has_its_date))
        or (has_its_date and is_a_release and bool(words & known))
    )


def _after(milestone: Milestone, event: MilestoneEvent) -> Milestone:
    said = event.said
    # What a member has ended stays so, whatever is said or a tracker shows afterwards.
    if milestone.ended and (event.heard or (event.project and not milestone.ended.project)):
        return milestone
    milestone = replace(milestone, events=(*milestone.events, event))
    if said.change in (Change.MET, Change.DROPPED):
        return replace(milestone, ended=event)
    if said.change is Change.ADDED:
        return replace(
            milestone, added=milestone.added | {*said.ids}, removed=milestone.removed - {*said.ids}
        )
    if said.change is Change.REMOVED:
        return replace(
            milestone, added=milestone.added - {*said.ids}, removed=milestone.removed | {*said.ids}
        )
    if said.name and (not event.heard or not name_words(milestone.name)):
        milestone = replace(milestone, name=said.name)
    dates = milestone.dates
    day = said.day or milestone.day + said.length * DAY
    # "It has slipped a week" is often said again after the move, and must not move it twice.
    is_repeated = (
        not said.day and len(dates) > 1 and event.source.day - milestone.latest.source.day <= STILL_NEWS
    )
    if day != milestone.day and not is_repeated:
        dates += (Dating(day, event),)
    elif said.reason and not milestone.latest.said.reason:
        dates = (*dates[:-1], Dating(milestone.day, event))
    return replace(milestone, dates=dates, ended=None)
