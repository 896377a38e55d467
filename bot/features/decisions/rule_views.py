"""How a standing rule was understood, and the form that corrects it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.adapters.slack.actions import Action, Form
from bot.adapters.slack.blocks import button
from bot.adapters.slack.formatter import Formatter, listed
from bot.adapters.slack.forms import View, date_picker, field, form, one_of, people_picker, text_box
from bot.core.origins import Origin
from bot.core.posts import Block
from bot.core.roles import ANY_WORK, Rule
from bot.tracking.decisions import Decision

MOST_SHOWN = 3
LONGEST_AREA = 150
NOT_A_RULE = "I did not take this as a rule on who does which work, so it keeps nobody on or off a task."


def alike(rules: Sequence[Rule]) -> list[list[Rule]]:
    """The rules, grouped with those that say the same of other people."""
    groups: dict[Rule, list[Rule]] = {}
    for rule in rules:
        groups.setdefault(replace(rule, person=""), []).append(rule)
    return list(groups.values())


def understood(fmt: Formatter, decision: Decision) -> tuple[list[str], list[Block]]:
    """A sentence for each of a decision's rules, and the buttons that correct them."""
    groups = alike(decision.rules)
    lines = [f"I take this as a standing rule: {_in_words(fmt, decision, group)}." for group in groups]
    labels = (
        ["Correct the rule"] if len(groups) == 1 else [f"Correct rule {n + 1}" for n in range(len(groups))]
    )
    return lines, [
        button(label, Action.CORRECT_RULE, f"{decision.id},{number}")
        for number, label in enumerate(labels[:MOST_SHOWN])
    ]


def make_it_a_rule(decision: Decision) -> Block:
    return button("Make it a rule", Action.CORRECT_RULE, f"{decision.id},0")


def rule_form(subject: str, group: Sequence[Rule], people: Sequence[str]) -> View:
    """The form for one rule. `people` fill it when there is no rule yet."""
    rule = group[0] if group else Rule("", keeps_on=False, area="")
    stances = {"off": "Do not suggest them", "on": "Suggest them first", "none": "This is no rule"}
    return form(
        Form.RULE,
        subject,
        "Standing rule",
        "Save",
        field("people", "Who?", people_picker([each.person for each in group] or people), optional=True),
        field("stance", "What should I do?", one_of(stances, "on" if rule.keeps_on else "off")),
        field(
            "area",
            "For which work?",
            text_box(rule.area, LONGEST_AREA, multiline=False),
            f"Such as “billing, refunds”, or “{ANY_WORK}”. A task need not use these words.",
            optional=True,
        ),
        field("since", "From", date_picker(rule.since), "Empty means from today.", optional=True),
        field("until", "Up to and including", date_picker(rule.until), "Empty means no end.", optional=True),
    )


def _in_words(fmt: Formatter, decision: Decision, group: Sequence[Rule]) -> str:
    rule = group[0]
    who = listed((fmt.name(each.person) for each in group), "and" if rule.keeps_on else "or")
    stance = f"suggest {who} first" if rule.keeps_on else f"not suggest {who}"
    area = ANY_WORK if rule.area == ANY_WORK else f"“{fmt.prose(rule.area)}”"
    since = f" from {fmt.day(rule.since)}" if rule.since else ""
    until = fmt.day(rule.until) if rule.until else "it is withdrawn"
    return f"I will {stance} for {fmt.tag(Origin.WORDS, decision.text)}{area}{since} until {until}"
