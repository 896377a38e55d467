"""The private reminder to post an update, and what becomes of it."""

from collections.abc import Sequence
from datetime import datetime

from bot.adapters.slack.actions import Action
from bot.adapters.slack.blocks import actions, button, context, message, note, section
from bot.adapters.slack.formatter import Pen
from bot.core.posts import Block, Message
from bot.core.updates import Source
from bot.core.work import Work
from bot.features.reminders.rules import Excuse, Reminder

MOST_SHOWN = 5


def reminder(pen: Pen, person: str, which: Reminder) -> Message:
    team, channel = pen.team, pen.team.channel.id
    tasks, blockers = team.tasks(person), team.blockers(person)
    is_new_here = team.standing(person).latest is None
    return message(
        section(f":wave: Time for your update in <#{channel}>."),
        _listing(pen, "Your plan was", tasks),
        _listing(pen, "In your way", blockers),
        actions(
            _write(pen),
            button("Snooze 1 hour", Action.SNOOZE_STANDUP, channel, str(which)),
            button("Skip today", Action.SKIP_STANDUP, channel, str(which)),
            *[button("I only read along", Action.OBSERVE, channel)] * is_new_here,
        ),
        context(f"Posting in the channel works too. Wrong time of day? `{pen.commands.pm} hours`"),
    )


def snoozed(pen: Pen, which: Reminder, until: datetime) -> Message:
    channel = pen.team.channel.id
    at = f"<!date^{int(until.timestamp())}^{{time}}|{until:%H:%M}>"
    return message(
        section(f"I'll remind you at {at} of your update in <#{channel}>."),
        actions(_write(pen), button("Skip today", Action.SKIP_STANDUP, channel, str(which))),
    )


def too_late_to_snooze(pen: Pen) -> Message:
    text = f"Your day ends within the hour, so I won't ask again about <#{pen.team.channel.id}> today."
    return message(section(text, accessory=_write(pen, None)))


def skipped(pen: Pen, which: Reminder) -> Message:
    text = f"Skipped <#{pen.team.channel.id}> for {pen.day(which.day)}. Nobody is told."
    return message(section(text, accessory=_write(pen, None)))


def posted(pen: Pen, source: Source) -> Message:
    channel = pen.team.channel.id
    return message(
        section(
            f":white_check_mark: Your update is in <#{channel}> ({pen.link(source)}).",
            accessory=button("Edit", Action.EDIT_STANDUP, channel, source.ts),
        )
    )


def withdrawn(pen: Pen, excuse: Excuse) -> Message:
    """What takes the place of a reminder that no longer applies."""
    if excuse is Excuse.OBSERVING:
        return observing(pen, True)
    reasons = {
        Excuse.OPTED_OUT: "you have opted out",
        Excuse.LEFT: "you have left it",
        Excuse.POSTED: "you have posted one there",
        Excuse.AWAY: "you are away",
        Excuse.PAUSED: "I was paused there",
    }
    return note(f"No need for an update in <#{pen.team.channel.id}>: {reasons[excuse]}.")


def deleted(pen: Pen) -> Message:
    return note(f"I've deleted your update in <#{pen.team.channel.id}>, and forgotten it.")


def observing(pen: Pen, observes: bool) -> Message:
    channel, pm = pen.team.channel.id, pen.commands.pm
    if observes:
        return note(f"No more reminders for <#{channel}>. To get them again, type `{pm} observe off` there.")
    once_on = "" if pen.team.channel.settings.collecting else f", once it has `{pm} set collect on`"
    return note(f"You'll get reminders for <#{channel}>{once_on}.")


def _write(pen: Pen, style: str | None = "primary") -> Block:
    return button("Write update", Action.WRITE_STANDUP, pen.team.channel.id, style=style)


def _listing(pen: Pen, title: str, work: Sequence[Work]) -> Block | None:
    lines = [f"• {pen.words(each.text, 120)} ({pen.link(each.latest)})" for each in work[:MOST_SHOWN]]
    more = f"and {len(work) - MOST_SHOWN} more" if len(work) > MOST_SHOWN else None
    return section(f"*{title}*", *lines, more) if work else None
