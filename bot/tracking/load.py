"""How much each person has on, by their own account."""

from statistics import median

from bot.core.team import Team
from bot.core.work import Work
from bot.tracking.risks import is_heard_from, is_stalled, thresholds

STRAIN_DAYS = 10


def reported_load(team: Team, person: str) -> list[Work]:
    """The open tasks in their latest full update, as remarks have amended it, and their open assignments."""
    return [task for task in team.tasks(person) if task.is_load]


def overloaded(team: Team, person: str) -> bool:
    """Whether the person has lately said so, or has many tasks and at least twice their teammates' median."""
    standing, limits = team.status(person), thresholds(team)
    if standing.said_has_room or team.is_gone(person) or not is_heard_from(team, person, limits):
        return False
    if standing.said_overloaded and team.age(standing.said_overloaded.at) < limits.quiet_days:
        return True
    load = len(reported_load(team, person))
    if load < limits.overload_tasks:
        return False
    others = [
        len(reported_load(team, other))
        for other in team.statuses
        if other != person and not team.is_gone(other) and is_heard_from(team, other, limits)
    ]
    return bool(others) and load >= 2 * median(others)


def is_strained(team: Team, person: str) -> bool:
    """Whether they have lately said that they are exhausted, or a teammate is worried about their workload.

    It may be acted on, but never shown.
    """
    said = team.status(person).strained
    return person in team.stretched or (said is not None and team.age(said) < STRAIN_DAYS)


def has_room(team: Team, person: str) -> bool:
    """Whether they could take something on today. Nothing is assumed of someone who has been silent."""
    limits = thresholds(team)
    if (
        person not in team.candidates
        or team.absence(person)
        or team.people[person].is_out_of_office(team.now)
    ):
        return False
    if not is_heard_from(team, person, limits) or overloaded(team, person) or is_strained(team, person):
        return False
    load = reported_load(team, person)
    light = len(load) < limits.overload_tasks - 1 or not load or team.status(person).said_has_room
    return light and not any(is_stalled(team, task) for task in load)
