"""The buttons under a suggestion, and what is said once someone has decided."""

from collections.abc import Sequence

from bot.adapters.slack.actions import Action, Form
from bot.adapters.slack.blocks import actions, button, context, message, note, person_menu, section
from bot.adapters.slack.formatter import Pen
from bot.adapters.slack.forms import View, field, form, text_box
from bot.core.posts import Block, Message
from bot.core.work import Work
from bot.tracking.availability import Obstacle
from bot.tracking.proposals import Proposal, Verdict


def verdict_block(pen: Pen, proposal: Proposal) -> Block:
    """The buttons while the question is open, and then the outcome in their place."""
    by = pen.name(proposal.decided_by or "")
    if proposal.is_open:
        suggested = proposal.suggested if proposal.verdict is Verdict.PENDING else None
        accept = [button("Accept", Action.ACCEPT, proposal.id, suggested, "primary")] if suggested else []
        pick = person_menu("Pick someone else", Action.PICK, proposal.id)
        block = actions(*accept, pick, button("Dismiss", Action.DISMISS, proposal.id))
    elif proposal.owner:
        block = context(f":white_check_mark: {by} gave this to *{pen.name(proposal.owner)}*.")
    else:
        block = context(f"Dismissed by {by}. It counts against nobody, and I won't bring it up again.")
    return block | {"block_id": _block_id(proposal)}


def with_verdicts(pen: Pen, blocks: Sequence[Block], proposals: Sequence[Proposal]) -> Message:
    """A posted message, with its buttons brought up to date."""
    current = {_block_id(proposal): verdict_block(pen, proposal) for proposal in proposals}
    if not any(proposal.is_open and proposal.suggested for proposal in proposals):
        blocks = [block for block in blocks if block.get("block_id") != Action.ACCEPT_PLAN]
    return message(*(current.get(block.get("block_id", ""), block) for block in blocks))


def remembered(pen: Pen, proposal: Proposal, owner: str) -> Message:
    name = pen.name(owner)
    lesson = f"I'll remember that {name} took this, and follow it in their updates."
    overruled = proposal.suggested if proposal.verdict is Verdict.OVERRIDDEN else None
    if overruled:
        lesson = f"I'll remember that you chose {name} over {pen.name(overruled)}, and favour {name} for work like it."
    return message(
        section(f"*{name}* has it{pen.due(proposal.due)}.{_hand_over(pen, proposal)} {lesson}"),
        actions(button("Add a reason", Action.GIVE_REASON, proposal.id)) if overruled else None,
    )


def given(pen: Pen, proposal: Proposal, owner: str) -> Message:
    return message(
        section(
            f"{pen.name(proposal.asked_by)} gave *{pen.name(owner)}* a task:",
            f"&gt; {pen.words(proposal.text, 1000)}{pen.due(proposal.due)}",
        ),
        context(f"Recorded as a decision.{_hand_over(pen, proposal)} I'll follow it in their updates."),
    )


def warning(pen: Pen, obstacle: Obstacle) -> Message:
    return note(f":warning: That is recorded, but {pen.name(obstacle.person)} {pen.obstacle(obstacle)}.")


def you_have_it(pen: Pen, proposal: Proposal, blockers: Sequence[Work] = ()) -> Message:
    by = pen.name(proposal.decided_by or proposal.asked_by)
    return message(
        section(
            f"{by} gave you a task in <#{proposal.channel}> ({pen.link(proposal.source)}):",
            f"&gt; {pen.words(proposal.text, 1000)}{pen.due(proposal.due)}",
            *(f"It was held up by {pen.quote(each.text)} ({pen.link(each.latest)})." for each in blockers),
        ),
        context("There is nothing to press if that suits you."),
        actions(button("Decline", Action.DECLINE, proposal.id)),
    )


def declined(pen: Pen, proposal: Proposal, person: str) -> Message:
    back = (
        f"it stays with {pen.name(proposal.takes_over.owner)}" if proposal.takes_over else "it has no owner"
    )
    headline = f"{pen.name(person)} can't take {pen.quote(proposal.text)}, so for now {back}."
    return message(section(headline), verdict_block(pen, proposal))


def reason_form(proposal: Proposal) -> View:
    hint = "The channel sees this when I advise on similar work."
    why = field("reason", "Why this person?", text_box(proposal.reason or "", longest=300), hint)
    return form(Form.REASON, proposal.id, "Add a reason", "Save", why)


def _hand_over(pen: Pen, proposal: Proposal) -> str:
    former = proposal.takes_over.owner if proposal.takes_over else proposal.owner
    return f" This is a hand-over from {pen.name(former)}." if former and former != proposal.owner else ""


def _block_id(proposal: Proposal) -> str:
    return f"verdict:{proposal.id}"
