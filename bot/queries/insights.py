"""What Hindsight has concluded by itself, where it has a model to do so."""

from contextlib import suppress
from dataclasses import dataclass

from bot.adapters.memory.client import MemoryUnavailable, Observation, Reflection
from bot.core.team import Team
from bot.queries.viewer import Viewer
from bot.queries.work import facts_of
from bot.tracking.facts import Fact

SOURCES_EACH = 6


@dataclass(frozen=True)
class Insight:
    """A conclusion of Hindsight's, with the facts that it rests on. Its words are unchecked, so never shown."""

    text: str
    facts: tuple[Fact, ...]


async def insights(viewer: Viewer, team: Team, question: str | None, topic: str | None) -> list[Insight]:
    """A reflection on `question` and observations on `topic`, if all their records still stand in the ledger."""
    channel, memory = team.channel, viewer.memory(team.channel)
    concluded: list[Observation | Reflection] = []
    with suppress(MemoryUnavailable):
        if question:
            concluded += filter(None, [await memory.reflect(channel.bank, question)])
        if topic:
            concluded += await memory.observations(channel.bank, topic, team.now)
    found: list[Insight] = []
    if concluded:
        async with viewer.ledger(channel.id) as tx:
            outdated = await tx.records.outdated(channel.id)
            for each in concluded:
                sources = await tx.records.some(channel.id, set(each.source_ids) - outdated)
                if len(sources) == len(set(each.source_ids)):
                    found.append(
                        Insight(each.text, tuple(await facts_of(tx, channel.id, sources[:SOURCES_EACH])))
                    )
    return found
