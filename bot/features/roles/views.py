"""Roles as they were understood, their form, and the private replies to a concern."""

from collections.abc import Mapping, Sequence
from datetime import timedelta

from bot.adapters.slack.actions import Action, Form
from bot.adapters.slack.blocks import (
    actions,
    button,
    context,
    escape,
    message,
    note,
    person_menu,
    section,
    sections,
)
from bot.adapters.slack.formatter import Formatter, listed
from bot.adapters.slack.forms import View, field, form, text_box
from bot.core.origins import Origin
from bot.core.posts import Block, Message
from bot.core.roles import Role
from bot.core.team import Team
from bot.language.roles import LONGEST_ROLE

MOST_BUTTONS = 3
MOST_LISTED = 15


def noted(fmt: Formatter, roles: Sequence[Role]) -> tuple[list[str], list[Block]]:
    """A sentence for each role, and the buttons that correct them."""
    lines = [f"I'll think of {fmt.name(role.person)} for {_areas(fmt, role)}." for role in roles]
    people = list(dict.fromkeys(role.person for role in roles))[:MOST_BUTTONS]
    return lines, [
        # Each button needs an id of its own, and the channel is all that the handler reads of it.
        button(
            "Correct the role" if len(people) == 1 else f"Correct role {number}",
            Action.SET_ROLE,
            f"{fmt.team.channel.id},{number}",
            person,
        )
        for number, person in enumerate(people, 1)
    ]


def who_does_what(fmt: Formatter, place: str) -> list[Block]:
    """A channel's roles for Home, with the menu that sets one."""
    roles = [role for role in fmt.team.roles if not fmt.team.is_gone(role.person)][-MOST_LISTED:]
    lines = [f"• *{fmt.name(role.person)}:* {_areas(fmt, role)} ({fmt.link(role.source)})" for role in roles]
    menu = person_menu("Set someone's role…", Action.SET_ROLE, fmt.team.channel.id)
    return [
        section(f"In {place}:" if lines else f"I have been told of no roles in {place}.", accessory=menu),
        *sections(lines),
    ]


def role_form(team: Team, person: str) -> View:
    known = ", ".join(
        dict.fromkeys(area for role in team.roles if role.person == person for area in role.areas)
    )
    box = field(
        "areas",
        f"What does {team.name(person)} do, or know well?",
        text_box(known, LONGEST_ROLE, multiline=False),
        f"Such as “QA, release notes”. Everyone in #{team.channel.name} can see it. Leave it empty for no role.",
        optional=True,
    )
    return form(Form.ROLE, f"{team.channel.id},{person}", "Set a role", "Save", box)


def role_set(fmt: Formatter, role: Role) -> Message:
    said = noted(fmt, [role])[0][0] if role.areas else f"I now have no role for {fmt.name(role.person)}."
    return note(f"Saved for <#{fmt.team.channel.id}>. {said}")


def heeded(fmt: Formatter, names: Mapping[str, str], lasts: timedelta) -> Message:
    who, until = escape(listed(names.values())), fmt.day(fmt.team.today + lasts)
    return message(
        section(
            f"Understood. Until {until}, I'll suggest someone else before {who} where another free person fits."
        ),
        context(
            "I give no reason, and I have not kept your words. Their own data shows only that a concern about "
            "their workload stands, and until when. It does not show whose it is."
        ),
        actions(button("Drop it", Action.DROP_CONCERN, ",".join(names))),
    )


def not_kept(names: Mapping[str, str]) -> Message:
    """The reply to a worry that names nobody, or may not be about a workload."""
    how = "If it is about their workload," if names else "If someone has too much on, name them, and"
    return message(
        section(
            "I have not kept that, since I never repeat what one person tells me about another. "
            f"{how} I can suggest others first for two weeks."
        ),
        actions(*(button(f"Go easy on {name}"[:75], Action.HEED_CONCERN, id) for id, name in names.items()))
        if names
        else None,
    )


def dropped() -> Message:
    return note("Dropped. Your concern no longer affects whom I suggest.")


def _areas(fmt: Formatter, role: Role) -> str:
    return fmt.tag(Origin.WORDS, role.text) + listed(f"“{fmt.prose(area)}”" for area in role.areas)
