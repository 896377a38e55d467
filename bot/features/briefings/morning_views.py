"""The private morning brief, and the answer to turning it on or off."""

from collections.abc import Sequence
from datetime import date

from bot.adapters.slack.blocks import context, message, note, section, sections
from bot.adapters.slack.formatter import day_words
from bot.core.commands import Commands
from bot.core.people import Person
from bot.core.posts import Message
from bot.features import home
from bot.features.home import ChannelOverview

MOST_ITEMS = 8
MOST_WAITING = 5
MOST_RISKS = 10


def morning_brief(day: date, parts: Sequence[ChannelOverview], commands: Commands) -> Message:
    work = ["\n".join(home.item(*each)) for each in home.own_work(parts)]
    waiting = home.waiting(parts, MOST_WAITING)
    return message(
        section(f":sunrise: *Your brief for {day_words(day, day)}*"),
        *sections(["*Waiting on you*", *waiting] if waiting else []),
        *sections(["*Your work*", *home.at_most(work, MOST_ITEMS)] if work else []),
        *home.team_risks(parts, MOST_RISKS),
        context(f"There is more in my *Home* tab. `{commands.pm} brief off` stops these."),
    )


def state(person: Person, commands: Commands) -> Message:
    """The reply that says whether a person's morning brief is on."""
    if not person.preferences.brief:
        return note(f"Your morning brief is off. `{commands.pm} brief on` turns it on.{_others(commands)}")
    return note(
        f"Your morning brief is on. It comes at {person.preferences.starts:%H:%M} ({person.timezone}) on the "
        f"days that you work, unless nothing is open. `{commands.pm} brief off` stops it.{_others(commands)}"
    )


def _others(commands: Commands) -> str:
    return f"\nFor a briefing now, add `1:1 @person`, `update`, `me`, `catch-up` or `new` to `{commands.pm} brief`."
