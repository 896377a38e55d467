"""A person's say over their own data. It spans every channel, so all of this works anywhere."""

import re
from collections import Counter
from collections.abc import Mapping

from bot.adapters.ledger.personal import Row
from bot.adapters.slack.blocks import note
from bot.core.data_counts import DataCounts
from bot.core.errors import UserError
from bot.core.people import Person
from bot.core.records import RecordKind
from bot.features import home, standups
from bot.features.privacy import views
from bot.features.privacy.erasure import erase_person
from bot.features.privacy.export import as_file
from bot.queries.personal import personal_data
from bot.queries.viewer import PersonViewer, person_viewer
from bot.runtime import people
from bot.runtime.access import require_admin, require_workspace_member
from bot.runtime.bot import Bot
from bot.runtime.posting import redraw, reply, send_direct, upload_direct
from bot.runtime.replanning import replan_person
from bot.runtime.requests import Click, Request

# Slack does not offer a deactivated account as a mention, so the bare id will do.
_MEMBER = re.compile(r"(?:<@)?([UW][A-Z0-9]{2,20})>?")


async def show(bot: Bot, request: Request) -> None:
    data = await personal_data(await person_viewer(bot, request.person))
    await reply(bot, request, views.held(bot.commands, data, _counts(data.own)))


async def export(bot: Bot, request: Request) -> None:
    data = await personal_data(await person_viewer(bot, request.person))
    await send_direct(bot, request.person, f"export-note:{request.key}", views.export_note())
    await upload_direct(bot, request.person, f"export:{request.key}", [as_file(data, bot.clock())])
    if not request.is_direct:
        await reply(bot, request, views.export_sent())


async def ask_to_forget(bot: Bot, request: Request) -> None:
    """Ask for confirmation before erasing a person's own data or, for an admin, that of someone who has left."""
    person = await require_workspace_member(bot, request.person)
    if request.text:
        if not (named := _MEMBER.fullmatch(request.text)):
            raise UserError(
                f"`{bot.commands.pm} forget` erases your own data. For someone whose account is deactivated, "
                "an admin adds the member ID from their Slack profile."
            )
        person = await _erasable(bot, person, named[1])
    counts = _counts((await personal_data(PersonViewer(bot, (), person))).own)
    if person.id == request.person:
        await reply(bot, request, views.confirm_forgetting(bot.commands, person, counts))
    else:
        await reply(bot, request, views.confirm_forgetting_departed(person, counts))


async def forget(bot: Bot, click: Click) -> None:
    """Erase a person's data, once that has been confirmed."""
    person = await _erasable(bot, await require_workspace_member(bot, click.person), click.subject)
    await standups.take_down_all(bot, person.id)
    await erase_person(bot, person.id, click.key)
    is_own = person.id == click.person
    await redraw(bot, click, views.forgotten(bot.commands, person) if is_own else note("Erased."))
    await home.publish(bot, click.person)


async def call_off(bot: Bot, click: Click) -> None:
    """Handle **Cancel** on any confirmation of an erasure."""
    await require_workspace_member(bot, click.person)
    await redraw(bot, click, views.nothing_erased())


async def opt(bot: Bot, request: Request) -> None:
    """Handle `opt out` or `opt in`, typed or clicked."""
    way = request.choice if isinstance(request, Click) else request.text.lower()
    if way not in ("in", "out"):
        pm = bot.commands.pm
        raise UserError(f"Write `{pm} opt out` to have me stop reading your updates, or `{pm} opt in`.")
    await require_workspace_member(bot, request.person)
    async with bot.ledger.begin() as tx:
        await tx.people.amend(request.person, lambda known: known.opting(way == "out", bot.clock()))
        await replan_person(tx, request.person)
    await reply(bot, request, views.opted(bot.commands, out=way == "out"))
    await home.publish(bot, request.person)


async def _erasable(bot: Bot, asker: Person, person_id: str) -> Person:
    """The person whose data the asker wants erased, if the asker may do that."""
    if person_id == asker.id:
        return asker
    person = (await people.refreshed(bot, [person_id])).get(person_id)
    if person is None or person.active:
        raise UserError("Only the person whose data it is can erase it, until their account is deactivated.")
    await require_admin(bot, asker.id, "erase the data of someone who has left")
    return person


def _counts(own: Mapping[str, list[Row]]) -> dict[str, DataCounts]:
    """How much is held of a person, by channel."""
    updates = Counter(row["channel"] for row in own["messages"])
    work = Counter(row["channel"] for row in own["work"])
    tickets = Counter(
        row["channel"] for row in own["records"] if row["kind"] == RecordKind.TICKET and row["body"]
    )
    decisions = Counter(row["channel"] for row in own["decisions"] if row["body"]["standing"])
    return {
        channel: DataCounts(updates[channel], work[channel], tickets[channel], decisions[channel])
        for channel in updates | work | tickets | decisions
    }
