import pytest
from diary import Diary, at, blocked, day, doing, done, unblocked
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core.work import MarkKind, State
from bot.tracking.fold import follow
from bot.tracking.pairing import linkable


def test_finished_work_that_was_never_announced_is_kept_as_evidence(diary):
    diary.post(0, done("repaired the label printer"))
    [work] = diary.work()
    assert (work.state, work.ended) == (State.FINISHED, at(0))


def test_a_task_under_both_yesterday_and_today_goes_on(diary):
    diary.post(0, doing("route planner"))
    diary.post(1, done("route planner"), doing("more of the route planner"))
    [work] = diary.work()
    assert (work.is_open, work.updates, len(work.item_ids)) == (True, 2, 3)


def test_the_next_step_on_something_is_a_new_task(diary):
    diary.post(0, doing("design the route planner"))
    diary.post(1, done("designed the route planner"), doing("build the route planner"))
    assert [work.state for work in diary.work()] == [State.FINISHED, State.OPEN]


def test_progress_does_not_finish_a_task_or_make_it_current(diary):
    diary.post(0, doing("route planner"))
    diary.post(1, done("worked on the route planner", unfinished=True), doing("shift rota"))
    planner, _ = diary.work()
    assert (planner.is_open, planner.in_latest) == (True, False)


def test_more_of_the_same_carries_yesterdays_work_on(diary):
    diary.post(0, doing("route planner"))
    diary.post(1, done("route planner"), doing("continue"))
    diary.post(2, doing("same as yesterday"))
    assert [(work.text, work.updates) for work in diary.work()] == [("route planner", 3)]


def test_a_next_step_on_it_finishes_yesterdays_task(diary):
    diary.post(0, doing("route planner", due=day(2)))
    diary.post(1, done("route planner"), doing("write tests for it"))
    assert diary.work()[0].state is State.FINISHED


def test_a_task_left_out_is_dropped_unless_it_has_a_date_or_was_assigned(diary):
    diary.post(0, doing("route planner"), doing("fuel report", due=day(9)))
    diary.assign(0, "depot map")
    diary.post(1, doing("shift rota"))
    assert diary.open() == ["fuel report", "depot map", "shift rota"]


def test_a_remark_amends_the_last_update(diary):
    diary.post(0, doing("route planner"), doing("shift rota"))
    diary.remark(0, done("shift rota is merged"), doing("depot map"))
    assert diary.open() == ["route planner", "depot map"]


def test_two_messages_in_a_day_are_one_update(diary):
    diary.post(0, doing("route planner"))
    diary.remark(0, doing("still on the route planner"))
    assert diary.work()[0].updates == 1


def test_two_items_of_one_list_are_two_tasks(diary):
    diary.post(0, doing("route planner"))
    diary.post(1, doing("route planner for bikes"), doing("route planner for vans"))
    assert len(diary.open()) == 2


def test_a_vague_wording_does_not_bridge_two_versions(diary):
    for number, text in enumerate(
        ["upgrade guide for version 2", "upgrade guide", "upgrade guide version 3"]
    ):
        diary.post(number, doing(text))
    assert [work.updates for work in diary.work()] == [2, 1]


def test_a_chain_of_rewordings_does_not_drift_into_other_work(diary):
    chain = ["route planner", "route planner ferry timetable", "ferry timetable", "ferry timetable printing"]
    for number, text in enumerate([*chain, "timetable printing"]):
        diary.post(number, doing(text))
    assert len(diary.work()) > 1


def test_a_pronoun_finishes_the_only_task(diary):
    diary.post(0, doing("route planner"), doing("reviews", routine=True))
    diary.remark(0, done("that's merged"))
    planner, _ = diary.work()
    assert (planner.state, planner.text) == (State.FINISHED, "route planner")


def test_a_pronoun_does_nothing_when_it_could_mean_either_task(diary):
    diary.post(0, doing("route planner"), doing("shift rota"))
    diary.remark(0, done("that's merged"))
    assert [work.is_open for work in diary.work()] == [True, True]


