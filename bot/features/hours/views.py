"""A person's own working hours."""

from datetime import date

from bot.adapters.slack.blocks import context, message, section
from bot.adapters.slack.formatter import day_words, weekdays
from bot.core.commands import Commands
from bot.core.people import HalfDay, Person, Preferences
from bot.core.posts import Message


def hours_words(preferences: Preferences, today: date) -> str:
    days = weekdays(preferences.days) if preferences.days else "on your team's days"
    half_days = [_half_day(each, today) for each in preferences.half_days if each.lies_ahead(today)]
    return f"{_span(preferences)}, {days}" + (f". Half days: {', '.join(half_days)}" if half_days else "")


def hours(person: Person, today: date, commands: Commands) -> Message:
    """The reply that states a person's working hours."""
    command = f"{commands.pm} hours"
    return message(
        section(
            f"You work {hours_words(person.preferences, today)}.",
            f"I message you only then, by the time zone in your Slack profile ({person.timezone}).",
        ),
        context(
            f"`{command} 8-16 mon-thu` · `{command} half fri 9-13` · `{command} half tomorrow 13-17` · "
            f"`{command} half none` · `{command} reset`"
        ),
    )


def _half_day(half: HalfDay, today: date) -> str:
    day = day_words(half.day, today) if isinstance(half.day, date) else f"every {weekdays([half.day])}"
    return f"{day} {_span(half)}"


def _span(hours: HalfDay | Preferences) -> str:
    return f"{hours.starts:%H:%M}–{hours.ends:%H:%M}"
