"""From a task to the people who could take it."""

import asyncio
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import date

from bot.core.team import Team
from bot.features.assign.rules import Advice, advise
from bot.queries.decisions import assigning_preferences
from bot.queries.search import experience_records, rules_for, search
from bot.queries.viewer import channel_viewer
from bot.runtime.bot import Bot
from bot.tracking import fit
from bot.tracking.availability import Obstacle, obstacle, refusals
from bot.tracking.decisions import Decision
from bot.tracking.facts import Status


@dataclass(frozen=True)
class Shortlist:
    """The advice on who should take a task, with all that it was worked out from."""

    advice: Advice
    ranking: fit.Ranking
    signals: fit.Signals
    """What the ranking saw of those who were free. A choice over someone absent says nothing about fit."""
    decisions: tuple[Decision, ...]
    rules: tuple[Decision, ...]
    refused: Mapping[str, Obstacle]
    memory_behind: bool


async def shortlist(
    bot: Bot, team: Team, task: str, due: date | None = None, without: Collection[str] = ()
) -> Shortlist:
    """Search the channel's history for work like `task`, and rank the people who could take it."""
    viewer = channel_viewer(bot, team.channel)
    found, said = await asyncio.gather(search(viewer, team, task), assigning_preferences(viewer, team))
    weights, decisions = said.weights, said.decisions
    refused = refusals(team, task, said.declined)
    rules = rules_for(task, team, decisions, found)
    records = experience_records(found)
    candidates = [person for person in team.candidates if person not in without]
    signals = fit.signals(task, candidates, records, found.hits, team.now)
    ranking = fit.rank(signals, weights)
    free = [person for person in candidates if not (person in refused or obstacle(team, person, due, rules))]
    if free != candidates:
        signals = fit.signals(task, free, records, found.hits, team.now)
    evidence = [fact for fact in found.facts if fact.person not in without or fact.status is Status.DECIDED]
    advice = advise(team, ranking, fit.rank(signals, weights), evidence, rules, due, refused)
    return Shortlist(advice, ranking, signals, tuple(decisions), tuple(rules), refused, found.memory_behind)
