"""What a message tells the bot about people, and what kind of reason an override has."""

from datetime import UTC, date, datetime

import pytest

from bot.core.updates import Source
from bot.language.asking import Intent
from bot.language.reasons import is_circumstance
from bot.language.roles import kind_of_news, told_in

TODAY = date(2027, 3, 10)
SOURCE = Source("1.0", datetime(2027, 3, 10, tzinfo=UTC), TODAY)


@pytest.mark.parametrize(
    ("text", "areas"),
    [
        ("<@U1> is our QA", {"U1": ("QA",)}),
        ("fyi <@U1> is our new data analyst", {"U1": ("data analyst",)}),
        ("<@U1> is the DBA and <@U2> is our designer", {"U1": ("DBA",), "U2": ("designer",)}),
        ("<@U1> is our security engineer, ask her before you open a port", {"U1": ("security",)}),
        ("<@U1> knows Kafka really well", {"U1": ("Kafka",)}),
        ("I'm the tech writer here", {"U9": ("tech writer",)}),
    ],
)
def test_a_role_is_found_with_its_areas(text, areas):
    assert kind_of_news(text, "U9", TODAY) is Intent.ROLE
    assert {role.person: role.areas for role in told_in(text, "U9", SOURCE).roles} == areas


@pytest.mark.parametrize(
    "text",
    [
        "I'm worried that <@U1> is stretched thin",
        "<@U1> has too much on",
        "<@U1> is swamped",
        "I think <@U1> is close to burning out",
        "go easy on <@U1> for a bit",
        "please don't give <@U1> anything new",
        "<@U1> is our only DBA and she is drowning",
        "<@U1> isn't overloaded any more",
    ],
)
def test_a_word_on_someones_workload_is_a_concern_and_never_news(text):
    assert kind_of_news(text, "U9", TODAY) is Intent.CONCERN


@pytest.mark.parametrize("text", ["<@U1> finished the stress test", "<@U1> owns capacity planning"])
def test_work_with_such_a_word_in_its_name_is_no_concern(text):
    assert kind_of_news(text, "U9", TODAY) is not Intent.CONCERN


@pytest.mark.parametrize(
    ("reason", "expected"),
    [
        ("he is away that week", True),
        ("Tom has too much on", True),
        ("she was free", True),
        ("nothing to do with skill, he is on call", True),
        ("she knows this code", False),
        ("she wrote it, and he is off anyway", False),
        ("she did it last time", False),
        ("the customer asked for her", False),
    ],
)
def test_who_had_the_time_says_nothing_of_ability(reason, expected):
    assert is_circumstance(reason) is expected
