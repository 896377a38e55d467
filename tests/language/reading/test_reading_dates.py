"""Due dates and absences. The examples are invented."""

from datetime import date

import pytest

from bot.core.errors import UserError
from bot.core.updates import Kind, Period
from bot.language.dates.grammar import parse_day
from bot.language.reading import parse_absence, read, split_due

TUESDAY = date(2028, 6, 6)


def june(day):
    return date(2028, 6, day)


def absences(text):
    return [item.away for item in read(text, TUESDAY).items if item.kind is Kind.AWAY]


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("Today: seat map by Thursday", 8),
        ("Today: seat map (ETA Fri)", 9),
        ("Today: seat map, due 20 June", 20),
        ("Today: seat map by EOD", 6),
        ("Today: seat map by ~Wed~ the end of the week", 9),
        ("Today: seat map. Should be ready tomorrow.", 7),
        ("Today:\n- draw the seat map\n  - due June 14th", 14),
        ("The seat map won't be done by Thursday, more like Monday", 12),
        ("The seat map will be late, new ETA is next Wednesday", 14),
        ("Still on the seat map, pushed from Wednesday to Friday", 9),
        ("Pushed the seat map to Friday", 9),
        ("Hoy: mapa de asientos para el viernes", 9),
        ("Hoje: mapa de assentos até sexta-feira", 9),
        ("Heute: Saalplan bis 14.6.", 14),
        ("Aujourd'hui : plan de salle d'ici jeudi", 8),
        ("今天：座位图，周五前完成", 9),
        ("Today: fix the bug caused by Friday's release", None),
        ("Today: group sales by month", None),
        ("Today: seat map by 7/8", None),
        ("Today: Black Friday banner", None),
        ("Hoje: ajustes para segunda versão", None),
    ],
)
def test_a_due_date_stays_with_its_task(text, day):
    (item,) = read(text, TUESDAY).items
    assert (item.kind, item.due) == (Kind.DOING, day and june(day))


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("OOO 12-16 June", 12, 16),
        ("PTO Jun 12 - Jun 16", 12, 16),
        ("off tomorrow, back Monday", 7, 11),
        ("Off tomorrow\nBack Friday", 7, 8),
        ("Out Friday and next Monday", 9, 12),
        ("I'm away Thursday through Monday", 8, 12),
        ("I'll be out next week", 12, 16),
        ("I'm off Tue and Wed next week", 13, 14),
        ("out next week, Mon-Wed", 12, 14),
        ("off from Thursday until Tuesday next week", 8, 13),
        ("on vacation for two weeks from Monday", 12, 25),
        ("out for the rest of the week", 6, 9),
        ("I am out of the office until the 15th", 6, 15),
        ("Flying to Oslo on Friday", 9, 9),
        ("Taking Friday off", 9, 9),
        ("I'm out sick", 6, 6),
        ("Today: day off", 6, 6),
        ("Today: refunds\nOOO: Thursday and Friday", 8, 9),
        ("Today: refunds before I go on leave on Friday", 9, 9),
        ("Estoy de vacaciones del 12 al 16 de junio", 12, 16),
        ("Mañana no estaré, vuelvo el lunes", 7, 11),
        ("Estou de férias até sexta", 6, 9),
        ("Urlaub vom 12. bis 16. Juni", 12, 16),
        ("Ich bin morgen im Urlaub, ab Montag wieder da", 7, 11),
        ("Je suis en congé du 12 au 16 juin", 12, 16),
        ("明天请假，下周一回来", 7, 11),
        ("我6月12日到6月16日休假", 12, 16),
    ],
)
def test_an_absence_has_its_days(text, first, last):
    assert absences(text) == [Period(june(first), june(last))]


def test_days_apart_are_separate_absences():
    assert absences("I'm off Wednesday and Friday") == [Period(june(7), june(7)), Period(june(9), june(9))]


def test_an_absence_can_cross_the_new_year():
    (item,) = read("OOO 27 Dec - 3 Jan", date(2028, 12, 20)).items
    assert item.away == Period(date(2028, 12, 27), date(2029, 1, 3))


@pytest.mark.parametrize(
    "text",
    [
        "I'm on holiday",
        "on leave from Monday",
        "OOO 7/8",
        "off this afternoon",
        "Next:\n- attend the Maps Summit",
    ],
)
def test_an_absence_without_whole_known_days_has_no_period(text):
    assert absences(text) == [None]


