from datetime import date

import pytest
from diary import Diary, at, blocked, day, doing, done, unblocked
from markdown_it import MarkdownIt

from bot.adapters.slack.blocks import CUT
from bot.adapters.slack.formatter import Formatter
from bot.core.calendar import Calendar
from bot.core.channels import ChannelSettings
from bot.core.commands import Commands
from bot.core.errors import UserError
from bot.core.updates import Period
from bot.core.work import MarkKind
from bot.features.review import views as review_views
from bot.features.review.rules import review
from bot.features.review.span import Span
from bot.language.dates.names import parse_weekdays
from bot.language.dates.periods import past_period

WEDNESDAY = date(2027, 3, 17)


def calendar(days="mon-fri", holidays=None):
    return Calendar.of(ChannelSettings(days=parse_weekdays(days), holidays=holidays))


def reviewed(diary, first, last, team=None):
    """From the morning of one day to that of another."""
    work = sorted((w for person in list(diary.updates) for w in diary.work(person)), key=lambda w: w.first.at)
    return review(team or diary.team(last), work, [], Span(at(first, 9), at(last, 9)))


def formatter(diary, number):
    return Formatter(diary.team(number), "https://crew.example", Commands())


def ages(found):
    return [(each.work.text, each.days) for each in found]


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("", "2027-03-15", "2027-03-17"),
        ("Last  Week", "2027-03-08", "2027-03-14"),
        ("last month", "2027-02-01", "2027-02-28"),
        ("March", "2027-03-01", "2027-03-17"),
        ("in december", "2026-12-01", "2026-12-31"),
        ("sept 2026", "2026-09-01", "2026-09-30"),
        ("the last 10 days", "2027-03-07", "2027-03-17"),
        ("last 2 weeks", "2027-03-03", "2027-03-17"),
        ("2027-02-01 2027-02-12", "2027-02-01", "2027-02-12"),
        ("from 2 November to 8 January", "2026-11-02", "2027-01-08"),
        ("1 March - 31 March", "2027-03-01", "2027-03-17"),
        ("1-12 March", "2027-03-01", "2027-03-12"),
        ("since 20 Feb", "2027-02-20", "2027-03-17"),
        ("1 March to yesterday", "2027-03-01", "2027-03-16"),
    ],
)
def test_a_period_is_read_as_past_and_ends_today_at_the_latest(text, first, last):
    period = past_period(text, WEDNESDAY, calendar())
    assert (str(period.first), str(period.last)) == (first, last)


@pytest.mark.parametrize(
    ("text", "fix"),
    [
        ("whenever", "Write `this week`"),
        ("03/04 to 05/04", "1 March to 12 March"),
        ("2027-02-31", "Write"),
        ("the 3rd", "Write"),
        ("next week", "has not begun"),
        ("12 March to 1 March", "earlier date first"),
        ("last 999 weeks", "a year or less"),
        ("0001-01-01", "too long ago"),
    ],
)
def test_a_bad_period_gets_the_fix(text, fix):
    with pytest.raises(UserError, match=fix):
        past_period(text, WEDNESDAY, calendar())


@pytest.mark.parametrize(
    ("days", "holidays", "first", "last"),
    [
        ("mon-fri", None, 22, 26),
        ("mon-fri", "DE", 22, 25),
        ("sun-thu", None, 21, 25),
        ("tue-sat", None, 23, 27),
        ("mon,wed,fri", None, 22, 26),
        ("mon-sun", None, 22, 28),
    ],
)
def test_a_week_is_the_channels_own(days, holidays, first, last):
    own = calendar(days, holidays)
    week = own.week_of(date(2027, 3, 24))
    march = [date(2027, 3, number) for number in range(first, 29)]
    assert week.first.day == first
    assert [each.day for each in march if own.is_working(each) and own.ends_week(each)] == [last]


def test_a_past_review_shows_the_work_as_it_stood_then():
    diary = Diary()
    diary.post(0, doing("the seed catalogue"), doing("greenhouse sensors"))
    diary.post(2, done("finished the seed catalogue"), doing("greenhouse sensors"))
    diary.post(8, done("finished greenhouse sensors"), doing("compost report"))
    found = reviewed(diary, 0, 4, diary.team(9))
    assert [work.text for work in found.shipped] == ["finished the seed catalogue"]
    assert ages(found.carried) == [("finished greenhouse sensors", 4)]
    assert "“greenhouse sensors” · Ines" in review_views.in_thread(formatter(diary, 9), found).text


def test_routine_maybes_and_what_was_waved_away_are_left_out():
    diary = Diary()
    extras = doing("code reviews", routine=True), doing("pond pump", tentative=True)
    diary.post(0, doing("orchard map"), doing("hedge survey"), blocked("no van"), *extras)
    work = {each.text: each for each in diary.work()}
    diary.click(8, MarkKind.DROPPED, work["hedge survey"])
    diary.click(8, MarkKind.NOT_A_RISK, work["no van"])
    found = reviewed(diary, 0, 4)
    assert ages([*found.carried, *found.blocked, *found.quiet]) == [("orchard map", 4)]


def test_work_that_only_stayed_open_is_no_news():
    diary = Diary()
    diary.post(0, doing("orchard map"))
    assert not reviewed(diary, 0, 4).is_empty
    assert reviewed(diary, 4, 11).is_empty


