"""The answer to "who should take this?"."""

from bot.adapters.slack.blocks import context, message, section
from bot.adapters.slack.caveats import MEMORY_BEHIND, MODEL_WORDS, PLAIN_WORDS
from bot.adapters.slack.formatter import Pen, listed
from bot.core.origins import Origin
from bot.core.posts import Block, Message, PostKind
from bot.features.assign.button_views import verdict_block
from bot.features.assign.rules import Advice, Candidate
from bot.tracking.facts import Status
from bot.tracking.fit import Confidence
from bot.tracking.proposals import Proposal

EVIDENCE_SHOWN = 3
DECISIONS_SHOWN = 3
ROOM_SHOWN = 5

_HEADLINES = {
    Confidence.HIGH: "*{}* should take this.",
    Confidence.MEDIUM: "*{}* looks like the best fit.",
    Confidence.LOW: "*{}* could take this, but I'm not sure.",
}


def task_posted(pen: Pen, proposal: Proposal) -> Message:
    task = f"&gt; {pen.words(proposal.text, 1000)}{pen.due(proposal.due)}"
    return message(section(f"{pen.name(proposal.asked_by)} is looking for someone to take this:", task))


def recommendation(pen: Pen, proposal: Proposal, advice: Advice, memory_behind: bool) -> Message:
    return message(
        *_reasoning(pen, proposal, advice, memory_behind),
        verdict_block(pen, proposal),
        kind=PostKind.ASSIGN,
        claims={"owner": advice.owner.person if advice.owner else None},
    )


def in_private(pen: Pen, proposal: Proposal, advice: Advice, memory_behind: bool) -> Message:
    """Without buttons, since nobody is given work out of the team's sight."""
    next_step = context(f"To put this to the team, use `{pen.commands.assign}`.")
    return message(*_reasoning(pen, proposal, advice, memory_behind), next_step)


def _reasoning(pen: Pen, proposal: Proposal, advice: Advice, memory_behind: bool) -> list[Block | None]:
    owner = advice.owner
    cited = {fact for claim in advice.reasons for fact in claim.cites} | set(owner.evidence if owner else ())
    decisions = [f":scales: {pen.fact(fact)}" for fact in advice.decisions if fact not in cited]
    footer = [f"Confidence: {advice.confidence}."] if owner else []
    footer.append(MODEL_WORDS if advice.reasons else PLAIN_WORDS)
    return [
        _owner(pen, proposal.text, advice, owner) if owner else _nobody(pen, advice),
        _lines([*_others(pen, advice), *_already_open(pen, proposal)]),
        _lines(decisions[:DECISIONS_SHOWN]),
        context(" ".join(footer), *[MEMORY_BEHIND] * memory_behind),
    ]


def _owner(pen: Pen, task: str, advice: Advice, owner: Candidate) -> Block:
    facts = [pen.fact(f) if f.status is Status.DECIDED else _capital(pen.deed(f)) for f in owner.evidence]
    # The model's reasons can repeat the task.
    reasons = [pen.tag(Origin.WORDS, task) + each for each in pen.claims(advice.reasons)] or facts[
        :EVIDENCE_SHOWN
    ]
    name = pen.name(owner.person)
    caveat = (
        f"{name} {pen.obstacle(owner.obstacle)}, but nobody with evidence is free" if owner.obstacle else ""
    )
    lines = filter(None, [*reasons, f"Load: {pen.load(owner.person)}", caveat])
    return section(_HEADLINES[advice.confidence].format(name), *(f"• {line}" for line in lines))


def _nobody(pen: Pen, advice: Advice) -> Block:
    headline = (
        "*Nobody who has done work like this can take it now.*"
        if advice.passed_over
        else "*I have no evidence that anyone here has done work like this,* so I won't guess."
    )
    room = listed(f"{pen.name(person)} ({pen.load(person)})" for person in advice.with_room[:ROOM_SHOWN])
    return section(headline, f"Who has room: {room}." if room else "I know of nobody with room right now.")


def _others(pen: Pen, advice: Advice) -> list[str]:
    lines = []
    if second := advice.runner_up:
        state = pen.obstacle(second.obstacle) if second.obstacle else f"has {pen.load(second.person)}"
        lines.append(f"*Runner-up:* {_credentials(pen, second)}, and {state}.")
    for expert in advice.passed_over[:3]:
        if expert.obstacle:
            lines.append(f"*Passed over:* {_credentials(pen, expert)}, but {pen.obstacle(expert.obstacle)}.")
    if pairing := advice.pairing:
        lines.append(
            f"*Worth pairing:* only {pen.name(pairing.expert)} has reported work in this area. "
            f"{pen.name(pairing.learner)} has room to join in ({pen.load(pairing.learner)})."
        )
    return lines


def _already_open(pen: Pen, proposal: Proposal) -> list[str]:
    ids = proposal.takes_over.item_ids if proposal.takes_over else ()
    return [
        f"*Already open:* this looks like {pen.name(work.owner)}'s {pen.quote(work.text)} "
        f"({pen.link(work.latest)}). Giving it to someone else hands that over."
        for work in pen.team.work
        if work.id in ids
    ]


def _credentials(pen: Pen, candidate: Candidate) -> str:
    best, name = candidate.evidence[0], pen.name(candidate.person)
    if best.status is Status.DECIDED:
        return f"{name} has this area by a decision ({pen.cite(best)})"
    return pen.fact(best)


def _lines(lines: list[str]) -> Block | None:
    return section(*lines) if lines else None


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