@pytest.mark.parametrize(
    "text",
    [
        "Noor is off tomorrow",
        "<@U7> is on vacation until Friday",
        "Who's off on Friday?",
        "I might take Friday off",
        "I was off yesterday",
        "Last week:\n- vacation",
        "I'm off to lunch",
        "out for an hour today",
        "I'm out of ideas",
        "WFH tomorrow",
        "Today: attend Sprint Planning",
        "back to the seat map tomorrow",
        "Today: prepare slides for the Maps Summit",
        "The release is out tomorrow",
        "Kick-off on Friday",
        "Today: vacation request form",
        "Working on holiday pricing",
        "Today: out of office auto-reply",
        "今天开发请假审批功能",
    ],
)
def test_only_the_authors_own_coming_absence_counts(text):
    assert absences(text) == []


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Shipped refunds. I'm off tomorrow for my uncle's funeral", "funeral"),
        ("Today: refunds, off tomorrow (root canal)", "canal"),
        ("Today: refunds. The boiler burst so I'm off tomorrow", "boiler"),
        ("Today: refunds, off Friday because of a custody hearing", "custody"),
        ("Today: off. Grandpa passed away.\nTomorrow: refunds", "grandpa"),
        ("Today:\n- refunds\n- OOO Thursday\n  - knee scan", "knee"),
        ("Today:\n- refunds\n- out Thursday\n- the baby has an ear infection", "baby"),
        ("Today: refunds\nI won't be in the meeting tomorrow, root canal", "canal"),
        ("Yesterday: was off sick\nToday: refunds", "sick"),
        ("Yesterday: had a migraine\nToday: refunds", "migraine"),
        ("Yesterday: dentist, refunds", "dentist"),
        ("Today: pick up refunds after my surgery", "surgery"),
        ("Blockers: <@U7> is on maternity leave so nobody can approve refunds", "maternity"),
        ("Hoje: refunds\nBloqueio: estou doente", "doente"),
        ("Gestern: krank\nHeute: refunds", "krank"),
    ],
)
def test_the_reason_for_an_absence_is_in_no_item(text, reason):
    kept = " ".join(item.text for item in read(text, TUESDAY).items).lower()
    assert "refunds" in kept
    assert reason not in kept


@pytest.mark.parametrize(
    ("text", "back"),
    [
        ("I'm back!", True),
        ("Back from leave today", True),
        ("Ich bin wieder da", True),
        ("I'll be back soon", False),
        ("back on Monday", False),
        ("back in 5", False),
        ("the site is back", False),
    ],
)
def test_being_back_is_about_now(text, back):
    assert read(text, TUESDAY).back is back


def test_being_back_does_not_hide_the_work_beside_it():
    reading = read("Today: back from holiday, seat map", TUESDAY)
    assert (reading.back, [item.text for item in reading.items]) == (True, ["seat map"])


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("Friday", june(9)),
        ("on tuesday", june(6)),
        ("next Friday", june(16)),
        ("tomorrow", june(7)),
        ("2028-06-20", june(20)),
        ("Tuesday 20 June", june(20)),
        ("20/6", june(20)),
        ("3 Feb", date(2029, 2, 3)),
        ("soon", None),
        ("Friday banner", None),
    ],
)
def test_a_whole_text_can_be_a_day(text, day):
    assert parse_day(text, TUESDAY) == day


@pytest.mark.parametrize("text", ["07/08", "31 June"])
def test_an_unclear_day_is_refused_not_guessed(text):
    for parse in (parse_day, parse_absence):
        with pytest.raises(UserError, match=text):
            parse(text, TUESDAY)
    with pytest.raises(UserError, match=text):
        split_due(f"refunds by {text}", TUESDAY)


@pytest.mark.parametrize(
    ("text", "task", "due"),
    [
        ("fix refunds by Friday", "fix refunds", june(9)),
        ("fix refunds (due 20 June)", "fix refunds", june(20)),
        ("fix refunds by Friday morning.", "fix refunds", june(9)),
        ("sort seats by price by tomorrow", "sort seats by price", june(7)),
        ("fix refunds by Fri 3pm", "fix refunds", june(9)),
        ("fix refunds by tomorrow at 15:30", "fix refunds", june(7)),
        ("sort seats by price", "sort seats by price", None),
    ],
)
def test_a_deadline_is_split_from_its_task(text, task, due):
    assert split_due(text, TUESDAY) == (task, due)


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("until Friday", 6, 9),
        ("from 12 June until 16 June", 12, 16),
        ("from tomorrow to Friday", 7, 9),
        ("tomorrow", 7, 7),
        ("back on Monday", 6, 11),
        ("for 3 days", 6, 8),
    ],
)
def test_the_away_command_gives_the_last_day_away(text, first, last):
    assert parse_absence(text, TUESDAY) == Period(june(first), june(last))


def test_the_away_command_needs_an_end_after_its_start():
    assert parse_absence("from Monday", TUESDAY) is None
    with pytest.raises(UserError, match="ends before it starts"):
        parse_absence("from 16 June until 12 June", TUESDAY)


