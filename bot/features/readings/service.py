"""Showing how a message was read, and correcting that."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import date

from bot.adapters.ledger.messages import StoredMessage
from bot.adapters.slack.blocks import note
from bot.core.errors import UserError
from bot.core.ids import moment_of, stable_id
from bot.core.mentions import with_mentions
from bot.core.posts import Message
from bot.core.team import Team
from bot.core.text import bare, mentioned
from bot.core.updates import Basis, Item, Kind, Reading, Update
from bot.features.readings import views
from bot.features.readings.rules import may_correct
from bot.queries.messages import stored_message
from bot.queries.viewer import channel_viewer
from bot.queries.work import work_by_id
from bot.runtime.access import GONE, authorize
from bot.runtime.bot import Bot
from bot.runtime.posting import redraw, replace_buttons, reply
from bot.runtime.readings import replace_readings
from bot.runtime.requests import Click, Submission
from bot.runtime.rule_reading import RULES, may_follow, source_of


async def show(bot: Bot, click: Click) -> None:
    """Handle the shortcut **How was this read?**"""
    team = await authorize(bot, click)
    is_theirs = click.original is not None and click.original.author == click.person
    await reply(bot, click, await _drawn(bot, team, click.person, click.subject, is_theirs))


async def show_from_answer(bot: Bot, click: Click) -> None:
    """Handle **How it was read**, beside a message that an answer rested on."""
    channel, ts, author = click.subject.split(",")
    team = await authorize(bot, click, channel)
    await reply(bot, click, await _drawn(bot, team, click.person, ts, author == click.person))


async def reject(bot: Bot, click: Click) -> None:
    """Handle **Wrong**, **Not an action** and **Not a decision**."""

    def rejected(update: Update, item: Item) -> Update:
        kept = update.with_items(each for each in update.reading.items if each.id != item.id)
        return replace(kept, rejected=tuple(dict.fromkeys([*update.rejected, item])))

    await _correct(bot, click, rejected)


async def restore(bot: Bot, click: Click) -> None:
    """Handle **Restore**, which takes a rejection back."""

    def restored(update: Update, item: Item) -> Update:
        items = update.with_items(dict.fromkeys([*update.reading.items, item]))
        return replace(items, rejected=tuple(each for each in update.rejected if each.id != item.id))

    await _correct(bot, click, restored)


async def ask_for_missed(bot: Bot, click: Click) -> None:
    """Open the form in which an author adds what was missed. Only the author is ever shown its button."""
    channel, _, author = click.subject.split(",")
    await authorize(bot, click, channel)
    _require_author(click.person, author)
    await bot.slack.open_form(click.trigger, views.missed_form(click.subject))


def check_missed(values: Mapping[str, str]) -> dict[str, str]:
    """The errors in that form, by field."""
    return {} if any(map(str.isalnum, bare(values["text"]))) else {"text": "Say what it is in a few words."}


async def add_missed(bot: Bot, submission: Submission) -> None:
    """Add an item to the reading of the author's own message."""
    channel, ts, author = submission.subject.split(",")
    team = await authorize(bot, submission, channel)
    _require_author(submission.person, author)
    person, values = team.people[author], submission.values
    if not (
        may_follow(person)
        and person.lets_keep(moment_of(ts))
        and team.channel.lets_keep(moment_of(ts), team.now)
    ):
        raise UserError("I may not keep anything from that message. Post it afresh, and I'll read that.")
    kind, text = Kind(values["kind"]), with_mentions(team, " ".join(values["text"].split()))
    item = Item(
        kind,
        text,
        due=date.fromisoformat(values["due"]) if values.get("due") and kind is Kind.DOING else None,
        waiting_on=next(iter(mentioned(text)), None) if kind is Kind.BLOCKER else None,
        id=stable_id("missed", submission.key),
        basis=Basis.AUTHOR,
    )
    async with bot.ledger.begin(locking=channel) as tx:
        before = await tx.messages.some(channel, [ts])
        old = before.get(ts) or StoredMessage(ts, ts)
        if old.deleted:
            raise UserError(GONE)
        update = old.update or Update(source_of(ts, old.thread, person), Reading(), reader=RULES)
        update = update.with_items(dict.fromkeys([*update.reading.items, item]))
        await replace_readings(
            tx, channel, [replace(old, author=author, text=old.text or "", update=update)], before
        )
    there = replace(submission, channel=channel, thread=old.thread)
    await reply(bot, there, await _drawn(bot, team, author, ts, is_theirs=True))


async def _correct(bot: Bot, click: Click, change: Callable[[Update, Item], Update]) -> None:
    channel, ts, id = click.subject.split(",")
    team = await authorize(bot, click, channel)
    async with bot.ledger.begin(locking=channel) as tx:
        before = await tx.messages.some(channel, [ts])
        update = before[ts].update if ts in before else None
        item = update and next((e for e in (*update.reading.items, *update.rejected) if e.id == id), None)
        if not (update and item):
            raise UserError(GONE)
        if not may_correct(click.person, before[ts].author, item):
            raise UserError("Only the message's author, or the person whose work it is, can correct that.")
        await replace_readings(tx, channel, [replace(before[ts], update=change(update, item))], before)
    if click.is_direct:
        await replace_buttons(bot, click, "Thanks. I've dropped it.")
    elif click.ephemeral:
        await redraw(bot, click, await _drawn(bot, team, click.person, ts, before[ts].author == click.person))
    else:
        await reply(bot, click, views.taken_back(channel, ts, item))


async def _drawn(bot: Bot, team: Team, viewer_id: str, ts: str, is_theirs: bool) -> Message:
    viewer = channel_viewer(bot, team.channel)
    stored = await stored_message(viewer, team, ts)
    if stored and stored.author and team.has_opted_out(stored.author):
        return note("Its author has opted out, so I read nothing of theirs.")
    work = await work_by_id(
        viewer, team, (item.refers_to or item.id for item in (stored.items if stored else ()))
    )
    return views.reading(bot.formatter(team), viewer_id, ts, stored, work, is_theirs)


def _require_author(person: str, author: str) -> None:
    if person != author:
        raise UserError("Only the message's author can add to it.")
