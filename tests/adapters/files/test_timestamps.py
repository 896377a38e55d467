from datetime import UTC, datetime, time

import pytest
from babel.dates import format_datetime

from bot.adapters.files.date_words import LOCALES
from bot.adapters.files.timestamps import AmbiguousDateError, parse_moment

AFTERNOON = datetime(2027, 3, 5, 15, 36, tzinfo=UTC)


@pytest.mark.parametrize("locale", LOCALES)
@pytest.mark.parametrize("form", ["dd/MMM/yy h:mm a", "d MMMM yyyy HH:mm"])
def test_every_month_and_half_of_the_day_is_read_in_each_language(locale, form):
    for month in range(1, 13):
        moment = datetime(2027, month, 5, month * 2 % 24, 36, tzinfo=UTC)
        spelling = format_datetime(moment, form, locale=locale)
        # A few languages abbreviate a month as its number.
        assert parse_moment(spelling, day_first=True) == moment, spelling


@pytest.mark.parametrize(
    "spelling",
    [
        *["05/Mär/27 3:36 PM", "05/mars/27 15:36", "5 de marzo de 2027 3:36 p. m.", "05/мар/27 15:36"],
        *["05/三月/27 3:36 下午", "2027年3月5日 下午3:36", "05.03.27 15:36", "2027/03/05 15:36"],
        *["Thurs, 5 March 2027 15:36", "05/Mar/27 15:36 PM"],
        *["46451.65", "46451,65", "Fri Mar 05 2027 16:36:00 GMT+0100 (CET)", "Mar 5, 2027 at 3:36pm UTC"],
    ],
)
def test_spellings_of_one_moment(spelling):
    assert parse_moment(spelling) == AFTERNOON


def test_a_spreadsheets_whole_day_has_the_default_time():
    assert parse_moment("46451", default_time=time(10)) == AFTERNOON.replace(hour=10, minute=0)


@pytest.mark.parametrize("spelling", ["05/03/2027", "5-3-27 15:36", "15:36 05/03/2027", "5 3 2027"])
def test_the_order_of_day_and_month_is_never_guessed(spelling):
    with pytest.raises(AmbiguousDateError):
        parse_moment(spelling)
    assert parse_moment(spelling, day_first=True).date() == AFTERNOON.date()


@pytest.mark.parametrize(
    "spelling",
    [
        *["March 2027", "5 March", "15:36", "Friday", "2027", "7", "32/03/27", "32/Mar/27", "30/Feb/27"],
        *["03.25.2027", "5 March 2027 15:36 CST", "", "1e400", "5 March 2027 15:36 +9900"],
    ],
)
def test_a_partial_or_impossible_date_is_refused(spelling):
    with pytest.raises(ValueError, match=r"is not a date|is not between"):
        parse_moment(spelling)


def test_a_date_against_the_stated_order_is_refused():
    with pytest.raises(ValueError, match="is not a date"):
        parse_moment("25/03/2027", day_first=False)
