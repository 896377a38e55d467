"""A pasted brief, as a list of the things that it asks for."""

import re
from dataclasses import dataclass

from bot.language.reading import content_words

MOST_TASKS = 12
MOST_REQUIREMENTS = 60

_BULLET = re.compile(r"\s*(?:[-*•◦]|\d{1,3}[.)])\s+(?:\[[ x]?\]\s*)?")
_SENTENCE_END = re.compile(r"(?<!\be\.g\.)(?<!\bi\.e\.)(?<=[.!?;])\s+|(?<=[。！？；])|\s+•\s+")
_HEADING = re.compile(r"#+ .*|\*[^*]+\*:?|.*:")


@dataclass(frozen=True)
class Breakdown:
    """A brief as a list of tasks."""

    tasks: tuple[str, ...]
    uncovered: tuple[str, ...]
    """Requirements that no task covers."""
    by_model: bool = False


def requirements(brief: str) -> list[str]:
    """A brief's bullets and sentences, without its headings."""
    found = []
    for line in brief.splitlines():
        if bullet := _BULLET.match(line):
            found.append(line[bullet.end() :])
        elif not _HEADING.fullmatch(line.strip()):
            found.extend(_SENTENCE_END.split(line))
    return list(dict.fromkeys(part.strip().rstrip(".;") for part in found if content_words(part)))


def as_written(asked: list[str]) -> Breakdown:
    """The breakdown without a model, in which each requirement is a task."""
    return Breakdown(tuple(asked[:MOST_TASKS]), tuple(asked[MOST_TASKS:]))
