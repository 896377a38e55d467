"""How a message was read, the question about an unsure reading, and the offer to read the whole conversation."""

from collections.abc import Mapping

from bot.adapters.ledger.messages import StoredMessage
from bot.adapters.slack.actions import Action, Form
from bot.adapters.slack.blocks import (
    actions,
    button,
    context,
    escape,
    message,
    misread_button,
    section,
)
from bot.adapters.slack.formatter import Formatter
from bot.adapters.slack.forms import View, date_picker, field, form, one_of, text_box
from bot.core.posts import Block, Message
from bot.core.text import mentioned
from bot.core.updates import Basis, Item, Kind, Reading
from bot.core.work import NOBODY, Work
from bot.features.readings.rules import may_correct, may_see

LONGEST_ITEM = 300

_NAMES = {
    Kind.DONE: "Finished",
    Kind.DOING: "Working on",
    Kind.BLOCKER: "Held up",
    Kind.UNBLOCKED: "Came through",
    Kind.AWAY: "Away",
    Kind.OVERLOADED: "Too much on",
    Kind.ACTION: "Action item",
    Kind.DECISION: "Decision",
    Kind.HANDED_OVER: "Handed over",
    Kind.MENTION: "Still open",
}
_CAN_BE_ADDED = (Kind.DOING, Kind.DONE, Kind.BLOCKER, Kind.UNBLOCKED, Kind.DECISION)


def reading(
    fmt: Formatter,
    viewer: str,
    ts: str,
    stored: StoredMessage | None,
    work: Mapping[str, Work],
    is_theirs: bool,
) -> Message:
    """What was read in a message, with a button beside each item that the viewer may correct."""
    channel, author, update = fmt.team.channel.id, stored and stored.author, stored and stored.update

    def entry(item: Item, action: Action) -> Block:
        line = described(fmt, item, work.get(item.refers_to or item.id))
        label, line = ("Wrong", line) if action is Action.MISREAD else ("Restore", f"Marked as wrong: {line}")
        correct = misread_button(label, channel, ts, item.id, action)
        return section(line, accessory=correct if may_correct(viewer, author or None, item) else None)

    items = [(item, Action.MISREAD) for item in update.reading.items] if update else []
    items += [(item, Action.RESTORE) for item in update.rejected] if update else []
    entries = [entry(item, action) for item, action in items if may_see(viewer, author or None, item)]
    entries += map(section, _remarks(fmt, update.reading)) if update else ()
    return message(
        section("*How I read this message*" if entries else "I found no work in this message."),
        *entries,
        actions(button("Add what I missed", Action.ADD_MISSED, f"{channel},{ts},{viewer}"))
        if is_theirs
        else None,
        context(_provenance(stored)),
    )


def described(fmt: Formatter, item: Item, work: Work | None = None) -> str:
    """One line on an item, and on the work that it is part of."""
    name = _NAMES[item.kind]
    if item.kind is Kind.DONE and (item.unfinished or item.abandoned or item.about):
        name = "May be over" if item.about else "Worked on" if item.unfinished else "Dropped"
    if item.about:
        name += " with no owner" if item.about == NOBODY else f", for {fmt.name(item.about)}"
    awaited = fmt.name(item.waiting_on) if item.waiting_on else fmt.prose(item.party or "", 40)
    is_a_part = work and item.text and work.text.casefold() not in item.text.casefold()
    notes = [
        f"waiting on {awaited}" if awaited and item.waiting_on not in mentioned(item.text) else "",
        f"due {fmt.day(item.due)}" if item.due else "",
        f"part of {fmt.quote(work.text, 80)}" if is_a_part and work else "",
        "I'm not sure, so it stays out of the digest" if item.unsure and (not work or work.unsure) else "",
    ]
    text = item.text or (work.text if work else "")
    return f"*{name}:* {fmt.words(text, LONGEST_ITEM)}" + "".join(f" · {each}" for each in notes if each)


def _remarks(fmt: Formatter, read: Reading) -> list[str]:
    said = {
        "*No blockers.*": read.no_blockers,
        "*The same blockers as before.*": read.same_blockers,
        "*Has room for more.*": read.has_room,
        "*Back at work.*": read.back,
    }
    called_off = [f"*No longer away* {fmt.period(days)}." for days in read.called_off]
    return [line for line, holds in said.items() if holds] + called_off


def _provenance(stored: StoredMessage | None) -> str:
    if stored is None or not (stored.text or stored.items):
        return "I keep none of its words."
    by_model = stored.update is not None and stored.update.reader.startswith("model/")
    added = any(item.basis is Basis.AUTHOR for item in stored.items)
    return (
        f"Read by {'the language model' if by_model else 'my rules'}{', and added to by its author' * added}."
        + " The language model has yet to read it." * stored.awaits_model
        + " Its sentences about work are in memory." * bool(stored.remembered)
    )


def taken_back(channel: str, ts: str, item: Item) -> Message:
    return message(
        section(
            f"Not {'an action item' if item.kind is Kind.ACTION else 'a decision'}, then. I've dropped it.",
            accessory=misread_button("Restore", channel, ts, item.id, Action.RESTORE),
        )
    )


def missed_form(subject: str) -> View:
    kinds = {kind.value: _NAMES[kind] for kind in _CAN_BE_ADDED}
    return form(
        Form.MISSED,
        subject,
        "Add what I missed",
        "Add",
        field("kind", "What is it?", one_of(kinds, next(iter(kinds)))),
        field("text", "In a few words", text_box(longest=LONGEST_ITEM, multiline=False)),
        field("due", "Due", date_picker(None), "Only for work that you are on.", optional=True),
    )


def is_it_so(fmt: Formatter, work: Work) -> Message:
    """The direct message that asks a person about work that the bot is unsure of."""
    where = f"<#{fmt.team.channel.id}>"
    if work.said_done:
        question = (
            f"A message in {where} made me think that this is over ({fmt.link(work.said_done)}). Is it?"
        )
        answers = (
            button("It's over", Action.RESOLVE, work.id),
            button("Still open", Action.STILL_BLOCKED, work.id),
        )
    else:
        question = f"Is this holding up your work in {where}?"
        answers = (
            button("Yes, it is", Action.STILL_BLOCKED, work.id),
            misread_button("No", fmt.team.channel.id, work.first.ts, work.id),
        )
    return message(
        section(question, f"&gt; {fmt.words(work.text)} ({fmt.link(work.latest)})"),
        actions(*answers),
        context("It stays out of the digest unless you say so. I won't ask again."),
    )


def offer(fmt: Formatter, model_host: str | None) -> Message:
    """The question whether the bot may read and keep more than its introduction said."""
    sent = (
        f" I would send those messages, with their threads, names and the open work, to {escape(model_host)} "
        "for a language model."
        if model_host
        else " If a language model is set up later, it would read them too."
    )
    return message(
        section(
            "*May I follow the whole conversation here?* So far I keep only updates, decisions and assignments. "
            "I could keep every message about work from now on, without its personal passages, to catch more "
            f"waits and to answer better.{sent} Chatter, and anyone who has opted out, stay out of it."
        ),
        actions(
            button("Follow the conversation", Action.READ_CONVERSATION, fmt.team.channel.id, style="primary")
        ),
        context(
            f"Otherwise nothing changes, and I won't ask again. `{fmt.commands.pm} set conversation on|off`"
        ),
    )
