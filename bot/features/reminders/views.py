"""The private reminder to post an update, and what becomes of it."""

from collections.abc import Sequence
from datetime import datetime

from bot.adapters.slack.actions import Action
from bot.adapters.slack.blocks import actions, button, context, message, note, section
from bot.adapters.slack.formatter import Formatter
from bot.core.posts import Block, Message
from bot.core.updates import Source
from bot.core.work import Work
from bot.features.reminders.rules import Excuse, Reminder

MOST_SHOWN = 5


def reminder(fmt: Formatter, person: str, which: Reminder) -> Message:
    team, channel = fmt.team, fmt.team.channel.id
    tasks, blockers = team.tasks(person), team.blockers(person)
    is_new_here = team.status(person).latest is None
    return message(
        section(f":wave: Time for your update in <#{channel}>."),
        _listing(fmt, "Your plan was", tasks),
        _listing(fmt, "In your way", blockers),
        actions(
            _write(fmt),
            button("Snooze 1 hour", Action.SNOOZE_STANDUP, channel, str(which)),
            button("Skip today", Action.SKIP_STANDUP, channel, str(which)),
            *[button("I only read along", Action.OBSERVE, channel)] * is_new_here,
        ),
        context(f"Posting in the channel works too. Wrong time of day? `{fmt.commands.pm} hours`"),
    )


def snoozed(fmt: Formatter, which: Reminder, until: datetime) -> Message:
    channel = fmt.team.channel.id
    at = f"<!date^{int(until.timestamp())}^{{time}}|{until:%H:%M}>"
    return message(
        section(f"I'll remind you at {at} of your update in <#{channel}>."),
        actions(_write(fmt), button("Skip today", Action.SKIP_STANDUP, channel, str(which))),
    )


def too_late_to_snooze(fmt: Formatter) -> Message:
    text = f"Your day ends within the hour, so I won't ask again about <#{fmt.team.channel.id}> today."
    return message(section(text, accessory=_write(fmt, None)))


def skipped(fmt: Formatter, which: Reminder) -> Message:
    text = f"Skipped <#{fmt.team.channel.id}> for {fmt.day(which.day)}. Nobody is told."
    return message(section(text, accessory=_write(fmt, None)))


def posted(fmt: Formatter, source: Source) -> Message:
    """The receipt for an update that was posted by form."""
    channel = fmt.team.channel.id
    return message(
        section(
            f":white_check_mark: Your update is in <#{channel}> ({fmt.link(source)}).",
            accessory=button("Edit", Action.EDIT_STANDUP, channel, source.ts),
        )
    )


def withdrawn(fmt: Formatter, excuse: Excuse) -> Message:
    """What takes the place of a reminder that no longer applies."""
    if excuse is Excuse.OBSERVING:
        return observing(fmt, True)
    reasons = {
        Excuse.OPTED_OUT: "you have opted out",
        Excuse.LEFT: "you have left it",
        Excuse.POSTED: "you have posted one there",
        Excuse.AWAY: "you are away",
        Excuse.PAUSED: "I was paused there",
    }
    return note(f"No need for an update in <#{fmt.team.channel.id}>: {reasons[excuse]}.")


def deleted(fmt: Formatter) -> Message:
    """The receipt for an update that was taken back."""
    return note(f"I've deleted your update in <#{fmt.team.channel.id}>, and forgotten it.")


def observing(fmt: Formatter, observes: bool) -> Message:
    channel, pm = fmt.team.channel.id, fmt.commands.pm
    if observes:
        return note(f"No more reminders for <#{channel}>. To get them again, type `{pm} observe off` there.")
    once_on = "" if fmt.team.channel.settings.collecting else f", once it has `{pm} set collect on`"
    return note(f"You'll get reminders for <#{channel}>{once_on}.")


def _write(fmt: Formatter, style: str | None = "primary") -> Block:
    return button("Write update", Action.WRITE_STANDUP, fmt.team.channel.id, style=style)


def _listing(fmt: Formatter, title: str, work: Sequence[Work]) -> Block | None:
    lines = [f"• {fmt.words(each.text, 120)} ({fmt.link(each.latest)})" for each in work[:MOST_SHOWN]]
    more = f"and {len(work) - MOST_SHOWN} more" if len(work) > MOST_SHOWN else None
    return section(f"*{title}*", *lines, more) if work else None
