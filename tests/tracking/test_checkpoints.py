from dataclasses import replace
from random import Random

import pytest
from diary import Diary, blocked, doing, done, unblocked

from bot.core.work import MarkKind, PersonStatus
from bot.tracking import fold
from bot.tracking.checkpoints import Checkpoints
from bot.tracking.tracker import WorkTracker

TEXTS = ["route planner", "the route planner", "shift rota", "that's done", "depot keys", "fuel report"]


def written(days, seed=0):
    diary, random = Diary(), Random(seed)
    for number in range(days):
        makes = random.choices([done, doing, doing, blocked, unblocked], k=3)
        diary.post(number, *(make(random.choice(TEXTS)) for make in makes), full=random.random() < 0.8)
    return diary


def from_the_start(diary):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(fold, "_checkpoints", Checkpoints(most_bytes=0))
        return diary.follow()


@pytest.mark.parametrize("seed", range(3))
def test_going_on_from_a_checkpoint_gives_what_a_whole_fold_gives(seed):
    diary = written(40, seed)
    for number in range(40, 80, 5):
        diary.click(number, MarkKind.NOT_A_RISK, diary.work()[-1])
        diary.assign(number, "toll calculator")
        diary.post(number, doing("toll calculator"), blocked("depot keys"))
        assert diary.follow() == from_the_start(diary)


def test_one_more_update_does_not_read_the_old_ones_again(monkeypatch):
    diary, read = written(200), []
    diary.follow()
    monkeypatch.setattr(fold, "_read", lambda _, update: read.append(update))
    monkeypatch.setattr(Checkpoints, "save", lambda *_: None)
    diary.post(200, doing("toll calculator"))
    diary.follow()
    assert len(read) <= 2 * fold.CHECKPOINT_EVERY


def test_a_change_to_the_distant_past_is_followed():
    diary = written(60)
    first, second = (
        diary.post(-2, doing("van checklist")),
        diary.post(-1, doing("morning vehicle walk-round")),
    )
    unlinked = diary.follow()

    diary.links[second.reading.items[0].id] = first.reading.items[0].id
    linked = diary.follow()
    assert unlinked != linked == from_the_start(diary)

    diary.updates["Ines"][-1] = replace(second, reading=replace(second.reading, items=(), no_blockers=True))
    assert linked != diary.follow() == from_the_start(diary)


def test_the_checkpoint_used_longest_ago_makes_room():
    checkpoints = Checkpoints(most_bytes=2000)
    for key in range(100):
        checkpoints.save(key, WorkTracker("Ines", {}), PersonStatus())
        assert checkpoints.get(0)
    assert checkpoints.get(99)
    assert not checkpoints.get(1)
