"""Making a briefing and showing it to the person who asked."""

from collections.abc import Sequence
from datetime import date

from bot.adapters.slack.blocks import message
from bot.core.agenda import ChoreKind
from bot.core.calendar import DAY, WEEK
from bot.core.errors import UserError
from bot.core.ids import stable_id
from bot.core.posts import Message, PostKind
from bot.core.team import Team
from bot.core.updates import Period
from bot.features.briefings import views
from bot.features.briefings.contents import BRIEFINGS
from bot.features.briefings.models import Wanted
from bot.language.asking import Intent
from bot.language.questions import Question, since_they_were_here
from bot.queries.teams import teams_of
from bot.queries.viewer import channel_viewer, person_viewer
from bot.runtime.access import authorize
from bot.runtime.bot import Bot
from bot.runtime.posting import redraw, reply
from bot.runtime.requests import Click, Request

MOST_CHANNELS = 5
FIRST_ONE_TO_ONE = 2 * WEEK
NAMED = {
    "1:1": Intent.ONE_TO_ONE,
    "update": Intent.REPORT,
    "me": Intent.NEEDS_ME,
    "catch-up": Intent.CATCH_UP,
    "new": Intent.NEWCOMER,
    "planning": Intent.SPRINT_PLAN,
    "retro": Intent.RETRO,
}


async def send(bot: Bot, request: Request, teams: Sequence[Team], asked: Question) -> None:
    """Reply in private with the briefing that is asked for, in one message for each team."""
    person = ""
    if asked.intent is Intent.ONE_TO_ONE:
        person = next((each for each in asked.people if each != request.person), "")
        teams = _shared_with(bot, teams, person)
    if not teams:
        raise UserError("I'm not in any of your channels yet. Add me to one with `/invite` and my name.")
    theirs = sorted(teams, key=lambda team: (person or request.person) not in team.last_active)
    for number, team in enumerate(theirs[:MOST_CHANNELS]):
        wanted = Wanted(
            asked.intent, request.person, await _days(bot, team, request.person, asked, person), person
        )
        await reply(bot, request, await drawn(bot, team, wanted), part=f"briefing-{number}")


async def in_full(bot: Bot, team: Team, reader: str, asked: Question) -> Message:
    """One team's briefing, uncut."""
    person = next((each for each in asked.people if each != reader and asked.intent is Intent.ONE_TO_ONE), "")
    if asked.intent is Intent.ONE_TO_ONE:
        _shared_with(bot, [team], person)
    return await drawn(
        bot,
        team,
        Wanted(asked.intent, reader, await _days(bot, team, reader, asked, person), person),
        whole=True,
    )


async def from_home(bot: Bot, click: Click) -> None:
    await send(
        bot, click, await teams_of(await person_viewer(bot, click.person)), Question("", NAMED[click.subject])
    )


async def one_to_one_from_home(bot: Bot, click: Click) -> None:
    asked = Question("", Intent.ONE_TO_ONE, people=(click.choice,))
    await send(bot, click, await teams_of(await person_viewer(bot, click.person)), asked)


async def show_all(bot: Bot, click: Click) -> None:
    """Handle **Show all**, which draws the briefing again as things stand now."""
    channel, kind, first, person = click.subject.split(",")
    team = await authorize(bot, click, channel)
    if person:
        _shared_with(bot, [team], person)
    wanted = Wanted(Intent(kind), click.person, Period(date.fromisoformat(first), team.today), person)
    await redraw(bot, click, await drawn(bot, team, wanted, whole=True))


async def drawn(bot: Bot, team: Team, wanted: Wanted, whole: bool = False) -> Message:
    made = await BRIEFINGS[wanted.kind](channel_viewer(bot, team.channel), team, wanted)
    async with bot.ledger.begin() as tx:
        is_weekly = await tx.agenda.has_for(ChoreKind.WEEKLY_UPDATE, team.channel.id, wanted.reader)
    blocks = views.briefing(bot.formatter(team), wanted, made, whole, is_weekly)
    return message(
        *blocks, kind=PostKind.ANSWER, claims=_one_to_one(team, wanted.person) if wanted.person else None
    )


def _shared_with(bot: Bot, teams: Sequence[Team], person: str) -> list[Team]:
    """The teams that the person is in too, so that the briefing holds nothing that they could not see."""
    if not person:
        raise UserError(f"A 1:1 with whom? For example: `{bot.commands.pm} brief 1:1 @person`")
    shared = [team for team in teams if not (team.is_gone(person) or team.people[person].is_bot)]
    if not shared:
        raise UserError(
            "I can brief you only on someone who is in a channel with you and me. Pick someone else."
        )
    if shared[0].has_opted_out(person):
        raise UserError(
            "That person has asked me not to keep track of their work, so I have nothing to go on."
        )
    return shared


async def _days(bot: Bot, team: Team, reader: str, asked: Question, person: str) -> Period:
    """The days that a briefing looks back over."""
    today = team.today
    # The day in "my 1:1 on Friday" is when the meeting is.
    if asked.period and asked.period.first < today and (not person or asked.period.last == today):
        return Period(asked.period.first, today)
    if asked.intent is Intent.CATCH_UP:
        since = since_they_were_here(team, reader).first
        return Period(min(since, today - DAY) if today - since <= 3 * WEEK else today - WEEK, today)
    if not person:
        return Period(today - WEEK, today)
    async with bot.ledger.begin() as tx:
        # One that was asked for just before is the same meeting.
        last = await tx.posts.last_claiming(reader, _one_to_one(team, person), team.now - DAY)
    return Period(team.calendar.day_of(last) if last else today - FIRST_ONE_TO_ONE, today)


def _one_to_one(team: Team, person: str) -> dict[str, str]:
    """The fingerprint by which the last briefing on this person is found."""
    return {"one_to_one": stable_id(team.channel.id, person)}
