"""Everyday wording, with and without headings. The examples are invented."""

from datetime import date

import pytest

from bot.core.updates import Kind, Period
from bot.language.reading import is_routine, read

TUESDAY = date(2028, 6, 6)


def items(text, kind):
    return read(text, TUESDAY).of(kind)


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("taking friday off btw", 9, 9),
        ("Monday is a public holiday here", 12, 12),
        ("FYI tomorrow's my day off", 7, 7),
        ("won't be online tomorrow", 7, 7),
        ("I don't work Friday this week", 9, 9),
        ("I'll be out of town 14-16 June", 14, 16),
        ("taking a comp day tomorrow", 7, 7),
        ("woke up with a fever, taking the day", 6, 6),
        ("last day before vacation! back on the 14th", 7, 13),
        ("I'm at DevFest Wed-Fri", 7, 9),
        ("In training all day Thursday and Friday, won't be reachable", 8, 9),
        ("Upcoming PTO: 6/19 - 6/23", 19, 23),
        ("Y: seat map\nT: PTO\nB: none", 6, 6),
        ("el viernes me tomo el día", 9, 9),
        ("amanhã é feriado aqui", 7, 7),
        ("morgen ist bei uns Feiertag", 7, 7),
        ("je pose mon vendredi", 9, 9),
    ],
)
def test_an_absence_is_read_with_its_days(text, first, last):
    period = Period(date(2028, 6, first), date(2028, 6, last))
    assert [item.away for item in items(text, Kind.AWAY)] == [period]


@pytest.mark.parametrize(
    "text",
    [
        "moving house on Friday so I'll be offline",
        "Getting a tooth out tomorrow, so I'll be out",
        "Impedimentos: de mudança, volto a trabalhar sexta",
    ],
)
def test_a_reason_lends_its_days_to_the_absence_and_is_not_kept(text):
    assert [(item.kind, bool(item.away)) for item in read(text, TUESDAY).items] == [(Kind.AWAY, True)]


@pytest.mark.parametrize(
    "text",
    [
        "Tomorrow is a holiday in Spain so the kiosk team is out",
        "Monday is a bank holiday but I'm working",
        "The gala is tomorrow, so no days off please",
        "Today: At Risk report for Friday",
        "Today: plan the team offsite",
        "it's out tomorrow",
        "there's a conference next week",
        "Database upgrade on Friday, so offline",
        "Today: ship the seat map by Friday, then I'm off",
    ],
)
def test_days_that_are_not_the_authors_absence_make_nobody_away(text):
    assert not [item for item in items(text, Kind.AWAY) if item.away]


@pytest.mark.parametrize(
    "answer",
    [
        "not blocking me as such, but the printer is slow",
        "the till PR needs eyes. Not blocking anything yet",
        "\n- No rush, but these want a look:\n  - https://example.com/pull/3",
        "flaky scanner, but I'm working around it",
        "might need help from the venue later",
        "none so far, will shout if that changes",
        "none, just waiting on CI",
        "no blockers just slow going",
        "nothing that I'm aware of",
        "n/a- x",
        "coffee",
        "a impressora falha, mas não me impede",
    ],
)
def test_an_answer_that_plays_itself_down_is_no_blocker(answer):
    reading = read(f"Today: seat map\nBlockers: {answer}", TUESDAY)
    assert reading.no_blockers
    assert [item.kind for item in reading.items] == [Kind.DOING]


@pytest.mark.parametrize(
    "text",
    [
        "Blockers: none of the test cards work",
        "Blockers: the printer is not a blocker, but I'm blocked on the floor plan",
        "Blockers: got the floor plan but need the venue to sign it",
        "Blockers: the build fails, might be the cache",
        "Blockers: nil pointer in the driver, haven't found a workaround",
        "still no keys from the venue",
        "the kiosk PR has been sitting in review for days",
        "Today: refunds - on hold until the bank replies",
        "The missing floor plan is holding me back",
        "waitng on the venue for the contract",
        "Rollout is blocked by the missing tills",
        "Testing is blocked by the missing tills",
        "The kiosk launch is gated on the fire inspection",
        "Nothing I can do on refunds until the bank replies",
        "The till is down so I can't verify anything",
    ],
)
def test_being_held_up_is_a_blocker(text):
    assert len(items(text, Kind.BLOCKER)) == 1


