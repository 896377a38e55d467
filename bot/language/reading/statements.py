"""Grouping an entry's clauses into statements: one for each task, blocker or remark."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.language.cues import cue, plain
from bot.language.reading.claims import TASKS, Claim, claim_of, is_comment, refers_back, says_solved
from bot.language.reading.clauses import Clause
from bot.language.reading.entries import Entry
from bot.language.reading.parts import Section
from bot.language.reading.routine import names_routine

_HELD_UP = (Claim.BLOCKED, Claim.WAS_BLOCKED)
_BY_DEFAULT = {Section.DONE: Claim.DONE, Section.DOING: Claim.DOING}


@dataclass
class Statement:
    """The clauses that together tell of one task, blocker or remark."""

    claim: Claim | None
    """None for prose that the rules cannot read."""
    clauses: list[Clause]
    guessed: bool = False
    """The claim is the classifier's."""
    unsure: bool = False

    def says(self, name: str) -> bool:
        return any(clause.says(name) for clause in self.clauses)


def _claim_under(section: Section, clause: Clause) -> Claim | None:
    """The clause's own claim, as far as its heading lets it stand."""
    claim = claim_of(clause)
    is_listed = section in _BY_DEFAULT
    if cue("chatter.question").match(clause.plain) or (clause.asks and not is_listed):
        return Claim.CHATTER
    if not is_listed:
        if claim in TASKS and clause.says("chatter.addressed"):
            return Claim.CHATTER
        return None if section is Section.OTHER and claim in TASKS else claim
    if claim is Claim.GOOD_NEWS:
        return None
    is_undone = clause.opens("work.not_done") and (section is Section.DONE or not clause.joint)
    if claim is None and (is_undone or clause.opens("work.nothing")):
        return Claim.CHATTER
    if section is Section.DONE:
        if claim is Claim.BLOCKED and not clause.says("blocker.present"):
            return Claim.WAS_BLOCKED
        if claim is Claim.OVERLOADED and not clause.says("blocker.present"):
            return Claim.CHATTER
        if claim is Claim.DOING and not (clause.says("days.today") or clause.says("days.this_week")):
            return None
    return claim


def _is_list_joint(clause: Clause) -> bool:
    """Whether what comes before the clause could separate the entries of a list."""
    joint = plain(clause.joint)
    if "(" in joint or cue("grammar.subordinate").search(joint):
        return False
    return (
        clause.starts_sentence
        or any(mark in joint for mark in ",;+|")
        or bool(cue("grammar.then").search(joint))
    )


def _is_another_task(last: Statement, clause: Clause, entry: Entry) -> bool:
    """Whether a clause of the same kind as the task before it is a task of its own."""
    head = last.clauses[0]
    if is_comment(clause) and not (clause.starts_sentence and claim_of(clause) and not refers_back(clause)):
        return False
    if entry.bullet or ": " in head.plain or refers_back(clause):
        return False
    if clause.joined_by("grammar.and") and names_routine(head) != names_routine(clause):
        return bool(head.topic) and not head.is_only("work.verb")
    if not _is_list_joint(clause):
        return False
    # In "test on Chrome, Firefox, Safari", the single words are objects of the one verb.
    is_an_object = (
        len(clause.plain.split()) == 1 and len(head.plain.split()) > 2 and not clause.starts_sentence
    )
    return not is_an_object or names_routine(clause) or bool(clause.says("work.ticket"))


def _is_next_step(last: Statement, clause: Clause, entry: Entry) -> bool:
    """Whether its verb borrows an earlier "I'll", as in "I'll finish the parser, then start on the docs"."""
    is_about_the_work = last.says("work.under_way") and not last.says("grammar.self")
    follows_on = entry.section is Section.PROSE and not (clause.starts_sentence or is_about_the_work)
    return follows_on and bool(clause.opens("work.verb"))


