"""Reading a brief's structure: what it asks for, of whom and by when, and what only explains or rules out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from enum import Enum, auto

from bot.core.errors import UserError
from bot.core.text import MENTION, bare, mentioned
from bot.language.classifier import Label, classify
from bot.language.cues import plain
from bot.language.dates.due import split_due
from bot.language.dates.grammar import named_days
from bot.language.dates.periods import without_dates
from bot.language.matching import shared_words
from bot.language.wording import wording
from bot.language.words import content_words

LONGEST_HEADING = 6
LONGEST_TITLE = 10


class Part(Enum):
    """What a part of a brief is for."""

    TITLE = auto()
    BACKGROUND = auto()
    OUT_OF_SCOPE = auto()
    DATES = auto()
    PEOPLE = auto()
    TASKS = auto()
    UNKNOWN = auto()


_HEADINGS = {
    Part.OUT_OF_SCOPE: r"out[ -]of[ -]scope|non[ -]?goals?|not (?:in scope|doing|included|now|planned|for .+|in .+)"
    r"|(?:we )?won't (?:do|fix)|exclu\w+|later|future(?: \w+)?|deferred|parked|what (?:we|this).*(?:not|n't).*",
    Part.TITLE: r"title|project|feature|epic|name|subject|brief|prd|spec",
    Part.BACKGROUND: r"background|context|why.*|goals?|objectives?|aims?|problem.*|overview|summary|tl;?dr|motivation"
    r"|purpose|intro\w*|notes?|risks?|(?:open )?questions|.*(?:metrics?|success).*|references?|links?|assumptions"
    r"|constraints|audience|users|status|author|budget|current state|impact",
    Part.DATES: r"deadline|due|dates?|eta|timeline|timing|schedule|when|(?:target|launch|ship|release|due|end)"
    r"(?: date)?|go[ -]live",
    Part.PEOPLE: r"owners?|team|people|who|roles|staffing|leads?|dri|stakeholders|responsibilities",
    Part.TASKS: r"(?:in )?scope|requirements?|tasks?|to[ -]?dos?|deliverables|work(?: items)?|steps|plan|what.*"
    r"|must[ -]haves?|action items|next steps|(?:user )?stories",
}
_BULLET = re.compile(r"\s*(?:[-*•◦]|(?P<number>\d{1,3})[.)])\s+(?:\[[ x]?\]\s*)?")
_SENTENCE_END = re.compile(
    r"(?<!\be\.g\.)(?<!\bi\.e\.)(?<=[.!?;])\s+|(?<=[。！？；])|\s+•\s+|, and (?=<@\w+> (?:will|should|can|to) )"
)
_MARKED = re.compile(r"#+ .*|\*+[^*]+\*+:?|_[^_]+_:?|.*:")
_RULED_OUT = re.compile(
    r"\bout of scope\b|\bnot in scope\b|^(?:we|it|this)(?: (?:will|are|do)|'re) not\b|^we (?:won't|aren't|don't)\b"
    r"|\bcan wait\b|\bnot (?:this time|for now|needed|included|part of)\b|^no need\b",
    re.I,
)
_ASKS = re.compile(r"\b(?:must|should|needs?|has to|have to|will|want|please|let's|to do)\b|'ll\b", re.I)
# A sentence that opens with its subject states something, where a task opens with a verb.
_STATES = re.compile(
    r"(?:we|our|it|this|that|these|there|they|today|currently|last|right now|at the moment|\d+%?)\b"
    r"|(?:\S+ ){1,4}(?:is|are|was|were|has|have|had|keeps?|takes?|can't|cannot|don't|doesn't) ",
    re.I,
)
_THE_WHOLE = re.compile(
    r"\b(?:everything|all|whole|thing|project|this|it|we|live|launch\w*|ship\w*|releas\w+|deadline|target\w*|due"
    r"|done|ready|finished|complete\w*|out|go(?:es)?|needs?|wants?|aim\w*|overall|hard|date|latest|production)\b",
    re.I,
)
_WE_LAUNCH = re.compile(r"we (?:\w+ ){0,3}(?:launch|ship|release|go live)\b", re.I)
_WE_NEED = re.compile(r"we (?:need|have|want|must|are going)\b", re.I)
_WHO = f"(?P<who>{MENTION.pattern})"
_OWNERS = tuple(
    re.compile(each, re.I)
    for each in (
        rf"^(?:then )?\[?{_WHO}\]?(?::| [-–—]|,)? (?:(?:will|should|to|can|needs to|is going to) )?"
        r"(?:(?:owns?|takes?|handles?|do(?:es)?|is on|leads?) )?",
        rf"[ ,;]*[(\[](?:(?:owner|lead|dri):? )?{_WHO}(?:[)\]]|, ?(?=[^)]*\)))",
        rf"[ ,;.]*(?:[-–—] )?(?:owner:?|owned by|assigned to|assignee:?|dri:?|led by) {_WHO}",
        rf"(?: [-–—]| ?(?:->|→|=>)|[:,]) {_WHO}(?: (?:owns|has|takes) (?:this|it))?(?=$|,| by\b| due\b| \()",
    )
)
_AFTER = re.compile(
    r"[ ,;(]*\b(?:after|once|depends on|depending on|dependent on|blocked by|requires|needs(?! to)|following)"
    r"\b:? (?P<what>[^,;()]+)[,)]?",
    re.I,
)
_BEFORE = re.compile(r"\b(?:before|blocks)\b:? (?P<what>[^,;()]+)", re.I)
_ALL_BEFORE = re.compile(r"(?:everything|all (?:of )?(?:that|the above|else)|the rest|the others?)\b", re.I)
_THEN = re.compile(r"(?:and )?(?:then|after that|afterwards|next|finally|once that(?:'s| is) \w+),? ", re.I)


@dataclass(frozen=True)
class Requirement:
    """One thing that a brief asks for."""

    text: str
    owner: str | None = None
    due: date | None = None
    after: frozenset[int] = frozenset()
    """The positions of the requirements that must be met first."""

    @property
    def subject(self) -> str:
        """The text without what it says must come before or after it."""
        return _BEFORE.sub("", _AFTER.sub(" ", self.text)).strip() or self.text


@dataclass(frozen=True)
class Brief:
    """A brief, without the parts that ask for nothing."""

    requirements: tuple[Requirement, ...]
    title: str = ""
    due: date | None = None
    out_of_scope: tuple[str, ...] = ()
    background: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Line:
    part: Part
    text: str
    is_listed: bool = False
    number: str | None = None


def read_brief(text: str, today: date) -> Brief:
    """Take a brief apart. Its names are mentions."""
    lines = list(_lines(text.replace("’", "'")))
    has_a_list = any(line.is_listed and line.part in (Part.TASKS, Part.UNKNOWN) for line in lines)
    lines = [replace(line, part=_part_of(line, has_a_list, today)) for line in lines]
    # A brief that opens with what "we need" by a date, and goes on to its steps, has given its goal.
    if (
        sum(line.part is Part.TASKS for line in lines[1:]) > 1
        and _WE_NEED.match(lines[0].text)
        and _days(lines[0].text, today)
    ):
        lines[0] = replace(lines[0], part=Part.DATES)

    def of(part: Part) -> list[str]:
        return [line.text for line in lines if line.part is part]

    asked = list({line.text: line for line in lines if line.part is Part.TASKS}.values())
    requirements = [_requirement(line.text, today) for line in asked]
    for said in of(Part.PEOPLE):
        requirements = _with_owners(requirements, said)
    days = [day for said in (*of(Part.DATES), *of(Part.TITLE)) for day in _days(said, today)]
    return Brief(
        tuple(_with_dependencies(requirements, [line.number for line in asked])),
        next(iter(of(Part.TITLE)), ""),
        max(days, default=None),
        tuple(of(Part.OUT_OF_SCOPE)),
        tuple(of(Part.BACKGROUND)),
    )


def _lines(text: str) -> Iterator[_Line]:
    """The bullets and sentences, each with what its heading says that it is for."""
    rows = [row for row in text.splitlines() if row.strip()]
    section = Part.UNKNOWN
    for position, row in enumerate(rows):
        bullet = _BULLET.match(row)
        words = row[bullet.end() if bullet else 0 :].strip()
        label, _, rest = (each.strip(" #*_") for each in words.partition(":"))
        named, is_short = _part_named(label), len(words.split()) <= LONGEST_HEADING
        if not bullet and not rest and named:
            # On its own, "Launch" heads the tasks of one.
            section = named
        elif not bullet and position == 0 < len(rows) - 1 and not named and _may_be_a_title(words, rows[1]):
            yield _Line(Part.TITLE, words.strip(" #*_:"))
        elif not bullet and _MARKED.fullmatch(words):
            section = Part.TASKS if is_short or _ASKS.search(words) else section
        else:
            labelled = named if rest and not (bullet and section is Part.OUT_OF_SCOPE) else None
            yield from _sentences(rest if labelled else words, labelled or section, bullet)
            # A labelled line ends a section of another kind, but not a list.
            section = Part.UNKNOWN if labelled and not bullet else section


def _sentences(text: str, part: Part, bullet: re.Match[str] | None) -> Iterator[_Line]:
    for sentence in [text] if bullet else _SENTENCE_END.split(text):
        label, _, rest = sentence.partition(": ")
        if not bullet and rest and (named := _part_named(label)):
            sentence, part = rest, named
        if content_words(sentence) or any(map(str.isdigit, sentence)) or part is Part.DATES:
            yield _Line(
                part, sentence.strip().rstrip(".;"), bool(bullet), bullet["number"] if bullet else None
            )
        part = part if part in (Part.BACKGROUND, Part.OUT_OF_SCOPE, Part.TASKS, Part.PEOPLE) else Part.UNKNOWN


def _part_named(label: str) -> Part | None:
    label = re.sub(r"\s*\(.*\)$|^\W+|\W+$", "", label.lower())
    if len(label.split()) > LONGEST_HEADING:
        return None
    return next((part for part, words in _HEADINGS.items() if re.fullmatch(words, label)), None)


def _may_be_a_title(words: str, following: str) -> bool:
    heads_something = _BULLET.match(following) or _MARKED.fullmatch(following.strip())
    is_plain = heads_something or _part_named(following.partition(":")[0]) or following.rstrip().endswith(".")
    is_short = len(words.split()) <= LONGEST_TITLE and not words.endswith((".", "!", "?"))
    return is_short and bool(_MARKED.fullmatch(words) or is_plain)


def _part_of(line: _Line, has_a_list: bool, today: date) -> Part:
    """What a line is for, going by its words where its heading does not settle that."""
    text = line.text
    if line.part in (Part.TITLE, Part.OUT_OF_SCOPE, Part.PEOPLE):
        return line.part
    if _RULED_OUT.search(text):
        return Part.OUT_OF_SCOPE
    if _days(text, today) and not mentioned(text) and _is_about_the_whole(line):
        return Part.DATES
    if line.part is Part.BACKGROUND or text.endswith("?") or not content_words(text):
        return Part.BACKGROUND
    if line.is_listed or (line.part is Part.TASKS and not has_a_list):
        return Part.TASKS
    if has_a_list and _OWNERS[0].match(text):
        return Part.PEOPLE
    is_a_task = not _STATES.match(text) and classify(text).of(Label.DOING) >= 0.5 * has_a_list
    return Part.TASKS if is_a_task or (_ASKS.search(text) and not has_a_list) else Part.BACKGROUND


def _is_about_the_whole(line: _Line) -> bool:
    """Whether a line with a date gives the day of the whole, like "We launch on 3 May"."""
    rest = content_words(_THE_WHOLE.sub("", without_dates(line.text)))
    if line.is_listed and line.part is not Part.DATES:
        return not rest and "launch" not in line.text.lower()
    is_a_deadline = _THE_WHOLE.search(line.text) and (
        not rest or _STATES.match(line.text) or _ASKS.search(line.text)
    )
    return bool((is_a_deadline and len(rest) <= 3) or _WE_LAUNCH.match(line.text)) or (
        line.part is Part.DATES and not (line.is_listed and rest)
    )


def _days(text: str, today: date) -> list[date]:
    return [each.days.last for each in named_days(plain(text), today) if each.days and each.days.last > today]


def _requirement(text: str, today: date) -> Requirement:
    owner = None
    if found := next(filter(None, (pattern.search(text) for pattern in _OWNERS)), None):
        opens = " (" * ("(" in found[0] and not found[0].endswith(")"))
        owner, text = mentioned(found["who"])[0], text[: found.start()] + opens + text[found.end() :]
    try:
        text, due = split_due(text, today)
    except UserError as error:
        raise UserError(f"{error} It is in the line “{bare(text)[:60]}”.") from None
    return Requirement(text.strip(" ,;.-–—"), owner, due)


def _with_owners(requirements: list[Requirement], said: str) -> list[Requirement]:
    """Applies a line such as "@Kit: the API, @Bo: docs" to the requirements that it names and that have no owner."""
    for share in (
        re.split(rf"[,;] (?:and )?(?={MENTION.pattern}[: ])", said)
        if MENTION.match(said)
        else said.split(",")
    ):
        if share and len(people := mentioned(share)) == 1:
            requirements = [
                replace(each, owner=people[0]) if not each.owner and shared_words(share, each.text) else each
                for each in requirements
            ]
    return requirements


def _with_dependencies(requirements: list[Requirement], numbers: list[str | None]) -> Iterator[Requirement]:
    def meant(phrase: str, by: int) -> set[int]:
        if listed := re.fullmatch(
            r"(?:(?:steps?|tasks?|items?|and|is|are|done|\d+)[ #&]*|#)+", phrase.strip(), re.I
        ):
            return {at for at, number in enumerate(numbers) if number in re.findall(r"\d+", listed[0])} - {by}
        if _ALL_BEFORE.match(phrase):
            return set(range(by))
        found = set()
        for part in re.sub(r" first$", "", phrase).split(" and "):
            shared = {at: _shared(part, own) for at, own in enumerate(own_words) if at != by}
            best = max(shared, key=lambda at: (shared[at], at < by), default=None)
            found |= (
                {best}
                if best is not None and 2 * shared[best] >= max(1, len(wording(part).subject))
                else set()
            )
        return found

    own_words = [replace(each, text=_without_then(each.text)).subject for each in requirements]
    after = [{at - 1} if at and _THEN.match(each.text) else set() for at, each in enumerate(requirements)]
    for at, each in enumerate(requirements):
        after[at] |= {first for found in _AFTER.finditer(each.text) for first in meant(found["what"], at)}
        for later in (later for found in _BEFORE.finditer(each.text) for later in meant(found["what"], at)):
            after[later].add(at)
    for each, first in zip(requirements, after, strict=True):
        yield replace(each, text=_without_then(each.text), after=frozenset(first))


def _without_then(text: str) -> str:
    return text[then.end() :] if (then := _THEN.match(text)) else text


def _shared(phrase: str, text: str) -> int:
    """The words that they share. "SSO" is in "single sign-on", and "rollout" in "roll the firmware out"."""
    initials = "".join(word[0] for word in re.findall(r"\w+", text.lower()))
    short = sum(len(word) > 2 and word.lower() in initials for word in re.findall(r"\b[A-Z]+\b", phrase))
    nouns = re.findall(r"\b(\w{3,}?)-?(out|up|off|over)\b", phrase.lower())
    split = sum(bool(re.search(rf"\b{verb}\w* .*\b{particle}\b", text.lower())) for verb, particle in nouns)
    return shared_words(phrase, text) or short or split
