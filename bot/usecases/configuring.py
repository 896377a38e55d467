"""Changing a channel's settings."""

import json
from collections.abc import Callable
from dataclasses import replace

from bot.domain import settings_form
from bot.domain.agenda import Chore, Duty
from bot.domain.calendar import Calendar
from bot.domain.channels import Channel, ChannelSettings
from bot.domain.configuring import changed
from bot.domain.errors import UserError
from bot.domain.team import Team
from bot.usecases.access import admit
from bot.usecases.posting import post, reply
from bot.usecases.requests import Request, Submission
from bot.usecases.services import Bot
from bot.views import guide
from bot.views.blocks import note
from bot.views.settings import announcement, form_for


async def set_one(bot: Bot, request: Request) -> None:
    await change(bot, await admit(bot, request), request, lambda settings: changed(settings, request.text))


async def pause(bot: Bot, request: Request) -> None:
    if request.text:
        pm = bot.commands.pm
        raise UserError(
            f"A pause is for the whole channel, and lasts until `{pm} resume`, so write just `{pm} pause`. "
            f"For your own absence, use `{pm} away`."
        )
    await change(bot, await admit(bot, request), request, lambda settings: replace(settings, paused=True))


async def resume(bot: Bot, request: Request) -> None:
    await change(bot, await admit(bot, request), request, lambda settings: replace(settings, paused=False))


async def open_form(bot: Bot, request: Request) -> None:
    team = await admit(bot, request)
    subject = json.dumps([team.channel.id, settings_form.fingerprints(team.channel.settings)])
    await bot.slack.open_form(request.trigger, form_for(bot.pen(team), subject))


async def save_form(bot: Bot, submission: Submission) -> None:
    """Only the fields that this person touched, since someone else may have saved meanwhile."""
    channel, shown = json.loads(submission.subject)
    team = await admit(bot, submission, channel)
    values = settings_form.touched(submission.values, shown)
    await change(bot, team, submission, lambda settings: settings_form.with_values(settings, values))


async def change(
    bot: Bot, team: Team, request: Request, edit: Callable[[ChannelSettings], ChannelSettings]
) -> None:
    channel = team.channel.id
    async with bot.ledger.begin(locking=channel) as tx:
        old = (await tx.channels.get(channel) or team.channel).settings
        new = edit(old)
        await tx.channels.configure(channel, new)
        if (Calendar.of(new), new.digest_at) != (Calendar.of(old), old.digest_at):
            await tx.agenda.add(Duty.DIGEST, channel, at=Calendar.of(new).next_at(new.digest_at, team.now))
        if names := settings_form.differences(old, new):
            await tx.agenda.add(Duty.ANNOUNCE_SETTINGS, channel, request.person, ",".join(names))
    if edit(old) == old:
        there = request if request.channel else replace(request, channel=channel)
        await reply(bot, there, note(f"Nothing has changed. {guide.settings_summary(old)}"))


async def announce(bot: Bot, channel: Channel, chore: Chore) -> None:
    said = announcement(bot.pen(await bot.team(channel)), chore.person, chore.subject.split(","))
    await post(bot, channel.id, f"settings:{channel.bank}:{chore.id}:{chore.revision}", said)
