"""What is written under the blockers heading."""

from collections.abc import Sequence

from rapidfuzz.distance import OSA

from bot.language.cues import cue
from bot.language.reading.claims import Claim, claim_of, refers_back, says_solved
from bot.language.reading.clauses import Clause
from bot.language.reading.entries import Entry
from bot.language.reading.parts import Section
from bot.language.reading.statements import Statement, statements_of
from bot.language.word_lists import listed


def means_none(clause: Clause) -> bool:
    """Whether the clause is a way to say "no blockers", even a misspelt one."""
    if clause.is_only("blocker.nothing") or clause.is_only("blocker.none"):
        return True
    if (
        (none := clause.says("blocker.none"))
        and not clause.part(0, none.start()).topic
        and not clause.part(none.end()).topic
    ):
        return not clause.says("blocker.except")
    word = clause.plain
    rights = (right for right in listed("blocker.often_misspelt") if right[0] == word[0])
    return len(word) > 3 and any(OSA.distance(word, right, score_cutoff=1) <= 1 for right in rights)


def answer_to_blockers(clauses: Sequence[Clause], entry: Entry) -> list[Statement]:
    """Read an entry under the blockers heading. It is a blocker unless it says there is none, or one is over."""
    clauses = [clause for clause in clauses if not clause.is_only("chatter.pleasantry")]
    if not clauses or _is_no_answer(clauses, entry):
        return []
    first, *rest = clauses
    if not rest and first.is_only("blocker.unchanged"):
        return [Statement(Claim.SAME_BLOCKERS, clauses)]
    if means_none(first) or _starts_with_none(first):
        if rest and (rest[0].joined_by("blocker.except") or rest[0].opens("blocker.except")):
            return [Statement(Claim.BLOCKED, rest)]
        remarks = statements_of(rest, Entry(Section.OTHER, entry.text))
        remarks = [
            each for each in remarks if each.claim is not Claim.BLOCKED or each.says("blocker.outright")
        ]
        return [Statement(Claim.NO_BLOCKERS, [first]), *remarks]
    if _is_played_down(clauses):
        return [Statement(Claim.NOT_A_BLOCKER, clauses)]
    claims = [claim_of(clause) for clause in clauses]
    if claims == [Claim.GOOD_NEWS] and not first.says("blocker.remains"):
        return [Statement(Claim.UNBLOCKED, clauses)]
    solved = [at for at, clause in enumerate(clauses) if claims[at] is Claim.UNBLOCKED or says_solved(clause)]
    if solved:
        return _partly_over(clauses, solved[-1])
    loads = [[clause] for at, clause in enumerate(clauses) if claims[at] is Claim.OVERLOADED]
    return [*_each_blocker(clauses), *(Statement(Claim.OVERLOADED, load) for load in loads)]


def _each_blocker(clauses: list[Clause]) -> list[Statement]:
    """One blocker, unless a second is plainly set apart: "waiting on the venue; also no access to the till"."""
    blockers = [Statement(Claim.BLOCKED, clauses[:1])]
    for clause in clauses[1:]:
        is_set_apart = ";" in clause.joint or clause.says("blocker.another")
        if is_set_apart and clause.topic and claim_of(clause) is Claim.BLOCKED and not refers_back(clause):
            blockers.append(Statement(Claim.BLOCKED, []))
        blockers[-1].clauses.append(clause)
    return blockers


def _starts_with_none(clause: Clause) -> bool:
    opening = clause.opens("blocker.none_first") or clause.opens("blocker.none")
    is_about_one_thing = clause.says("blocker.denied") or clause.says("blocker.over")
    return bool(opening) and not (is_about_one_thing or clause.says("blocker.except"))


def _is_played_down(clauses: list[Clause]) -> bool:
    """Whether the author says that it does not hold them up."""
    denied = bool(clauses[0].opens("blocker.not_yet")) or any(
        clause.says("blocker.denied") for clause in clauses
    )
    return denied and not any(clause.says("blocker.outright") for clause in clauses)


def _is_no_answer(clauses: list[Clause], entry: Entry) -> bool:
    """Whether it is a shrug, or a bare ticket under "Issues:", which more likely lists the tracker's issues."""
    first, *rest = clauses
    is_a_ticket = first.is_only("work.ticket") or not first.plain.strip("§")
    is_a_list = is_a_ticket and cue("blocker.tracker_heading").fullmatch(entry.heading)
    return not rest and bool(is_a_list or first.is_only("blocker.undecided"))


def _partly_over(clauses: list[Clause], solved: int) -> list[Statement]:
    """The statements for an answer whose clause at `solved` ends a blocker, though more may remain."""
    for at, clause in enumerate(clauses[solved + 1 :], solved + 1):
        if claim_of(clause) is Claim.BLOCKED:
            return [Statement(Claim.UNBLOCKED, clauses[:at]), Statement(Claim.BLOCKED, clauses[at:])]
        if clause.joined_by("grammar.but") or clause.says("blocker.remains"):
            return [Statement(Claim.BLOCKED, clauses)]  # "Approved, but it needs a merge."
    return [Statement(Claim.UNBLOCKED, clauses)]
