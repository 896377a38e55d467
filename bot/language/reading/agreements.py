"""Finding the action items and the decisions in a conversation."""

import re
from collections.abc import Iterator, Sequence
from datetime import date

from bot.core.errors import UserError
from bot.core.updates import Basis, Item, Kind
from bot.core.work import NOBODY
from bot.language.classifier import Label, classify
from bot.language.cues import cue, pattern, plain
from bot.language.dates.due import split_due
from bot.language.reading.clauses import Clause, joined
from bot.language.reading.items import clipped
from bot.language.reading.surroundings import Surroundings
from bot.language.wording import wording

SURE, DECIDED = 0.7, 0.6
# With a deadline, or in a list of action items, it takes less.
PLAUSIBLE = 0.15
FEW_WORDS = 3

_FIRST_WORD = re.compile(r"(?:^|(?<=[,;:\d] )|(?<= and )|(?<= so ))(<@\w+>|@?[^\W\d_]+)(?=[,:]? )")


def actions_in(sentence: Sequence[Clause], before: str, today: date, around: Surroundings) -> list[Item]:
    """The action items in a sentence, which each begin with a name or "someone". "That" is the sentence `before`."""
    text = joined(sentence)
    label = pattern(r"{action.label} ").match(plain(text))
    text = text[label.end() :] if label else text
    found: list[Item] = []
    for owner, request, is_called in _addressed(text, around):
        verdict, folded = (
            classify(f"{'someone' if owner == NOBODY else '@someone'} {request}"),
            plain(request),
        )
        title, due = _title(request, today)
        is_a_review = verdict.of(Label.WAITING) > verdict.of(Label.ACTION) or cue("action.review").search(
            folded
        )
        is_asked = is_called or found or cue("action.asking").match(folded) or cue("work.verb").match(folded)
        is_a_favour = not due and plain(title).split()[1:2] == ["me"]
        if is_a_review or is_a_favour or cue("action.refusal").search(folded[:15]) or len(title.split()) < 2:
            continue
        ends_in_it = len(title.split()) <= FEW_WORDS and wording(title.split()[-1]).pronoun
        if wording(title).names_nothing or ends_in_it or (owner == NOBODY and wording(title).pronoun):
            subject = (
                joined(sentence[:1]) if request.strip() not in sentence[0].text and not is_called else before
            )
            title = f"{subject}: {title}" if subject else ""
        enough = PLAUSIBLE if owner != NOBODY and (found or (due and is_asked)) else SURE
        if title and (is_asked or due) and verdict.of(Label.ACTION) >= enough:
            found.append(Item(Kind.ACTION, clipped(title), due, basis=Basis.GUESS, about=owner))
    return found


def decision_in(sentence: Sequence[Clause], following: Sequence[Clause]) -> Item | None:
    """The decision that a sentence makes. One that names too little takes in the sentence that follows."""
    text = joined(sentence)
    if sentence[-1].asks or classify(text).of(Label.DECISION) < DECIDED:
        return None
    if len(wording(text).subject) < 2:
        text = joined([*sentence, *following])
    return Item(Kind.DECISION, clipped(text), basis=Basis.GUESS) if wording(text).subject else None


def _addressed(text: str, around: Surroundings) -> Iterator[tuple[str, str, bool]]:
    """Each person whom the text names first, the words up to the next, and whether a comma or colon calls on them."""
    starts = [
        (match, owner)
        for match in _FIRST_WORD.finditer(text)
        if (owner := NOBODY if cue("action.anyone").fullmatch(plain(match[1])) else around.person(match[1]))
    ]
    ends = [*(match.start() for match, _ in starts[1:]), len(text)]
    for (match, owner), end in zip(starts, ends, strict=False):
        request = text[match.end() : end]
        yield owner, re.sub(r"^[,: ]+|(?:[,; ]|(?<= )\d(?= $)|\band)+$", "", request), request[0] in ",:"


def _title(request: str, today: date) -> tuple[str, date | None]:
    """The work that is asked for, without the asking, and its deadline."""
    folded = plain(request)
    asking = pattern(r"(?:{action.asking}>> ?){0,4}").match(folded)
    please = pattern(r"(?:,? {action.please}){1,2}$").search(folded)
    title = request[asking.end() if asking else 0 : please.start() if please else None]
    try:
        title, due = split_due(title, today)
        return title.removesuffix(" is"), due
    except UserError:
        return title, None
