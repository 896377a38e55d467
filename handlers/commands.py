"""Slash commands."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from difflib import get_close_matches

from bot.adapters.slack.messages import plain_text
from bot.domain.errors import UserError
from bot.usecases import (
    asking,
    assigning,
    being_away,
    briefing,
    collecting,
    configuring,
    deciding,
    digesting,
    expiring,
    own_data,
    planning,
    reporting,
    reviewing,
    taking_part,
)
from bot.usecases.requests import Request
from bot.usecases.services import Bot
from handlers.routing import Call, Payload

UseCase = Callable[[Bot, Request], Awaitable[None]]

SUBCOMMANDS: dict[str, UseCase] = {
    "help": reporting.show_help,
    "status": reporting.show_status,
    "workload": reporting.show_workload,
    "digest": digesting.show,
    "review": reviewing.show,
    "decisions": deciding.list_decisions,
    "ask": asking.ask,
    "plan": planning.plan,
    "set": configuring.set_one,
    "settings": configuring.open_form,
    "pause": configuring.pause,
    "resume": configuring.resume,
    "standup": collecting.open_form,
    "hours": taking_part.set_hours,
    "observe": taking_part.observe,
    "away": being_away.away,
    "back": being_away.back,
    "brief": briefing.switch,
    "me": own_data.show,
    "export": own_data.export,
    "forget": own_data.ask_to_forget,
    "opt": own_data.opt,
    "erase-channel": expiring.ask_to_erase,
}
SHOWN_PRIVATELY = ("help", "status", "workload", "digest", "decisions")
OPENS_A_FORM: set[UseCase] = {collecting.open_form, configuring.open_form}


def command(bot: Bot, payload: Payload) -> Call:
    request = Request(
        key=payload["trigger_id"],
        person=payload["user_id"],
        channel=payload["channel_id"],
        text=plain_text(payload.get("text") or "").strip(),
        response_url=payload["response_url"],
        trigger=payload["trigger_id"],
    )
    if payload["command"] == bot.commands.assign:
        use_case: UseCase = assigning.assign
    elif payload["command"] == bot.commands.decide:
        use_case = deciding.decide
    else:
        word, *rest = request.text.split(maxsplit=1) or ["help"]
        use_case = SUBCOMMANDS.get(word.lower(), _unknown)
        if use_case is not _unknown:
            request = replace(request, text="".join(rest))
    return Call(lambda: use_case(bot, request), request, at_once=use_case in OPENS_A_FORM)


async def _unknown(bot: Bot, request: Request) -> None:
    pm, word = bot.commands.pm, request.text.split()[0][:40]
    close = get_close_matches(word.lower(), SUBCOMMANDS, n=1)
    hint = f"Did you mean `{pm} {close[0]}`?" if close else f"To ask a question, start with `{pm} ask`."
    raise UserError(f"I have no command “{word}”. {hint} `{pm} help` lists them all.")
