"""Grouping an entry's clauses into statements: one for each task, blocker or remark."""

from collections.abc import Sequence
from dataclasses import dataclass

from rapidfuzz.distance import OSA

from bot.domain.reading.claims import Claim, claim_of, is_comment, refers_back
from bot.domain.reading.clauses import Clause
from bot.domain.reading.cues import cue, plain, source
from bot.domain.reading.entries import Entry
from bot.domain.reading.headings import Section
from bot.domain.reading.routine import names_routine

TASKS = (Claim.DONE, Claim.DOING)
_HELD_UP = (Claim.BLOCKED, Claim.WAS_BLOCKED)
_BY_DEFAULT = {Section.DONE: Claim.DONE, Section.DOING: Claim.DOING}


@dataclass
class Statement:
    claim: Claim | None
    """None for prose that the rules cannot read."""
    clauses: list[Clause]

    def says(self, name: str) -> bool:
        return any(clause.says(name) for clause in self.clauses)


def _claim_under(section: Section, clause: Clause) -> Claim | None:
    """The clause's own claim, as far as its heading lets it stand."""
    claim = claim_of(clause)
    is_listed = section in _BY_DEFAULT
    if cue("chatter.question").match(clause.plain) or (clause.asks and not is_listed):
        return Claim.CHATTER
    if not is_listed:
        if clause.says("chatter.topic") or (claim in TASKS and clause.says("chatter.addressed")):
            return Claim.CHATTER
        return None if section is Section.OTHER and claim in TASKS else claim
    if clause.opens("work.not_done") and claim is None and section is Section.DONE:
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
    if names_routine(head) != names_routine(clause) and cue("grammar.and").fullmatch(
        plain(clause.joint).strip(" ,")
    ):
        return bool(head.topic)
    if entry.bullet or not _is_list_joint(clause) or ":" in head.plain:
        return False
    # In "test on Chrome, Firefox, Safari", the single words are objects of the one verb.
    is_an_object = (
        len(clause.plain.split()) == 1 and len(head.plain.split()) > 2 and not clause.starts_sentence
    )
    return not is_an_object or names_routine(clause) or bool(clause.says("work.ticket"))


def _continues(last: Statement, clause: Clause, claim: Claim | None, entry: Entry) -> bool:
    is_listed = entry.section in _BY_DEFAULT
    if last.claim is None:
        # "The VPN is down, so I'm blocked": the claim takes its subject from what came before.
        if claim is None:
            return not clause.starts_sentence
        return claim in (Claim.DOING, Claim.BLOCKED, Claim.UNBLOCKED) and refers_back(clause)
    if last.claim in TASKS:
        if claim in TASKS and refers_back(clause):
            return True
        if claim is None and not is_listed:
            return not clause.starts_sentence or (is_comment(clause) and refers_back(clause))
        return claim in (None, last.claim) and not _is_another_task(last, clause, entry)
    if (
        last.claim in _HELD_UP
        and claim in (Claim.UNBLOCKED, Claim.DONE, None)
        and clause.says("blocker.solved")
    ):
        return not clause.says("grammar.unreal")
    if last.claim in (*_HELD_UP, Claim.UNBLOCKED, Claim.OVERLOADED):
        if claim is None:
            moves_on = clause.says("work.aside") or cue("grammar.then").search(plain(clause.joint))
            is_next_task = (
                is_listed and _is_list_joint(clause) and not is_comment(clause) and len(clause.topic) > 1
            )
            return not (moves_on or is_next_task) and (not clause.starts_sentence or refers_back(clause))
        is_more = (
            clause.starts_sentence
            or clause.says("work.aside")
            or cue("grammar.and").search(plain(clause.joint))
        )
        return claim is last.claim and (not is_more or refers_back(clause) or not last.clauses[0].topic)
    return claim is None and not _is_list_joint(clause)


def _claim_after(last: Statement, clause: Clause, claim: Claim | None, entry: Entry) -> Claim | None:
    """What a statement claims once `clause` has joined it."""
    if last.claim in _HELD_UP and clause.says("blocker.solved") and not clause.says("grammar.unreal"):
        return Claim.UNBLOCKED
    if last.claim is Claim.DONE and claim is Claim.DOING and entry.section is not Section.DONE:
        return Claim.DOING
    if last.claim is Claim.DOING and claim is Claim.DONE and clause.is_only("work.finished"):
        return Claim.DONE
    return last.claim or claim


def statements_of(clauses: Sequence[Clause], entry: Entry) -> list[Statement]:
    if entry.section is Section.BLOCKER:
        return _answer_to_blockers(clauses, entry)
    statements: list[Statement] = []
    depth = 0
    for clause in clauses:
        claim = _claim_under(entry.section, clause)
        depth = max(0, depth + plain(clause.joint).count("(") - plain(clause.joint).count(")"))
        last = statements[-1] if statements else None
        is_bracketed = depth and last and last.claim in TASKS and claim in (None, *TASKS)
        if last and (is_bracketed or _continues(last, clause, claim, entry)):
            last.claim = _claim_after(last, clause, claim, entry)
            last.clauses.append(clause)
        elif last and last.claim in TASKS and claim in (Claim.BLOCKED, Claim.UNBLOCKED) and not clause.topic:
            statements.append(Statement(claim, [*last.clauses, clause]))
        else:
            statements.append(Statement(claim or _BY_DEFAULT.get(entry.section), [clause]))
    return statements


def means_none(clause: Clause) -> bool:
    if clause.is_only("blocker.nothing") or clause.is_only("blocker.none"):
        return True
    word = clause.plain.strip()
    misspelt = source("blocker.often_misspelt").strip("(?:)").split("|")
    return len(word) > 3 and any(word[0] == right[0] and OSA.distance(word, right) <= 1 for right in misspelt)


def _answer_to_blockers(clauses: Sequence[Clause], entry: Entry) -> list[Statement]:
    """Whatever is under that heading is a blocker, unless it says that there is none or that one is over."""
    if not clauses:
        return []
    first, rest = clauses[0], list(clauses[1:])
    if means_none(first):
        if rest and (cue("blocker.except").search(plain(rest[0].joint)) or rest[0].opens("blocker.except")):
            return [Statement(Claim.BLOCKED, rest)]
        remarks = statements_of(rest, Entry(Section.OTHER, entry.text))
        return [
            Statement(Claim.NO_BLOCKERS, [first]),
            *(each for each in remarks if each.claim is not Claim.BLOCKED),
        ]
    if first.is_only("chatter.pleasantry"):
        return _answer_to_blockers(rest, entry)
    claims = [claim_of(clause) for clause in clauses]
    solved = [
        claim is Claim.UNBLOCKED or (clause.says("blocker.solved") and not clause.says("grammar.unreal"))
        for clause, claim in zip(clauses, claims, strict=True)
    ]
    last_solved = max((index for index, is_solved in enumerate(solved) if is_solved), default=None)
    if last_solved is not None:
        after = range(last_solved + 1, len(clauses))
        turn = next(
            (
                i
                for i in after
                if claims[i] is Claim.BLOCKED or cue("grammar.but").search(plain(clauses[i].joint))
            ),
            None,
        )
        over = Statement(Claim.UNBLOCKED, list(clauses[:turn]))
        return [over] if turn is None else [over, Statement(Claim.BLOCKED, list(clauses[turn:]))]
    load = [
        Statement(Claim.OVERLOADED, [each])
        for each, claim in zip(clauses, claims, strict=True)
        if claim is Claim.OVERLOADED
    ]
    return [
        Statement(Claim.BLOCKED, [each for each in clauses if not each.is_only("chatter.pleasantry")]),
        *load,
    ]
