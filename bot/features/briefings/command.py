"""`/pm brief`."""

import re
from dataclasses import replace

from bot.core.errors import UserError
from bot.features.briefings import morning, weekly_update
from bot.features.briefings.contents import BRIEFINGS
from bot.features.briefings.service import NAMED, send
from bot.language.asking import Intent
from bot.language.questions import understand
from bot.queries.teams import teams_of
from bot.queries.viewer import person_viewer
from bot.runtime.access import authorize
from bot.runtime.bot import Bot
from bot.runtime.requests import Request

_WEEKLY = re.compile(r"(?:update )?(?:weekly(?: update)?(?: on)? ?(?P<day>\w*)|(?<=update )(?P<off>off))")


async def brief(bot: Bot, request: Request) -> None:
    """Switch the morning brief or the weekly update, or show the briefing that is named or described."""
    text = " ".join(request.text.lower().split())
    if text in ("on", "off", ""):
        await morning.switch(bot, replace(request, text=text))
        return
    if weekly := _WEEKLY.fullmatch(text):
        await weekly_update.schedule(
            bot, request, await authorize(bot, request), weekly["off"] or weekly["day"]
        )
        return
    if request.is_direct:
        teams = await teams_of(await person_viewer(bot, request.person))
    else:
        teams = [await authorize(bot, request)]
    understood = [understand(request.text, request.person, team) for team in teams]
    asked = next((each for each in understood if each.people), understood[0] if understood else None)
    kind = NAMED.get(text.split()[0]) or (asked.intent if asked and asked.intent in BRIEFINGS else None)
    if asked and not kind:
        kind = Intent.ONE_TO_ONE if asked.people else Intent.CATCH_UP if asked.period else None
    if not (asked and kind):
        pm = bot.commands.pm
        raise UserError(
            f"Write `{pm} brief` and then `1:1 @person`, `update`, `me`, `catch-up`, `new`, `planning` or `retro`. "
            f"For the morning brief, write `{pm} brief on` or `{pm} brief off`."
        )
    await send(bot, request, teams, replace(asked, intent=kind))
