"""Letting a person say who they are in each tracker."""

import re
from collections.abc import Mapping

from bot.adapters.slack.blocks import note
from bot.core.agenda import ChoreKind
from bot.core.errors import UserError
from bot.core.people import Person
from bot.core.trackers import Service, fingerprint
from bot.features.trackers import views
from bot.runtime.access import require_workspace_member
from bot.runtime.bot import Bot
from bot.runtime.posting import reply
from bot.runtime.requests import Click, Submission


async def ask_who(bot: Bot, click: Click) -> None:
    person = await require_workspace_member(bot, click.person)
    await bot.slack.open_form(click.trigger, views.accounts_form(person, bot.offered.clients))


def check_accounts(values: Mapping[str, str]) -> dict[str, str]:
    """The errors in the form, by field."""
    wrong = (name for name, value in values.items() if not re.fullmatch(r"[\w.@:+'\[\]-]*", value))
    return dict.fromkeys(
        wrong, "Give the login or the email address alone, with no spaces. A name will not do."
    )


async def save_accounts(bot: Bot, submission: Submission) -> None:
    person = await require_workspace_member(bot, submission.person)
    typed = {Service(name): value.removeprefix("@") for name, value in submission.values.items()}
    accounts = tuple(
        (service, name) for service, name in (dict(person.preferences.accounts) | typed).items() if name
    )
    async with bot.ledger.begin(locking="accounts") as tx:
        others = [each for each in await tx.people.everyone() if each.id != person.id]
        if taken := next((service for service, name in accounts if _is_taken(service, name, others)), None):
            raise UserError(
                f"That {taken} account is matched to someone else, so nothing has changed. Check it, or ask them."
            )
        await tx.people.amend(person.id, lambda known: known.preferring(accounts=accounts))
        for channel in await tx.people.present_in(person.id):
            await tx.agenda.add(ChoreKind.MATCH_ACCOUNTS, channel)
    await reply(bot, submission, note("Saved. Your tickets will show as yours in a moment."))


def _is_taken(service: Service, name: str, others: list[Person]) -> bool:
    return any(
        fingerprint(service, name) in each.preferences.account_keys
        or fingerprint("email", name) == each.email_key
        for each in others
    )
