"""Decisions: recorded, listed, replaced and withdrawn."""

from collections.abc import Sequence

from bot.adapters.slack.actions import Action, Form
from bot.adapters.slack.blocks import actions, button, context, message, note, section
from bot.adapters.slack.formatter import Pen, count
from bot.adapters.slack.forms import View, field, form, text_box
from bot.core.origins import Origin
from bot.core.posts import Block, Message
from bot.tracking.decisions import Decision

LONGEST_DECISION = 2000
PAGE = 12


def recorded(pen: Pen, decision: Decision, replaces: Decision | None = None) -> Message:
    """A decision that no longer stands says so, since answers link to this message."""
    lines = [f"It replaces {pen.quote(replaces.text)} ({pen.link(replaces.source)})."] if replaces else []
    if rule := decision.rule:
        stance = "suggest {} first for" if rule.keeps_on else "not suggest {} for"
        until = f" until {pen.day(rule.until)}" if rule.until else ""
        area = f"{pen.tag(Origin.WORDS, decision.text)}“{pen.prose(rule.area)}”"
        lines.append(
            f"I take this as a standing rule: I will {stance.format(pen.name(rule.person))} {area}{until}."
        )
    if not decision.standing:
        lines = [
            f":no_entry_sign: This decision has been {'replaced' if decision.replaced_by else 'withdrawn'}."
        ]
    return message(
        section(
            f":scales: {pen.name(decision.by)} decided:", f"&gt; {pen.words(decision.text, LONGEST_DECISION)}"
        ),
        context(*lines or ["I'll remember it, and bring it up when it bears on a task or a question."]),
        _buttons(decision) if decision.standing else None,
    )


def resembles(pen: Pen, new: Decision, old: Decision) -> Message:
    return message(
        section("Does this replace an earlier decision?", f"&gt; {_line(pen, old)}"),
        actions(
            button("Replace it", Action.REPLACE_DECISION, old.id, new.id, "primary"),
            button("Keep both", Action.KEEP_BOTH, old.id),
        ),
    )


def listing(pen: Pen, decisions: Sequence[Decision], page: int = 1) -> Message:
    shown = decisions[(page - 1) * PAGE : page * PAGE]
    if not shown:
        problem = "There are no more decisions." if decisions else "No decisions stand in this channel."
        return note(f"{problem} Record one with `{pen.commands.decide} what was decided, and why`.")
    more = f"For older ones: `{pen.commands.pm} decisions {page + 1}`."
    return message(
        section(f"*{count(len(decisions), 'standing decision')}*, newest first"),
        *(block for decision in shown for block in (section(_line(pen, decision)), _buttons(decision))),
        context(more) if len(decisions) > page * PAGE else None,
    )


def withdrawn(pen: Pen, decision: Decision, person: str) -> Message:
    return note(
        f"{pen.name(person)} withdrew this decision ({pen.link(decision.source)}). I won't use it again."
    )


def rewrite_form(decision: Decision, text: str) -> View:
    box = field("text", "What holds now?", text_box(text, longest=LONGEST_DECISION))
    return form(Form.DECISION, decision.id, "Replace a decision", "Replace", box)


def _line(pen: Pen, decision: Decision) -> str:
    return f"{pen.words(decision.text, 400)} ({pen.name(decision.by)}, {pen.link(decision.source)})"


def _buttons(decision: Decision) -> Block:
    return actions(
        button("Replace", Action.REWRITE_DECISION, decision.id),
        button("Withdraw", Action.WITHDRAW_DECISION, decision.id),
    )
