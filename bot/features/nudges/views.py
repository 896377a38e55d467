"""The private messages about workload and hand-overs."""

from bot.adapters.slack.actions import Action
from bot.adapters.slack.blocks import actions, button, context, message, note, section
from bot.adapters.slack.formatter import Formatter
from bot.core.posts import Message, PostKind
from bot.core.work import Work
from bot.tracking.facts import Fact
from bot.tracking.proposals import Proposal


def nudge(fmt: Formatter, person: str, work: Work | None, helper_did: Fact | None) -> Message:
    """The nudge. `work` is the task to hand over if there is a helper, or else the one that could wait."""
    channel, said = fmt.team.channel.id, fmt.team.status(person).said_overloaded
    opening = (
        f"You said that your plate is full ({fmt.link(said)})" if said else f"You have {fmt.load(person)}"
    )
    advice, ask = "It may be worth telling the team what can wait.", []
    if work and helper_did:
        helper = helper_did.person
        advice = (
            f"*{fmt.name(helper)}* could take {fmt.quote(work.text)} ({fmt.link(work.latest)}). "
            f"{fmt.fact(helper_did)}, and has {fmt.load(helper)}."
        )
        ask = [button("Ask them", Action.ASK_HELPER, work.id, helper, "primary")]
    elif work:
        task = f"{fmt.quote(work.text)} ({fmt.link(work.latest)})"
        advice = f"I see nobody free who has done this kind of work. Could {task} wait?"
    return message(
        section(f"{opening} in <#{channel}>.", advice),
        actions(
            *ask,
            button("Not overloaded", Action.NOT_OVERLOADED, channel),
            button("Snooze", Action.SNOOZE_NUDGES, channel),
        ),
        kind=PostKind.NUDGE,
    )


def hand_over_offered(fmt: Formatter, proposal: Proposal) -> Message:
    return message(
        section(
            f"{fmt.name(proposal.asked_by)} asks whether you could take this over in <#{proposal.channel}>:",
            f"&gt; {fmt.words(proposal.text)}{fmt.due(proposal.due)} ({fmt.link(proposal.source)})",
        ),
        context("It is fine to say no. Only the two of you will know."),
        actions(
            button("Accept", Action.TAKE_HAND_OVER, proposal.id, style="primary"),
            button("Decline", Action.REFUSE_HAND_OVER, proposal.id),
        ),
    )


def hand_over_answered(fmt: Formatter, proposal: Proposal) -> Message:
    helper, task = fmt.name(proposal.suggested or ""), fmt.quote(proposal.text)
    if proposal.owner:
        return note(f"{helper} has taken over {task}. It no longer counts towards your load.")
    return note(f"{helper} can't take {task} at the moment, so it stays with you.")


def handed_over(fmt: Formatter, proposal: Proposal) -> Message:
    """The notice to the team that a task has changed hands."""
    helper = fmt.name(proposal.owner or "")
    return note(f"*{helper}* took over {fmt.quote(proposal.text)} from {fmt.name(proposal.asked_by)}.")
