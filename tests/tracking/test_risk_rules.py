import pytest
from diary import SWAMPED, Diary, blocked, day, doing, done

from bot.core.channels import Thresholds
from bot.core.work import MarkKind
from bot.tracking.load import has_room, overloaded, reported_load
from bot.tracking.risks import is_weekly, quiet_blockers, thresholds

FOUR_TASKS = [doing(text) for text in ("route planner", "shift rota", "depot map", "fuel report")]


def repeat(diary, days, *items, **options):
    for number in days:
        diary.post(number, *items, **options)


def test_a_blocker_ages_in_working_days(diary):
    diary.post(4, blocked("no depot keys"))
    assert diary.risks(7) == [("blocker", "Ines", 1)]


def test_an_unmentioned_blocker_goes_quiet_after_five_days_until_it_is_confirmed(diary):
    diary.post(0, blocked("no depot keys"))
    assert (diary.risks(4), quiet_blockers(diary.team(4))) == ([("blocker", "Ines", 4)], [])
    assert (diary.risks(7), quiet_blockers(diary.team(7))) == ([], diary.work())
    diary.click(7, MarkKind.STILL_OPEN, diary.work()[0])
    assert diary.risks(8) == [("blocker", "Ines", 6)]


def test_days_away_do_not_make_a_blocker_quiet(diary):
    diary.post(0, blocked("no depot keys"))
    diary.away(1, 4)
    assert diary.risks(8) == [("blocker", "Ines", 6)]


def test_nobody_is_asked_about_a_blocker_from_months_ago(diary):
    diary.post(0, blocked("no depot keys"))
    assert quiet_blockers(diary.team(60)) == []


def test_not_a_risk_is_remembered_when_the_blocker_is_repeated(diary):
    diary.post(0, blocked("no depot keys"))
    diary.click(1, MarkKind.NOT_A_RISK, diary.work()[0])
    diary.post(1, blocked("still no depot keys"))
    assert diary.risks(2) == []


def test_work_slips_the_day_after_it_is_due_and_lapses_after_ten_silent_days(diary):
    diary.post(0, doing("fuel report", due=day(2)))
    assert [bool(diary.risks(number)) for number in (2, 3, 11, 14)] == [False, True, True, False]
    assert diary.risks(3) == [("slipping", "Ines", 3)]


def test_a_missed_date_that_nobody_mentions_again_is_not_raised_for_ever(diary):
    diary.post(0, doing("fuel report", due=day(2)))
    diary.post(21, doing("shift rota"))
    assert diary.risks(22) == [("slipping", "Ines", 16)]
    assert diary.risks(30) == []


def test_an_assignment_slips_though_its_owner_has_never_posted(diary):
    diary.assign(0, "fuel report", due=day(2))
    assert diary.risks(3) == [("slipping", "Ines", 3)]


def test_a_task_stalls_after_three_updates_and_five_days_and_lapses_with_silence(diary):
    repeat(diary, (0, 1, 2), doing("route planner"))
    assert [diary.risks(number) for number in (4, 7, 9)] == [[], [("stalled", "Ines", 5)], []]


def test_a_full_diary_is_a_blocker_for_one_morning_and_nobody_is_asked_about_it(diary):
    diary.post(0, blocked("meetings all day", routine=True))
    assert [diary.risks(number) for number in (1, 2)] == [[("blocker", "Ines", 1)], []]
    assert quiet_blockers(diary.team(8)) == []


def test_two_updates_are_not_a_stall(diary):
    repeat(diary, (0, 7), doing("route planner"))
    assert diary.risks(8) == []


@pytest.mark.parametrize("flag", ["routine", "tentative"])
def test_routine_and_maybes_never_stall(diary, flag):
    repeat(diary, (0, 2, 4, 7), doing("support queue", **{flag: True}))
    assert diary.risks(8) == []


def test_a_stall_does_not_lapse_while_its_owner_is_heard_from(diary):
    repeat(diary, (0, 1, 2), doing("route planner"))
    diary.remark(8, done("repaired the label printer"))
    assert diary.risks(11) == [("stalled", "Ines", 9)]


def test_thresholds_are_the_channels_own():
    diary = Diary(thresholds=Thresholds(stalled_days=2, stalled_updates=2))
    repeat(diary, (0, 1), doing("route planner"))
    assert diary.risks(2) == [("stalled", "Ines", 2)]


def test_the_work_of_someone_who_left_is_uncovered_once_but_not_for_ever(diary):
    diary.post(0, doing("route planner"), doing("triage", routine=True), blocked("no map data"))
    diary.gone.add("Ines")
    assert diary.risks(1) == [("uncovered", "Ines", 1)]
    assert diary.risks(60) == []


def test_work_due_in_an_absence_is_uncovered_from_when_that_is_known_until_the_return(diary):
    diary.post(0, doing("fuel report", due=day(3)), doing("depot map", due=day(9)))
    diary.away(2, 4)
    assert [diary.risks(number) for number in (1, 4, 7)] == [
        [("uncovered", "Ines", 1)],
        [("uncovered", "Ines", 4)],
        [("slipping", "Ines", 5)],
    ]


