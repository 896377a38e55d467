"""From a task to the people who could take it."""

import asyncio
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import date

from bot.core.team import Team
from bot.features.assign.rules import Advice, Limits, advise
from bot.queries.decisions import assigning_preferences
from bot.queries.expertise import backgrounds, expertise
from bot.queries.search import rules_for
from bot.queries.track_records import track_records
from bot.queries.viewer import Viewer
from bot.tracking import fit
from bot.tracking.availability import Obstacle, refusals
from bot.tracking.decisions import Decision
from bot.tracking.facts import Fact
from bot.tracking.track_record import TrackRecords


@dataclass(frozen=True)
class Shortlist:
    """The advice on who should take a task, with all that it was worked out from."""

    advice: Advice
    ranking: fit.Ranking
    signals: fit.Signals
    """What the ranking saw of those who were free. A choice over someone absent says nothing about fit."""
    evidence: Mapping[str, list[Fact]]
    decisions: tuple[Decision, ...]
    rules: tuple[Decision, ...]
    refused: Mapping[str, Obstacle]
    track_records: TrackRecords
    memory_behind: bool


async def shortlist(
    viewer: Viewer,
    team: Team,
    task: str,
    due: date | None = None,
    without: Collection[str] = (),
    wide: bool = False,
) -> Shortlist:
    """Search the channel's history for work like `task`, and rank the people who could take it.

    With `wide`, the advice also holds those who are free and have no evidence, for a model to consider.
    """
    known, said = await asyncio.gather(expertise(viewer, team, task), assigning_preferences(viewer, team))
    rules = await rules_for(viewer, team, task, said.decisions, known.found)
    limits = Limits(due, rules, refusals(team, task, said.declined))

    def signals_of(people: list[str]) -> fit.Signals:
        return fit.signals(task, people, known.records, known.found.hits, team.now, known.grounds)

    candidates = [person for person in team.candidates if person not in without]
    signals = signals_of(candidates)
    ranking = fit.rank(signals, said.weights)
    if (free := [person for person in candidates if not limits.obstacle(team, person)]) != candidates:
        signals = signals_of(free)
    evidence = {person: facts for person, facts in known.evidence.items() if person not in without}
    advice = advise(
        team, ranking, fit.rank(signals, said.weights), evidence, known.amounts, known.decisions, limits
    )
    if wide:
        advice = advice.widened(
            team, [p for p in ranking.people if p in free], await backgrounds(viewer, team, known)
        )
    return Shortlist(
        advice,
        ranking,
        signals,
        evidence,
        tuple(said.decisions),
        tuple(rules),
        limits.refused,
        await track_records(viewer, team, known.similar_work),
        known.found.memory_behind,
    )
