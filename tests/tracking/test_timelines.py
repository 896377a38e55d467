"""The timeline that the fold gives each piece of work."""

import json

from diary import Diary, at, blocked, day, doing, done

from bot.adapters.ledger.store import dump, load
from bot.core.timeline import Event, EventKind
from bot.core.updates import SourceKind
from bot.core.work import Mark, MarkKind, Work
from bot.tracking.tracked_work import FIRST_EVENTS_KEPT, LAST_EVENTS_KEPT

TASK = "migrate the invoice exporter"
BLOCKER = "waiting for the staging database"


def story(work):
    """Each event's kind and day, and whether its evidence is a source or a click."""
    return [
        (event.kind.value, (event.at.date() - day(0)).days, "source" if event.source else "click")
        for event in work.timeline
    ]


def test_a_task_is_followed_from_its_start_through_a_moved_date_to_its_end():
    diary = Diary()
    first = diary.post(0, doing(TASK, due=day(2))).source
    moved = diary.post(1, done(TASK, unfinished=True), doing(TASK, due=day(4))).source
    diary.post(2, doing(TASK, due=day(4)))
    latest = diary.post(3, doing(TASK)).source
    last = diary.post(4, done(TASK)).source

    assert diary.work()[0].timeline == (
        Event(EventKind.STARTED, first.at, first),
        Event(EventKind.DATE_GIVEN, first.at, first, None, day(2)),
        Event(EventKind.PROGRESSED, moved.at, moved),
        Event(EventKind.DATE_MOVED, moved.at, moved, day(2), day(4)),
        Event(EventKind.PROGRESSED, latest.at, latest),
        Event(EventKind.FINISHED, last.at, last),
    )


def test_work_that_is_first_heard_of_when_it_is_done_has_no_start():
    diary = Diary()
    diary.post(0, done(TASK))

    assert story(diary.work()[0]) == [("finished", 0, "source")]


def test_an_assignment_starts_when_its_owner_lists_it_and_clicks_are_their_own_evidence():
    diary = Diary()
    diary.assign(0, TASK, due=day(3))
    diary.post(1, doing(TASK))
    (task,) = diary.work()
    diary.click(2, MarkKind.REWORDED, task, text="move the exporter")
    diary.marks["Ines"].append(Mark(MarkKind.REDATED, at(3), day(3), task.item_ids))
    diary.click(4, MarkKind.NOT_A_RISK, task)
    diary.click(5, MarkKind.HANDED_OVER, task)

    assert story(diary.work()[0]) == [
        ("assigned", 0, "source"),
        ("date_given", 0, "source"),
        ("started", 1, "source"),
        ("reworded", 2, "click"),
        ("date_corrected", 3, "click"),
        ("not_a_risk", 4, "click"),
        ("handed_over", 5, "click"),
    ]


def test_a_blocker_is_resolved_by_a_click_and_reopened_by_its_owner():
    diary = Diary()
    for number in range(3):
        diary.post(number, blocked(BLOCKER))
    diary.click(3, MarkKind.FINISHED, diary.work()[0])
    diary.post(3, blocked(BLOCKER))
    diary.post(4, blocked(BLOCKER))
    diary.post(7, no_blockers=True)

    assert story(diary.work()[0]) == [
        ("waits_on", 0, "source"),
        ("still_open", 2, "source"),
        ("wait_ended", 3, "click"),
        ("reopened", 4, "source"),
        ("wait_ended", 7, "source"),
    ]


def test_work_that_is_left_out_is_dropped_and_a_forgotten_promise_lapses():
    diary = Diary()
    diary.post(0, doing(TASK), doing("repaint the loading bay", due=day(1)))
    diary.post(1, doing("order shelf labels"))
    diary.post(100, doing("order shelf labels"))

    assert [story(work)[-1] for work in diary.work()[:2]] == [
        ("dropped", 1, "source"),
        ("lapsed", 100, "source"),
    ]


def test_a_deleted_update_leaves_the_timeline():
    diary = Diary()
    diary.post(0, doing(TASK, due=day(2)))
    diary.updates["Ines"].remove(diary.post(1, doing(TASK, due=day(4))))

    assert story(diary.work()[0]) == [("started", 0, "source"), ("date_given", 0, "source")]


def test_a_long_running_task_keeps_a_short_timeline_with_its_start_and_its_latest_news():
    steady, slipping = Diary(), Diary()
    for number in range(100):
        steady.post(number, doing(TASK))
        slipping.post(number, doing(TASK, due=day(number + 1)))

    assert story(steady.work()[0]) == [("started", 0, "source"), ("progressed", 99, "source")]
    events = story(slipping.work()[0])
    assert len(events) == FIRST_EVENTS_KEPT + LAST_EVENTS_KEPT
    assert (events[0], events[-1]) == (("started", 0, "source"), ("date_moved", 99, "source"))


def test_a_stored_timeline_holds_no_words_and_no_person():
    diary = Diary()
    diary.post(0, blocked("waiting for Ravi's artwork", waiting_on="Ravi"))
    diary.click(1, MarkKind.REWORDED, diary.work()[0], text="the artwork is late")
    (blocker,) = diary.work()

    stored = json.dumps(dump(blocker)["timeline"])
    assert "reworded" in stored
    assert [word for word in ("Ines", "Ravi", "artwork") if word in stored] == []
    assert load(Work, dump(blocker)) == blocker


def test_work_that_was_stored_before_timelines_and_kinds_of_source_loads():
    source = {"at": "2027-03-01T10:00:00Z", "ts": "1803895200.000000", "day": "2027-03-01", "thread": None}
    body = {"id": "w", "kind": "task", "owner": "U1", "text": TASK, "item_ids": ["w"]}
    work = load(Work, body | dict.fromkeys(("quoted", "first", "latest"), source))

    assert (work.timeline, work.first.kind) == ((), SourceKind.MESSAGE)