def test_a_pronoun_in_a_thread_means_the_work_that_the_thread_is_about(diary):
    diary.post(0, doing("route planner"))
    parent = diary.remark(0, doing("shift rota"), hour=11)
    diary.remark(0, done("it's done"), thread=parent.source.ts)
    assert diary.open() == ["route planner"]


def test_work_that_is_given_up_is_not_finished(diary):
    diary.post(0, doing("route planner", due=day(3)))
    diary.remark(1, done("gave up on the route planner", abandoned=True))
    assert diary.work()[0].state is State.DROPPED


def test_the_text_is_the_wording_that_says_most_and_quotes_its_message(diary):
    diary.post(0, doing("SHOP-9"))
    telling = diary.post(1, doing("SHOP-9 basket rounding errors"))
    diary.post(2, done("SHOP-9 done"))
    [work] = diary.work()
    assert (work.text, work.quoted) == ("SHOP-9 basket rounding errors", telling.source)


def test_a_date_remembers_only_a_move_to_a_later_one(diary):
    diary.post(0, doing("fuel report", due=day(2)), doing("depot map"))
    diary.remark(1, doing("it will take longer, because the pumps send garbage", due=day(4)))
    assert (diary.work()[0].earlier_due, diary.work()[0].due) == (day(2), day(4))
    diary.remark(2, doing("fuel report", due=day(3)))
    assert (diary.work()[0].earlier_due, diary.work()[0].due) == (None, day(3))


def test_dated_work_is_finished_by_a_looser_wording(diary):
    diary.post(0, doing("quarterly fuel report for finance", due=day(2)))
    diary.post(1, done("sent the fuel report to the depot managers"), doing("shift rota"))
    assert diary.open() == ["shift rota"]


@pytest.mark.parametrize("reported_on", [0, 2])
def test_an_assignment_joins_the_task_that_its_owner_reports(diary, reported_on):
    given = diary.assign(1, "draw the depot map", due=day(8))
    update = diary.post(reported_on, doing("depot map"))
    [work] = diary.work()
    assert set(work.item_ids) == {given.id, update.reading.items[0].id}
    assert (work.assigned, work.due, work.text) == (True, day(8), "draw the depot map")


def test_an_assignment_does_not_take_over_a_task_that_is_only_similar(diary):
    diary.post(0, doing("depot map legend and colours"))
    diary.assign(0, "print the depot map for drivers", due=day(3))
    assert len(diary.open()) == 2


@pytest.mark.parametrize("kind", [MarkKind.FINISHED, MarkKind.DROPPED, MarkKind.HANDED_OVER])
def test_a_click_ends_a_task_and_the_blocker_on_it(diary, kind):
    diary.post(0, doing("route planner"), blocked("no map data for the route planner"))
    diary.click(1, kind, diary.work()[0])
    assert [(work.state.value, work.ended_in) for work in diary.work()] == [(kind.value, None)] * 2


def test_a_rewording_by_hand_stays(diary):
    diary.post(0, doing("planner"))
    diary.click(1, MarkKind.REWORDED, diary.work()[0], text="route planner")
    diary.post(1, doing("route planner for cargo bikes"))
    assert diary.open() == ["route planner"]


def test_not_a_risk_outlives_a_day_on_something_else(diary):
    diary.post(0, doing("route planner"))
    diary.click(1, MarkKind.NOT_A_RISK, diary.work()[0])
    diary.post(1, doing("shift rota"))
    diary.post(2, doing("route planner"))
    assert diary.work()[-1].not_a_risk


def test_a_link_joins_work_that_shares_no_words(diary):
    diary.post(0, doing("make the tracker quicker"))
    diary.post(1, doing("parcel lookup latency"))
    old, new = diary.work()
    assert linkable(new, old, 0.7)
    assert not linkable(new, old, 0.4)
    diary.links[new.id] = old.id
    assert [(work.id, work.updates) for work in diary.work()] == [(old.id, 2)]


