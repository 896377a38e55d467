"""Decisions: recorded, listed, replaced and withdrawn."""

from collections.abc import Sequence

from bot.adapters.slack.actions import Action, Form
from bot.adapters.slack.blocks import actions, button, context, message, note, section
from bot.adapters.slack.formatter import Formatter, count
from bot.adapters.slack.forms import View, field, form, text_box
from bot.core.origins import Origin
from bot.core.posts import Block, Message
from bot.tracking.decisions import Decision

LONGEST_DECISION = 2000
PAGE = 12


def recorded(fmt: Formatter, decision: Decision, replaces: Decision | None = None) -> Message:
    """The post of a decision. One that no longer stands says so, since answers link to this message."""
    lines = [f"It replaces {fmt.quote(replaces.text)} ({fmt.link(replaces.source)})."] if replaces else []
    if rule := decision.rule:
        stance = "suggest {} first for" if rule.keeps_on else "not suggest {} for"
        until = f" until {fmt.day(rule.until)}" if rule.until else ""
        area = f"{fmt.tag(Origin.WORDS, decision.text)}“{fmt.prose(rule.area)}”"
        lines.append(
            f"I take this as a standing rule: I will {stance.format(fmt.name(rule.person))} {area}{until}."
        )
    if not decision.standing:
        lines = [
            f":no_entry_sign: This decision has been {'replaced' if decision.replaced_by else 'withdrawn'}."
        ]
    return message(
        section(
            f":scales: {fmt.name(decision.by)} decided:", f"&gt; {fmt.words(decision.text, LONGEST_DECISION)}"
        ),
        context(*lines or ["I'll remember it, and bring it up when it bears on a task or a question."]),
        _buttons(decision) if decision.standing else None,
    )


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


def _buttons(decision: Decision) -> Block:
    return actions(
        button("Replace", Action.REWRITE_DECISION, decision.id),
        button("Withdraw", Action.WITHDRAW_DECISION, decision.id),
    )
