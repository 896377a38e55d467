"""The answer to a question."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.adapters.slack.actions import Action
from bot.adapters.slack.blocks import actions, button, context, escape, length_as_read, message, section
from bot.adapters.slack.caveats import MEMORY_BEHIND, MODEL_WORDS, PLAIN_WORDS
from bot.adapters.slack.formatter import Formatter, listed
from bot.core.posts import Message, PostKind
from bot.features.questions.models import Answer, Worded
from bot.language.questions import in_english
from bot.tracking.excerpts import cut_to
from bot.tracking.facts import UNLINKED, Fact

# With its footer, an answer stays under 1,500 characters.
ROOM = 1270
MOST_EVIDENCE, MOST_LISTED = 5, 10
IN_A_LIST, AS_EVIDENCE = 150, 300
NOTHING = "I have nothing on that."
ENGLISH_ONLY = "Without a language model I understand questions only in English."


def answer(fmt: Formatter, question: str, found: Answer, worded: Worded | None, tags: str = "") -> Message:
    """The answer, then its evidence. `tags` are for a line that may repeat the words of the question."""
    if worded:
        opening, evidence = _worded(fmt, question, found, worded)
    else:
        opening, evidence = _plain(fmt, question, found)
    closing = [f"• {fmt.name(each.person)} {fmt.obstacle(each)}" for each in found.obstacles]
    closing += [f"• {fmt.name(person)}: {fmt.load(person)}" for person in found.loads]
    is_list = found.is_list and not worded
    bullets = [
        f"• {fmt.fact(fact, IN_A_LIST if is_list and not fact.excerpt else AS_EVIDENCE)}" for fact in evidence
    ]
    room = ROOM - length_as_read("\n".join([opening, *closing]))
    shown = _as_many_as_fit(bullets[: MOST_LISTED if is_list else MOST_EVIDENCE], room)
    left_out = len(bullets) - len(shown) if is_list else 0
    more = [f"…and {left_out} more. Name a person, a topic or a day to narrow it down."] * bool(left_out)
    grounds = [*(_cited(worded) if worded else found.facts[: found.quotes_first]), *evidence[: len(shown)]]
    footer = [MODEL_WORDS if worded else PLAIN_WORDS] * bool(grounds) + [MEMORY_BEHIND] * found.memory_behind
    is_from_a_tracker = any(fact.ticket or (fact.source and not fact.source.ts) for fact in grounds)
    footer += fmt.tracker_ages(only_faults=not is_from_a_tracker)
    ids = " ".join(dict.fromkeys(fact.id for fact in grounds if fact.status not in UNLINKED))
    return message(
        section(tags + opening, *shown, *more, *closing),
        context(*footer) if footer else None,
        actions(button("Wrong", Action.WRONG_ANSWER, fmt.team.channel.id, ids)),
        kind=PostKind.ANSWER,
    )


def which_one(fmt: Formatter, people: Sequence[str]) -> Message:
    """The question back to the asker, when a name could mean several people."""
    names = (
        " / ".join(map(escape, (p.name, *p.aliases[:1]))) for p in map(fmt.team.people.__getitem__, people)
    )
    text = f"Do you mean {listed(names, 'or')}? Ask again with an @-mention, and I'll know."
    return message(section(text), kind=PostKind.ANSWER)


def from_channels(answers: Sequence[tuple[str, Message]]) -> Message:
    """One private answer out of several channels' own."""
    parts = (block for channel, each in answers for block in (section(f"*In <#{channel}>*"), *each.blocks))
    quotations = [quotation for _, each in answers for quotation in each.quotations]
    return replace(message(*parts, kind=PostKind.ANSWER), quotations=quotations)


def _plain(fmt: Formatter, question: str, found: Answer) -> tuple[str, Sequence[Fact]]:
    if found.is_empty:
        return NOTHING + f" {ENGLISH_ONLY}" * (not in_english(question)), ()
    # A lead can give a date or a count that it has from the first fact.
    lead = fmt.resting_on((*found.facts[:1], *found.about)) + fmt.prose(found.lead, 600)
    if found.quotes_first:
        return f"{lead}{' ' * bool(found.lead)}{fmt.fact(found.facts[0])}", found.facts[1:]
    return lead, found.facts


def _worded(fmt: Formatter, question: str, found: Answer, worded: Worded) -> tuple[str, Sequence[Fact]]:
    if not worded.claims:
        return fmt.prose(worded.unknown, 400) if worded.unknown and not in_english(question) else NOTHING, ()
    sentences = _as_many_as_fit([*fmt.claims(worded.claims), fmt.prose(worded.unknown, 400)], ROOM)
    cited = {
        f.id: cut_to(f, claim.text)
        for claim in worded.claims
        for f in claim.cites
        if f.status not in UNLINKED
    }
    # Where a sentence was dropped, our own findings fill the gap.
    ours = () if worded.is_whole else (fact for fact in found.facts if fact.id not in cited)
    return " ".join(sentences).strip(), [*cited.values(), *ours]


def _cited(worded: Worded) -> list[Fact]:
    return [fact for claim in worded.claims for fact in claim.cites]


def _as_many_as_fit(lines: Iterable[str], room: int) -> list[str]:
    kept = []
    for line in lines:
        if (room := room - length_as_read(line) - 1) < 0:
            break
        kept.append(line)
    return kept
