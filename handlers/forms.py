"""Submitted forms."""

from collections.abc import Awaitable, Callable, Mapping

from bot.adapters.slack.actions import Form
from bot.features.assign import overrides
from bot.features.decisions import correcting as rule_correcting
from bot.features.decisions import service as decisions_service
from bot.features.home import service as home_service
from bot.features.milestones import buttons as milestone_buttons
from bot.features.readings import service as readings_service
from bot.features.roles import service as roles_service
from bot.features.settings import form as settings_form
from bot.features.settings import service as settings_service
from bot.features.standups import service as standups_service
from bot.features.standups import views as standups_views
from bot.features.trackers import accounts
from bot.runtime.bot import Bot
from bot.runtime.requests import Submission
from handlers.routing import Call, Payload

FORMS: dict[Form, Callable[[Bot, Submission], Awaitable[None]]] = {
    Form.REASON: overrides.give_reason,
    Form.DECISION: decisions_service.rewrite,
    Form.STANDUP: standups_service.submit,
    Form.CORRECTION: home_service.correct,
    Form.SETTINGS: settings_service.save_form,
    Form.MISSED: readings_service.add_missed,
    Form.RULE: rule_correcting.correct_rule,
    Form.ROLE: roles_service.set_role,
    Form.MILESTONE: milestone_buttons.save_date,
    Form.MILESTONE_WORK: milestone_buttons.save_work,
    Form.ACCOUNTS: accounts.save_accounts,
}
# Each gives what is wrong by field name. They run before the acknowledgement, which has to carry that.
CHECKS: dict[Form, Callable[[Mapping[str, str]], dict[str, str]]] = {
    Form.CORRECTION: home_service.check_correction,
    Form.MISSED: readings_service.check_missed,
    Form.SETTINGS: settings_form.problems,
    Form.STANDUP: standups_views.objections,
    Form.RULE: rule_correcting.check_rule,
    Form.ROLE: roles_service.check_role,
    Form.MILESTONE: milestone_buttons.check_date,
    Form.ACCOUNTS: accounts.check_accounts,
}


def submission(bot: Bot, payload: Payload) -> Call:
    """The use case for a submitted form."""
    view = payload["view"]
    request = Submission(
        key=view["id"], person=payload["user"]["id"], subject=view["private_metadata"], values=_values(view)
    )
    form = Form(view["callback_id"])
    lock = f"standup:{request.subject}" if form is Form.STANDUP else None
    return Call(lambda: FORMS[form](bot, request), request, lock=lock)


def objections(payload: Payload) -> dict[str, str]:
    """The errors to show in a form, by field, before it is accepted."""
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
