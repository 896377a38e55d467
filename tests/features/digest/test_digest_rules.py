import pytest
from diary import blocked, day, doing


def summary(digest):
    return [(entry.risks[0].kind, entry.new) for entry in digest.entries], len(digest.cleared)


def test_a_risk_is_new_then_aged_then_cleared_once(diary):
    diary.post(0, blocked("no depot keys"))
    assert summary(diary.digest(1)) == ([("blocker", True)], 0)
    assert summary(diary.digest(2)) == ([("blocker", False)], 0)
    diary.post(2, no_blockers=True)
    assert diary.digest(3, updated=True).cleared == (diary.work()[0].id,)
    assert summary(diary.digest(4, updated=True)) == ([], 0)


def test_there_is_no_digest_without_a_risk_or_an_update(diary):
    diary.post(0, doing("shift rota"))
    assert diary.digest(1, updated=True).worth_posting
    assert not diary.digest(2).worth_posting


def test_a_moved_date_is_told_once_and_again_when_it_moves_or_passes(diary):
    diary.post(0, doing("fuel report", due=day(2)))
    diary.post(1, doing("fuel report", due=day(4)))
    assert summary(diary.digest(2)) == ([("slipping", True)], 0)
    assert summary(diary.digest(3, updated=True)) == ([], 0)
    diary.remark(3, doing("fuel report", due=day(7)))
    assert summary(diary.digest(4)) == ([("slipping", True)], 0)
    assert summary(diary.digest(8)) == ([("slipping", True)], 0)
    assert summary(diary.digest(9)) == ([("slipping", False)], 0)


def test_a_moved_date_does_not_hide_a_stall(diary):
    for number, due in ((0, 10), (3, 10), (7, 11)):
        diary.post(number, doing("fuel report", due=day(due)))
    assert [diary.digest(number).entries[0].risks[0].kind for number in (8, 9, 10)] == [
        "slipping",
        "stalled",
        "stalled",
    ]


def test_a_stalled_task_that_becomes_blocked_is_not_cleared(diary):
    for number in (0, 2, 4):
        diary.post(number, doing("route planner"))
    diary.digest(7)
    diary.remark(7, blocked("no map data for the route planner"))
    assert summary(diary.digest(8)) == ([("blocker", True)], 0)


@pytest.mark.parametrize(
    ("first", "second", "entries"),
    [
        ("the map server is down", "can't test until the map server is back", 1),
        ("waiting for SHOP-4", "needs SHOP-4 merged first", 1),
        ("waiting for <@U7> to review the rota", "waiting for <@U7> to sign the lease", 2),
        ("waiting for <@U7> to review", "waiting for <@U7> to review", 2),
        ("no access to the depot server", "no access to the billing server", 2),
    ],
)
def test_people_who_wait_on_the_same_thing_are_one_entry(diary, first, second, entries):
    for person, text in (("Ines", first), ("Tomas", second)):
        diary.post(0, blocked(text, waiting_on="U7" if "U7" in text else None), by=person)
    digest = diary.digest(1)
    assert (len(digest.entries), len(digest.told)) == (entries, 2)


def test_a_weekly_team_hears_of_a_risk_again_only_with_news_or_after_a_week(diary):
    for number in range(0, 29, 7):
        diary.post(number, blocked("no depot keys"))
    assert [number for number in (29, 30, 31, 32, 35, 36, 37) if diary.digest(number).worth_posting] == [
        29,
        36,
    ]
    assert diary.digest(38, updated=True).worth_posting
