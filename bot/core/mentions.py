"""Converts between mentions and the `@Name` that people type in a form, whose text boxes have no mentions."""

import re
from collections import defaultdict

from bot.core.team import Team
from bot.core.text import URL, mentioned, with_names


def as_typed(team: Team, text: str) -> str:
    """The text with each mention written as `@Name`."""
    return with_names(text, lambda person: f"@{team.name(person)}")


def with_mentions(team: Team, typed: str, filled_with: str = "") -> str:
    """Turns each `@Name` that can mean only one member into a mention.

    Someone who was mentioned in the text that the form was `filled_with` wins over their namesakes.
    """
    earlier = set(mentioned(filled_with))
    bearers: dict[str, set[str]] = defaultdict(set)
    for person in (team.people[each] for each in (team.members | earlier) & team.people.keys()):
        for name in filter(None, (person.name, *person.aliases, person.name.partition(" ")[0])):
            bearers[name.lower()].add(person.id)

    def mention(match: re.Match[str]) -> str:
        everyone = bearers.get((match["name"] or "").lower(), set())
        meant = everyone & earlier or everyone
        return f"<@{min(meant)}>" if len(meant) == 1 else match[0]

    names = "|".join(map(re.escape, sorted(bearers, key=len, reverse=True)))
    return re.sub(rf"{URL.pattern}|(?<![\w<])@(?P<name>{names})(?![\w/-])", mention, typed, flags=re.I)
