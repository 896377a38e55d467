"""Subjects that keep coming up in one person's work and never in anyone else's."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from bot.core.team import Team
from bot.core.work import Work, WorkKind
from bot.features.review.span import Span
from bot.language.reading import content_words
from bot.tracking.areas import subjects

MOST_AREAS = 3
FEWEST_TASKS = 3
SHORTEST_RUN = timedelta(days=10)
"""Tasks that all fall within fewer days than this are one job, not an area."""
FEWEST_PEOPLE = 3
"""In a smaller team nearly everything is one person's, as everyone in it knows."""


@dataclass(frozen=True)
class Area:
    """A subject that only one person has worked on."""

    name: str
    person: str
    work: Sequence[Work]
    """The tasks that name it, newest first."""


def lone_areas(team: Team, shown: Sequence[Work], everything: Sequence[Work], span: Span) -> list[Area]:
    """The areas worked on in the span that only one person knows. A review or a blocker counts as knowing."""
    tasks = [each for each in shown if each.kind is WorkKind.TASK and each.first.at < span.until]
    if sum(count >= FEWEST_TASKS for count in Counter(each.owner for each in tasks).values()) < FEWEST_PEOPLE:
        return []
    said_by: defaultdict[str, set[str]] = defaultdict(set)
    for each in everything:
        # With its slashes gone, an address is words too: a repository's name, for one.
        for stem in content_words(each.text.replace("/", " ")):
            said_by[stem].add(each.owner)
    people = {stem for person in team.people.values() for stem in content_words(person.name)}

    areas = []
    for subject in subjects((task.text for task in tasks), FEWEST_TASKS):
        work = [tasks[at] for at in sorted(subject.tasks, reverse=True)]
        person = work[0].owner
        knowers = set.intersection(*(said_by[stem] for stem in subject.stems))
        is_theirs = knowers == {each.owner for each in work} == {person} and people.isdisjoint(subject.stems)
        # One ordinary word may recur by chance, so it needs one more task than a name or two words do.
        is_enough = len(work) >= FEWEST_TASKS + (" " not in subject.name)
        if is_theirs and _is_lasting(work, span) and (subject.is_name or (subject.is_noun and is_enough)):
            areas.append(Area(subject.name, person, work))
    return _distinct([area for area in areas if not team.is_gone(area.person)])[:MOST_AREAS]


def _is_lasting(work: Sequence[Work], span: Span) -> bool:
    """Whether the tasks differ, are spread over enough days, and reach into the span."""
    different = {content_words(each.text) for each in work}
    first, last = min(each.first.at for each in work), max(each.latest.at for each in work)
    return len(different) >= FEWEST_TASKS and last - first >= SHORTEST_RUN and last >= span.since


def _distinct(areas: Sequence[Area]) -> list[Area]:
    """The areas, largest first and under their fullest names, without any that mostly repeat another's tasks."""
    kept: list[Area] = []
    taken: set[str] = set()
    for area in sorted(areas, key=lambda area: (-len(area.work), -len(area.name.split()), area.name)):
        ids = {each.id for each in area.work}
        if 2 * len(ids & taken) < len(ids):
            kept.append(area)
            taken |= ids
    return kept
