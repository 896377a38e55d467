"""One grammar finds a date, and the anchor says which days it is."""

from dataclasses import replace
from datetime import date

import pytest
from shop import TEAM

from bot.core.updates import Period
from bot.language.dates.grammar import find_dates
from bot.language.dates.periods import past_period
from bot.language.dates.resolving import Anchor
from bot.language.dates.spans import split_span
from bot.language.questions import understand

WEDNESDAY = TEAM.today
FORWARD = Anchor(WEDNESDAY)
BACKWARD = replace(FORWARD, backward=True, calendar=TEAM.calendar)


def days(first, last=None):
    return Period(date.fromisoformat(first), date.fromisoformat(last or first))


@pytest.mark.parametrize(
    ("text", "forward", "backward"),
    [
        ("friday", days("2027-03-12"), days("2027-03-05")),
        ("freitag", days("2027-03-12"), days("2027-03-05")),
        ("3 may", days("2027-05-03"), days("2026-05-03")),
        ("yesterday", days("2027-03-09"), days("2027-03-09")),
        ("this week", days("2027-03-10", "2027-03-12"), days("2027-03-08", "2027-03-14")),
        ("all of march", days("2027-03-10", "2027-03-31"), days("2027-03-01", "2027-03-31")),
        ("all of june", days("2027-06-01", "2027-06-30"), days("2026-06-01", "2026-06-30")),
        ("the 3rd", days("2027-04-03"), None),
    ],
)
def test_a_phrase_is_found_once_and_resolved_either_way(text, forward, backward):
    (phrase,) = find_dates(text)
    assert (phrase.days(FORWARD), phrase.days(BACKWARD)) == (forward, backward)


@pytest.mark.parametrize("text", ["march", "last month", "the last 10 days"])
def test_a_period_is_no_date_in_an_update(text):
    assert not find_dates(text)
    assert find_dates(text, periods=True)


@pytest.mark.parametrize(
    ("text", "period", "topic"),
    [
        ("what happened on 3 March?", days("2027-03-03"), ""),
        ("what happened in yesterday's audit?", days("2027-03-09"), "audit"),
        ("what shipped in the last two weeks?", days("2027-02-24", "2027-03-10"), ""),
        ("who is off next Friday?", days("2027-03-19"), ""),
        ("who is off since Monday?", days("2027-03-08", "2027-03-10"), ""),
        ("who knows about 24/7 support?", None, "24/7 support"),
        ("who knows about the EOD report?", None, "EOD report"),
        ("who is working on March invoices?", None, "March invoices"),
    ],
)
def test_a_question_keeps_in_its_topic_what_only_looks_like_a_date(text, period, topic):
    question = understand(text, "U2", TEAM)
    assert (question.period, question.topic) == (period, topic)


@pytest.mark.parametrize(
    ("text", "period"),
    [
        ("between 1 and 5 March", days("2027-03-01", "2027-03-05")),
        ("1 and 5 March", days("2027-03-01", "2027-03-05")),
        ("November to January", days("2026-11-01", "2027-01-31")),
        ("janu", days("2027-01-01", "2027-01-31")),
    ],
)
def test_a_review_runs_from_its_first_date_to_its_second(text, period):
    assert past_period(text, WEDNESDAY, TEAM.calendar) == period


@pytest.mark.parametrize(
    ("ending", "last"),
    [
        ("until Friday", date(2027, 3, 12)),
        ("this week", date(2027, 3, 14)),
        ("for five days", date(2027, 3, 15)),
        ("for a month", date(2027, 4, 9)),
        ("for the rest of the year", date(2027, 12, 31)),
        ("this sprint", None),
        ("until 03/04", None),
    ],
)
def test_a_rule_ends_on_a_day_if_that_can_be_known(ending, last):
    assert split_span(f"Billing {ending}", WEDNESDAY) == ("Billing", None, last)
