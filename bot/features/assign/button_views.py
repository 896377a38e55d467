"""The buttons under a suggestion, and what is said once someone has decided."""

from collections.abc import Sequence

from bot.adapters.slack.actions import Action, Form
from bot.adapters.slack.blocks import actions, button, context, message, note, person_menu, section
from bot.adapters.slack.formatter import Formatter
from bot.adapters.slack.forms import View, field, form, text_box
from bot.core.posts import Block, Message
from bot.core.work import NOBODY, Work
from bot.features.assign import track_record_views
from bot.tracking.availability import Obstacle
from bot.tracking.proposals import Proposal, Verdict
from bot.tracking.track_record import TrackRecord

LONGEST_REASON = 300


def verdict_block(fmt: Formatter, proposal: Proposal) -> Block:
    """The buttons under an open proposal, or the verdict in their place once there is one."""
    by = fmt.name(proposal.decided_by or "")
    if proposal.is_open:
        suggested = proposal.suggested if proposal.verdict is Verdict.PENDING else None
        accept = [button("Accept", Action.ACCEPT, proposal.id, suggested, "primary")] if suggested else []
        pick = person_menu("Pick someone else", Action.PICK, proposal.id)
        block = actions(*accept, pick, button("Dismiss", Action.DISMISS, proposal.id))
    elif proposal.owner:
        block = context(f":white_check_mark: {by} gave this to *{fmt.name(proposal.owner)}*.")
    else:
        block = context(f"Dismissed by {by}. It counts against nobody, and I won't bring it up again.")
    return block | {"block_id": _block_id(proposal)}


def with_verdicts(fmt: Formatter, blocks: Sequence[Block], proposals: Sequence[Proposal]) -> Message:
    """A posted message, with its buttons brought up to date."""
    current = {_block_id(proposal): verdict_block(fmt, proposal) for proposal in proposals}
    if not any(proposal.is_open and proposal.suggested for proposal in proposals):
        blocks = [block for block in blocks if block.get("block_id") != Action.ACCEPT_PLAN]
    return message(*(current.get(block.get("block_id", ""), block) for block in blocks))


def remembered(fmt: Formatter, proposal: Proposal, owner: str) -> Message:
    """The confirmation of who has a task, and of what the bot learns from that choice."""
    name = fmt.name(owner)
    lesson = f"I'll remember that {name} took this, and follow it in their updates."
    overruled = (
        proposal.suggested if proposal.verdict is Verdict.OVERRIDDEN and not proposal.is_a_stand_in else None
    )
    if overruled:
        lesson = f"I'll remember that you chose {name} over {fmt.name(overruled)}, and favour {name} for work like it."
    return message(
        section(f"*{name}* has it{fmt.due(proposal.due)}.{_hand_over(fmt, proposal)} {lesson}"),
        actions(button("Add a reason", Action.GIVE_REASON, proposal.id)) if overruled else None,
    )


def given(fmt: Formatter, proposal: Proposal, owner: str) -> Message:
    """The announcement of a task that was given to a named person."""
    return message(
        section(
            f"{fmt.name(proposal.asked_by)} gave *{fmt.name(owner)}* a task:",
            f"&gt; {fmt.words(proposal.text, 1000)}{fmt.due(proposal.due)}",
        ),
        context(f"Recorded as a decision.{_hand_over(fmt, proposal)} I'll follow it in their updates."),
    )


def warning(
    fmt: Formatter, owner: str, obstacle: Obstacle | None, record: TrackRecord | None
) -> Message | None:
    """The private word on what is in a new owner's way and on how such work went before, if there is any."""
    blocks = track_record_views.in_private(fmt, owner, record)
    if obstacle:
        blocks.insert(
            0, section(f":warning: That is recorded, but {fmt.name(owner)} {fmt.obstacle(obstacle)}.")
        )
    return message(*blocks) if blocks else None


def has_it_already(fmt: Formatter, work: Work) -> str:
    return f"*{fmt.name(work.owner)} has this already*{fmt.due(work.due)} ({fmt.link(work.first)})."


def taken_meanwhile(fmt: Formatter, proposal: Proposal, work: Work, owner: str) -> Message:
    question = f"Accept to hand it over to {fmt.name(owner)}, or dismiss this to leave it there."
    return message(section(f"{has_it_already(fmt, work)} {question}"), verdict_block(fmt, proposal))


def you_have_it(fmt: Formatter, proposal: Proposal, blockers: Sequence[Work] = ()) -> Message:
    """The direct message that tells an owner of their new task, and lets them decline it."""
    by = fmt.name(proposal.decided_by or proposal.asked_by)
    return message(
        section(
            f"{by} gave you a task in <#{proposal.channel}> ({fmt.link(proposal.source)}):",
            f"&gt; {fmt.words(proposal.text, 1000)}{fmt.due(proposal.due)}",
            *(f"It was held up by {fmt.quote(each.text)} ({fmt.link(each.latest)})." for each in blockers),
        ),
        context("If that suits you, there is nothing to do. If not, decline it."),
        actions(button("Decline", Action.DECLINE, proposal.id)),
    )


def declined(fmt: Formatter, proposal: Proposal, person: str) -> Message:
    """The notice that the owner has declined a task, with the buttons to pick another."""
    back = (
        f"it stays with {fmt.name(proposal.takes_over.owner)}" if proposal.takes_over else "it has no owner"
    )
    headline = f"{fmt.name(person)} can't take {fmt.quote(proposal.text)}, so for now {back}."
    return message(section(headline), verdict_block(fmt, proposal))


def reason_form(proposal: Proposal) -> View:
    hint = "The channel sees this when I advise on similar work, unless it is only about who had the time."
    why = field("reason", "Why this person?", text_box(proposal.reason or "", longest=LONGEST_REASON), hint)
    return form(Form.REASON, proposal.id, "Add a reason", "Save", why)


def reason_noted(proposal: Proposal) -> Message:
    if proposal.is_a_stand_in:
        return note("Noted. That is about who had the time, so this choice won't change whom I suggest next.")
    return note("Noted. I'll weigh that reason when similar work comes up.")


def _hand_over(fmt: Formatter, proposal: Proposal) -> str:
    former = proposal.takes_over.owner if proposal.takes_over else proposal.owner
    return (
        f" This is a hand-over from {fmt.name(former)}."
        if former and former not in (NOBODY, proposal.owner)
        else ""
    )


def _block_id(proposal: Proposal) -> str:
    return f"verdict:{proposal.id}"
