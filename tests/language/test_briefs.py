"""Which parts of a brief ask for something, of whom, by when and in what order."""

from datetime import date

import pytest

from bot.features.plans.rules import in_order
from bot.language.briefs import Requirement, read_brief

TODAY = date(2027, 3, 10)


def tasks_of(text):
    return [each.text for each in read_brief(text, TODAY).requirements]


@pytest.mark.parametrize(
    "text",
    [
        "# Self checkout\n## Why\nQueues are long.\n## Scope\n- Buy kiosks\n- Train staff\n## Non-goals\n- Cash",
        "Self checkout\n- Buy kiosks\n- Train staff\nOut of scope: cash payments",
        "Project: Self checkout\nContext: queues are long. Shoppers leave.\nTasks:\n1) Buy kiosks\n2) Train staff",
        "Queues are long at lunchtime. Buy kiosks. Train staff. We won't take cash.",
        "Our queues have doubled since May.\n\n* Buy kiosks\n* Train staff\n\n*Open questions*\n* Who pays?",
        "Buy kiosks\nTrain staff",
        "*Goals*\n• Shorter queues\n*Deliverables*\n• Buy kiosks\n• Train staff\n*Success metrics*\n• Waits halve",
    ],
)
def test_only_what_is_asked_for_is_a_task(text):
    assert tasks_of(text) == ["Buy kiosks", "Train staff"]


@pytest.mark.parametrize(
    "line",
    [
        "<@U1>: buy kiosks by 19 March",
        "<@U1> will buy kiosks by 19 March",
        "buy kiosks (<@U1>) by 19 March",
        "buy kiosks (<@U1>, by 19 March)",
        "buy kiosks - <@U1>, due 19 March",
        "buy kiosks by 19 March, owner: <@U1>",
        "buy kiosks by 19 March → <@U1>",
    ],
)
def test_an_owner_and_a_date_are_taken_out_of_the_task(line):
    assert read_brief(f"- {line}", TODAY).requirements == (
        Requirement("buy kiosks", "U1", date(2027, 3, 19)),
    )


def test_someone_whom_a_task_is_about_is_not_its_owner_and_a_list_of_owners_is_applied():
    brief = read_brief("- Show the kiosks to <@U2>\n- Train the staff\nOwners: <@U1> training", TODAY)
    assert [each.owner for each in brief.requirements] == [None, "U1"]


@pytest.mark.parametrize(
    "line",
    [
        "Deadline: 30 April",
        "We launch on 30 April.",
        "Everything has to be live by 30 April.",
        "Timeline\n30 April",
    ],
)
def test_the_date_of_the_whole_is_no_task(line):
    brief = read_brief(f"- Buy kiosks\n- Train staff\n{line}", TODAY)
    assert (brief.due, len(brief.requirements)) == (date(2027, 4, 30), 2)


@pytest.mark.parametrize(
    "text",
    [
        "1. Train staff once the kiosks are bought\n2. Buy kiosks",
        "1. Train staff (depends on 2)\n2. Buy kiosks",
        "- Train staff\n- Buy kiosks, before the staff training",
        "Buy kiosks. Then train staff.",
    ],
)
def test_a_task_comes_after_what_it_depends_on(text):
    first, second = in_order(read_brief(text, TODAY).requirements)
    assert (first.text[:10], first.after, second.after) == ("Buy kiosks", frozenset(), {0})


def test_a_circle_of_dependencies_loses_no_task():
    circle = [Requirement("a", after=frozenset({1})), Requirement("b", after=frozenset({0}))]
    assert [each.text for each in in_order(circle)] == ["b", "a"]


def test_an_order_can_be_given_by_initials_or_by_everything_before():
    brief = "We launch the shop by the end of April.\n"
    brief += "- Single sign-on\n- Baskets, needs SSO first\n- Test once everything is in"
    found = read_brief(brief, date(2027, 3, 1))
    assert (found.due, [each.after for each in found.requirements]) == (
        date(2027, 4, 30),
        [set(), {0}, {0, 1}],
    )
