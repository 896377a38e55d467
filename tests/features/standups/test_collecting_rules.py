"""The rules behind standups by form: reading answers, mentions, hours and the times of reminders."""

from dataclasses import replace
from datetime import UTC, date, datetime, time

import pytest

from bot.adapters.ledger.store import dump, load
from bot.core.calendar import next_working_moment
from bot.core.channels import Channel, ChannelSettings
from bot.core.errors import UserError
from bot.core.mentions import with_mentions
from bot.core.people import HalfDay, Person, Preferences
from bot.core.team import Team
from bot.core.updates import Answers, Kind
from bot.features.hours import rules as hours_rules
from bot.features.reminders.rules import is_wanted, schedule, time_on
from bot.features.settings import rules as settings_rules
from bot.language.reading.form import read_answers

MONDAY = date(2027, 3, 1)
NOW = datetime(2027, 3, 1, 6, tzinfo=UTC)


def team_of(*people, **settings):
    channel = Channel("C1", "standup", "bank", NOW, ChannelSettings(collecting=True, **settings))
    return Team(channel, NOW, {p.id: p for p in people}, frozenset(p.id for p in people), {}, {}, (), {})


def working(text, zone="UTC"):
    return Person("U1", "Ines", zone, preferences=hours_rules.changed(Preferences(), text, MONDAY))


def items(**answers):
    return [(item.kind, item.text) for item in read_answers(Answers(**answers), MONDAY).items]


@pytest.mark.parametrize(
    "line",
    [
        "Today: the blocked users page",
        "fixed the cart, then the wishlist",
        "will look at invoices",
        "waiting room screen",
        "PAY-12",
        "Überweisungen prüfen",
        "修复登录问题",
    ],
)
def test_a_line_is_what_its_field_says_whatever_its_words(line):
    assert items(done=line) == [(Kind.DONE, line)]
    assert items(doing=f"- {line}") == [(Kind.DOING, line)]
    assert items(blockers=line) == [(Kind.BLOCKER, line)]


@pytest.mark.parametrize("nothing", ["", "none", "n/a", "-", "Nothing"])
def test_nothing_is_neither_a_task_nor_a_blocker(nothing):
    reading = read_answers(Answers(nothing, nothing, nothing), MONDAY)
    assert (reading.items, reading.no_blockers) == ((), True)


def test_an_indented_line_belongs_to_the_one_above():
    assert items(doing="search\n  - typos\nexport") == [(Kind.DOING, "search: typos"), (Kind.DOING, "export")]


def test_the_reason_for_an_absence_is_not_kept_as_work():
    ((kind, text),) = items(blockers="off tomorrow for my knee surgery")
    assert kind is Kind.AWAY
    assert "knee" not in text


def test_an_extra_answer_counts_only_if_it_is_about_work():
    extra = (("Weekend?", "Finished the garden shed"), ("More?", "Blocked on the staging deploy"))
    assert items(extra=extra) == [(Kind.BLOCKER, "Blocked on the staging deploy")]


@pytest.mark.parametrize(
    ("typed", "filled_with", "meant"),
    [
        ("ask @ana lima, then @Anabel.", "", "ask <@U1>, then <@U2>."),
        ("@Ana's review", "", "<@U1>'s review"),
        ("@Sam", "", "@Sam"),
        ("@Sam", "for <@U4>", "<@U4>"),
        ("me@Anabel @Anab https://x.example/@Anabel", "", "me@Anabel @Anab https://x.example/@Anabel"),
    ],
)
def test_a_name_becomes_a_mention_only_if_it_means_one_member(typed, filled_with, meant):
    team = team_of(Person("U1", "Ana Lima"), Person("U2", "Anabel"), Person("U3", "Sam"), Person("U4", "Sam"))
    assert with_mentions(team, typed, filled_with) == meant


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("8:30-16:30", Preferences(time(8, 30), time(16, 30))),
        ("10-6", Preferences(time(10), time(18))),
        ("8am to 4pm Mon-Wed", Preferences(time(8), time(16), frozenset({0, 1, 2}))),
        ("22-6", Preferences(time(22), time(6))),
        ("tue, thu", Preferences(days=frozenset({1, 3}))),
        ("half fri 9-1", Preferences(half_days=(HalfDay(4, time(9), time(13)),))),
        ("half 2027-03-04 13-17", Preferences(half_days=(HalfDay(date(2027, 3, 4), time(13), time(17)),))),
        ("reset", Preferences()),
    ],
)
def test_hours_are_read_as_people_write_them_and_survive_storage(text, expected):
    assert load(Preferences, dump(hours_rules.changed(Preferences(), text, MONDAY))) == expected


@pytest.mark.parametrize("text", ["9", "9-9", "9-25", "whenever", "half", "half fri", "half 2020-01-01 9-13"])
def test_hours_that_make_no_sense_are_refused(text):
    with pytest.raises(UserError):
        hours_rules.changed(Preferences(), text, MONDAY)


@pytest.mark.parametrize(
    "text", ["collect maybe", "observers Ines", "extra-questions a|b|c|d|e|f", "question-done " + "?" * 151]
)
def test_settings_that_make_no_sense_are_refused(text):
    with pytest.raises(UserError):
        settings_rules.changed(ChannelSettings(), text)


@pytest.mark.parametrize(
    ("own", "expected"), [("9-17", time(16)), ("half mon 9-13", time(12, 30)), ("22-6", time(22))]
)
def test_a_reminder_stays_within_its_readers_hours(own, expected):
    person = working(own)
    assert time_on(team_of(person, remind_at=time(16)), person, MONDAY).time() == expected


def test_a_half_day_holds_back_every_other_message_too():
    person = working("half mon 9-13")
    at = next_working_moment(person, team_of(person).calendar, (), NOW.replace(hour=14))
    assert at == datetime(2027, 3, 2, 9, tzinfo=UTC)


def test_weekly_reminders_keep_their_local_time_when_the_clocks_change():
    team = team_of(working("9-17", "America/New_York"), remind_on=frozenset({0}))
    later = replace(team, now=datetime(2027, 3, 7, tzinfo=UTC))
    assert [f"{at:%d %H:%M}" for at, _, _ in schedule(later, later.now)] == ["08 14:00", "15 13:00"]


@pytest.mark.parametrize("trait", ["opted_out", "is_bot", "is_outsider", "out_of_office"])
def test_some_people_are_never_reminded(trait):
    assert is_wanted(team_of(Person("U1", "Ines")), "U1", MONDAY)
    assert not is_wanted(team_of(Person("U1", "Ines", **{trait: True})), "U1", MONDAY)
