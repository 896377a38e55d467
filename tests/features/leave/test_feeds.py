"""Leave from a calendar."""

from datetime import date

import pytest

from bot.core.agenda import ChoreKind
from bot.core.people import Person
from bot.core.updates import Period
from bot.features.leave.rules import who_is_meant

MARCH = Period(date(2027, 3, 1), date(2027, 3, 31))


def entry(summary="Tom (Surgery)", start="20270308", end="20270311", more="UID:1"):
    return f"{more}\nSUMMARY:{summary}\nDTSTART;VALUE=DATE:{start}\nDTEND;VALUE=DATE:{end}"


async def read(office, *entries):
    office.trackers.leave = list(entries)
    async with office.bot.ledger.begin() as tx:
        await tx.agenda.add(ChoreKind.READ_LEAVE)
    await office.simulation.settle()
    return (await office.ask("Ines", "/pm ask who is away next week?")).text


async def test_only_who_and_which_days_are_kept_and_changes_follow(linked_office):
    office, other = linked_office, entry("[Vacation] Mei", "20270401", "20270402", "UID:2")

    assert "10 Mar" in await read(office, entry(), other)
    assert "surgery" not in (await office.in_database()).lower()
    moved = await read(office, entry(start="20270311", end="20270313"), other)
    assert ("12 Mar" in moved, "10 Mar" in moved) == (True, False)
    assert "Tom" not in await read(office, entry(more="UID:1\nSTATUS:CANCELLED"), other)


async def test_a_feed_that_fails_or_empties_keeps_its_last_good_copy_and_says_so(linked_office):
    office = linked_office
    await read(office, entry(), entry("Mei"), entry("Somebody Else"))
    assert "Tom" in await read(office)

    office.trackers.conditions.down_after = 0
    assert "Tom" in await read(office)
    status = (await office.ask("Ines", "/pm status")).text
    assert all(each in status for each in ("match no one person: 1", "go by the last copy"))


async def test_days_are_read_as_calendars_mean_them(linked_office):
    office, timed = linked_office, "SUMMARY:{}\nDTSTART{}\nDTEND{}"
    zone = ";TZID=Pacific Standard Time:"
    office.trackers.leave = [
        entry("all day"),
        entry("ends on its own day", end="20270308"),
        entry("Tom (Time off - 0.5 days)"),
        timed.format("dentist", ":20270308T090000Z", ":20270308T100000Z"),
        timed.format("midnights", f"{zone}20270308T000000", f"{zone}20270310T000000"),
        timed.format("midnights in UTC", ":20270307T230000Z", ":20270309T230000Z"),
        entry("Fridays", "20270305", "20270306", "UID:f\nRRULE:FREQ=WEEKLY;UNTIL=20270320T000000Z")
        + "\nEXDATE;VALUE=DATE:20270312",
        entry("Fridays", "20270318", "20270319", "UID:f\nRECURRENCE-ID;VALUE=DATE:20270319"),
    ]

    found = await office.bot.offered.feeds[0].read(MARCH)

    assert [(each.words, each.days.first.day, each.days.last.day) for each in found] == [
        ("all day", 8, 10),
        ("ends on its own day", 8, 8),
        ("midnights", 8, 9),
        ("midnights in UTC", 8, 9),
        ("Fridays", 5, 5),
        ("Fridays", 18, 18),
    ]


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("Ann Lee (Time off - 3 days)", ["lee"]),
        ("[Sick leave] ann lee", ["lee"]),
        ("Zoe Ruiz - OOO", ["zoe"]),
        ("Ann OOO", ["lee", "roy"]),
        ("Joann Lee", []),
        ("Bank holiday", []),
    ],
)
def test_a_name_is_matched_whole_and_never_guessed(words, meant):
    people = [Person("lee", "Ann", aliases=("Ann Lee",)), Person("roy", "Ann Roy"), Person("zoe", "Zoë Ruiz")]

    assert who_is_meant(words, (), people) == meant
