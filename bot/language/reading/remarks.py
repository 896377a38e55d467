"""The clauses of a message as remarks about work that is already known."""

import re
from dataclasses import dataclass

from bot.language.classifier import Label, classify
from bot.language.matching import only_repeats
from bot.language.reading.claims import Claim, claim_of
from bot.language.reading.clauses import Clause, clauses_of, joined
from bot.language.reading.lines import lines_of
from bot.language.reading.passages import without_personal
from bot.language.wording import wording

MOST_REMARKS = 40
# Once a clause is known to be about open work, less is needed to take it for an ending.
SOUNDS_OVER, MAY_BE_OVER, WITH_AN_ENDING = 0.65, 0.35, 0.2
SOUNDS_AWAITED = 0.5


@dataclass(frozen=True)
class Remark:
    """One clause, and whether it says that whatever it is about is over."""

    text: str
    is_over: bool
    is_open: bool
    """It says that something is still awaited or undone."""
    may_be_over: bool = False
    has_come: bool = False
    """It sounds more like the end of a wait than like finished work."""

    def about(self, work: str) -> "Remark":
        """The remark as it bears on this work. One that only repeats its name, as "saved cards" may, ends nothing."""
        return Remark(self.text, False, self.is_open) if only_repeats(self.text, work) else self


def remarks_in(text: str) -> list[Remark]:
    """The clauses of a message, other than its questions and personal passages."""
    remarks = []
    for line in lines_of(text[: 100 * MOST_REMARKS]):
        clauses = without_personal(clauses_of(line.text), is_listed=False)
        for clause, following in zip(clauses, [*clauses[1:], None], strict=True) if clauses else ():
            comment = following if following and not following.starts_sentence else None
            is_open = _is_open(clause) or bool(comment and _is_open(comment) and not comment.topic[2:])
            is_over = _is_over(clause) or bool(comment and not comment.topic and _is_over(comment))
            may_be_over = not is_open and _is_over(clause, MAY_BE_OVER)
            if not clause.asks:
                has_come = classify(clause.text).of(Label.CLEARED) >= SOUNDS_AWAITED
                remarks.append(
                    Remark(joined([clause]), is_over and not is_open, is_open, may_be_over, has_come)
                )
    return remarks[:MOST_REMARKS]


def _is_over(clause: Clause, enough: float = SOUNDS_OVER) -> bool:
    if any(map(clause.says, ("grammar.unreal", "work.partly", "blocker.future"))):
        return False
    if clause.ticked or claim_of(clause) in (Claim.UNBLOCKED, Claim.GOOD_NEWS):
        return True
    enough = WITH_AN_ENDING if wording(clause.text).ending else enough
    verdict = classify(clause.text)
    return verdict.of(Label.DONE, Label.CLEARED) >= max(enough, 2 * verdict.of(Label.WAITING))


def _is_open(clause: Clause) -> bool:
    is_undone = re.search(r"\bun[a-z]{3,}ed\b(?<!unblocked)", clause.plain) or clause.says("work.partly")
    return bool(is_undone or clause.says("blocker.remains")) or claim_of(clause) is Claim.BLOCKED
