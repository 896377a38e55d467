"""Forecasts from a team's earlier tasks, and their backtest."""

import random
from datetime import UTC, date, datetime, timedelta

from bot.adapters.files.tracker import Ticket
from bot.core.calendar import Calendar
from bot.core.channels import ChannelSettings
from bot.core.updates import Period
from bot.features.imports.forecast_backtest import each_set, each_ticket, held
from bot.tracking.forecasts import History, OpenTask, PastTask

START, MONDAY = datetime(2026, 1, 5, tzinfo=UTC), date(2027, 3, 1)
NEW = OpenTask("paint", "U1", MONDAY)


def history(days, still_open=()):
    spans = [*((each, True) for each in days), *((each, False) for each in still_open)]
    random.Random(1).shuffle(spans)
    tasks = [PastTask("work", "U2", START + timedelta(n), *span) for n, span in enumerate(spans)]
    return History(tasks, Calendar.of(ChannelSettings()))


USUAL = [1, 2, 3, 4, 10] * 20


def test_it_takes_thirty_finished_tasks():
    assert history([2] * 29, [5] * 10).forecast([NEW], MONDAY) is None
    assert history([2] * 30).forecast([NEW], MONDAY).likely == date(2027, 3, 3)


def test_unfinished_tasks_make_it_later():
    assert (
        history(USUAL, [12] * 80).forecast([NEW], MONDAY).likely
        > history(USUAL).forecast([NEW], MONDAY).likely
    )


def test_it_allows_for_the_time_that_a_task_has_been_open():
    week_old, month_old = (OpenTask("paint", "U1", MONDAY - timedelta(days)) for days in (7, 28))
    assert history(USUAL).forecast([week_old], MONDAY).likely == date(2027, 3, 8)
    assert history(USUAL).forecast([month_old], MONDAY) is None


def test_it_skips_days_away():
    away = OpenTask("paint", "U1", MONDAY, (Period(date(2027, 3, 2), date(2027, 3, 5)),))
    assert history([2] * 30).forecast([away], MONDAY).likely == date(2027, 3, 9)


def test_several_tasks_take_longer_than_one():
    assert history(USUAL).forecast([NEW] * 5, MONDAY).likely > history(USUAL).forecast([NEW], MONDAY).likely


def test_on_a_steady_history_the_dates_hold_as_often_as_they_say():
    dice, tickets = random.Random(7), []
    for number in range(300):
        created = START + timedelta(days=number)
        tickets.append(
            Ticket(f"T-{number}", "work", created, created + timedelta(dice.lognormvariate(2.3, 0.7)), "a")
        )
    for trials in (each_ticket(tickets), each_set(tickets)):
        assert 0.75 < held([each for each in trials if each.by_chance], 0.85, date.max) < 0.95
