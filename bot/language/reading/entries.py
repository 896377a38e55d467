"""Sorting a message's lines into entries: each with its section, and the lines nested under it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bot.language.cues import cue, pattern, plain
from bot.language.reading.parts import ANSWERS, Certainty, Part, Section

MAX_DEPTH = 8
"""Anything nested deeper is read as if it were at this depth."""


@dataclass
class Entry:
    """One line of an update, with its section and the lines nested under it."""

    section: Section
    text: str
    heading: str = ""
    """The folded label of the heading above it."""
    bullet: bool = False
    struck: bool = False
    certainty: Certainty = Certainty.KNOWN
    children: list["Entry"] = field(default_factory=list)


def _is_label(text: str) -> bool:
    return text.rstrip("*_").endswith((":", "：")) or text.startswith("#") or text[:1] == text[-1:] == "*"


def _depth(part: Part) -> int:
    """How deeply a part is nested. A bullet is deeper than a label at the same indent, and level with other lines."""
    is_label = not part.line.bullet and _is_label(part.text)
    return 2 * part.line.indent + (not is_label)


def _leaves(part: Part, opener: Part, first: Part | None) -> bool:
    """Whether `part` is no longer under the heading of `opener`, whose first entry is `first`."""
    line, is_blockers = part.line, opener.heading is not None and opener.heading.section is Section.BLOCKER
    if first is None:
        return is_blockers and line.after_gap and not line.bullet and opener.line.bullet
    if line.indent > opener.line.indent or (line.bullet and not opener.line.bullet):
        return False
    if not is_blockers:
        return line.after_gap and not line.bullet and not _is_label(part.text)
    # A wrong blocker is a public claim, so that section ends at the first change of shape.
    changes_shape = (line.bullet, line.indent) != (first.line.bullet, first.line.indent)
    return first is opener or line.after_gap or changes_shape or _is_label(part.text)


def _within(part: Part, opener: Part) -> Part:
    """The part as it reads inside a list, which a bullet such as "Misc" or "Note: …" does not end."""
    heading, line = part.heading, part.line
    is_inside = line.bullet and (line.indent > opener.line.indent or not opener.line.bullet)
    if heading and is_inside and heading.weak and part.text and part.written.startswith("["):
        return Part(line, part.written, part.written)  # "[WIP] seat map" is a title.
    if not (heading and is_inside) or heading.section in ANSWERS:
        return part
    if part.text and heading.section is not Section.PROSE:
        return replace(part, heading=None, mark=heading.section)
    return Part(line, part.written, part.written)


def _says_when_back(text: str, absence: str) -> bool:
    """Whether a line such as "Back Monday" completes the one before it."""
    is_a_return = len(text) < 40 and pattern("(?:{grammar.lead_in} ){0,3}{period.back} ").match(plain(text))
    return bool(is_a_return and len(absence) < 300 and cue("away.any").search(plain(absence)))


def entries_of(parts: Sequence[Part]) -> list[Entry]:
    """Arrange a message's parts as a tree of entries. A heading with nothing under it gives an entry with no text."""
    entries: list[Entry] = []
    parents: list[tuple[int, Entry]] = []
    opener: Part | None = None
    first: Part | None = None
    for part in parts:
        part = _within(part, opener) if opener else part
        line, depth = part.line, _depth(part)
        if parents and not part.heading and _says_when_back(part.text, parents[-1][1].text):
            parents[-1][1].text += f", {part.text}"
            continue
        while parents and (parents[-1][0] >= depth or len(parents) >= MAX_DEPTH):
            parents.pop()
        # "Next: tests" nested under a task speaks for itself, and not for the lines after it.
        is_nested = bool(parents and part.text and line.bullet and parents[-1][1].bullet)
        if part.heading and not is_nested:
            opener, first, parents = part, None, []
            entries.append(Entry(part.heading.section, "", part.heading.label))
        elif opener and not parents and _leaves(part, opener, first):
            opener = None
        if not part.text:
            continue
        heading = part.heading or (opener.heading if opener else None)
        section = heading.section if heading else Section.PROSE
        if parents and not part.heading:
            section = parents[-1][1].section
        if first is None and entries and not entries[-1].text and opener:
            entries.pop()
        first = first or part
        is_bullet = line.bullet and not part.heading
        entry = Entry(
            _marked(section, part.mark), part.text, heading.label if heading else "", is_bullet, line.struck
        )
        entry.certainty = heading.certainty if heading else Certainty.KNOWN
        (parents[-1][1].children if parents else entries).append(entry)
        parents.append((depth, entry))
    return entries


def _marked(section: Section, mark: Section | None) -> Section:
    """The section of a line, once its check box or emoji is taken into account."""
    if mark is None or (section is Section.BLOCKER and mark is Section.DOING):
        return section
    return mark
