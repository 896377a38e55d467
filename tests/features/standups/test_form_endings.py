"""Which words in the standup form finish a task that the form began with."""

from datetime import date

import pytest

from bot.core.updates import Answers
from bot.features.standups.finishing import with_endings_moved

PLAN = ["thumbnail cache", "Closed beta signup", "PAY-12 refunds", "build the kiosk"]
DRAFT = Answers(doing="\n".join(PLAN))


def typed(done="", doing="", blockers=""):
    answers = Answers(done, f"{DRAFT.doing}\n{doing}".strip(), blockers)
    return with_endings_moved(answers, DRAFT, date(2027, 3, 1))


@pytest.mark.parametrize("box", ["done", "doing", "blockers"])
@pytest.mark.parametrize(
    ("line", "task"),
    [
        ("Finished the cache", "thumbnail cache"),
        ("thumbnail cache - done", "thumbnail cache"),
        ("Terminé el thumbnail cache", "thumbnail cache"),
        ("Merged PAY-12", "PAY-12 refunds"),
        ("Gave up on the kiosk", "build the kiosk"),
    ],
)
def test_an_ending_takes_its_task_out_of_the_plan(box, line, task):
    assert typed(**{box: line}) == Answers(line, "\n".join(each for each in PLAN if each != task))


@pytest.mark.parametrize(
    "line",
    [
        "",
        "thumbnail cache",
        "almost finished the cache",
        "Finished thumbnail cache tests",
        "finished designing the kiosk",
        "Merged PAY-13",
    ],
)
def test_progress_a_part_or_other_work_leaves_the_plan_as_it_is(line):
    assert typed(done=line) == Answers(line, DRAFT.doing)


@pytest.mark.parametrize("line", ["Closed port on the firewall", "Deployed the fix, it still crashes"])
def test_a_blocker_that_only_sounds_finished_stays(line):
    assert typed(blockers=line) == Answers("", DRAFT.doing, line)


def test_what_follows_an_ending_stays_in_the_plan():
    moved = typed(doing="Finished the cache, now working on exports")
    assert (moved.done, moved.doing.splitlines()) == (
        "Finished the cache",
        [*PLAN[1:], "now working on exports"],
    )
