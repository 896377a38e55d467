"""Telling a message's passages about work from its personal ones and its chatter."""

import re
from collections.abc import Iterator, Sequence

from bot.core.text import shorten
from bot.core.updates import Kind, Reading
from bot.language.classifier import PRIVATE, Label, classify
from bot.language.cues import cue, plain
from bot.language.quotes import overlap
from bot.language.reading.claims import Claim, claim_of, is_comment
from bot.language.reading.clauses import Clause, clauses_of, joined, sentences_of
from bot.language.reading.lines import lines_of

ABOUT_WORK = (Label.DOING, Label.DONE, Label.WAITING, Label.CLEARED)
# How likely a clause must be to be personal, to be kept out of: memory; an item in prose; an item under a heading.
IN_DOUBT, LIKELY, CERTAIN = 0.25, 0.5, 0.85
UNLIKELY, BEYOND_DOUBT = 0.08, 0.98
STRAINED = 0.7
SURELY_WORK = 0.7
SURELY_CHATTER = 0.85
MOSTLY_CHATTER = 0.6
LONGEST_REMEMBERED = 1500
# So few words at the start of a message about work, such as "Retro thread", name what it is about.
LONGEST_TITLE = 3

_FIGURE = re.compile(r"\d")
_A_THING = re.compile(r"§|\b[a-z]{2,10}-\d|#\d")


def is_personal(text: str) -> bool:
    """Whether a text is surely about someone's health, family or mood."""
    return bool(cue("away.private").search(plain(text))) or classify(text).of(*PRIVATE) >= CERTAIN


def is_strain(clause: Clause) -> bool:
    """Whether the author says that they are exhausted, which is more than having too much on."""
    return classify(clause.text).of(Label.STRAIN) >= STRAINED and claim_of(clause) is not Claim.OVERLOADED


def without_personal(clauses: Sequence[Clause], is_listed: bool) -> list[Clause]:
    """The clauses that are not personal. A task can sound so, as "sick pay form" does, so a list needs more proof."""

    def is_kept(clause: Clause) -> bool:
        claim, is_first_person = claim_of(clause), cue("grammar.self").search(clause.plain)
        is_a_name = is_listed and clause is clauses[0] and not (is_first_person or is_strain(clause))
        if is_a_name and not (clause.says("work.noun") or clause.opens("work.verb")):
            is_a_name = classify(clause.text).of(*PRIVATE) < BEYOND_DOUBT
        if is_a_name or _A_THING.search(clause.plain) or claim in (Claim.OVERLOADED, Claim.HAS_ROOM):
            return True
        sounds_like_work = claim not in (None, Claim.CHATTER) or (is_listed and not is_first_person)
        return classify(clause.text).of(*PRIVATE) < (CERTAIN if sounds_like_work else LIKELY)

    return [clause for clause in clauses if is_kept(clause)]


def without_fragments(kept: Sequence[Clause], clauses: Sequence[Clause], lists_tasks: bool) -> list[Clause]:
    """The kept clauses, without what is left of a personal sentence, such as "so I may be slow"."""

    def stands_alone(clause: Clause) -> bool:
        if clause.says("work.noun") or claim_of(clause) or _A_THING.search(clause.plain):
            return True
        # What the author says of themselves there is not taken for work on a guess.
        if clause.says("grammar.self"):
            return False
        is_listed = lists_tasks and clause.topic and not is_comment(clause)
        return bool(is_listed) or classify(clause.text).of(*ABOUT_WORK) >= SURELY_WORK

    fragments = [
        clause
        for sentence in sentences_of(clauses)
        if any(each not in kept and _may_be_private(each) for each in sentence)
        for clause in sentence
        if not stands_alone(clause)
    ]
    return [clause for clause in kept if clause not in fragments]


def _may_be_private(clause: Clause) -> bool:
    is_listed = clause.says("away.private") or clause.says("away.errand") or clause.says("away.ill")
    return bool(is_listed) or classify(clause.text).of(*PRIVATE) >= LIKELY


def may_be_about_work(text: str) -> bool:
    """Whether any sentence of a message is not surely chatter, or has a phrase that the rules know."""
    return any(
        classify(joined(sentence)).of(Label.CHATTER) < SURELY_CHATTER
        or any(claim_of(clause) not in (None, Claim.CHATTER) for clause in sentence)
        for sentence in _sentences(text)
    )


def work_passages(text: str, reading: Reading, private: Sequence[str] = ()) -> str:
    """The message's sentences about work, without what may be personal or overlaps a `private` passage."""
    said = [item.words for item in reading.items if item.kind not in (Kind.AWAY, Kind.OVERLOADED)]
    tells_of_absence = bool(reading.of(Kind.AWAY) or reading.called_off or reading.back)
    # A sentence of jargon has too few known words to pass for English by itself.
    in_english = bool(classify(text).probabilities) and text.isascii()
    kept, title = [], ""
    for number, sentence in enumerate(_sentences(text)):
        clauses = [] if any(overlap(joined(sentence), each) for each in private) else _impersonal(sentence)
        whole = joined(clauses)
        verdict, is_read = classify(whole), any(overlap(whole, words) for words in said)
        is_chatter = verdict.of(Label.CHATTER) >= (
            SURELY_CHATTER if _FIGURE.search(whole) else MOSTLY_CHATTER
        )
        # Beside an absence, whatever is not work may be its reason.
        may_be_work = (
            (verdict.probabilities or in_english) and not tells_of_absence and any(c.topic for c in clauses)
        )
        if not clauses or (clauses[-1].asks and reading.by_questions and not is_read):
            continue
        if is_read or (may_be_work and not is_chatter):
            kept.append(whole + ("?" if clauses[-1].asks else "."))
        elif may_be_work and number == 0 and _is_a_title(clauses[0]):
            title = f"{clauses[0].text}."
    return shorten(" ".join([title, *kept]), LONGEST_REMEMBERED) if kept else ""


def _is_a_title(clause: Clause) -> bool:
    return bool(clause.topic) and len(clause.text.split()) <= LONGEST_TITLE and not claim_of(clause)


def _impersonal(sentence: Sequence[Clause]) -> list[Clause]:
    """The clauses that are surely not personal. There are none in a sentence that likely is."""
    cues = ("away.private", "away.theirs", "away.aside", "away.ill", "away.absent", "load.overloaded")
    doubt, *doubts = (classify(text).of(*PRIVATE) for text in (joined(sentence), *(c.text for c in sentence)))
    if doubt >= LIKELY or any(clause.says(name) for clause in sentence for name in cues):
        return []
    if max(doubt, *doubts) < IN_DOUBT:
        return list(sentence)
    # What stands beside a doubtful clause is kept only if it is surely work, and says something by itself.
    return [
        clause
        for clause, own in zip(sentence, doubts, strict=True)
        if own < UNLIKELY and len(clause.topic) > 1 and classify(clause.text).of(Label.CHATTER) < IN_DOUBT
    ]


def _sentences(text: str) -> Iterator[list[Clause]]:
    for line in lines_of(text[: 4 * LONGEST_REMEMBERED]):
        yield from sentences_of(clauses_of(line.text))
