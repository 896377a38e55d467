"""Changing a channel's settings."""

import json
from collections.abc import Callable
from dataclasses import replace

from bot.adapters.slack.blocks import note
from bot.core.agenda import Chore, ChoreKind
from bot.core.calendar import DAY, Calendar
from bot.core.channels import Channel, ChannelSettings
from bot.core.errors import UserError
from bot.core.ids import stable_id
from bot.core.team import Team
from bot.features import privacy
from bot.features.settings import form, views
from bot.features.settings.rules import changed, parse_retention
from bot.features.settings.views import announcement, form_for
from bot.features.trackers import link_field, set_links
from bot.runtime.access import authorize, require_admin
from bot.runtime.bot import Bot
from bot.runtime.posting import post, redraw, replace_buttons, reply
from bot.runtime.replanning import replan_channel
from bot.runtime.requests import Click, Request, Submission

# A form has little room for what it was opened with.
SHORT_ID = 8
SHORTENING = "shorten the retention period"


async def set_one(bot: Bot, request: Request) -> None:
    """Handle `/pm set`, which changes one setting."""
    await change(
        bot, await authorize(bot, request), request, lambda settings: changed(settings, request.text)
    )


async def pause(bot: Bot, request: Request) -> None:
    if request.text:
        pm = bot.commands.pm
        raise UserError(
            f"A pause is for the whole channel, and lasts until `{pm} resume`, so write just `{pm} pause`. "
            f"For your own absence, use `{pm} away`."
        )
    await change(bot, await authorize(bot, request), request, lambda settings: replace(settings, paused=True))


async def resume(bot: Bot, request: Request) -> None:
    await change(
        bot, await authorize(bot, request), request, lambda settings: replace(settings, paused=False)
    )


async def open_form(bot: Bot, request: Request) -> None:
    team = await authorize(bot, request)
    linked = ",".join(stable_id(each.project.id)[:SHORT_ID] for each in team.links)
    subject = json.dumps([team.channel.id, form.fingerprints(team.channel.settings) | {form.LINKS: linked}])
    await bot.slack.open_form(
        request.trigger, form_for(bot.formatter(team), subject, link_field(team, bot.offered.projects))
    )


async def save_form(bot: Bot, submission: Submission) -> None:
    """Save only the fields that this person touched, since someone else may have saved meanwhile."""
    channel, shown = json.loads(submission.subject)
    team = await authorize(bot, submission, channel)
    values, has_relinked = form.touched(submission.values, shown), False
    if form.LINKS in submission.values:
        linked, chosen = (
            {each.project.id for each in team.links},
            set(filter(None, submission.values[form.LINKS].split(","))),
        )
        was_shown = {
            id for id in linked | chosen if stable_id(id)[:SHORT_ID] in shown.get(form.LINKS, "").split(",")
        }
        wanted = (linked | (chosen - was_shown)) - (was_shown - chosen)
        await set_links(bot, team, submission, wanted)
        has_relinked = wanted != linked
    if values or not has_relinked:
        await change(bot, team, submission, lambda settings: form.with_values(settings, values))


async def change(
    bot: Bot, team: Team, request: Request, edit: Callable[[ChannelSettings], ChannelSettings]
) -> None:
    """Save a change of settings. A shorter retention period destroys data, so that waits for an admin to confirm it."""

    def harmless(old: ChannelSettings) -> ChannelSettings:
        new = edit(old)
        return replace(new, retention_days=old.retention_days) if new.keeps_less_than(old) else new

    channel = team.channel
    wanted = edit(channel.settings)
    if shorter := wanted.keeps_less_than(channel.settings) and wanted.retention_days:
        await require_admin(bot, request.person, SHORTENING)
    old = await _save(bot, team, request, harmless)
    there = request if request.channel else replace(request, channel=channel.id)
    if shorter:
        async with bot.ledger.begin() as tx:
            lost = await tx.expiry.held_until(channel.id, team.now - shorter * DAY)
        await reply(bot, there, privacy.confirm_retention(channel, shorter, lost))
    elif edit(old) == old:
        await reply(bot, there, note(f"Nothing has changed. {views.settings_summary(old)}"))


async def shorten_retention(bot: Bot, click: Click) -> None:
    """Apply a shorter retention period, once an admin has confirmed it."""
    team, days = await authorize(bot, click, click.subject), parse_retention(click.choice)
    await require_admin(bot, click.person, SHORTENING)
    await _save(bot, team, click, lambda settings: replace(settings, retention_days=days))
    await redraw(bot, click, note(f"I now keep this channel's data for {days} days."))


async def follow_conversation(bot: Bot, click: Click) -> None:
    """Handle the button with which a channel agrees to have its whole conversation read and kept."""
    team = await authorize(bot, click, click.subject)
    await _save(bot, team, click, lambda settings: replace(settings, conversation=True))
    await replace_buttons(
        bot, click, f"{bot.formatter(team).name(click.person)} agreed, so I follow it from now on."
    )


async def _save(
    bot: Bot, team: Team, request: Request, edit: Callable[[ChannelSettings], ChannelSettings]
) -> ChannelSettings:
    """Store the changed settings, queue what follows from them, and return the old ones."""
    channel = team.channel.id
    async with bot.ledger.begin(locking=channel) as tx:
        old = (await tx.channels.get(channel) or team.channel).settings
        new = edit(old)
        await tx.channels.configure(channel, new)
        await replan_channel(tx, channel)
        if (Calendar.of(new), new.digest_at) != (Calendar.of(old), old.digest_at):
            await tx.agenda.add(
                ChoreKind.DIGEST, channel, at=Calendar.of(new).next_at(new.digest_at, team.now)
            )
        if new.keeps_less_than(old):
            await tx.agenda.add(ChoreKind.EXPIRE, channel)
        if (old.conversation and not new.conversation) or old.questions != new.questions:
            await tx.agenda.add(ChoreKind.REREAD, channel)
        if names := form.differences(old, new):
            await tx.agenda.add(ChoreKind.ANNOUNCE_SETTINGS, channel, request.person, ",".join(names))
    return old


async def announce(bot: Bot, channel: Channel, chore: Chore) -> None:
    """Tell the channel who changed which settings."""
    said = announcement(bot.formatter(await bot.team(channel)), chore.person, chore.subject.split(","))
    await post(bot, channel.id, f"settings:{channel.bank}:{chore.id}:{chore.revision}", said)
