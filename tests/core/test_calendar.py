from datetime import UTC, date, datetime, time, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core.calendar import Calendar, next_working_moment
from bot.core.channels import ChannelSettings
from bot.core.people import Person, Preferences
from bot.core.updates import Period


def calendar(**settings):
    return Calendar.of(ChannelSettings(**settings))


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


@pytest.mark.parametrize(
    ("after", "expected"),
    [("2026-03-27 09:00", "2026-03-30 08:00"), ("2026-10-23 08:00", "2026-10-26 09:00")],
)
def test_the_local_time_stays_the_same_when_clocks_change(after, expected):
    assert calendar(timezone="Europe/Lisbon").next_at(time(9), utc(after)) == utc(expected)


@pytest.mark.parametrize("sunday", ["2026-03-29", "2026-10-25"])
def test_a_time_that_is_skipped_or_repeated_comes_once(sunday):
    every_day = calendar(timezone="Europe/Paris", days=frozenset(range(7)))
    first = every_day.next_at(time(2, 30), utc(sunday) - timedelta(hours=6))
    second = every_day.next_at(time(2, 30), first)
    assert [every_day.day_of(moment) - date.fromisoformat(sunday) for moment in (first, second)] == [
        timedelta(0),
        timedelta(1),
    ]


def test_a_holiday_adds_nothing_to_ages_and_only_where_it_is_kept():
    wednesday, friday = date(2026, 6, 3), date(2026, 6, 5)  # around Corpus Christi
    assert [calendar(holidays=code).age(wednesday, friday) for code in (None, "DE-BE", "DE-BY")] == [2, 2, 1]


def test_a_sunday_to_thursday_week_rests_on_friday():
    week = calendar(timezone="Asia/Riyadh", days=frozenset({6, 0, 1, 2, 3}))
    assert week.next_at(time(9), utc("2026-06-04 07:00")) == utc("2026-06-07 06:00")
    assert week.age(date(2026, 6, 4), date(2026, 6, 7)) == 1


def test_an_old_zone_name_resolves():
    assert calendar(timezone="Asia/Calcutta").day_of(utc("2026-06-01 19:00")) == date(2026, 6, 2)


def test_days_that_are_skipped_twice_are_skipped_once():
    away = (Period(date(2026, 6, 2), date(2026, 6, 3)), Period(date(2026, 6, 3), date(2026, 6, 6)))
    assert calendar().age(date(2026, 6, 1), date(2026, 6, 8), away) == 1


@settings(derandomize=True, max_examples=50, deadline=None)
@given(
    st.dates(date(2024, 1, 1), date(2028, 1, 1)), st.integers(-3, 800), st.sets(st.integers(0, 6), min_size=1)
)
def test_an_age_is_the_count_of_working_days(since, span, days):
    own = calendar(days=frozenset(days), holidays="FR")
    counted = sum(own.is_working(since + timedelta(n)) for n in range(1, span + 1))
    assert own.age(since, since + timedelta(span)) == counted


@pytest.mark.parametrize(
    ("person", "now", "expected"),
    [
        (Person("U1", "Ines"), "2026-06-01 12:00", "2026-06-01 12:00"),
        (Person("U1", "Ines"), "2026-06-05 17:00", "2026-06-08 09:00"),
        (Person("U1", "Ines", "Asia/Tokyo"), "2026-06-01 09:00", "2026-06-02 00:00"),
        (
            Person("U1", "Ines", preferences=Preferences(days=frozenset({3}))),
            "2026-06-01 12:00",
            "2026-06-04 09:00",
        ),
        (
            Person("U1", "Ines", preferences=Preferences(time(22), time(6))),
            "2026-06-06 03:00",
            "2026-06-06 03:00",
        ),
    ],
    ids=["at work", "weekend", "far zone", "part time", "night shift"],
)
def test_a_person_is_reached_in_their_own_working_hours(person, now, expected):
    assert next_working_moment(person, calendar(), (), utc(now)) == utc(expected)


def test_nobody_is_reached_while_away():
    away = (Period(date(2026, 6, 1), date(2026, 6, 2)),)
    reached = next_working_moment(Person("U1", "Ines"), calendar(), away, utc("2026-06-01 12:00"))
    assert reached == utc("2026-06-03 09:00")
