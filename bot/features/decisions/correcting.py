"""Correcting how a standing rule was understood."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date

from bot.core.errors import UserError
from bot.core.roles import ANY_WORK, Rule
from bot.core.text import mentioned
from bot.features.decisions import rule_views, views
from bot.features.decisions.service import open_decision
from bot.language.people import with_bare_names
from bot.language.standing_rules import listed_areas
from bot.runtime.access import with_assignee
from bot.runtime.area_records import follow_areas
from bot.runtime.bot import Bot
from bot.runtime.posting import edit, post
from bot.runtime.requests import Click, Submission


async def ask_for_rule(bot: Bot, click: Click) -> None:
    """Open the form in which a rule is corrected, or a decision is made one."""
    id, _, number = click.subject.partition(",")
    team, decision = await open_decision(bot, replace(click, subject=id), standing=True)
    group = next(iter(rule_views.alike(decision.rules)[int(number) :]), [])
    named = mentioned(with_bare_names(decision.text, team.people.values())[0])
    await bot.slack.open_form(click.trigger, rule_views.rule_form(click.subject, group, named))


def check_rule(values: Mapping[str, str]) -> dict[str, str]:
    """The errors in a rule's form, by field."""
    if values["stance"] == "none":
        return {}
    errors = {}
    if not values["people"]:
        errors["people"] = "Pick at least one person, or choose “This is no rule”."
    if not (listed_areas(values["area"]) or values["area"].lower() == ANY_WORK):
        errors["area"] = "Name the work in a few words, such as “billing”."
    if values["until"] and values["until"] < values["since"]:
        errors["until"] = "The last day is before the first. Change one of them."
    return errors


async def correct_rule(bot: Bot, submission: Submission) -> None:
    """Put the form's rule in the place of the one that it was opened for."""
    id, _, number = submission.subject.partition(",")
    team, decision = await open_decision(bot, replace(submission, subject=id), standing=True)
    rules = _rules_of(submission.values)
    if any(rule.until and rule.until < team.today for rule in rules):
        raise UserError("That rule's last day has passed. Pick a later one, or leave it empty.")
    for rule in rules:
        team = await with_assignee(bot, team, rule.person)
    groups = rule_views.alike(decision.rules)
    groups[int(number) : int(number) + 1] = [rules]
    decision = replace(decision, rules=tuple(dict.fromkeys(rule for group in groups for rule in group)))
    async with bot.ledger.begin(locking=decision.channel) as tx:
        await tx.decisions.save(decision)
        await follow_areas(tx, decision.channel)
    fmt, source = bot.formatter(team), decision.source
    if not decision.heard:
        await edit(bot, decision.channel, source.ts, views.recorded(fmt, decision))
    notice = views.corrected(fmt, decision, submission.person)
    await post(bot, decision.channel, f"rule:{submission.key}", notice, source.thread or source.ts)


def _rules_of(values: Mapping[str, str]) -> list[Rule]:
    if values["stance"] == "none":
        return []
    area = ANY_WORK if values["area"].lower() == ANY_WORK else " ".join(values["area"].split())
    until, since = (date.fromisoformat(day) if (day := values[name]) else None for name in ("until", "since"))
    return [
        Rule(person, values["stance"] == "on", area, until, since) for person in values["people"].split(",")
    ]
