"""What one clause claims about its author."""

import re
from dataclasses import replace
from enum import Enum, auto

from bot.language.cues import cue, pattern
from bot.language.reading.clauses import Clause


class Claim(Enum):
    """What a clause says about its author's work or load."""

    DONE = auto()
    DOING = auto()
    BLOCKED = auto()
    WAS_BLOCKED = auto()
    UNBLOCKED = auto()
    GOOD_NEWS = auto()
    """Something came through, which the author may or may not have been waiting for."""
    NO_BLOCKERS = auto()
    NOT_A_BLOCKER = auto()
    OVERLOADED = auto()
    HAS_ROOM = auto()
    SAME_BLOCKERS = auto()
    CHATTER = auto()


_ENDS_IN_DONE = r"^(?!get)[a-z]+ing [a-z0-9 ]{1,60}(?<! it)(?<! be) (?:done|finished|merged)$"

TASKS = (Claim.DONE, Claim.DOING)


def _is_about_others(clause: Clause, end: int) -> bool:
    """Whether the words up to `end` make someone else the subject. A lone capitalised word may be a name."""
    start = max((at for at in clause.openings if at <= end), default=0)
    if cue("grammar.others").match(clause.plain, start, end):
        return True
    subject = cue("grammar.auxiliary").sub("", clause.plain[start:end]).split()
    word = re.match(r"[^\W\d_]+(?=['’ ])", clause.text[start:])
    is_name = len(subject) == 1 and word is not None and word[0].istitle()
    return is_name and not pattern("{work.noun}|{work.verb}|[a-z]+(?:ing|tions?|ments?)").fullmatch(
        subject[0]
    )


def _states(clause: Clause, name: str) -> bool:
    """Whether the clause gives the cue as a fact about the author's work, whatever its subject."""
    match = clause.says(name)
    if not match or cue("grammar.unreal").search(clause.plain, 0, match.start()):
        return False
    return not _is_about_others(clause, match.start())


def opens_with_verb(clause: Clause) -> bool:
    """Whether it opens with a verb of work, as "export the seats" does and "export job is done" does not."""
    verb = clause.opens("work.verb")
    may_be_a_noun = verb is not None and cue("work.noun").fullmatch(verb[0]) is not None
    return verb is not None and (not may_be_a_noun or bool(clause.says("grammar.object")))


def _is_past(clause: Clause) -> bool:
    return bool(clause.says("days.yesterday") or clause.says("days.last_week"))


def _describes_a_task(clause: Clause) -> bool:
    """Whether "stuck" is part of a task, as in "fix uploads that are stuck", and not a blocker."""
    verb = clause.opens("work.verb")
    is_the_subject = verb is not None and cue("blocker.anywhere").match(clause.plain, verb.end() + 1)
    return opens_with_verb(clause) and not (is_the_subject or clause.says("blocker.of_a_task"))


def _is_blocked(clause: Clause) -> bool:
    if clause.says("blocker.harmless"):
        return False
    if opening := clause.opens("blocker.opening"):
        return not cue("blocker.future").search(clause.plain, 0, opening.start())
    return _states(clause, "blocker.anywhere") and not _describes_a_task(clause)


def _general_claim(clause: Clause) -> Claim | None:
    """The clause's claim about blockers, load or chatter, which can be made under any heading."""
    if clause.is_only("blocker.none"):
        return Claim.NO_BLOCKERS
    if clause.opens("blocker.over") or (
        _states(clause, "blocker.over_anywhere") and not opens_with_verb(clause)
    ):
        return Claim.UNBLOCKED
    if _states(clause, "blocker.past"):
        return Claim.WAS_BLOCKED
    if _is_blocked(clause):
        return Claim.WAS_BLOCKED if _is_past(clause) and not clause.says("blocker.present") else Claim.BLOCKED
    if (room := clause.opens("load.room")) and clause.stops_at(room.end()):
        return Claim.HAS_ROOM
    if (load := clause.opens("load.overloaded")) and clause.stops_at(load.end()):
        return Claim.CHATTER if _is_past(clause) else Claim.OVERLOADED
    if clause.is_only("chatter.pleasantry"):
        return Claim.CHATTER
    return None


def _is_over(clause: Clause) -> bool:
    """Whether it says that work is done or given up. In "Postmortem is published" the capital marks no name."""
    if not clause.says("work.fits_a_person"):
        clause = replace(clause, text=clause.plain)
    return _states(clause, "work.is_done") or _states(clause, "work.is_abandoned")


def ends_in_done(clause: Clause) -> bool:
    """Whether a check mark or a last "done" outweighs a first word that looks like a verb: "shipping rules done"."""
    return clause.ticked or bool(
        pattern(_ENDS_IN_DONE).search(clause.plain) and not clause.says("grammar.unreal")
    )


def _progress(clause: Clause) -> Claim | None:
    """The clause's claim that work is done or under way, if it makes one."""
    if clause.opens("work.not_done"):
        return None
    if (moved := clause.says("work.postponed")) and clause.part(moved.end()).opens_with_date:
        return Claim.DOING
    if clause.opens("work.started"):
        return Claim.DONE if _is_past(clause) else Claim.DOING
    if clause.opens("work.did") or clause.opens("work.abandoned"):
        return Claim.DONE
    if ends_in_done(clause):
        return Claim.DONE
    if clause.opens("work.doing") or clause.opens("work.on_now"):
        return Claim.DONE if _is_past(clause) and not clause.says("days.today") else Claim.DOING
    if _states(clause, "work.under_way"):
        return Claim.DOING
    return Claim.DONE if _is_over(clause) and not opens_with_verb(clause) else None


def _good_news(clause: Clause) -> Claim | None:
    news = clause.says("blocker.good_news")
    if not news or opens_with_verb(clause) or cue("grammar.unreal").search(clause.plain, 0, news.start()):
        return None
    is_a_colleague = clause.says("work.fits_a_person") and _is_about_others(clause, news.start())
    return None if is_a_colleague or not (clause.topic or "@" in clause.plain) else Claim.GOOD_NEWS


def claim_of(clause: Clause) -> Claim | None:
    """What the clause claims by its own words, whatever its heading."""
    return _general_claim(clause) or _progress(clause) or _good_news(clause)


def says_solved(clause: Clause) -> bool:
    """Whether the clause says, as a fact, that a problem is solved."""
    return bool(clause.says("blocker.solved")) and not clause.says("grammar.unreal")


def is_comment(clause: Clause) -> bool:
    """Whether it says something about the task before it, as opposed to naming another."""
    return not clause.topic or bool(
        cue("comment.opening").match(clause.plain) or clause.says("comment.anywhere")
    )


def refers_back(clause: Clause) -> bool:
    """Whether the clause has no subject of its own, and so speaks of the one before."""
    return not clause.topic or bool(clause.says("comment.pronoun"))
