"""Setting and correcting someone's role in a form."""

from collections.abc import Mapping

from bot.features.roles import views
from bot.language.roles import areas_of_a_title, as_role
from bot.runtime.access import authorize, with_assignee
from bot.runtime.area_records import follow_areas
from bot.runtime.bot import Bot
from bot.runtime.posting import reply
from bot.runtime.requests import Click, Submission


async def ask_for_role(bot: Bot, click: Click) -> None:
    """Open the form for the role of the person who was picked."""
    channel = click.subject.partition(",")[0]
    team = await with_assignee(bot, await authorize(bot, click, channel), click.choice)
    await bot.slack.open_form(click.trigger, views.role_form(team, click.choice))


def check_role(values: Mapping[str, str]) -> dict[str, str]:
    """The errors in a role's form, by field."""
    if values["areas"] and not areas_of_a_title(values["areas"]):
        return {"areas": "Name a kind of work, such as “QA” or “billing”. Leave it empty for no role."}
    return {}


async def set_role(bot: Bot, submission: Submission) -> None:
    """Put the form's role in the place of all that the channel has been told of that person's."""
    channel, person = submission.subject.split(",")
    team = await with_assignee(bot, await authorize(bot, submission, channel), person)
    role = as_role(person, " ".join(submission.values["areas"].split()), submission.person, team.now)
    async with bot.ledger.begin(locking=channel) as tx:
        await tx.roles.remove(channel, (each for each in await tx.roles.of(channel) if each.person == person))
        await tx.roles.save(channel, [role] if role.areas else [])
        await follow_areas(tx, channel)
    await reply(bot, submission, views.role_set(bot.formatter(team), role))
