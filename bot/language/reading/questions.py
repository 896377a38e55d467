"""Finding a form's headings by their shape and order, whatever their language or wording."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.core.channels import Questions
from bot.language.classifier import Label, classify
from bot.language.reading.parts import ANSWERS, Certainty, Heading, Part, Section
from bot.language.word_lists import fold

LIKELY_A_BLOCKER = 0.5

_QUESTION = re.compile(
    r"(?P<label>[*_#][^?？]{2,150}[?？][*_:]{1,4}|[^?？]{2,150}[?？][*_:]{0,4}$) ?(?P<rest>.*)"
)
_BOLD = re.compile(r"(?P<label>\*{1,2}[^*]{2,60}\*{1,2}:?|#{1,6} [^#]{2,60})(?P<rest>)")
_LABEL = re.compile(r"(?P<label>\W{0,6}[^\W\d_]+(?: [^\W\d_]+){0,3}\*{0,2}[:：]\*{0,2})(?: (?P<rest>.*))?")


def with_form_headings(parts: Sequence[Part], questions: Questions) -> list[Part]:
    """The parts with a heading for each question of a form, and for a last label that may be about blockers."""
    parts = [_configured(part, questions) for part in parts]
    asked = {at: match for at, part in enumerate(parts) if (match := _unknown(part, _QUESTION))}
    bold = {at: match for at, part in enumerate(parts) if (match := _unknown(part, _BOLD))}
    known = {
        at: part.heading for at, part in enumerate(parts) if part.heading and part.heading.section in ANSWERS
    }
    if not any("?" in parts[at].written.removesuffix(parts[at].text) for at in known):
        # With no sign of a form, a question is a question unless it is one of three, or stands out.
        asked = {
            at: match for at, match in asked.items() if len(asked) >= len(ANSWERS) or match[0][0] in "*_#"
        }
    if asked and len({*known, *asked, *bold}) == len(ANSWERS):
        asked = bold | asked
    order = sorted({*known, *asked})
    if len(order) < 2 or not (known or len(order) >= len(ANSWERS)):
        return parts
    taken = {heading.section for heading in known.values()}
    for place, at in enumerate(order):
        if at in asked:
            is_presumed = len(order) <= len(ANSWERS) and ANSWERS[place] not in taken
            section = ANSWERS[place] if is_presumed else Section.OTHER
            parts[at] = _headed(parts[at], asked[at], section, Certainty.PRESUMED)
        elif parts[at].heading and asked:
            parts[at] = replace(parts[at], heading=replace(known[at], weak=False))
    if taken == {Section.DONE, Section.DOING} and not (asked and len(order) == len(ANSWERS)):
        _presume_blockers(parts, max(known), asked)
    return parts


def _presume_blockers(parts: list[Part], last_known: int, asked: dict[int, re.Match[str]]) -> None:
    """Takes the first unknown heading after done and doing to be about blockers, if its answer does not deny that."""
    model = parts[last_known]
    for at, part in enumerate(parts[last_known + 1 :], last_known + 1):
        match = asked.get(at) or _unknown(part, _BOLD) or _unknown(part, _LABEL)
        is_alike = match and (part.written[0].isalpha(), not match["rest"]) == (
            model.written[0].isalpha(),
            not model.text,
        )
        if match and is_alike and part.line.indent == model.line.indent:
            verdict = classify(match["rest"] or "".join(each.text for each in parts[at + 1 : at + 2]))
            if not verdict.probabilities or verdict.of(Label.WAITING) >= LIKELY_A_BLOCKER:
                certainty = Certainty.PRESUMED if verdict.probabilities else Certainty.DOUBTFUL
                parts[at] = _headed(part, match, Section.BLOCKER, certainty)
            return


def _unknown(part: Part, shape: re.Pattern[str]) -> re.Match[str] | None:
    is_free = part.heading is None and (not part.line.bullet or part.line.number is not None)
    return shape.fullmatch(part.text) if is_free else None


def _headed(
    part: Part, match: re.Match[str], section: Section, certainty: Certainty = Certainty.KNOWN
) -> Part:
    return replace(
        part, text=match["rest"] or "", heading=Heading(section, _bare(match["label"]), certainty=certainty)
    )


def _configured(part: Part, questions: Questions) -> Part:
    """The part with the heading that the channel's settings give its question."""
    match = next(filter(None, (shape.fullmatch(part.written) for shape in (_QUESTION, _BOLD, _LABEL))), None)
    if match is None:
        return part
    sections = dict.fromkeys(map(_bare, questions.extra), Section.OTHER)
    sections |= zip(map(_bare, (questions.done, questions.doing, questions.blockers)), ANSWERS, strict=True)
    section = sections.get(_bare(match["label"]))
    return (
        _headed(part, match, section)
        if section and not (part.heading and part.heading.section is section)
        else part
    )


def _bare(label: str) -> str:
    return " ".join(re.findall(r"\w+", fold(label).replace("_", " ")))