def test_a_task_and_its_blocker_are_one_entry(diary):
    report, rota = doing("fuel report", due=day(3)), doing("shift rota")
    repeat(diary, (0, 2, 4), report, rota, blocked("no pump data for the fuel report"))
    assert diary.risks(7) == [("blocker", "Ines", 5), ("stalled", "Ines", 5)]


def weekly(*days):
    diary = Diary()
    for number in days:
        diary.post(number, doing(f"depot {number}"))
    return diary


def test_a_team_is_weekly_after_four_weeks_even_if_its_posts_wobble():
    assert not is_weekly(weekly(0, 7, 14, 21).team(22))
    assert is_weekly(weekly(0, 8, 14, 22, 28).team(29))
    assert not is_weekly(weekly(0, 4, 10, 16, 22, 28).team(29))
    assert not is_weekly(weekly(*range(0, 29, 7), *range(3, 29, 7)).team(29))


def test_remarks_and_a_long_break_leave_a_team_weekly():
    diary = weekly(0, 7, 14, 21, 28)
    for number in (9, 16, 23):
        diary.remark(number, done("repaired the label printer"))
    assert thresholds(diary.team(29)).quiet_days == thresholds(diary.team(70)).quiet_days == 10


def test_a_weekly_task_stalls_in_its_fourth_week():
    diary = weekly(0, 7, 14, 21)
    repeat(diary, (28, 35, 42), doing("route planner"))
    assert diary.risks(43) == []
    diary.post(49, doing("route planner"))
    assert diary.risks(50) == [("stalled", "Ines", 16)]


def test_a_weekly_project_that_delivers_parts_is_not_stalled():
    diary = weekly(0, 7, 14, 21)
    repeat(diary, (28, 35, 49), doing("route planner"))
    diary.post(42, done("merged ferry crossings into the route planner"), doing("route planner"))
    assert diary.work()[-1].updates == 4
    assert diary.risks(50) == []


def test_a_weekly_blocker_lasts_until_an_update_leaves_it_out():
    diary = weekly(0, 7, 14, 21)
    diary.post(28, blocked("no depot keys"))
    assert diary.risks(35) == [("blocker", "Ines", 5)]
    diary.post(35, doing("shift rota"))
    assert diary.risks(36) == []


def test_load_is_current_tasks_and_assignments(diary):
    diary.post(0, doing("fuel report", due=day(9)))
    diary.assign(0, "depot map")
    diary.post(1, doing("shift rota"), doing("triage", routine=True), doing("van wash", tentative=True))
    assert [work.text for work in reported_load(diary.team(2), "Ines")] == ["depot map", "shift rota"]


@pytest.mark.parametrize(("others", "expected"), [(0, False), (2, True), (3, False)])
def test_overload_is_four_tasks_and_twice_what_the_others_have(diary, others, expected):
    diary.post(0, *FOUR_TASKS)
    if others:
        diary.post(0, *FOUR_TASKS[:others], by="Tomas")
    assert overloaded(diary.team(1), "Ines") is expected


def test_a_stated_overload_holds_while_nothing_is_finished_and_then_lapses(diary):
    diary.post(0, doing("route planner"), SWAMPED)
    diary.post(1, doing("route planner"))
    assert [overloaded(diary.team(number), "Ines") for number in (2, 7)] == [True, False]


def test_a_later_update_ends_a_stated_overload(diary):
    diary.post(0, doing("route planner"), SWAMPED)
    diary.post(1, done("route planner"), doing("shift rota"))
    assert not overloaded(diary.team(2), "Ines")


def test_not_overloaded_holds_until_the_next_full_update(diary):
    diary.post(0, *FOUR_TASKS)
    diary.post(0, doing("van wash"), by="Tomas")
    diary.click(1, MarkKind.NOT_OVERLOADED)
    assert not overloaded(diary.team(1), "Ines")
    diary.post(1, *FOUR_TASKS)
    assert overloaded(diary.team(2), "Ines")


def test_only_someone_present_heard_from_and_lightly_loaded_has_room(diary):
    for person in ("Free", "Away", "Gone"):
        diary.post(7, doing("van wash"), by=person)
    diary.post(0, doing("van wash"), by="Silent")
    diary.post(7, *FOUR_TASKS[:3], by="Busy")
    repeat(diary, (0, 3, 7), doing("van wash"), by="Stalled")
    diary.away(8, 8, "Away")
    diary.gone.add("Gone")
    team = diary.team(8)
    assert [person for person in team.people if has_room(team, person)] == ["Free"]


def test_the_days_on_which_a_task_was_held_up_do_not_count_towards_a_stall(diary):
    repeat(diary, (0, 1, 2, 3, 4, 7), doing("route planner"), blocked("no map licence for the route planner"))
    repeat(diary, (8, 9, 10, 11, 14), doing("route planner"), no_blockers=True)
    assert [diary.risks(number) for number in (9, 14, 15)] == [[], [], [("stalled", "Ines", 11)]]
