"""Help, status and workload, each shown privately."""

from datetime import timedelta

from bot.adapters.disk import DISK
from bot.adapters.model.client import Model
from bot.core.agenda import Chore, ChoreKind
from bot.core.channels import Channel
from bot.core.ids import ts_of
from bot.features.help import views
from bot.runtime.access import authorize
from bot.runtime.bot import Bot
from bot.runtime.posting import post, reply
from bot.runtime.requests import Request

UNCREDITED_SHOWN = timedelta(days=30)


async def show_help(bot: Bot, request: Request) -> None:
    await reply(bot, request, views.help_text(bot.commands, bot.identity.user))


async def show_workload(bot: Bot, request: Request) -> None:
    await reply(bot, request, views.workload(bot.formatter(await authorize(bot, request))))


async def show_status(bot: Bot, request: Request) -> None:
    team = await authorize(bot, request)
    channel, memory_up = team.channel.id, await bot.memory.is_up()
    async with bot.ledger.begin() as tx:
        health = views.Health(
            updates=await tx.messages.count_updates(channel),
            uncredited=await tx.messages.count_uncredited(channel, ts_of(team.now - UNCREDITED_SHOWN)),
            records=await tx.records.count(channel),
            records_behind=await tx.records.count_behind(channel),
            awaiting_model=await tx.messages.count_awaiting_model(channel),
            reading_resumes=bot.model.reading_resumes if bot.model else None,
            reading_history=await tx.agenda.due_at(ChoreKind.CATCH_UP, channel) is not None,
            memory_up=memory_up,
            model=_model_state(bot.model),
            feeds=await tx.feeds.states(),
            disk=_disk_state(),
            next_digest=await tx.agenda.due_at(ChoreKind.DIGEST, channel),
        )
    await reply(bot, request, views.status(bot.formatter(team), health))


def _disk_state() -> str | None:
    """What is wrong with the database's disk, or None if it needs no attention."""
    space = DISK.space
    if space and space.full:
        return f"full ({space})"
    if space and space.low:
        return f"nearly full ({space})"
    return "it was full within the last few minutes" if DISK.refused_lately else None


def _model_state(model: Model | None) -> str:
    if model is None:
        return "none is set up, so I answer in plain words"
    names = ", ".join(name + " (retired)" * (name in model.retired) for name in dict.fromkeys(model.names))
    return f"{names}; the last call failed ({model.last_fault})" if model.last_fault else names


async def introduce(bot: Bot, channel: Channel, chore: Chore) -> None:
    """Post the bot's introduction in a channel that it has joined."""
    fmt = bot.formatter(await bot.team(channel))
    introduction = views.introduction(fmt, bot.identity.user, bot.memory_host, bot.model_host)
    await post(bot, channel.id, f"introduction:{channel.bank}:{ts_of(channel.joined_at)}", introduction)