def _continues(last: Statement, clause: Clause, claim: Claim | None, entry: Entry) -> bool:
    """Whether the clause belongs to the statement before it."""
    if last.claim is None:
        return _completes_prose(clause, claim)
    if last.claim in TASKS:
        return _adds_to_task(last, clause, claim, entry)
    if last.claim in _HELD_UP and says_solved(clause):
        return True
    if last.claim in (*_HELD_UP, Claim.UNBLOCKED, Claim.OVERLOADED):
        return _adds_to_blocker_or_load(last, clause, claim, entry)
    return claim is None and not _is_list_joint(clause)


def _completes_prose(clause: Clause, claim: Claim | None) -> bool:
    """Whether it takes its subject from the unread words before it: "the VPN is down, so I'm blocked"."""
    if claim is None:
        return not clause.starts_sentence
    is_the_effect = claim is Claim.BLOCKED and not clause.starts_sentence
    return is_the_effect or (claim in (Claim.DOING, Claim.BLOCKED, Claim.UNBLOCKED) and refers_back(clause))


def _adds_to_task(last: Statement, clause: Clause, claim: Claim | None, entry: Entry) -> bool:
    if claim in TASKS and refers_back(clause):
        # "Next up" has no subject either, but it leads on to other work.
        return not (last.claim is Claim.DONE and clause.is_only("work.on_now"))
    if claim is None and entry.section not in _BY_DEFAULT:
        return not clause.starts_sentence or (is_comment(clause) and refers_back(clause))
    return claim in (None, last.claim) and not _is_another_task(last, clause, entry)


def _adds_to_blocker_or_load(last: Statement, clause: Clause, claim: Claim | None, entry: Entry) -> bool:
    if claim is not None:
        is_more = clause.starts_sentence or clause.says("work.aside") or clause.joined_by("grammar.and")
        return claim is last.claim and (not is_more or refers_back(clause) or not last.clauses[0].topic)
    if clause.says("work.aside") or clause.joined_by("grammar.then"):
        return False
    if entry.section in _BY_DEFAULT:
        leaves_brackets = ")" in clause.joint and "(" in last.clauses[0].joint
        if leaves_brackets or (_is_list_joint(clause) and not is_comment(clause) and len(clause.topic) > 1):
            return False
    return not clause.starts_sentence or refers_back(clause)


def _claim_after(last: Statement, clause: Clause, claim: Claim | None, entry: Entry) -> Claim | None:
    """What a statement claims once `clause` has joined it."""
    if last.claim in _HELD_UP and says_solved(clause):
        return Claim.UNBLOCKED
    if last.claim is Claim.DONE and claim is Claim.DOING and entry.section is not Section.DONE:
        return Claim.DOING
    if (
        last.claim is Claim.DOING
        and claim is Claim.DONE
        and clause.is_only("work.finished")
        and not clause.says("work.partly")
    ):
        return Claim.DONE
    return last.claim or claim


def statements_of(clauses: Sequence[Clause], entry: Entry) -> list[Statement]:
    """Group an entry's clauses into statements."""
    statements: list[Statement] = []
    depth = 0
    for clause in clauses:
        claim = _claim_under(entry.section, clause)
        depth = max(0, depth + plain(clause.joint).count("(") - plain(clause.joint).count(")"))
        last = statements[-1] if statements else None
        if last and last.claim is Claim.DOING and claim is None and _is_next_step(last, clause, entry):
            claim = Claim.DOING
        is_bracketed = depth and last and last.claim in TASKS and claim in (None, *TASKS)
        if last and (is_bracketed or _continues(last, clause, claim, entry)):
            last.claim = _claim_after(last, clause, claim, entry)
            last.clauses.append(clause)
        elif last and last.claim in TASKS and claim in (Claim.BLOCKED, Claim.UNBLOCKED) and not clause.topic:
            statements.append(Statement(claim, [*last.clauses, clause]))
        else:
            statements.append(Statement(claim or _BY_DEFAULT.get(entry.section), [clause]))
    return statements