def test_a_line_that_is_copied_into_the_next_update_is_shipped_once():
    diary = Diary()
    for number in (0, 1):
        diary.post(number, done("shipped the orchard map"))
    assert len(reviewed(diary, 0, 4).shipped) == 1


def test_blockers_are_timed_in_working_days_and_go_quiet():
    diary = Diary()
    diary.post(0, blocked("waiting for the soil results"), by="Tom")
    diary.post(4, blocked("the irrigation valve is jammed"))
    diary.post(8, unblocked("the irrigation valve is free"))
    found = reviewed(diary, 4, 11)
    assert ages(found.cleared) == [("the irrigation valve is jammed", 2)]
    assert ([each.work.owner for each in found.quiet], found.blocked) == (["Tom"], [])


@pytest.mark.parametrize(("second", "times"), [(1, []), (8, [2])])
def test_a_blocker_comes_back_only_if_it_had_gone(second, times):
    diary = Diary()
    diary.post(0, blocked("the weather feed is down"))
    diary.post(2, no_blockers=True)
    diary.post(second, blocked("weather feed is down again"), by="Tom")
    assert [len(each) for each in reviewed(diary, 0, 9).returning] == times


def gardeners():
    diary = Diary()
    tasks = {
        "Ines": ("Quickly tuned the LoRa gateway", "Quickly added LoRa retries", "Quickly mapped LoRa range"),
        "Tom": ("small invoice page", "small voucher page", "small refund page"),
        "Mei": ("seed labels", "bulb stock", "frost alerts"),
    }
    for person, texts in tasks.items():
        for number, text in zip((0, 7, 15), texts, strict=True):
            diary.post(number, done(text), by=person)
    return diary


def test_an_area_is_a_subject_and_not_a_habit_of_speech():
    diary = gardeners()
    found = reviewed(diary, 14, 18)
    assert [(area.name, area.person) for area in found.areas] == [("LoRa", "Ines")]
    assert (
        review_views.in_thread(formatter(diary, 18), found).blocks[-1]["text"]["text"].count("/archives/")
        == 3
    )


def test_an_area_that_someone_else_has_reviewed_rests_on_two():
    diary = gardeners()
    diary.post(9, done("reviewed the LoRa changes", routine=True), by="Mei")
    assert reviewed(diary, 14, 18).areas == []


def test_the_chart_compares_part_of_a_week_with_the_same_days_of_others():
    diary = Diary()
    for number, text in ((0, "seed labels"), (4, "bulb stock"), (7, "frost alerts")):
        diary.post(number, done(text))
    steps = reviewed(diary, 7, 10).trend
    assert [(step.days.first, step.shipped, step.earlier) for step in steps] == [
        (day(0), 1, True),
        (day(7), 1, False),
    ]


def test_earlier_weeks_keep_their_days_when_the_clocks_have_changed_since():
    diary = Diary(timezone="Europe/Berlin")
    diary.post(-70, done("seed labels"))
    team, week = diary.team(-50), Period(date(2026, 3, 30), date(2026, 4, 5))
    steps = review(team, diary.work(*diary.updates), [], Span.of(week, team.calendar, team.now)).trend
    assert [step.days for step in steps] == [Period(date(2026, 3, 23), date(2026, 3, 29)), week]


def test_a_long_period_is_charted_in_a_few_steps_that_add_up():
    diary = Diary()
    for number in range(0, 300, 10):
        diary.post(number, done(f"planted bed {number}"))
    steps = reviewed(diary, 0, 300).trend
    assert (len(steps), sum(step.shipped for step in steps)) == (7, 30)


def test_a_long_review_states_its_cut_and_leaves_nobody_out():
    diary = Diary()
    address = "https://tracker.example/" + "x" * 350
    diary.post(0, *(done(f"planted bed {n} {address}{n}") for n in range(50)))
    diary.post(3, done("seed labels"), by="Tom")
    found = reviewed(diary, 0, 4)
    text = review_views.in_thread(formatter(diary, 4), found).blocks[1]["text"]["text"]
    assert f"{51 - text.count('•')} more in the Markdown file" in text
    assert "seed labels" in text
    assert CUT not in text
    assert review_views.markdown(formatter(diary, 4), found).content.count(b"planted bed") == 50


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("修复登录页面 و إصلاح الدفع 👩🏽‍💻", None),
        ("sow <b>peas</b> *now* _or_ `never` ~~ever~~ &amp; a | b \\", None),
        ("sow ![peas](peas.png) [beans](page.html) $x$", None),
        ("sow peas\n# and beans\n\n1. twice", "sow peas # and beans 1. twice"),
        ("sow peas :tada: :wave::skin-tone-4: :our_own:", "sow peas 🎉 👋🏽 :our_own:"),
        ("sow ![peas](https://seeds.example/a.png)", "sow !peas"),
    ],
)
def test_peoples_words_stay_words_in_markdown(written, read):
    diary = Diary()
    diary.post(0, done(written))
    document = review_views.markdown(formatter(diary, 4), reviewed(diary, 0, 4)).content.decode()
    lines = [
        token for token in MarkdownIt("js-default", {"html": True}).parse(document) if "“" in token.content
    ]
    assert {piece.type for piece in lines[0].children} == {"text", "link_open", "link_close"}
    assert f"“{read or written}”" in "".join(piece.content for piece in lines[0].children)
