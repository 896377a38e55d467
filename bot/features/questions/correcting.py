"""**Wrong**, beside an answer: what it rested on, and the means to put each piece right."""

from bot.adapters.slack.actions import Action
from bot.adapters.slack.blocks import actions, button, context, message, section
from bot.adapters.slack.formatter import Formatter
from bot.core.posts import Block, Message
from bot.queries.talk import as_it_stands
from bot.queries.viewer import channel_viewer
from bot.runtime.access import authorize
from bot.runtime.bot import Bot
from bot.runtime.posting import reply
from bot.runtime.requests import Click
from bot.tracking.facts import Fact, Status

MOST_SHOWN = 12


async def show_grounds(bot: Bot, click: Click) -> None:
    """Show the clicker, in private, each fact of the answer as it stands now."""
    team = await authorize(bot, click, click.subject)
    ids = click.choice.split()[:MOST_SHOWN]
    facts = await as_it_stands(channel_viewer(bot, team.channel), team, ids)
    shown = sorted(facts, key=lambda fact: ids.index(fact.id))
    await reply(bot, click, _grounds(bot.formatter(team), click.person, shown))


def _grounds(fmt: Formatter, clicker: str, facts: list[Fact]) -> Message:
    missed = context(
        "If I missed something, choose *How was this read?* in that message's menu, or tell me in the channel. "
        f"`{fmt.commands.pm} away` and `{fmt.commands.pm} back` correct your own absences."
    )
    if not facts:
        return message(section("That answer rested on no message that I still hold."), missed)
    entries = (
        block for fact in facts for block in (section(fmt.fact(fact)), _corrections(fmt, clicker, fact))
    )
    return message(section("*What that answer rested on*"), *entries, missed)


def _corrections(fmt: Formatter, clicker: str, fact: Fact) -> Block | None:
    offered = []
    if fact.status is Status.DECIDED:
        offered += [
            button("Replace", Action.REWRITE_DECISION, fact.id),
            button("Withdraw", Action.WITHDRAW_DECISION, fact.id),
        ]
    elif fact.status in (Status.WORKING, Status.GIVEN, Status.BLOCKED):
        offered.append(button("It's over", Action.RESOLVE, fact.id))
        offered += [button("Correct…", Action.CORRECT, fact.id)] * (fact.person == clicker)
    if fact.source and fact.source.ts and fact.status is not Status.DECIDED:
        subject = (
            f"{fmt.team.channel.id},{fact.source.ts},{fact.person if fact.status is Status.SAID else ''}"
        )
        offered.append(button("How it was read", Action.SHOW_READING, subject))
    return actions(*offered) if offered else None
