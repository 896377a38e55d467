"""Headings, and the check boxes and emoji that stand in for them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from bot.core.calendar import WEEK
from bot.core.channels import Questions
from bot.language.cues import pattern, plain
from bot.language.dates.grammar import named_days
from bot.language.dates.names import ANY_WEEKDAY
from bot.language.reading.lines import Line, lines_of
from bot.language.reading.parts import ANSWERS, Heading, Part, Section
from bot.language.reading.questions import with_form_headings

_LABELS = "|".join(
    [f"(?P<{section}>{{headings.{section}}})" for section in Section]
    + [
        f"(?P<weak_{section}>{{weak_headings.{section}}})"
        for section in ("done", "doing", "blocker", "other")
    ]
)
_AND_ANOTHER = r"(?<=[a-z]{3}) ?(?:/|&|and |or ) ?[a-z]+(?: [a-z]+)?"
_QUALIFIER = r" ?\([^()]{1,30}\)|,? [\d/.-]{3,10}"
_LABEL = rf"(?:{_LABELS})(?:{_AND_ANOTHER})?(?:{_QUALIFIER})?"
_DECORATION = r"(?:[^\w§@]|_){0,60}?"
_COLON = r"[*_\]]{0,2} *(?::(?!\w+:)|[-–—=]+>|[\u2190-\u27bf]|[-–—](?= |$))[*_]{0,2}"
_QUESTION_MARK = r"(?P<asked> ?\?[*_:]{0,3})"
_OPENING = rf"{_DECORATION}{_LABEL}(?:{_COLON}|{_QUESTION_MARK}|】|[*_\]]{{1,2}}(?!\w)|[^\w§@]*$)"
_INLINE = (
    rf"(?<![a-z0-9*])(?P<bold>\*{{1,2}})?{_LABEL}"
    r"(?:(?P<colon>\*{0,2} ?:\*{0,2})|(?(bold)\*{1,2}|(?: [-–—] |\? )))"
)
_BARE = (
    "(?:(?P<weak_done>{days.yesterday})|(?P<weak_doing>{days.today})"
    "|(?P<weak_blocker>{headings.bare_blocker})),? "
)
_MARKS = "|".join(f"(?P<{name}>{{marks.{name}}}) *:?" for name in ("done", "doing", "blocker", "works"))


def _heading(match: re.Match[str]) -> Heading:
    name, label = next((name, label) for name, label in match.groupdict().items() if label and name != "bold")
    weak = name.startswith("weak_") or bool(match.groupdict().get("asked"))
    return Heading(Section(name.removeprefix("weak_")), label, weak)


def _day_heading(folded: str, today: date) -> tuple[Heading, int] | None:
    """The heading that a date at the start of a line makes, and where it ends."""
    match = re.match(r"[^\w§@]{0,60}([^:*]{2,30})(?:\*{0,2}:\*{0,2}|\*{1,2}|$)", folded)
    label = match[1].strip() if match else ""
    named = next(iter(named_days(label, today)), None)
    if not (match and named and named.days and (named.start, named.end) == (0, len(label))):
        return None
    day = named.days.first
    is_past = day < today or (named.floating and (today - (day - WEEK)).days <= 3)
    return Heading(Section.DONE if is_past else Section.DOING, label, weak=True), match.end()


def _opening_heading(folded: str, today: date) -> tuple[Heading, int] | None:
    """The heading at the start of a line, and where it ends."""
    if match := pattern(_OPENING).match(folded):
        is_news = match["away"] and not any(mark in match[0] for mark in ":*#")  # "OOO 25/6"
        return None if is_news else (_heading(match), match.end())
    if day := _day_heading(folded, today):
        return day
    match = pattern(_BARE).match(folded)
    return (_heading(match), match.end()) if match else None


def _split(line: Line, today: date) -> Iterator[Part]:
    """Cut a line at each of its headings."""
    folded = plain(line.text)
    heading, start = _opening_heading(folded, today) or (None, 0)
    begin = 0
    opener = heading and line.text[folded.index(heading.label)]
    for match in pattern(_INLINE).finditer(folded, start):
        found = _heading(match)
        before = folded[max(0, match.start() - 60) : match.start()].rstrip()[-1:]
        set_apart = not before.isalnum() and before not in "(§@-"
        in_same_style = bool(opener) and line.text[match.start()].isupper() == str(opener).isupper()
        is_clear = bool(match["colon"]) and found.section not in (Section.PROSE, Section.AWAY)
        in_a_row = heading is not None and found.section is not heading.section
        if (is_clear and set_apart) or (in_a_row and (set_apart or (is_clear and in_same_style))):
            yield Part(
                line,
                line.text[begin : match.start()],
                line.text[start : match.start()].strip(" |/•"),
                heading,
            )
            heading, begin, start = found, match.start(), match.end()
    yield Part(line, line.text[begin:], line.text[start:].strip(), heading)


def _split_first_bullet(part: Part) -> list[Part]:
    """Split "Today: - parser" into its heading and a bullet, with which the next bullets are lined up."""
    if not (part.heading and not part.heading.weak and (bullet := re.match(r"[-*•] ", part.text))):
        return [part]
    text = part.text[bullet.end() :]
    line = replace(part.line, bullet=True, indent=part.line.indent + len(part.line.text) - len(part.text))
    return [replace(part, text=""), Part(line, text, text)]


def _is_one_answer(parts: list[Part]) -> bool:
    """Whether the message is "T:" over a list, or one of a form's questions about work over its answer."""
    if len(parts) < 2 or parts[0].text or any(part.heading for part in parts[1:]):
        return False
    heading, written = parts[0].heading, parts[0].written
    if heading is None or heading.section not in (Section.DONE, Section.DOING):
        return False
    is_today = pattern("{headings.short_today}").fullmatch(heading.label)
    return written.endswith("?*") or (bool(is_today) and all(part.line.bullet for part in parts[1:]))


