"""Deadlines whose year is given, and those that cannot be meant."""

from datetime import date

import pytest

from bot.core.errors import UserError
from bot.language.reading import parse_absence, read, split_due

TODAY = date(2028, 6, 6)


@pytest.mark.parametrize(
    "day",
    [
        *["31 December 9999", "December 31, 9999", "31/12/9999", "9999-12-31", "31.12.9999", "3 May 20299"],
        *["30 February", "29 February 2029", "1 January 1999", "1 January 2020", "31 December 2099"],
    ],
)
def test_an_impossible_deadline_is_refused_in_a_task_and_is_none_in_an_update(day):
    with pytest.raises(UserError, match=f"“{day}”.*can't be a due date"):
        split_due(f"fix refunds by {day}", TODAY)
    assert [item.due for item in read(f"Today: fix refunds by {day}", TODAY).items] == [None]


def test_an_absence_cannot_end_in_an_impossible_year():
    with pytest.raises(UserError, match="31 December 9999"):
        parse_absence("until 31 December 9999", TODAY)


@pytest.mark.parametrize("day", ["31 December 2029", "Dec 31, 2029", "31 Dec 29", "31 Dec '29", "31-12-2029"])
def test_a_sensible_year_is_part_of_the_deadline(day):
    assert split_due(f"fix refunds by {day}", TODAY) == ("fix refunds", date(2029, 12, 31))


@pytest.mark.parametrize("rest", [", 12 tests to go", ", 1500 people are waiting", " 10 times", ", 80% done"])
def test_another_number_after_a_deadline_is_not_its_year(rest):
    assert split_due(f"fix refunds by 20 June{rest}", TODAY) == (f"fix refunds{rest}", date(2028, 6, 20))