def test_a_full_diary_is_a_blocker_that_passes():
    found = items("Blockers:\n- meetings all day\n- no floor plan", Kind.BLOCKER)
    assert [item.routine for item in found] == [True, False]


def test_a_tag_in_a_title_does_not_end_the_list_of_blockers():
    assert len(items("- Blocked\n  - [WIP] seat map\n  - gift cards\n- Next\n  - refunds", Kind.BLOCKER)) == 2


def test_a_second_blocker_that_is_set_apart_is_its_own():
    found = items("Blockers: waiting on the venue; also no access to the till", Kind.BLOCKER)
    assert [item.text for item in found] == ["waiting on the venue", "also no access to the till"]


@pytest.mark.parametrize(
    "text",
    [
        "Today: seat map, then I'll be waiting on QA",
        "The customer is waiting for a reply",
        "no feedback from me, looks good",
        "waiting for the demo to start",
    ],
)
def test_a_forecast_or_another_persons_wait_is_no_blocker(text):
    assert not items(text, Kind.BLOCKER)


@pytest.mark.parametrize(
    "text",
    [
        *["Got the translations", "The venue approved our layout", "the build is green again"],
        *["Die Pläne sind da", "J'ai reçu les plans", "测试卡拿到了"],
    ],
)
def test_good_news_may_end_a_blocker(text):
    assert [(item.kind, item.tentative) for item in read(text, TUESDAY).items] == [(Kind.UNBLOCKED, True)]


@pytest.mark.parametrize("text", ["Noor is back", "we got the award!", "the coffee machine is working again"])
def test_other_good_news_is_chatter(text):
    assert not read(text, TUESDAY).is_update


@pytest.mark.parametrize(
    ("text", "abandoned"),
    [
        ("done!", False),
        ("Handbook is published", False),
        ("Finished the report on ticket sales in bad weather", False),
        ("Dropping the kiosk work", True),
        ("We decided to shelve the kiosk", True),
        ("Handed the seat map over to <@U7>", True),
    ],
)
def test_a_remark_can_end_a_task(text, abandoned):
    assert [item.abandoned for item in items(text, Kind.DONE)] == [abandoned]


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("I'll have the seat map to you by Thursday", 8),
        ("need two more days on the seat map, so Friday", 9),
        ("The seat map is due Friday", 9),
        ("I'll finish the seat map on Thursday", 8),
        ("I'll finish the seat map today", None),
        ("Today: seat map, shipping tomorrow", 7),
        ("Today: slides for the meeting scheduled for tomorrow", None),
        ("Today: seat map, should ship next week depending on QA", None),
    ],
)
def test_only_a_promise_sets_a_due_date(text, day):
    assert [item.due for item in items(text, Kind.DOING)] == [day and date(2028, 6, day)]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Today I'm working on the parking permits page", "the parking permits page"),
        ("I'll finish the seat map today", "finish the seat map today"),
        ("t:\n- continue with the seat map", "the seat map"),
        ("Today: work with Noor on refunds", "work with Noor on refunds"),
    ],
)
def test_a_task_is_named_without_its_preamble(text, name):
    assert [item.text for item in items(text, Kind.DOING)] == [name]


@pytest.mark.parametrize("text", ["pairing with Noor", "weekly sync with the venue", "Zendesk queue"])
def test_standing_duties_are_routine(text):
    assert is_routine(text)


@pytest.mark.parametrize(
    ("text", "tentative"), [("The rota is due Friday", True), ("My rota is due Friday", False)]
)
def test_a_deadline_with_no_owner_is_only_a_maybe(text, tentative):
    assert [item.tentative for item in items(text, Kind.DOING)] == [tentative]


@pytest.mark.parametrize("text", ["Yesterday: nothing due to the move", "Hoje: não consegui ajudar no caixa"])
def test_a_line_about_not_working_is_no_task(text):
    assert not read(text, TUESDAY).items


@pytest.mark.parametrize("text", ["Ran out of disk on the kiosk", "Ran into a printer fault"])
def test_running_into_trouble_is_not_finished_work(text):
    assert not items(text, Kind.DONE)


def test_load_is_read_in_plain_words():
    assert items("honestly I'm struggling to keep up", Kind.OVERLOADED)
    assert read("not much on my plate today", TUESDAY).has_room
