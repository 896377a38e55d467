"""Changing a channel's settings."""

from collections.abc import Callable

from bot.domain.agenda import Duty
from bot.domain.calendar import Calendar
from bot.domain.channels import ChannelSettings
from bot.domain.configuring import changed
from bot.domain.team import Team
from bot.usecases.access import admit
from bot.usecases.posting import post
from bot.usecases.requests import Request
from bot.usecases.services import Bot
from bot.views import guide


async def set_one(bot: Bot, request: Request) -> None:
    await change(bot, await admit(bot, request), request, lambda settings: changed(settings, request.text))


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
    await post(
        bot, channel, f"settings:{request.key}", guide.settings_changed(bot.pen(team), request.person, new)
    )
