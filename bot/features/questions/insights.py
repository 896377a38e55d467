"""What Hindsight has concluded by itself, where it has a model to do so."""

from contextlib import suppress
from dataclasses import replace

from bot.adapters.memory.client import MemoryUnavailable, Observation, Reflection
from bot.core.team import Team
from bot.features.questions.models import Answer
from bot.language.questions import Intent, Question
from bot.queries.search import facts_of
from bot.runtime.bot import Bot

SOURCES_EACH = 6


async def with_insights(bot: Bot, team: Team, question: Question, found: Answer) -> Answer:
    """Adds each insight as a hint for the model, and the records that it rests on as facts.

    Its own words are never shown, since we cannot check them.
    """
    channel = team.channel
    insights: list[Observation | Reflection] = []
    with suppress(MemoryUnavailable):
        if question.intent is Intent.PATTERN:
            insights += filter(None, [await bot.memory.reflect(channel.bank, question.text)])
        if question.topic and found.facts and not (question.people or question.period):
            insights += await bot.memory.observations(channel.bank, question.topic, team.now)
    if not insights:
        return found
    async with bot.ledger.begin() as tx:
        outdated = await tx.records.outdated(channel.id)
        for insight in insights:
            sources = await tx.records.some(channel.id, set(insight.source_ids) - outdated)
            if len(sources) == len(set(insight.source_ids)):
                facts = await facts_of(tx, channel.id, sources[:SOURCES_EACH])
                found = replace(
                    found,
                    facts=tuple(dict.fromkeys([*found.facts, *facts])),
                    hints=(*found.hints, insight.text),
                )
    return found
