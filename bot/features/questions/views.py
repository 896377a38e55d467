"""The answer to a question."""

from collections.abc import Sequence
from dataclasses import replace

from bot.adapters.slack.blocks import context, escape, message, section, sections
from bot.adapters.slack.caveats import MEMORY_BEHIND, MODEL_WORDS, PLAIN_WORDS
from bot.adapters.slack.formatter import Formatter, listed
from bot.core.origins import Origin
from bot.core.posts import Message, PostKind
from bot.features.questions.models import Answer

FACTS_SHOWN = 12


def answer(fmt: Formatter, found: Answer) -> Message:
    task = fmt.tag(Origin.WORDS, found.task)
    lines = [task + fmt.prose(found.lead, 400)] if found.lead else []
    if found.claims:
        question = fmt.tag(Origin.MESSAGE, found.asked_in) + fmt.tag(Origin.AUTHOR, found.asked_by)
        lines.append(task + question + " ".join(fmt.claims(found.claims)))
    else:
        lines += [f"• {fmt.fact(fact)}" for fact in found.facts[:FACTS_SHOWN]]
        if (more := len(found.facts) - FACTS_SHOWN) > 0:
            lines.append(f"…and {more} more. Name a person, a topic or a day to narrow it down.")
    lines += [f"• {fmt.name(each.person)} {fmt.obstacle(each)}" for each in found.obstacles]
    lines += [f"• {fmt.name(person)} is away {fmt.period(period)}" for person, period in found.absences]
    lines += [f"• {fmt.name(person)}: {fmt.load(person)}" for person in found.loads]
    footer = [MODEL_WORDS if found.claims else PLAIN_WORDS] * bool(found.facts)
    footer += [MEMORY_BEHIND] * found.memory_behind
    return message(
        *sections(["I have nothing on that."] if found.is_empty else lines),
        context(*footer) if footer else None,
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