def test_a_link_to_a_deleted_item_is_ignored(diary):
    update = diary.post(0, doing("parcel lookup latency"))
    diary.links[update.reading.items[0].id] = "0" * 16
    assert diary.open() == ["parcel lookup latency"]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ([done("make the tracker quicker")], [doing("parcel lookup latency")]),
        ([doing("make the tracker quicker")], [doing("tracker, quicker"), doing("parcel lookup latency")]),
        ([blocked("the tracker is slow")], [doing("parcel lookup latency")]),
        ([doing("upgrade guide for version 2")], [doing("upgrade guide for version 3")]),
        ([doing("PDF receipts for shops")], [doing("PDF receipts for couriers")]),
        ([blocked("waiting for the legal review")], [blocked("waiting for the design review")]),
        ([doing("修复订单问题")], [doing("整理地图数据")]),
    ],
    ids=["finished", "named too", "other kind", "other version", "sibling", "sibling blocker", "not English"],
)
def test_similarity_alone_links_nothing(diary, first, second):
    diary.post(0, *first)
    diary.post(1, *second)
    old, new = diary.work()
    assert not linkable(new, old, 0.99)


def test_what_has_been_silent_for_months_is_dropped(diary):
    diary.post(0, doing("fuel report", due=day(2)), blocked("no depot keys"))
    diary.post(120, doing("shift rota"))
    assert diary.open() == ["shift rota"]


TEXTS = st.sampled_from(["route planner", "the route planner", "shift rota", "that's done", "depot keys"])
ITEMS = st.builds(lambda make, text: make(text), st.sampled_from([done, doing, blocked, unblocked]), TEXTS)
HISTORIES = st.lists(
    st.tuples(st.lists(ITEMS, min_size=1, max_size=3), st.booleans()), min_size=1, max_size=7
)
seeded = settings(derandomize=True, max_examples=60, deadline=None)


def written(history):
    diary = Diary()
    for number, (items, full) in enumerate(history):
        diary.post(number, *items, full=full)
    diary.assign(2, "shift rota")
    diary.click(3, MarkKind.FINISHED, diary.work()[0])
    return diary


@seeded
@given(HISTORIES, st.randoms())
def test_the_order_in_which_history_arrives_does_not_matter(history, random):
    diary = written(history)
    shuffled = random.sample(diary.updates["Ines"], len(history))
    assert follow("Ines", shuffled, diary.assignments["Ines"], diary.marks["Ines"], {}) == diary.follow()


@seeded
@given(HISTORIES, st.lists(ITEMS, min_size=1, max_size=3))
def test_a_new_update_changes_no_earlier_id(history, items):
    diary = written(history)
    before = [work.id for work in diary.work()]
    diary.post(len(history) + 3, *items)
    after = [work.id for work in diary.work()]
    assert after[: len(before)] == before
    assert len(set(after)) == len(after)


@seeded
@given(HISTORIES)
def test_work_has_an_end_exactly_when_it_is_not_open(history):
    for work in written(history).work():
        assert (work.ended is None) == work.is_open
        assert work.id == work.item_ids[0]


def test_a_bare_done_in_another_thread_finishes_nothing(diary):
    update = diary.post(0, doing("route planner"))
    diary.remark(1, done("done"), thread="1.0")
    assert diary.open() == ["route planner"]
    diary.remark(2, done("done"), thread=update.source.ts)
    assert diary.open() == []


def test_a_remark_that_may_be_about_anyone_dates_only_the_authors_own_task(diary):
    diary.post(0, doing("fuel report"))
    diary.remark(0, doing("the fuel report is due", due=day(1), tentative=True))
    diary.remark(0, doing("the shift rota is due", due=day(1), tentative=True), hour=15)
    assert diary.risks(2) == [("slipping", "Ines", 2)]
