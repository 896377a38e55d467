"""Work that is never finished."""

from bot.language.reading.claims import opens_with_verb
from bot.language.reading.clauses import Clause, clauses_of


def names_routine(clause: Clause) -> bool:
    """Whether the clause names work that is never finished, such as reviews or meetings."""
    if clause.opens("routine.activity"):
        return True
    duty = clause.says("routine.duty")
    if duty is None or not clause.stops_at(duty.end()):
        return False
    # "Automate bug triage" and "dashboard for code reviews" are tasks.
    start = max((at for at in clause.openings if at <= duty.start()), default=0)
    qualifiers = clause.part(start, duty.start())
    if qualifiers.is_only("routine.doing"):
        return True
    return len(qualifiers.topic) <= 2 and not (
        opens_with_verb(qualifiers) or qualifiers.says("routine.purpose")
    )


def is_routine(text: str) -> bool:
    """Whether `text` is reviews, meetings, triage, on-call, a support queue or the like."""
    clauses = clauses_of(text)
    return bool(clauses) and names_routine(clauses[0])
