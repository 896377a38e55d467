"""A briefing, cut to what is read at a glance, or whole."""

from collections.abc import Sequence

from bot.adapters.slack.actions import Action
from bot.adapters.slack.blocks import actions, button, context, length_as_read, sections
from bot.adapters.slack.formatter import Formatter
from bot.core.origins import Origin
from bot.core.posts import Block
from bot.features.briefings.models import Briefing, Line, Section, Wanted
from bot.language.asking import Intent

ROOM = 1440
MOST_WHEN_WHOLE = 15
LONGEST_OPENING = 600
QUOTE, IN_A_QUESTION, WHEN_WHOLE = 105, 45, 300


def briefing(
    fmt: Formatter, wanted: Wanted, made: Briefing, whole: bool, is_weekly: bool
) -> list[Block | None]:
    """The blocks of one channel's briefing."""
    shown = [each for each in made.sections if each.lines or each.if_empty]
    lines = [[_line(fmt, line, whole) for line in each.lines[:MOST_WHEN_WHOLE]] for each in shown]
    title = f"*{fmt.prose(made.title)}* · <#{fmt.team.channel.id}>"
    counts = (
        [len(each) for each in lines] if whole else _shares(title, shown, lines, len(fmt.team.channel.name))
    )
    text = [title]
    for section, entries, number in zip(shown, lines, counts, strict=True):
        text += [_heading(section, number), *entries[:number]]
    subject = ",".join([fmt.team.channel.id, wanted.kind, wanted.days.first.isoformat(), wanted.person])
    buttons = [button("Show all", Action.WHOLE_BRIEFING, subject)] * (counts != [len(each) for each in lines])
    if wanted.kind is Intent.REPORT:
        label, choice = ("Stop sending this weekly", "off") if is_weekly else ("Send me this weekly", "on")
        buttons.append(button(label, Action.WEEKLY_UPDATE, fmt.team.channel.id, choice))
    faults = fmt.tracker_ages(only_faults=True)
    return [*sections(text), context(*faults) if faults else None, actions(*buttons) if buttons else None]


def _shares(title: str, shown: Sequence[Section], lines: Sequence[Sequence[str]], spent: int) -> list[int]:
    """How many entries each section gets. All get their least in turn, and then more while there is room."""
    room = ROOM - spent - length_as_read("\n".join([title, *(_heading(each, 0) for each in shown)]))
    counts = [0] * len(shown)
    turns = sorted(
        (max(0, number + 1 - section.least), number, at)
        for at, section in enumerate(shown)
        for number in range(len(lines[at]))
    )
    for _, number, at in turns:
        if counts[at] == number and (size := length_as_read(lines[at][number]) + 1) <= room:
            counts[at], room = number + 1, room - size
    return counts


def _heading(section: Section, shown: int) -> str:
    if not section.lines:
        return f"*{section.heading}:* {section.if_empty}"
    return f"*{section.heading}*" + f" ({shown} of {len(section.lines)})" * (shown < len(section.lines))


def _line(fmt: Formatter, line: Line, whole: bool) -> str:
    fact, before = line.fact, fmt.prose(line.before, LONGEST_OPENING)
    if fact is None:
        return f"• {fmt.resting_on(line.resting_on)}{before}"
    limit = WHEN_WHOLE if whole else IN_A_QUESTION if line.refers_back else QUOTE
    quote = f"“{fmt.tag(Origin.WORDS, fact.text)}{fmt.prose(fact.words, limit)}”"
    if line.refers_back:
        return f"• {before} {quote}{line.after}"
    said = f"{quote}{fmt.due(fact.due)} ({fmt.cite(fact)})" if line.brief else fmt.fact(fact, limit)
    said += line.after
    if line.suggested:
        said += f". Try {fmt.name(line.suggested.person)}, who {fmt.fact_without_person(line.suggested, IN_A_QUESTION)}"
    if line.latest:
        words = fmt.tag(Origin.WORDS, line.latest.text) + fmt.prose(line.latest.words, limit)
        said += f". Latest: “{words}”"
    return " ".join(filter(None, ("•", fmt.resting_on(line.resting_on) + before, said)))
