"""The answer to "who should take this?"."""

from bot.adapters.slack.blocks import context, message, section
from bot.adapters.slack.caveats import MEMORY_BEHIND, MODEL_WORDS, PLAIN_WORDS
from bot.adapters.slack.formatter import Formatter, listed
from bot.core.origins import Origin
from bot.core.posts import Block, Message, PostKind
from bot.core.work import NOBODY, Work
from bot.features.assign import track_record_views
from bot.features.assign.button_views import has_it_already, verdict_block
from bot.features.assign.rules import Advice, Candidate
from bot.tracking.facts import Fact, Status
from bot.tracking.fit import Confidence
from bot.tracking.proposals import Proposal
from bot.tracking.track_record import TrackRecords

EVIDENCE_SHOWN = 3
DECISIONS_SHOWN = 3
ROOM_SHOWN = 5
NOBODY_FITS = "A language model weighed each person's work, and found none of this kind."

_HEADLINES = {
    Confidence.HIGH: "*{}* should take this.",
    Confidence.MEDIUM: "*{}* looks like the best fit.",
    Confidence.LOW: "*{}* could take this, but I'm not sure.",
}


def task_posted(fmt: Formatter, proposal: Proposal) -> Message:
    """The post that puts a task to the channel and starts its thread."""
    task = f"&gt; {fmt.words(proposal.text, 1000)}{fmt.due(proposal.due)}"
    return message(section(f"{fmt.name(proposal.asked_by)} is looking for someone to take this:", task))


def recommendation(
    fmt: Formatter,
    proposal: Proposal,
    advice: Advice,
    records: TrackRecords,
    memory_behind: bool,
    held: Work | None = None,
) -> Message:
    """The recommended owner, with the evidence and the buttons. `held` is the task, if someone has it already."""
    offer = "If it should be handed over:" if advice.owner else "To hand it over, pick someone."
    return message(
        section(f"{has_it_already(fmt, held)} {offer}") if held else None,
        *_reasoning(fmt, proposal, advice, records, memory_behind, is_held=held is not None),
        verdict_block(fmt, proposal),
        kind=PostKind.ASSIGN,
        claims={"owner": advice.owner.person if advice.owner else None},
    )


def track_record_note(fmt: Formatter, advice: Advice, records: TrackRecords) -> Message | None:
    blocks = _track_record(fmt, advice, records)
    return message(*blocks) if blocks else None


def in_private(
    fmt: Formatter, proposal: Proposal, advice: Advice, records: TrackRecords, memory_behind: bool
) -> Message:
    """The recommendation without buttons, since nobody is given work out of the team's sight."""
    next_step = context(f"To put this to the team, use `{fmt.commands.assign}`.")
    return message(
        *_reasoning(fmt, proposal, advice, records, memory_behind),
        *_track_record(fmt, advice, records),
        next_step,
    )


def credentials(fmt: Formatter, fact: Fact) -> str:
    """What a piece of evidence says of its candidate, without their name."""
    if fact.status is Status.DECIDED:
        return f"has this area by a decision ({fmt.cite(fact)})"
    return fmt.fact_without_person(fact)


def _track_record(fmt: Formatter, advice: Advice, records: TrackRecords) -> list[Block]:
    person = advice.owner.person if advice.owner else ""
    return track_record_views.in_private(fmt, person, records.get(person))


def _reasoning(
    fmt: Formatter,
    proposal: Proposal,
    advice: Advice,
    records: TrackRecords,
    memory_behind: bool,
    is_held: bool = False,
) -> list[Block | None]:
    owner = advice.owner
    cited = {fact for claim in advice.reasons for fact in claim.cites} | set(owner.evidence if owner else ())
    decisions = [f":scales: {fmt.fact(fact)}" for fact in advice.decisions if fact not in cited]
    footer = [f"Confidence: {advice.confidence}."] if owner else []
    footer.append(MODEL_WORDS if advice.reasons else NOBODY_FITS if advice.is_the_models else PLAIN_WORDS)
    return [
        _owner(fmt, proposal.text, advice, owner, records) if owner else _nobody(fmt, advice, is_held),
        _lines([*_others(fmt, advice), *([] if is_held else _already_open(fmt, proposal))]),
        _lines(decisions[:DECISIONS_SHOWN]),
        context(" ".join(footer), *[MEMORY_BEHIND] * memory_behind),
    ]


def _owner(fmt: Formatter, task: str, advice: Advice, owner: Candidate, records: TrackRecords) -> Block:
    facts = [
        fmt.fact(f) if f.status is Status.DECIDED else _capital(fmt.fact_without_person(f))
        for f in owner.evidence[:EVIDENCE_SHOWN]
    ]
    # The model's reasons can repeat the task.
    reasons = [fmt.tag(Origin.WORDS, task) + each for each in fmt.claims(advice.reasons)] or facts
    went_well = track_record_views.went_well(fmt, records.get(owner.person))
    name = fmt.name(owner.person)
    caveat = (
        f"{name} {fmt.obstacle(owner.obstacle)}, but nobody who is free fits as well"
        if owner.obstacle
        else ""
    )
    lines = filter(None, [*reasons, went_well, f"Load: {fmt.load(owner.person)}", caveat])
    return section(_HEADLINES[advice.confidence].format(name), *(f"• {line}" for line in lines))


def _nobody(fmt: Formatter, advice: Advice, is_held: bool) -> Block:
    anyone = "anyone else" if is_held else "anyone here"
    headline = (
        "*Nobody who has done work like this can take it now.*"
        if advice.passed_over
        else f"*I have no evidence that {anyone} has done work like this,* so I won't guess."
    )
    room = listed(f"{fmt.name(person)} ({fmt.load(person)})" for person in advice.with_room[:ROOM_SHOWN])
    return section(headline, f"Who has room: {room}." if room else "I know of nobody with room right now.")


def _others(fmt: Formatter, advice: Advice) -> list[str]:
    lines = []
    if second := advice.runner_up:
        state = fmt.obstacle(second.obstacle) if second.obstacle else f"has {fmt.load(second.person)}"
        lines.append(f"*Runner-up:* {_credentials(fmt, second)}, and {state}.")
    for expert in advice.passed_over[:3]:
        if expert.obstacle:
            lines.append(f"*Passed over:* {_credentials(fmt, expert)}, but {fmt.obstacle(expert.obstacle)}.")
    if pairing := advice.pairing:
        lines.append(
            f"*Worth pairing:* only {fmt.name(pairing.expert)} has reported work in this area. "
            f"{fmt.name(pairing.learner)} has room to join in ({fmt.load(pairing.learner)})."
        )
    return lines


def _already_open(fmt: Formatter, proposal: Proposal) -> list[str]:
    ids = proposal.takes_over.item_ids if proposal.takes_over else ()
    return [
        f"*Already open:* this looks like {fmt.name(work.owner)}'s {fmt.quote(work.text)} "
        f"({fmt.link(work.latest)}). Giving it to someone else hands that over."
        for work in fmt.team.work
        if work.id in ids and work.owner != NOBODY
    ]


def _credentials(fmt: Formatter, candidate: Candidate) -> str:
    return f"{fmt.name(candidate.person)} {credentials(fmt, candidate.evidence[0])}"


def _lines(lines: list[str]) -> Block | None:
    return section(*lines) if lines else None


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
