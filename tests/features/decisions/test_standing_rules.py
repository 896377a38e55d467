"""Which decisions become standing rules."""

from datetime import date

import pytest

from bot.features.decisions.rules import rule_in
from bot.tracking.decisions import Rule

TODAY = date(2027, 3, 10)


@pytest.mark.parametrize(
    ("text", "keeps_on", "area"),
    [
        ("Keep <@U1> off the tills", False, "tills"),
        ("<@U1> is off payroll work for now, he needs a change", False, "payroll"),
        ("Don't assign <@U1> any more freezer tasks", False, "freezer"),
        ("<@U1> shouldn’t work on payroll because of the audit", False, "payroll"),
        ("No more on-call for <@U1>.", False, "on-call"),
        ("We agreed that <@U1> needs a break from payroll", False, "payroll"),
        ("Stop giving freezer tasks to <@U1>; he has enough", False, "freezer"),
        ("The payroll work should not go to <@U1> while he is on nights", False, "payroll"),
        ("No stock tasks should go to <@U1>", False, "stock"),
        ("<@U1> is no longer working on the tills", False, "tills"),
        ("<@U1> should get all stock work from now on, so that he learns it", True, "stock"),
        ("The rota is owned by <@U1>", True, "rota"),
        ("From now on, <@U1> owns the supplier portal", True, "supplier portal"),
        ("All stock issues go to <@U1>", True, "stock"),
    ],
)
def test_a_plain_statement_about_one_person_is_a_rule(text, keeps_on, area):
    assert rule_in(text, TODAY) == Rule("U1", keeps_on, area)


@pytest.mark.parametrize(
    "text",
    [
        "We release on Thursdays",
        "<@U1> is off next week",
        "<@U1> will take Friday off",
        "<@U1> and <@U2> own the tills",
        "<@U1> suggested that we drop the old tills",
        "Payroll should not go to <@U1> unless it is urgent",
        "<@U1> owns the tills if Mei is away",
    ],
)
def test_anything_less_plain_is_only_a_decision(text):
    assert rule_in(text, TODAY) is None


@pytest.mark.parametrize(
    ("ending", "until"),
    [
        ("this week", date(2027, 3, 14)),
        ("for the rest of the quarter", date(2027, 3, 31)),
        ("this sprint", None),
        ("for the next two weeks", date(2027, 3, 24)),
    ],
)
def test_how_long_a_rule_lasts_is_not_part_of_its_area(ending, until):
    assert rule_in(f"Keep <@U1> off payroll work {ending}", TODAY) == Rule("U1", False, "payroll", until)


def test_a_rule_can_end_and_covers_each_area_that_it_lists():
    rule = rule_in("Keep <@U1> off payroll and the supplier portal until 19 March", TODAY)
    assert (rule.holds(date(2027, 3, 19)), rule.holds(date(2027, 3, 20))) == (True, False)
    assert rule.names("payroll export is late")
    assert rule.names("supplier portal login")
    assert not rule.names("customer portal login")


def test_a_task_is_in_an_area_if_most_work_like_it_is():
    rule = Rule("U1", False, "payroll")
    assert rule.covers(["overtime in payroll", "payroll export", "overtime rota"])
    assert not rule.covers(["overtime in payroll"])
    assert not rule.covers(["overtime in payroll", "payroll export", "overtime rota", "night rota"])
