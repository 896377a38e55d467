"""Reading `/pm set`, briefs and notices of absence."""

from datetime import UTC, date, datetime, time

import pytest

from bot.core.absences import Notice, periods
from bot.core.channels import ChannelSettings, Nudges, Thresholds
from bot.core.errors import UserError
from bot.core.updates import Period
from bot.features.settings.rules import changed


@pytest.mark.parametrize(
    ("text", "field", "value"),
    [
        ("timezone america/new york", "timezone", "America/New_York"),
        ("digest 9.30", "digest_at", time(9, 30)),
        ("digest 12am", "digest_at", time(0)),
        ("digest 1:15 pm", "digest_at", time(13, 15)),
        ("days Sun - Thu", "days", {6, 0, 1, 2, 3}),
        ("days mon, wed friday", "days", {0, 2, 4}),
        ("holidays de-by", "holidays", "DE-BY"),
        ("holidays none", "holidays", None),
        ("nudges OFF", "nudges", Nudges.OFF),
        ("stalled-days 8", "thresholds", Thresholds(stalled_days=8)),
    ],
)
def test_a_setting_is_read_as_people_type_it(text, field, value):
    assert getattr(changed(ChannelSettings(), text), field) == value


@pytest.mark.parametrize(
    ("text", "fix"),
    [
        ("", "Which setting?"),
        ("colour blue", "no setting “colour”"),
        ("digest", "set digest 09:30"),
        ("digest 25:00", "09:30"),
        ("timezone ../../etc/passwd", "Europe/Berlin"),
        ("timezone Berlin", "Did you mean `Europe/Berlin`"),
        ("days ,", "mon-fri"),
        ("holidays XX", "country code"),
        ("holidays DE-ZZ", "DE-BY"),
        ("quiet-days 0", "from 1 to"),
    ],
)
def test_a_bad_setting_names_its_fix(text, fix):
    with pytest.raises(UserError, match=fix):
        changed(ChannelSettings(), text)


def test_coming_back_ends_only_the_absence_that_was_under_way():
    def notice(said, first, last=None):
        return Notice(datetime(2027, 3, said, tzinfo=UTC), date(2027, 3, first), last and date(2027, 3, last))

    away = periods([notice(4, 4), notice(1, 2, 5), notice(1, 15, 16), notice(8, 17, 19)])
    assert away == (Period(date(2027, 3, 2), date(2027, 3, 3)), Period(date(2027, 3, 15), date(2027, 3, 19)))
