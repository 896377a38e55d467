"""What a team has decided, in decisions and in its verdicts on tasks."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.core.team import Team
from bot.queries.viewer import Viewer
from bot.tracking.decisions import Decision
from bot.tracking.fit import Weights
from bot.tracking.proposals import Proposal


@dataclass(frozen=True)
class AssigningPreferences:
    """What a team has said that bears on who should be given a task."""

    weights: Weights
    """What the ranking has learned from its verdicts."""
    decisions: list[Decision]
    declined: list[Proposal]


async def standing_decisions(viewer: Viewer, team: Team) -> list[Decision]:
    """Those that have been neither replaced nor withdrawn, newest first."""
    async with viewer.ledger(team.channel.id) as tx:
        return await tx.decisions.standing(team.channel.id)


async def decisions_by_id(viewer: Viewer, team: Team, ids: Iterable[str]) -> dict[str, Decision]:
    async with viewer.ledger(team.channel.id) as tx:
        found = await tx.decisions.some(ids)
    return {each.id: each for each in found if not team.has_opted_out(each.by)}


async def replaced_by(viewer: Viewer, team: Team, ids: Iterable[str]) -> list[Decision]:
    """The decisions that these have replaced."""
    async with viewer.ledger(team.channel.id) as tx:
        return await tx.decisions.replaced_by(ids)


async def assigning_preferences(viewer: Viewer, team: Team) -> AssigningPreferences:
    channel = team.channel.id
    async with viewer.ledger(channel) as tx:
        weights, decisions = await tx.channels.weights(channel), await tx.decisions.standing(channel)
        return AssigningPreferences(weights, decisions, await tx.proposals.turned_down(channel))


async def proposals_in_thread(viewer: Viewer, team: Team, thread: str) -> list[Proposal]:
    """The tasks that were put to the team in a thread, oldest first."""
    async with viewer.ledger(team.channel.id) as tx:
        return await tx.proposals.in_thread(team.channel.id, thread)
