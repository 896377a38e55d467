"""From a task to the people who could take it."""

import asyncio
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import date

from bot.core.team import Team
from bot.features.assign.rules import Advice, advise
from bot.queries.search import experience_records, rules_for, search
from bot.runtime.bot import Bot
from bot.tracking import fit
from bot.tracking.availability import Obstacle, obstacle, refusals
from bot.tracking.decisions import Decision
from bot.tracking.facts import Status
from bot.tracking.proposals import Proposal


@dataclass(frozen=True)
class Shortlist:
    advice: Advice
    ranking: fit.Ranking
    signals: fit.Signals
    """Of the people who were free. A verdict between the free and the absent says nothing about fit."""
    decisions: tuple[Decision, ...]
    rules: tuple[Decision, ...]
    refused: Mapping[str, Obstacle]
    memory_behind: bool


async def shortlist(
    bot: Bot, team: Team, task: str, due: date | None = None, without: Collection[str] = ()
) -> Shortlist:
    found, (weights, decisions, turned_down) = await asyncio.gather(
        search(bot, team, task), _said_so_far(bot, team.channel.id)
    )
    refused = refusals(team, task, turned_down)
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


async def _said_so_far(bot: Bot, channel: str) -> tuple[fit.Weights, list[Decision], list[Proposal]]:
    async with bot.ledger.begin() as tx:
        weights, decisions = await tx.channels.weights(channel), await tx.decisions.standing(channel)
        return weights, decisions, await tx.proposals.turned_down(channel)