@pytest.mark.parametrize(
    ("text", "runs"),
    [
        ("I'm off next week except Wednesday", [(12, 13), (15, 16)]),
        ("I'm off next week, apart from Tue and Wed", [(12, 12), (15, 16)]),
        ("Off next week but working Monday", [(13, 16)]),
        ("I'm off today, working tomorrow", [(6, 6)]),
        ("I'm off Thursday, not Friday", [(8, 8)]),
        ("I'm off Friday instead of Thursday", [(9, 9)]),
        ("I'm off tomorrow and not in on Thursday", [(7, 8)]),
        ("Je suis en congé la semaine prochaine sauf vendredi", [(12, 15)]),
    ],
)
def test_a_day_that_is_excepted_is_a_day_at_work(text, runs):
    assert absences(text) == [Period(june(first), june(last)) for first, last in runs]


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("I'm off on the 14th", 14, 14),
        ("I'm off on the 14th and 15th", 14, 15),
        ("I'm off 13th-15th", 13, 15),
        ("I'm off until the 9th inclusive", 6, 9),
        ("I'm off between Monday and Wednesday", 12, 14),
        ("I'm off between 12 and 14 June", 12, 14),
        ("I'm off the week of 19 June", 19, 23),
        ("off tomorrow, back Friday morning", 7, 8),
        ("I'm off on Friday after two weeks of on-call", 9, 9),
        ("Today is my last day before two weeks of leave", 7, 20),
    ],
)
def test_an_absence_is_no_longer_or_shorter_than_was_said(text, first, last):
    assert absences(text) == [Period(june(first), june(last))]


@pytest.mark.parametrize(
    ("text", "runs"),
    [
        ("off 14 and 20 June", [(14, 14), (20, 20)]),
        ("off June 14, 15 and 16", [(14, 16)]),
        ("I'm off the 8th, 13th & 14th of June", [(8, 8), (13, 14)]),
        ("PTO June 12-13 and 20-22", [(12, 13), (20, 22)]),
        ("off Wed 14 and Fri 16 June", [(14, 14), (16, 16)]),
        ("out 12,13,14,15,16,19,20,21,22,23 June", [(12, 23)]),
        ("off between June 12 and 14", [(12, 14)]),
        ("Estoy de vacaciones el 14 y 20 de junio", [(14, 14), (20, 20)]),
        ("Urlaub am 14. und 20. Juni", [(14, 14), (20, 20)]),
        ("我6月14日、20日休假", [(14, 14), (20, 20)]),
        ("off June 14, 20 seats to go", [(14, 14)]),
        ("Today: sprint 12, 14 June off", [(14, 14)]),
    ],
)
def test_the_days_of_a_list_share_its_month(text, runs):
    assert absences(text) == [Period(june(first), june(last)) for first, last in runs]


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("Away in August", None),
        ("I'm off all of February", Period(date(2029, 2, 1), date(2029, 2, 28))),
        ("on leave for July and August", Period(date(2028, 7, 1), date(2028, 8, 31))),
        ("off for the rest of June", Period(TUESDAY, june(30))),
        ("I'm taking a week off in August", None),
        ("I'm off in August from the 7th to the 11th", None),
    ],
)
def test_a_month_is_all_of_it_only_if_that_is_said(text, days):
    assert absences(text) == [days]


@pytest.mark.parametrize(
    "text",
    ["🌴 12-16 June", "Mon-Fri next week :palm_tree:", "Today: refunds, 🏖️ next week", "I'm 🌴 next week"],
)
def test_a_palm_tree_with_only_dates_is_an_absence(text):
    assert absences(text) == [Period(june(12), june(16))]


@pytest.mark.parametrize(
    "text", ["Happy Friday 🌴", "<@U7> 🌴 Friday", "Today: refunds by Friday :palm_tree:"]
)
def test_a_palm_tree_beside_other_words_is_decoration(text):
    assert absences(text) == []


def test_the_month_at_the_end_of_a_range_is_that_of_its_start_too():
    period = Period(date(2028, 7, 10), date(2028, 7, 14))
    assert parse_absence("from the 10th to the 14th of July", TUESDAY) == period


@pytest.mark.parametrize("text", ["I'll be off for two weeks", "I'll be out all day"])
def test_a_length_with_no_start_is_an_absence_with_no_dates(text):
    assert absences(text) == [None]


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("I'm off for two weeks", 6, 19),
        ("I'm away for 2 days", 6, 7),
        ("that's me done, back on Monday", 7, 11),
        ("fyi I'll be in Peru 12th-23rd", 12, 23),
    ],
)
def test_a_length_a_return_or_a_trip_gives_the_days(text, first, last):
    assert absences(text) == [Period(june(first), june(last))]


@pytest.mark.parametrize(
    "text",
    [
        "I won't be working on the importer this week",
        "I'm not working from home tomorrow",
        "I won't be in the meeting tomorrow",
        "I'm not in the office tomorrow, working from home",
        "I'm off the support rota next week",
        "Today: refunds\nI've been on holiday for a week",
        "Today: upgrade the till, offline for a few days",
        "back on Monday?",
        "Eye test tomorrow, so I won't be in the meeting",
    ],
)
def test_someone_who_is_at_work_is_not_away(text):
    assert absences(text) == []
