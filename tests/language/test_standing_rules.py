"""Which decisions become standing rules."""

from datetime import date

import pytest

from bot.core.roles import ANY_WORK, Rule
from bot.language.standing_rules import rules_in

TODAY = date(2027, 3, 10)


def rules(text):
    return rules_in(text, "U9", TODAY)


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
        ("Don't give <@U1> anything new", False, ANY_WORK),
        ("Payroll questions go to <@U1>", True, "Payroll"),
        ("All stock issues go to <@U1>", True, "stock"),
    ],
)
def test_a_plain_statement_about_one_person_is_a_rule(text, keeps_on, area):
    assert rules(text) == (Rule("U1", keeps_on, area),)


@pytest.mark.parametrize(
    "text",
    [
        "We release on Thursdays",
        "<@U1> is off next week",
        "<@U1> will take Friday off",
        "<@U1> suggested that we drop the old tills",
        "Payroll should not go to <@U1> unless it is urgent",
        "<@U1> owns the tills if Mei is away",
    ],
)
def test_anything_less_plain_is_only_a_decision(text):
    assert not rules(text)


@pytest.mark.parametrize(
    ("ending", "since", "until"),
    [
        ("this week", None, date(2027, 3, 14)),
        ("for the rest of the quarter", None, date(2027, 3, 31)),
        ("this sprint", None, None),
        ("for the next two weeks", None, date(2027, 3, 24)),
        ("until end of April", None, date(2027, 4, 30)),
        ("until May", None, date(2027, 4, 30)),
        ("through May", None, date(2027, 5, 31)),
        ("until mid-April", None, date(2027, 4, 15)),
        ("from 1 April", date(2027, 4, 1), None),
        ("starting next Monday", date(2027, 3, 15), None),
        ("in April", date(2027, 4, 1), date(2027, 4, 30)),
        ("from 1 April until 16 April", date(2027, 4, 1), date(2027, 4, 16)),
        ("between 5 and 9 April", date(2027, 4, 5), date(2027, 4, 9)),
        ("from 1 April for two weeks", date(2027, 4, 1), date(2027, 4, 15)),
    ],
)
def test_when_a_rule_holds_is_not_part_of_its_area(ending, since, until):
    assert rules(f"Keep <@U1> off payroll work {ending}") == (Rule("U1", False, "payroll", until, since),)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Keep <@U1> and <@U2> off payroll", [("U1", False, "payroll"), ("U2", False, "payroll")]),
        ("<@U1> and <@U2> own the tills", [("U1", True, "tills"), ("U2", True, "tills")]),
        (
            "Take <@U1> off payroll and put <@U2> on payroll",
            [("U1", False, "payroll"), ("U2", True, "payroll")],
        ),
        ("<@U1> is on the tills. No more payroll for him", [("U1", False, "payroll")]),
        ("Keep me off payroll", [("U9", False, "payroll")]),
    ],
)
def test_each_person_in_a_statement_gets_their_own_rule(text, expected):
    assert [(rule.person, rule.keeps_on, rule.area) for rule in rules(text)] == expected
