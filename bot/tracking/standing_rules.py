"""Which standing rules bear on a task."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date

from bot.core.roles import ANY_WORK, Rule, area_record_id
from bot.language.fields_of_work import names_area
from bot.language.standing_rules import listed_areas
from bot.tracking.decisions import Decision
from bot.tracking.fit import in_area

# From this strength on, a task is in an area.
IN_THE_AREA = 0.35
# From this one on it is in the area if work that is very like it names the area.
NEAR_THE_AREA = 0.15


def rules_on(
    task: str,
    decisions: Sequence[Decision],
    today: date,
    meaning: Mapping[str, float],
    similar: Sequence[str],
) -> list[Decision]:
    """The decisions with a rule in force on the task, each with only those rules.

    `meaning` is the similarity of area records to the task, by id. `similar` is the work most like it.
    """
    narrowed = (
        replace(
            each, rules=tuple(r for r in each.rules if r.holds(today) and _covers(r, task, meaning, similar))
        )
        for each in decisions
    )
    return [each for each in narrowed if each.rules]


def rule_for(person: str, decisions: Sequence[Decision]) -> tuple[Decision, Rule] | None:
    """The first of these decisions that has a rule about the person, with that rule."""
    return next(((each, rule) for each in decisions for rule in each.rules if rule.person == person), None)


def _covers(rule: Rule, task: str, meaning: Mapping[str, float], similar: Sequence[str]) -> bool:
    return rule.area == ANY_WORK or any(_signs(rule, task, meaning, similar))


def _signs(rule: Rule, task: str, meaning: Mapping[str, float], similar: Sequence[str]) -> Iterator[bool]:
    for area in listed_areas(rule.area):
        nearness = in_area(task, area, meaning.get(area_record_id(rule.person, area), 0.0))
        naming = sum(names_area(work, area) for work in similar)
        yield nearness >= IN_THE_AREA
        yield naming > 1 and 2 * naming > len(similar)
        yield nearness >= NEAR_THE_AREA and 2 * naming >= len(similar) > 0
