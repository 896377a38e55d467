"""Whose words may be kept, and what is left of shared records without one person."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from bot.core.channels import ChannelSettings
from bot.core.errors import UserError
from bot.core.people import Person, Preferences
from bot.core.updates import Answers, Item, Kind, Reading, Source, Update
from bot.features.settings.rules import parse_retention
from bot.tracking.erasure import SOMEONE, proposal_without, update_without
from bot.tracking.proposals import HandOver, Proposal, Verdict

START = datetime(2027, 3, 1, tzinfo=UTC)
SOURCE = Source("1.0", START, START.date())
TASK = Proposal("p", "C1", "repaint the signs", "UASKER", SOURCE)


def day(number):
    return START + timedelta(days=number)


def test_each_spell_of_being_opted_out_stays_unread():
    person = Person("U1", "Noor")
    for number, out in [(2, True), (3, True), (4, False), (6, True), (8, False)]:
        person = person.opting(out, day(number))

    assert [number for number in (1, 3, 5, 7, 9) if person.lets_keep(day(number))] == [1, 5, 9]


def test_erasure_takes_preferences_but_not_an_opt_out():
    person = Person("U1", "Noor", preferences=Preferences(brief=True)).opting(True, day(1)).erased(day(2))
    back = person.opting(False, day(4))

    assert (person.opted_out, person.preferences) == (True, Preferences())
    assert [number for number in (0, 3, 5) if back.lets_keep(day(number))] == [5]


@pytest.mark.parametrize(
    ("text", "days"), [("keep", None), ("45", 45), ("2 weeks", 14), ("6 Months", 180), ("1y", 365)]
)
def test_a_retention_period_is_read_in_days(text, days):
    assert parse_retention(text) == days


@pytest.mark.parametrize("text", ["0", "6 days", "-30", "11 years", "30 minutes", "soon"])
def test_a_retention_period_out_of_range_is_refused(text):
    with pytest.raises(UserError, match="7 days to 10 years"):
        parse_retention(text)


def test_any_period_is_shorter_than_keeping():
    keep, month, year = (ChannelSettings(retention_days=days) for days in (None, 30, 365))

    assert year.keeps_less_than(keep)
    assert month.keeps_less_than(year)
    assert not any(each.keeps_less_than(month) for each in (keep, month, year))


@pytest.mark.parametrize(
    "theirs",
    [
        {"owner": "UGONE", "verdict": Verdict.GIVEN},
        {"asked_by": "UGONE"},
        {"takes_over": HandOver("UGONE", ("i",))},
        {"suggested": "UGONE", "private": True},
    ],
)
def test_their_tasks_and_their_unanswered_words_go(theirs):
    assert proposal_without("UGONE", replace(TASK, **theirs)) is None


def test_a_task_that_a_teammate_took_on_stays_without_them():
    taken = replace(TASK, owner="UMATE", verdict=Verdict.GIVEN)
    given = replace(taken, asked_by="UGONE", decided_by="UGONE", takes_over=HandOver("UGONE", ("i",)))

    assert proposal_without("UGONE", given) == replace(taken, asked_by=SOMEONE, decided_by=SOMEONE)


def test_the_reason_for_passing_them_over_goes():
    taken = replace(TASK, owner="UMATE", verdict=Verdict.ACCEPTED)
    override = replace(taken, suggested="UGONE", verdict=Verdict.OVERRIDDEN, reason="he is slow")

    assert proposal_without("UGONE", override) == taken


def test_a_mention_goes_from_a_forms_answers_too():
    def update(who, waiting_on):
        text = f"need {who} to sign"
        reading = Reading((Item(Kind.BLOCKER, text, waiting_on=waiting_on),))
        return Update(SOURCE, reading, Answers(blockers=text, extra=(("Thanks to?", who),)))

    assert update_without("UGONE", update("<@UGONE>", "UGONE")) == update("someone", None)
