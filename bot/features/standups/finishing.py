"""Making "finished X" count in whichever box of the standup form it was typed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date

from bot.core.updates import Answers, Kind
from bot.language.matching import MOST_COMPARED, conflict, likeness, share_a_reference, shared_words
from bot.language.reading.form import Ending, endings_in, read_answers
from bot.language.wording import wording


def with_endings_moved(answers: Answers, filled_with: Answers, today: date) -> Answers:
    """Move each "finished X" to the box of what was done, and take X out of the prefilled plan."""
    plan = _entries(filled_with.doing)[:MOST_COMPARED]
    untouched = {*_entries(filled_with.doing), *_entries(filled_with.blockers)}
    moved: list[Ending] = []
    doing, blockers = [], []
    for entry in _entries(answers.doing):
        found, rest = ([], entry) if entry in untouched else endings_in(entry, today)
        moved += found
        doing.append(rest)
    for entry in _entries(answers.blockers):
        found, rest = ([], entry) if entry in untouched else endings_in(entry, today)
        is_news = bool(found) and not rest and all(_is_no_blocker(each, plan, today) for each in found)
        moved += found * is_news
        blockers.append("" if is_news else entry)
    for question, answer in answers.extra:
        if answer != dict(filled_with.extra).get(question):
            moved += (each for each in _endings(answer, today) if _task_of(each, plan))
    finished = {_task_of(each, plan) for each in (*moved, *_endings(answers.done, today, filled_with.done))}
    if not moved and finished.isdisjoint(doing):
        return answers
    # An extra answer stays where it is, and one that names work is read there.
    read_there = {item.text for item in read_answers(Answers(extra=answers.extra), today).of(Kind.DONE)}
    return replace(
        answers,
        done=_answer([answers.done, *(each.text for each in moved if each.text not in read_there)]),
        doing=_answer([entry for entry in doing if entry not in finished]),
        blockers=_answer(blockers),
    )


def _entries(answer: str) -> list[str]:
    """Each line, together with the indented lines under it."""
    entries: list[str] = []
    for line in answer.splitlines():
        if entries and line[:1].isspace():
            entries[-1] += f"\n{line}"
        else:
            entries.append(line)
    return entries


def _answer(entries: Sequence[str]) -> str:
    return "\n".join(filter(None, entries))


def _endings(answer: str, today: date, filled_with: str = "") -> Iterator[Ending]:
    untouched = set(_entries(filled_with))
    for entry in _entries(answer):
        if entry not in untouched:
            yield from endings_in(entry, today)[0]


def _is_no_blocker(ending: Ending, plan: Sequence[str], today: date) -> bool:
    """Whether a line in the blockers box only reports finished work.

    A mistake here loses a blocker, so it asks for more.
    """
    ends_a_blocker = read_answers(Answers(blockers=ending.text), today).of(Kind.UNBLOCKED)
    return not ending.has_comment and bool(_task_of(ending, plan) or (ending.is_plain and not ends_a_blocker))


def _task_of(ending: Ending, plan: Sequence[str]) -> str | None:
    """The one line of the plan that is ended as a whole, and not just in a part or a step."""
    named = [line for line in plan if _is_all_of(ending.name, line)]
    exact = [line for line in named if likeness(ending.name, line) == 1]
    return next(iter(exact or named)) if len(exact or named) == 1 else None


def _is_all_of(name: str, task: str) -> bool:
    said, planned = wording(name), wording(task)
    is_another_step = said.actions and planned.actions and said.actions.isdisjoint(planned.actions)
    # "The cache tests" are a part of "the cache".
    is_a_part = wording(name.rpartition(" ")[2]).actions - planned.actions
    if is_another_step or is_a_part or conflict(name, task) or shared_words(name, task) < len(said.subject):
        return False
    return bool(said.subject) or share_a_reference(name, task) or likeness(name, task) == 1
