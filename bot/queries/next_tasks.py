"""What a person could pick up: work with no owner, stuck work that they know, and what followed such work before."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from bot.core.calendar import DAY
from bot.core.team import Team
from bot.core.work import NOBODY, State, Work, WorkKind
from bot.language.matching import other_references, same_work, shared_words
from bot.queries.decisions import standing_decisions
from bot.queries.search import SearchResult, rules_for, search
from bot.queries.suggestions import shows_ability
from bot.queries.viewer import Viewer
from bot.queries.work import work_since
from bot.tracking.facts import Fact, Status, work_fact
from bot.tracking.open_items import promises
from bot.tracking.risks import risks
from bot.tracking.standing_rules import rule_for

# Each costs a recall.
MOST_LOOKED_AT = 4
LIKE_THE_LAST = 0.6
FOLLOWS_WITHIN = 7 * DAY
JUST_FINISHED = 7 * DAY


class Why(Enum):
    """Why some work is worth picking up."""

    NO_OWNER = auto()
    STUCK = auto()
    FOLLOWED = auto()


@dataclass(frozen=True)
class Opening:
    """Work that a person could pick up."""

    why: Why
    work: Work
    """For `FOLLOWED`, it is what was done next on an earlier occasion."""
    because: Fact | None
    """The person's own work that is like it, or for `FOLLOWED` the earlier task that it came after."""


async def openings(viewer: Viewer, team: Team, person: str) -> tuple[list[Opening], bool]:
    """What the person could pick up, those with evidence first, and whether memory was behind."""
    ownerless = [work for work in promises(team) if work.owner == NOBODY][:MOST_LOOKED_AT]
    stuck = [
        e.work for e in risks(team) if e.work.owner not in (person, NOBODY) and e.work.waiting_on != person
    ]
    decisions = await standing_decisions(viewer, team)
    found, behind = [], False
    for work in (*ownerless, *stuck[:MOST_LOOKED_AT]):
        like_it = await search(viewer, team, work.text, person)
        behind |= like_it.memory_behind
        ruling = rule_for(person, await rules_for(viewer, team, work.text, decisions, like_it))
        did = next(iter(shows_ability(work, like_it)), None)
        if (did or work.owner == NOBODY) and not (ruling and not ruling[1].keeps_on):
            found.append(Opening(Why.NO_OWNER if work.owner == NOBODY else Why.STUCK, work, did))
    lately = await work_since(viewer, team, team.now - JUST_FINISHED)
    finished = [each for each in lately if each.owner == person and _is_a_finished_task(each)]
    if last := max(finished, key=lambda each: each.ended or team.now, default=None):
        found += _what_followed(last, await search(viewer, team, last.text), lately)
    return sorted(found, key=lambda each: each.because is None), behind


def _what_followed(last: Work, found: SearchResult, lately: Sequence[Work]) -> list[Opening]:
    """What someone took up on the same subject after work like `last`, unless its like is in hand or just done."""
    alike = [
        f.id for f in found.facts if f.status is Status.FINISHED and found.strengths[f.id] >= LIKE_THE_LAST
    ]
    earlier = found.work
    for before in (earlier[id] for id in alike if id in earlier):
        if not before.ended or before.ended >= last.first.at:
            continue
        for after in sorted(earlier.values(), key=lambda each: each.first.at):
            came_next = before.ended <= after.first.at <= min(before.ended + FOLLOWS_WITHIN, last.first.at)
            is_in_hand = any(
                each.id != after.id and same_work(each.text, after.text) for each in (last, *lately)
            )
            is_another_step = shared_words(before.text, after.text) and not same_work(before.text, after.text)
            if (
                came_next
                and is_another_step
                and not other_references(before.text, after.text)
                and _is_a_finished_task(after)
                and after.id != last.id
                and not is_in_hand
            ):
                return [Opening(Why.FOLLOWED, after, work_fact(before))]
    return []


def _is_a_finished_task(work: Work) -> bool:
    return work.kind is WorkKind.TASK and work.state is State.FINISHED and not work.routine
