"""What is heard of milestones in a message."""

from datetime import date

import pytest

from bot.language.announcements import announcements_in

TODAY = date(2027, 3, 2)


@pytest.mark.parametrize(
    ("text", "change", "name", "day"),
    [
        ("Reminder that Heron ships Tue March 23, tell your friends", "dated", "Heron", 23),
        ("It has a name, Heron, and it goes out on 19 March.", "dated", "Heron", 19),
        ("we go live on 24 March", "dated", "", 24),
        ("Release 4.2 is planned for 18 March", "dated", "Release 4.2", 18),
        ("we need to have Heron out by the end of March", "dated", "Heron", 31),
        ("We're putting Heron in front of shoppers on Monday, March 22.", "dated", "Heron", 22),
        ("Heron is moving from 19 March to 30 March", "moved", "Heron", 30),
        ("new date: 25 March", "moved", "", 25),
        ("Heron is slipping a week, now 26 March", "moved", "Heron", 26),
        ("Heron won't make 19 March. New date is 26 March.", "moved", "Heron", 26),
        ("Heron is cancelled", "dropped", "Heron", None),
        ("the receipt tweak ships Friday", "moved", "receipt tweak", 5),
        ("Heron is live!", "met", "Heron", None),
    ],
)
def test_a_release_is_heard(text, change, name, day):
    (said,) = announcements_in(text, TODAY)
    assert (said.change, said.name, said.day and said.day.day) == (change, name, day)


@pytest.mark.parametrize(
    "text",
    [
        "Could we ship Heron on 20 March?",
        "Heron might launch on 20 March",
        "Heron won't ship on 20 March",
        "their launch is on 14 March",
        "moved Heron to the new cluster on Friday",
        "I'll ship the fix on 12 March",
        "Brightprint says the order ships on 19 March",
        "the shelves ship 19 March",
        "the launch party is on 19 March",
    ],
)
def test_other_dates_are_not(text):
    assert not announcements_in(text, TODAY)


def test_a_reason_is_taken_only_from_what_may_be_kept():
    text = "Heron slips to 30 March. That is because my father is in hospital."
    assert announcements_in(text, TODAY, about_work="Heron slips to 30 March.")[0].reason == ""
