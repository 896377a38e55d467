"""Submitted forms."""

from collections.abc import Awaitable, Callable, Mapping

from bot.domain import settings_form
from bot.usecases import collecting, configuring, deciding, home, verdicts
from bot.usecases.requests import Submission
from bot.usecases.services import Bot
from bot.views import standups
from bot.views.actions import Form
from handlers.routing import Call, Payload

FORMS: dict[Form, Callable[[Bot, Submission], Awaitable[None]]] = {
    Form.REASON: verdicts.give_reason,
    Form.DECISION: deciding.rewrite,
    Form.STANDUP: collecting.submit,
    Form.CORRECTION: home.correct,
    Form.SETTINGS: configuring.save_form,
}
# Each gives what is wrong by field name. They run before the acknowledgement, which has to carry that.
CHECKS: dict[Form, Callable[[Mapping[str, str]], dict[str, str]]] = {
    Form.CORRECTION: home.check_correction,
    Form.SETTINGS: settings_form.problems,
    Form.STANDUP: standups.objections,
}


def submission(bot: Bot, payload: Payload) -> Call:
    view = payload["view"]
    request = Submission(
        key=view["id"], person=payload["user"]["id"], subject=view["private_metadata"], values=_values(view)
    )
    form = Form(view["callback_id"])
    lock = f"standup:{request.subject}" if form is Form.STANDUP else None
    return Call(lambda: FORMS[form](bot, request), request, lock=lock)


def objections(payload: Payload) -> dict[str, str]:
    check = CHECKS.get(Form(payload["view"]["callback_id"]))
    return check(_values(payload["view"])) if check else {}


def _values(view: Payload) -> dict[str, str]:
    return {
        name: _value(state) for block in view["state"]["values"].values() for name, state in block.items()
    }


def _value(state: Payload) -> str:
    options = state.get("selected_options") or filter(None, [state.get("selected_option")])
    typed = state.get("value") or state.get("selected_time") or state.get("selected_date")
    chosen = state.get("selected_users") or [option["value"] for option in options]
    return str(typed or ",".join(chosen)).strip()
