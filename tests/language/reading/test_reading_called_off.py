"""Absences that are taken back. The examples are invented."""

from datetime import UTC, date, datetime, timedelta

import pytest

from bot.core.absences import Notice, periods
from bot.core.updates import Answers, Period
from bot.language.reading import read
from bot.language.reading.form import read_answers

TUESDAY = date(2028, 6, 6)
NOW = datetime(2028, 6, 6, 9, tzinfo=UTC)


def june(first, last=None):
    return Period(date(2028, 6, first), date(2028, 6, last or first))


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("no longer off on Friday", june(9)),
        ("not taking Friday off after all", june(9)),
        ("I won't be away on Friday", june(9)),
        ("Friday's day off got cancelled", june(9)),
        ("I'm working Friday after all", june(9)),
        ("I was going to be off Friday, but that's cancelled", june(9)),
        ("OOO: Friday cancelled", june(9)),
        ("my PTO next week is cancelled", june(12, 16)),
        ("Cancelled my vacation 12-16 June", june(12, 16)),
        ("My trip next week fell through", june(12, 16)),
        ("Change of plan, not going on holiday next week", june(12, 16)),
        ("My leave next week is cancelled except Friday", june(12, 15)),
        ("no longer off Wednesday, Thursday or Friday", june(7, 9)),
        ("Ya no estoy de vacaciones el viernes", june(9)),
        ("Cancelei as férias de sexta", june(9)),
        ("Mein Urlaub nächste Woche ist abgesagt", june(12, 16)),
        ("Je ne suis plus en congé vendredi", june(9)),
        ("明天的休假取消了", june(7)),
    ],
)
def test_the_named_days_are_called_off_and_are_no_absence(text, days):
    reading = read(text, TUESDAY)
    assert (reading.called_off, reading.items, reading.is_update) == ((days,), (), True)


@pytest.mark.parametrize(
    "text",
    [
        "my PTO is cancelled",
        "Noor is no longer off on Friday",
        "<@U7>'s PTO next week is cancelled",
        "The conference next week is cancelled",
        "My PTO next week is not cancelled",
        "My PTO next week hasn't been cancelled",
        "My PTO next week might be cancelled",
        "If the launch slips, I won't be off on Friday",
        "not off on Friday?",
        "I'm not off until Friday",
        "no longer off Friday afternoon",
        "I'm no longer off the rota on Friday",
        "I'm off Friday, cancelled my meetings",
        "I'm off Friday as the demo is cancelled",
        "I'm not working Friday after all",
        "The release slipped, not out on Friday",
        "Today: cancel vacation requests by Friday",
    ],
)
def test_only_the_authors_own_whole_and_certain_days_are_called_off(text):
    assert read(text, TUESDAY).called_off == ()


def test_an_absence_can_be_swapped_for_another():
    reading = read("No longer off Friday, I'm off Monday instead", TUESDAY)
    assert (reading.called_off, [item.away for item in reading.items]) == ((june(9),), [june(12)])


def test_the_reason_for_calling_off_is_in_no_item():
    reading = read("Today: refunds. No longer off Friday, the wedding was postponed", TUESDAY)
    assert [item.text for item in reading.items] == ["refunds"]


def test_the_form_can_call_days_off():
    assert read_answers(Answers(doing="refunds\nno longer off Friday"), TUESDAY).called_off == (june(9),)


def notice(days, hour=0, called_off=False):
    return Notice(NOW + timedelta(hours=hour), days.first, days.last, called_off)


def test_calling_off_takes_only_its_days_from_earlier_absences():
    called_off = notice(june(14), hour=1, called_off=True)

    assert periods([called_off]) == ()
    assert periods([called_off, notice(june(12, 16))]) == (june(12, 13), june(15, 16))
    assert periods([called_off, notice(june(12, 16), hour=2)]) == (june(12, 16),)


def test_within_one_message_fewer_days_are_an_exception_to_more():
    assert periods([notice(june(16)), notice(june(12, 16), called_off=True)]) == (june(16),)
    assert periods([notice(june(16), called_off=True), notice(june(12, 16))]) == (june(12, 15),)
