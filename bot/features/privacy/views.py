"""What the bot says about the data that it holds, and about erasing it."""

from collections.abc import Mapping

from bot.adapters.slack.actions import Action
from bot.adapters.slack.blocks import actions, button, context, escape, message, note, section, sections
from bot.adapters.slack.formatter import Formatter, count, day_words, listed
from bot.core.channels import Channel
from bot.core.commands import Commands
from bot.core.data_counts import GRACE, DataCounts
from bot.core.people import Person
from bot.core.posts import Block, Message
from bot.queries.personal import PersonalData

STAYS_IN_SLACK = "Messages in Slack stay where they are, mine included."
REDACTED_IN_SLACK = (
    "People's own messages stay in Slack. I take their words out of my posts, where I can still edit them."
)


def held(commands: Commands, data: PersonalData, counts: Mapping[str, DataCounts]) -> Message:
    """The summary that `/pm me` shows."""
    person = data.person
    lines = [
        f"• *#{escape(channel.name)}*: {_amounts(counts[channel.id])}; {_how_long(channel)}"
        for channel in data.channels
        if channel.id in counts
    ] or ["• No updates, work or decisions"]
    if away := sum(row["last"] is not None and not row["called_off"] for row in data.own["absences"]):
        lines.append(f"• The dates of {count(away, 'absence')}")
    if said := sum(row["remembered"] is not None for row in data.own["messages"]):
        lines.append(f"• {count(said, 'message')} about work in memory, without personal passages")
    lines += (f"• A role: {escape(listed(row['body']['areas']))}" for row in data.own["roles"])
    for concern in data.own["concerns"]:
        until = day_words(day := concern["until"].astimezone(person.zone).date(), day)
        lines.append(f"• A concern about your workload, so until {until} I suggest others first where I can")
    if mentions := sum(len(data.others[table]) for table in ("messages", "decisions")):
        lines.append(f"• {count(mentions, 'mention')} of you in other people's messages and decisions")
    lines.append(f"• Your Slack profile ({escape(person.name)}, {person.timezone}) and your preferences")
    reading = (
        "You have opted out, so I read nothing that you write."
        if person.opted_out
        else "I keep no chatter, and none of the questions that you ask me."
    )
    way = "in" if person.opted_out else "out"
    return message(
        *sections(["*What I hold about you*", *lines]),
        actions(
            button("Export", Action.EXPORT, person.id),
            button(f"Opt {way}", Action.OPT, person.id, way),
            button("Forget me…", Action.ASK_TO_FORGET, person.id),
        ),
        context(f"{reading} The same by command: `{commands.pm} export`, `opt {way}` and `forget`."),
    )


def export_note() -> Message:
    return note("Here is what I hold about you. Slack keeps this copy, even if you have me erase mine.")


def export_sent() -> Message:
    return note("I've sent you the file in a direct message.")


def confirm_forgetting(commands: Commands, person: Person, counts: Mapping[str, DataCounts]) -> Message:
    total = sum(counts.values(), DataCounts())
    what = f"{_amounts(total)}, with your" if counts else "your"
    return message(
        section(
            "*Erase your data, in every channel?* This cannot be undone.",
            f"• I erase {what} absences, your preferences and any role or rule about you.",
            "• The team loses the decisions that you recorded. A teammate can record them again."
            if total.decisions
            else None,
            "• Where others mention you, I keep their words and put “someone” for you.",
            "• A teammate's task that is in your words stays theirs, and I ask them for a new title.",
            "• I never read your earlier messages again.",
        ),
        _buttons(button("Erase", Action.FORGET, person.id, style="danger")),
        context(
            "I delete the standups that I posted for you, and take your words and name out of my posts where I "
            "can still edit them. Your own messages stay in Slack. "
            f"For a copy first: `{commands.pm} export`."
        ),
    )


def confirm_forgetting_departed(person: Person, counts: Mapping[str, DataCounts]) -> Message:
    return message(
        section(
            f"*Erase the data of {escape(person.name)}, in every channel?* This cannot be undone.",
            f"That is {_amounts(sum(counts.values(), DataCounts()))}. Their open work leaves the digests, and "
            "where others mention them I put “someone”.",
        ),
        _buttons(button("Erase", Action.FORGET, person.id, style="danger")),
        context(f"I delete the standups that I posted for them. {REDACTED_IN_SLACK}"),
    )


def forgotten(commands: Commands, person: Person) -> Message:
    """The confirmation that a person's data has been erased."""
    from_now_on = (
        "You are still opted out."
        if person.opted_out
        else f"I'll read what you post from now on, unless you say `{commands.pm} opt out`."
    )
    return note(f":white_check_mark: Your data is erased. {from_now_on}")


def nothing_erased() -> Message:
    return note("Nothing was erased.")


def decision_erased() -> Message:
    return note(":no_entry_sign: This decision has been erased. If it still holds, record it again.")


def opted(commands: Commands, out: bool) -> Message:
    if not out:
        return note("You're opted in. I read your updates from now on, and nothing from while you were out.")
    return note(
        "You're opted out. I won't read your updates, list your work in digests, suggest you for tasks or "
        f"message you. What I already hold stays until you say `{commands.pm} forget`. "
        f"To come back: `{commands.pm} opt in`."
    )


def confirm_channel_erasure(channel: Channel, counts: DataCounts) -> Message:
    return message(
        section(
            f"*Erase all that I hold from #{escape(channel.name)}, for everybody?* This cannot be undone.",
            f"That is {_amounts(counts)}. I won't read the channel's earlier messages again, or import them. "
            "Its settings stay, and I'll tell it that you did this.",
        ),
        _buttons(button("Erase the channel's data", Action.ERASE_CHANNEL, channel.id, style="danger")),
        context(REDACTED_IN_SLACK),
    )


def channel_erased(fmt: Formatter, admin: str) -> Message:
    return note(
        f":wastebasket: {fmt.name(admin)} erased all that I held from this channel. I start afresh from here."
    )


def confirm_retention(channel: Channel, days: int, counts: DataCounts) -> Message:
    return message(
        section(
            f"*Keep #{escape(channel.name)}'s data for only {days} days?* What is older goes at once: "
            f"{_amounts(counts)}. This cannot be undone.",
            "From then on I erase daily. Standing decisions expire too, as does open work that nobody has "
            "mentioned in that time.",
        ),
        _buttons(button(f"Keep {days} days", Action.SHORTEN_RETENTION, channel.id, str(days), "danger")),
        context(STAYS_IN_SLACK),
    )


def _buttons(confirm: Block) -> Block:
    return actions(confirm, button("Cancel", Action.CALL_OFF, "erasure"))


def _amounts(counts: DataCounts) -> str:
    amounts = [
        (counts.updates, count(counts.updates, "update")),
        (counts.work, f"{count(counts.work, 'piece')} of work"),
        (counts.tickets, count(counts.tickets, "ticket")),
        (counts.decisions, count(counts.decisions, "standing decision")),
    ]
    return listed(words for number, words in amounts if number) or "no updates, work or decisions"


def _how_long(channel: Channel) -> str:
    if channel.left_at:
        return f"I have left it, and erase this by {channel.left_at + GRACE:%Y-%m-%d}"
    days = channel.settings.retention_days
    return f"kept for {days} days" if days else "kept until erased"