def _without_unsupported_headings(parts: list[Part]) -> list[Part]:
    """Take back the weak headings that nothing supports."""
    headings = [part.heading for part in parts if part.heading and part.heading.section is not Section.PROSE]
    is_a_form = len({heading.section for heading in headings}) > 1
    has_blockers = any(heading.section is Section.BLOCKER and not heading.weak for heading in headings)

    def stands(heading: Heading | None) -> bool:
        if heading is None or not heading.weak:
            return True
        return is_a_form and not (heading.section is Section.BLOCKER and has_blockers)

    if _is_one_answer(parts):
        return parts
    return [part if stands(part.heading) else Part(part.line, part.written, part.written) for part in parts]


def _days_in_order(parts: list[Part]) -> list[Part]:
    """Mark as done each weekday heading that comes before "Today", however long ago that day was."""
    todays = (
        i
        for i, part in enumerate(parts)
        if part.heading and pattern("{days.today}").search(part.heading.label)
    )
    today = next(todays, 0)
    return [
        replace(part, heading=replace(part.heading, section=Section.DONE))
        if index < today and part.heading and pattern(ANY_WEEKDAY).fullmatch(part.heading.label)
        else part
        for index, part in enumerate(parts)
    ]


def _by_number(parts: list[Part]) -> list[Part]:
    """Take lines 1, 2 and 3 as answers to the usual questions, if the third is a way to say none."""
    if [part.line.number for part in parts] != [1, 2, 3] or any(part.heading for part in parts):
        return parts
    if not pattern(r"(?:{blocker.nothing}|{blocker.none})\W*").fullmatch(plain(parts[2].text)):
        return parts
    return [replace(part, heading=Heading(section, "")) for part, section in zip(parts, ANSWERS, strict=True)]


def _marked(parts: list[Part]) -> list[Part]:
    """Turn check boxes and emoji into the sections that they stand for."""
    matches = [None if part.heading else pattern(_MARKS).match(part.text.lower()) for part in parts]
    kinds = [match.lastgroup for match in matches if match]
    has_headings = any(part.heading and part.heading.section is not Section.PROSE for part in parts)
    # Road works mean "in progress", unless another emoji already does.
    works = (
        Section.BLOCKER if "doing" in kinds and "blocker" not in kinds and not has_headings else Section.DOING
    )
    marked = []
    for part, match in zip(parts, matches, strict=True):
        if match and (len(kinds) > 1 or has_headings or "[" in match[0]):
            section = works if match.lastgroup == "works" else Section(str(match.lastgroup))
            text = part.text[match.end() :].strip()
            part = (
                replace(part, text=text, mark=section)
                if text
                else replace(part, text="", heading=Heading(section, ""))
            )
        elif has_headings and (
            tick := pattern(r" ?{marks.done}$").search(part.text, max(1, len(part.text) - 30))
        ):
            part = replace(
                part, text=part.text[: tick.start()], mark=None if "," in part.text else Section.DONE
            )
        marked.append(part)
    return marked


def parts_of(lines: Sequence[Line], today: date, questions: Questions) -> list[Part]:
    """Cut a message's lines into parts, each with its heading or mark."""
    found = (part for line in lines for split in _split(line, today) for part in _split_first_bullet(split))
    parts = [part for part in found if part.text or part.heading]
    if len(parts) == 1 and not parts[0].text:  # "Done!" heads nothing.
        return [Part(parts[0].line, parts[0].written, parts[0].written)]
    return _marked(
        _by_number(_without_unsupported_headings(_days_in_order(with_form_headings(parts, questions))))
    )


def has_standup_headings(text: str, at_least: int = 2) -> bool:
    """Whether it answers at least that many of a standup's three questions, as a build bot's post does not."""
    # Any day will do, since it only decides which question a heading such as "Friday" answers.
    parts = parts_of(list(lines_of(text)), date(2000, 1, 1), Questions())
    sections = {part.heading.section for part in parts if part.heading and part.heading.label}
    return len(sections.intersection(ANSWERS)) >= at_least
