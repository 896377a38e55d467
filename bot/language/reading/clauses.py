"""Cutting an entry into clauses, and putting clauses back together."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from bot.language.cues import EMOJI_NAME, cue, pattern, plain
from bot.language.dates.grammar import find_dates
from bot.language.words import content_words

MAX_LEAD_IN = 10
HOLIDAY_EMOJI = "🌴"
"""Every emoji of a holiday is replaced by this one, since `plain` hides emoji that are written by name."""
_DATE = "\0"
_GAP = re.compile(r"[^\w@§]*_*")
_NO_ABBREVIATION = r"(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)(?<!\betc)(?<!\b[dm]r)(?<!\bms)(?<!\bmrs)"
_FULL_STOP = rf"{_NO_ABBREVIATION}[.!?]{{1,9}}(?= |$)|。|(?<=[^\x00-\x7f])[!?]"
# People end a sentence with an emoji. One that is written by name is a run of spaces in `plain`.
_PICTURE = "(?!🌴)[\u2600-\u27bf\U0001f300-\U0001faff]"
_EMOJI = re.compile(f"{_PICTURE}|{EMOJI_NAME.pattern}")
_JOINT = (
    f"{_FULL_STOP}|{_PICTURE}| {{4}}"
    + r"|[;()…—]|,(?!\d{3})| [-–+|&] |<<(?!(?<=\x00 ){grammar.and} \x00){grammar.conjunction}>>"
)
_EMPHASIS = re.compile(r"(?<![\w*/])(\*{1,2}|_{1,2})(?=[^\s*_])([^*\n]{1,300}?)(?<=\S)\1(?![\w*])")


@dataclass(frozen=True)
class Clause:
    """A stretch of an entry between punctuation or conjunctions, as written and in the forms that are searched."""

    text: str
    plain: str
    undated: str
    """`plain` with its dates hidden."""
    joint: str = ""
    """What is written between the clause before and this one."""
    asks: bool = False
    """A question mark follows it."""
    ticked: bool = False
    """A check mark follows it."""

    @cached_property
    def openings(self) -> tuple[int, ...]:
        """The positions where its point may begin: the start, and after each of "so", "today", "I'm", "still"."""
        return self.positions_after("grammar.lead_in")

    def positions_after(self, skipped: str) -> tuple[int, ...]:
        """The position of its first word, and the one after each leading word of the cue `skipped`."""
        positions, end = [], 0
        for _ in range(MAX_LEAD_IN):
            gap = _GAP.match(self.undated, end)
            positions.append(gap.end() if gap else end)
            if not (word := cue(skipped).match(self.undated, positions[-1])):
                break
            end = word.end()
        return tuple(positions)

    def part(self, start: int, stop: int | None = None) -> "Clause":
        """A slice of the clause, as a clause."""
        return Clause(self.text[start:stop], self.plain[start:stop], self.undated[start:stop])

    def says(self, name: str) -> re.Match[str] | None:
        """Find the cue called `name` anywhere in the clause."""
        return cue(name).search(self.plain)

    def opens(self, name: str) -> re.Match[str] | None:
        """Find the cue called `name` at one of the clause's openings."""
        return next(filter(None, (cue(name).match(self.plain, at) for at in self.openings)), None)

    def is_only(self, name: str) -> bool:
        """Whether the cue is all there is, but for a lead-in, dates and filler."""
        whole = pattern(rf"{{{name}}}>>(?:[^\w@§]*+{{grammar.filler}}>>){{0,5}}[^\w@§]*$")
        return any(whole.match(text, at) for at in self.openings for text in (self.undated, self.plain))

    def stops_at(self, position: int) -> bool:
        """Whether a phrase that ends there is whole: "on holiday until", but not "on holiday pricing"."""
        ending = pattern(r" *(?:$|[^\w §]|\d|[\u3400-\u9fff]|{grammar.connective}>>)")
        return bool(ending.match(self.undated, position))

    def joined_by(self, name: str) -> bool:
        """Whether the cue is among the words that join this clause to the one before."""
        return bool(cue(name).search(plain(self.joint)))

    @property
    def has_date(self) -> bool:
        return _DATE in self.undated

    @property
    def is_only_days(self) -> bool:
        """Whether it has dates, and no words but those that join them."""
        joining = pattern("<<(?:{days.filler}|{days.to}|{period.from}|{period.until}|{grammar.and}|or)>>")
        return self.has_date and not re.search(r"[\w@§]", joining.sub("", self.undated))

    @property
    def opens_with_date(self) -> bool:
        return self.undated.lstrip().startswith(_DATE)

    @property
    def starts_sentence(self) -> bool:
        return (
            not self.joint
            or any(mark in self.joint for mark in ".!?。！？")
            or bool(_EMOJI.search(self.joint))
        )

    @cached_property
    def topic(self) -> tuple[str, ...]:
        """Its content words, but for numbers and dates. A link or a piece of code is one word."""
        words = content_words(re.sub("§+", " link ", self.undated))
        return tuple(word for word in words if not word.isdigit())


def whole(text: str) -> Clause:
    """All of `text` as one clause."""
    folded = plain(text)
    pieces, end = [], 0
    for phrase in find_dates(folded):
        pieces += [folded[end : phrase.start], _DATE * (phrase.end - phrase.start)]
        end = phrase.end
    return Clause(text, folded, "".join(pieces) + folded[end:])


def clauses_of(text: str) -> list[Clause]:
    """Cut a text into clauses, never inside a date, a link or a quotation."""
    entry = whole(_EMPHASIS.sub(r"\2", pattern("{marks.away}").sub(HOLIDAY_EMOJI, text)))
    clauses: list[Clause] = []
    end = 0
    for start, stop in _clause_spans(entry.undated):
        asks = entry.undated[stop : stop + 4].lstrip(" )!").startswith("?")
        joint = entry.text[end:start] if clauses else ""
        ticked = bool(pattern(" ?{marks.done}").match(entry.text, stop))
        clauses.append(replace(entry.part(start, stop), joint=joint, asks=asks, ticked=ticked))
        end = stop
    return clauses


def _clause_spans(undated: str) -> Iterator[tuple[int, int]]:
    """The start and the end of each clause."""
    start = 0
    for stop, after in [*(joint.span() for joint in pattern(_JOINT).finditer(undated)), (len(undated), 0)]:
        piece = undated[start:stop]
        if re.search(r"[\w@§\0]", piece):
            yield start + len(piece) - len(piece.lstrip()), start + len(piece.rstrip())
        start = after


def sentences_of(clauses: Sequence[Clause]) -> list[list[Clause]]:
    sentences: list[list[Clause]] = []
    for clause in clauses:
        if clause.starts_sentence or not sentences:
            sentences.append([])
        sentences[-1].append(clause)
    return sentences


def joined(clauses: Sequence[Clause]) -> str:
    """The clauses as they were written, without stray brackets or punctuation at the ends."""
    text = "".join(
        clause.joint + clause.text if index else clause.text for index, clause in enumerate(clauses)
    )
    kept, depth = [], 0
    for letter, seen in zip(text, plain(text), strict=True):
        if seen != ")" or depth:
            depth += (seen == "(") - (seen == ")")
            kept.append(letter)
    text = "".join(kept).replace(HOLIDAY_EMOJI, "") + ")" * depth
    return re.sub(r"^#+ ", "", " ".join(EMOJI_NAME.sub("", text).split())).strip(" :：,")
