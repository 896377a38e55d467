"""Slash commands."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from difflib import get_close_matches

from bot.adapters.slack.messages import plain_text
from bot.core.errors import UserError
from bot.features.assign import service as assign_service
from bot.features.briefings import command as briefing_command
from bot.features.decisions import service as decisions_service
from bot.features.digest import service as digest_service
from bot.features.help import service as help_service
from bot.features.hours import away
from bot.features.hours import service as hours_service
from bot.features.milestones import buttons as milestone_buttons
from bot.features.milestones import service as milestones_service
from bot.features.plans import service as plans_service
from bot.features.privacy import retention
from bot.features.privacy import service as privacy_service
from bot.features.questions import service as questions_service
from bot.features.reminders import observing
from bot.features.review import service as review_service
from bot.features.settings import service as settings_service
from bot.features.standups import service as standups_service
from bot.features.trackers import linking
from bot.runtime.bot import Bot
from bot.runtime.requests import Request
from handlers.routing import Call, Payload

UseCase = Callable[[Bot, Request], Awaitable[None]]

SUBCOMMANDS: dict[str, UseCase] = {
    "help": help_service.show_help,
    "status": help_service.show_status,
    "workload": help_service.show_workload,
    "digest": digest_service.show,
    "review": review_service.show,
    "decisions": decisions_service.list_decisions,
    "ask": questions_service.ask,
    "plan": plans_service.plan,
    "milestone": milestones_service.milestone,
    "milestones": milestones_service.list_milestones,
    "sprint": milestones_service.sprint,
    "link": linking.link,
    "unlink": linking.unlink,
    "set": settings_service.set_one,
    "settings": settings_service.open_form,
    "pause": settings_service.pause,
    "resume": settings_service.resume,
    "standup": standups_service.open_form,
    "hours": hours_service.set_hours,
    "observe": observing.observe,
    "away": away.away,
    "back": away.back,
    "brief": briefing_command.brief,
    "me": privacy_service.show,
    "export": privacy_service.export,
    "forget": privacy_service.ask_to_forget,
    "opt": privacy_service.opt,
    "erase-channel": retention.ask_to_erase,
}
WITH_NOTHING_AFTER: dict[str, UseCase] = {
    "milestone": milestone_buttons.open_form,
    "sprint": questions_service.about_the_sprint,
}
SHOWN_PRIVATELY = ("help", "status", "workload", "digest", "decisions", "milestones")
OPENS_A_FORM: set[UseCase] = {
    standups_service.open_form,
    settings_service.open_form,
    milestone_buttons.open_form,
}


def command(bot: Bot, payload: Payload) -> Call:
    """The use case for a slash command."""
    request = Request(
        key=payload["trigger_id"],
        person=payload["user_id"],
        channel=payload["channel_id"],
        text=plain_text(payload.get("text") or "").strip(),
        response_url=payload["response_url"],
        trigger=payload["trigger_id"],
    )
    if payload["command"] == bot.commands.assign:
        use_case: UseCase = assign_service.assign
    elif payload["command"] == bot.commands.decide:
        use_case = decisions_service.decide
    else:
        word, *rest = request.text.split(maxsplit=1) or ["help"]
        rest = [] if (word.lower(), *rest) == ("sprint", "status") else rest
        use_case = (SUBCOMMANDS if rest else SUBCOMMANDS | WITH_NOTHING_AFTER).get(word.lower(), _unknown)
        if use_case is not _unknown:
            request = replace(request, text="".join(rest))
    return Call(lambda: use_case(bot, request), request, at_once=use_case in OPENS_A_FORM)


async def _unknown(bot: Bot, request: Request) -> None:
    pm, word = bot.commands.pm, request.text.split()[0][:40]
    close = get_close_matches(word.lower(), SUBCOMMANDS, n=1)
    hint = f"Did you mean `{pm} {close[0]}`?" if close else f"To ask a question, start with `{pm} ask`."
    raise UserError(f"I have no command “{word}”. {hint} `{pm} help` lists them all.")
