from dataclasses import replace

import pytest
from diary import Diary, at, blocked, doing, done, unblocked

from bot.core.work import MarkKind, State, WorkKind

KEYS = "waiting for the depot gate keys"


@pytest.fixture
def diary():
    """Ines has had one task and one blocker since day 0."""
    diary = Diary()
    diary.post(0, doing("route planner"), blocked(KEYS, waiting_on="U7"))
    return diary


def blockers(diary):
    return [work for work in diary.work() if work.kind is WorkKind.BLOCKER]


def states(diary):
    return [work.state for work in blockers(diary)]


@pytest.mark.parametrize(
    "again",
    [
        blocked("can't get in, nobody has sent the gate keys"),
        blocked("still no keys from facilities"),
        blocked("still blocked"),
        blocked("waiting on <@U7>", waiting_on="U7"),
    ],
)
def test_a_reworded_blocker_keeps_its_age(diary, again):
    diary.post(1, again)
    [blocker] = blockers(diary)
    assert (blocker.first.at, blocker.latest.at, blocker.text) == (at(0), at(1), KEYS)


@pytest.mark.parametrize(
    "other", [blocked("the map server is down"), blocked("waiting for the depot gate code", waiting_on="U7")]
)
def test_another_blocker_is_another_and_does_not_end_the_first(diary, other):
    diary.post(1, other)
    assert states(diary) == [State.OPEN, State.OPEN]


def test_a_blocker_whose_cause_changes_keeps_its_age_and_quotes_the_new_cause(diary):
    cause = "the depot gate keys arrived bent and jam the lock"
    update = diary.post(1, blocked(cause))
    [blocker] = blockers(diary)
    assert (blocker.first.at, blocker.text, blocker.quoted) == (at(0), cause, update.source)


def test_answering_none_ends_them_all(diary):
    diary.post(1, blocked("the map server is down"))
    diary.post(2, doing("route planner"), no_blockers=True)
    assert states(diary) == [State.FINISHED, State.FINISHED]


@pytest.mark.parametrize(
    "words", ["got the gate keys", "I'm unblocked", "that's sorted", "facilities came by"]
)
def test_saying_so_ends_the_only_blocker(diary, words):
    diary.remark(1, unblocked(words))
    assert states(diary) == [State.FINISHED]
    assert diary.open() == ["route planner"]


@pytest.mark.parametrize(
    ("items", "expected"),
    [
        ([unblocked("got the gate keys"), unblocked("unblocked")], [State.FINISHED, State.OPEN]),
        ([unblocked("that's sorted")], [State.OPEN, State.OPEN]),
        ([unblocked("I'm unblocked")], [State.FINISHED, State.FINISHED]),
    ],
)
def test_of_two_blockers_only_what_is_clearly_meant_ends(diary, items, expected):
    diary.remark(0, blocked("the map server is down"))
    diary.remark(1, *items)
    assert states(diary) == expected


def test_finishing_the_task_that_it_held_up_ends_it(diary):
    diary.post(1, done("shipped the route planner"), doing("shift rota"))
    assert states(diary) == [State.FINISHED]


def test_listing_that_task_under_yesterday_does_not(diary):
    diary.post(1, done("route planner"), doing("shift rota"))
    assert states(diary) == [State.OPEN]


def test_chasing_what_is_awaited_does_not_end_it(diary):
    diary.post(1, done("asked again for the depot gate keys"), doing("route planner"))
    assert states(diary) == [State.OPEN]


def test_a_blocker_that_returns_after_it_ended_is_new(diary):
    diary.post(1, doing("route planner"), no_blockers=True)
    diary.post(2, blocked(KEYS))
    assert [(work.state, work.first.at) for work in blockers(diary)] == [
        (State.FINISHED, at(0)),
        (State.OPEN, at(2)),
    ]


def test_a_resolved_blocker_repeated_that_day_stays_resolved_but_reopens_later_with_its_age(diary):
    diary.click(1, MarkKind.FINISHED, blockers(diary)[0])
    diary.post(1, blocked(KEYS))
    assert states(diary) == [State.FINISHED]
    diary.post(2, blocked(KEYS))
    assert [(work.state, work.first.at) for work in blockers(diary)] == [(State.OPEN, at(0))]


def test_a_resolved_blocker_that_returns_after_an_update_without_it_is_new(diary):
    diary.click(1, MarkKind.FINISHED, blockers(diary)[0])
    diary.post(1, doing("route planner"))
    diary.post(2, blocked(KEYS))
    assert states(diary) == [State.FINISHED, State.OPEN]


def test_the_solution_is_the_finished_item_about_the_blocker(diary):
    fix = "had new gate keys cut at the locksmith"
    diary.post(1, done("depot map"), done(fix), no_blockers=True)
    assert blockers(diary)[0].solution == fix


def test_an_unrelated_finished_item_is_no_solution(diary):
    diary.post(1, done("depot map colours"), no_blockers=True)
    assert blockers(diary)[0].solution is None


def test_a_blocker_first_heard_of_when_it_is_over_never_opens():
    diary = Diary()
    diary.post(0, unblocked("the map server was down until ops restarted it"))
    assert states(diary) == [State.FINISHED]


@pytest.mark.parametrize(("news", "state"), [("got the keys", State.FINISHED), ("got the fonts", State.OPEN)])
def test_good_news_ends_only_a_blocker_that_it_names(diary, news, state):
    diary.remark(1, replace(unblocked(news), tentative=True))
    assert states(diary) == [state]


def test_a_full_diary_does_not_keep_another_blocker_alive():
    diary = Diary()
    diary.post(0, blocked("no room for depot meetings"))
    diary.post(1, blocked("depot meetings all day", routine=True))
    assert [work.updates for work in blockers(diary)] == [1, 1]
