"""Finding the action items and the decisions in a conversation."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date

from bot.core.errors import UserError
from bot.core.updates import Basis, Item, Kind
from bot.core.work import NOBODY
from bot.language.classifier import Label, classify
from bot.language.cues import cue, pattern, plain
from bot.language.dates.due import due_in, split_due
from bot.language.reading.clauses import Clause, joined
from bot.language.reading.items import clipped
from bot.language.reading.surroundings import Surroundings
from bot.language.wording import wording

SURE, DECIDED = 0.7, 0.6
# With a deadline, or in a list of action items, it takes less.
PLAUSIBLE = 0.15

_FOR_AN_ANSWER = re.compile(r"(?:which|what|who|where|why|how)\b(?! about)")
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
        if _FOR_AN_ANSWER.match(folded):
            continue
        if is_a_review or is_a_favour or cue("action.refusal").search(folded[:15]) or len(title.split()) < 2:
            continue
        subject = before if is_called or request.strip() in sentence[0].text else sentence[0].text
        title = _standing_alone(title, subject)
        enough = PLAUSIBLE if owner != NOBODY and (found or (due and is_asked)) else SURE
        # "Kit: the rota, by Friday" needs no verb.
        is_listed = is_called and due and owner != NOBODY
        if title and (is_listed or ((is_asked or due) and verdict.of(Label.ACTION) >= enough)):
            found.append(Item(Kind.ACTION, clipped(title), due, basis=Basis.GUESS, about=owner))
    is_offered = cue("action.unowned").search(plain(text)) and not sentence[-1].asks
    if not found and is_offered and classify(text).of(Label.ACTION) >= PLAUSIBLE:
        return [Item(Kind.ACTION, clipped(text), due_in(text, today), basis=Basis.GUESS, about=NOBODY)]
    return found


def _standing_alone(title: str, subject: str) -> str:
    """The title, after the words that its "it" or "those" stands for. With no such words, a bare "do it" is empty."""
    second, *rest = title.split()[1:]
    is_a_determiner = second == "that" and bool(rest) and not wording(rest[0]).names_nothing
    if (
        wording(title).names_nothing
        or wording(title).pronoun
        or (wording(second).pronoun and not is_a_determiner)
    ):
        return f"{subject}: {title}" if subject else ""
    return title


def decision_in(sentence: Sequence[Clause], following: Sequence[Clause]) -> Item | None:
    """The decision that a sentence makes. One that names too little takes in the sentence that follows."""
    text = joined(sentence)
    is_labelled = pattern(r"{action.decided}[^:,.]{0,40}: ").match(plain(text))
    sounds_settled = classify(text).of(Label.DECISION) >= DECIDED and any(
        classify(clause.text).of(Label.DECISION) >= PLAUSIBLE for clause in sentence
    )
    if sentence[-1].asks or not (is_labelled or sounds_settled):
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
    title, due = request[asking.end() if asking else 0 : please.start() if please else None], None
    with suppress(UserError):
        title, due = split_due(title, today)
    # Why someone is asked to step in is not the work, and may be a colleague's private matter.
    reason = pattern(r",? {grammar.subordinate} (?:he|she|they|i)(?:>>|')").search(plain(title))
    return title[: reason.start() if reason else None].removesuffix(" is"), due
