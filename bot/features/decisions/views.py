"""Decisions: recorded, listed, replaced and withdrawn."""

from collections.abc import Sequence

from bot.adapters.slack.actions import Action, Form
from bot.adapters.slack.blocks import actions, button, context, message, note, section
from bot.adapters.slack.formatter import Formatter, count
from bot.adapters.slack.forms import View, field, form, text_box
from bot.core.posts import Block, Message
from bot.core.text import mentioned
from bot.features.decisions.rule_views import NOT_A_RULE, make_it_a_rule, understood
from bot.language.people import with_bare_names
from bot.language.standing_rules import is_worded_as_a_rule
from bot.tracking.decisions import Decision

LONGEST_DECISION = 2000
PAGE = 12
_REMEMBERED = "I'll remember it, and bring it up when it bears on a task or a question."


def recorded(fmt: Formatter, decision: Decision, replaces: Decision | None = None) -> Message:
    """The post of a decision. One that no longer stands says so, since answers link to this message."""
    lines = [f"It replaces {fmt.quote(replaces.text)} ({fmt.link(replaces.source)})."] if replaces else []
    rules, corrections = understood(fmt, decision)
    lines += rules
    if not rules and _may_be_meant_as_a_rule(fmt, decision):
        lines += [_REMEMBERED, NOT_A_RULE]
        corrections = [make_it_a_rule(decision)]
    if not decision.standing:
        lines = [
            f":no_entry_sign: This decision has been {'replaced' if decision.replaced_by else 'withdrawn'}."
        ]
    return message(
        section(
            f":scales: {fmt.name(decision.by)} decided:", f"&gt; {fmt.words(decision.text, LONGEST_DECISION)}"
        ),
        context(*lines or [_REMEMBERED]),
        _buttons(decision, *corrections) if decision.standing else None,
    )


def corrected(fmt: Formatter, decision: Decision, person: str) -> Message:
    rules = understood(fmt, decision)[0]
    return message(section(f"{fmt.name(person)} corrected this.", *rules or ["It is no standing rule now."]))


def resembles(fmt: Formatter, new: Decision, old: Decision) -> Message:
    """The question of whether a new decision replaces an older one."""
    return message(
        section("Does this replace an earlier decision?", f"&gt; {_line(fmt, old)}"),
        actions(
            button("Replace it", Action.REPLACE_DECISION, old.id, new.id, "primary"),
            button("Keep both", Action.KEEP_BOTH, old.id),
        ),
    )


def listing(fmt: Formatter, decisions: Sequence[Decision], page: int = 1) -> Message:
    """One page of the standing decisions, each with its buttons."""
    shown = decisions[(page - 1) * PAGE : page * PAGE]
    if not shown:
        problem = "There are no more decisions." if decisions else "No decisions stand in this channel."
        return note(f"{problem} Record one with `{fmt.commands.decide} what was decided, and why`.")
    more = f"For older ones: `{fmt.commands.pm} decisions {page + 1}`."
    return message(
        section(f"*{count(len(decisions), 'standing decision')}*, newest first"),
        *(block for decision in shown for block in (section(_line(fmt, decision)), _buttons(decision))),
        context(more) if len(decisions) > page * PAGE else None,
    )


def withdrawn(fmt: Formatter, decision: Decision, person: str) -> Message:
    return note(
        f"{fmt.name(person)} withdrew this decision ({fmt.link(decision.source)}). I won't use it again."
    )


def rewrite_form(decision: Decision, text: str) -> View:
    box = field("text", "What holds now?", text_box(text, longest=LONGEST_DECISION))
    return form(Form.DECISION, decision.id, "Replace a decision", "Replace", box)


def _line(fmt: Formatter, decision: Decision) -> str:
    return f"{fmt.words(decision.text, 400)} ({fmt.name(decision.by)}, {fmt.link(decision.source)})"


def _may_be_meant_as_a_rule(fmt: Formatter, decision: Decision) -> bool:
    named, namesakes = with_bare_names(decision.text, fmt.team.people.values())
    return bool(mentioned(named) or namesakes) or is_worded_as_a_rule(named)


def _buttons(decision: Decision, *more: Block) -> Block:
    return actions(
        *more,
        button("Replace", Action.REWRITE_DECISION, decision.id),
        button("Withdraw", Action.WITHDRAW_DECISION, decision.id),
    )
