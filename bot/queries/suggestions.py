"""Who could help with a piece of work, and how a blocker like it was solved before."""

import re
from dataclasses import dataclass

from bot.core.team import Team
from bot.core.work import State, Work
from bot.language.reading import is_routine
from bot.queries.decisions import standing_decisions
from bot.queries.expertise import expertise
from bot.queries.search import SearchResult, rules_for, search
from bot.queries.tickets import with_title
from bot.queries.viewer import Viewer
from bot.tracking.availability import obstacle, refusals
from bot.tracking.facts import Fact, Status, experience
from bot.tracking.load import has_room, is_strained, reported_load
from bot.tracking.precedents import ABLE_TO_HELP, comparable, is_precedent, precedent_similarity

TASKS_CONSIDERED = 8
_ONLY_ASKS = re.compile(r"\b(?:review\w*(?: of)?|waiting (?:on|for)|still|pr)\b|[\w.-]*#\d+", re.I)


@dataclass(frozen=True)
class HandOverOption:
    """A task that could be handed over, and the evidence that a free teammate could do it."""

    work: Work
    helper_did: Fact


async def hand_over_option(viewer: Viewer, team: Team, person: str) -> HandOverOption | None:
    """The task of a person's that a free teammate has the closest history for."""
    async with viewer.ledger(team.channel.id) as tx:
        turned_down = await tx.proposals.turned_down(team.channel.id, private=True)
    options = []
    for work in reported_load(team, person)[:TASKS_CONSIDERED]:
        found = await search(viewer, team, work.text)
        if did := await free_helper(
            viewer, team, work, found, {person, *refusals(team, work.text, turned_down)}
        ):
            options.append((found.strengths[did.id], HandOverOption(work, did)))
    return max(options, key=lambda option: option[0])[1] if options else None


async def free_helper(
    viewer: Viewer, team: Team, work: Work, found: SearchResult, excluded: set[str | None]
) -> Fact | None:
    """The best evidence that someone who is free, and not `excluded`, has done work like this."""
    if work.routine:
        return None  # Nobody can help with someone else's full diary.
    rules = await rules_for(viewer, team, work.text, await standing_decisions(viewer, team), found)
    for person, done in experience(shows_ability(work, found)).items():
        free = (
            person in team.candidates
            and has_room(team, person)
            and not obstacle(team, person, work.due, rules)
        )
        is_behind = any(task.due and task.due < team.today for task in team.tasks(person))
        if free and not is_behind and person not in excluded:
            return done[0]
    return None


async def free_reviewer(viewer: Viewer, team: Team, work: Work) -> Fact | None:
    """The best evidence that someone who is free, and has not been asked, knows the code that waits for review."""
    subject = _ONLY_ASKS.sub(" ", await with_title(viewer, team, work.text))
    known = await expertise(viewer, team, subject)
    rules = await rules_for(viewer, team, subject, await standing_decisions(viewer, team), known.found)
    for person, facts in known.evidence.items():
        is_free = person in team.candidates and not (
            obstacle(team, person, None, rules) or is_strained(team, person)
        )
        done = (fact for own in experience(facts).values() for fact in own if not is_routine(fact.text))
        did = next((fact for fact in done if known.found.strengths.get(fact.id, 0.0) >= ABLE_TO_HELP), None)
        if did and is_free and person not in (work.owner, work.waiting_on):
            return did
    return None


def shows_ability(work: Work, found: SearchResult) -> list[Fact]:
    """The tasks that show someone could do this work. Passing such work on, or a meeting about it, does not."""
    return [
        fact
        for done in experience(found.facts).values()
        for fact in done
        if fact.id != work.id and not is_routine(fact.text)
        if found.strengths[fact.id] >= ABLE_TO_HELP and comparable(work.text, fact.text, found.jargon)
    ]


def precedent(work: Work, found: SearchResult) -> Work | None:
    """A blocker like this one that was solved, preferably one where it is known how."""
    floor = precedent_similarity(found.bank_size)
    alike = [f.id for f in found.facts if f.status is Status.WAS_BLOCKED and found.strengths[f.id] >= floor]
    solved = [found.work[each] for each in alike if found.work[each].state is State.FINISHED]
    telling = (each for each in solved if is_precedent(each, work, found.jargon))
    return min(telling, key=lambda each: each.solution is None, default=None)
