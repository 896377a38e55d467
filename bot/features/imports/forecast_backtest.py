"""How well forecasts would have done on a tracker's history, each knowing only what came before it."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import groupby

from bot.adapters.files.tracker import Ticket
from bot.core.calendar import DAY, Calendar
from bot.core.channels import ChannelSettings
from bot.tracking.forecasts import LATEST, LIKELY, TASKS_CONSIDERED, History, OpenTask, PastTask

CHANCES = (0.1, 0.2, 0.3, 0.4, LIKELY, 0.6, 0.7, LATEST, 0.95)
# A set stands for what a milestone has left: up to this many open tickets, opened within this time.
LARGEST_SET, OPENED_WITHIN = 8, timedelta(weeks=4)
BETWEEN_SETS = timedelta(weeks=1)
_CALENDAR = Calendar.of(ChannelSettings())


@dataclass(frozen=True)
class Trial:
    """One forecast, with what came of it."""

    tickets: tuple[Ticket, ...]
    made: date
    by_chance: dict[float, date]
    """It is empty if there was too little history."""
    plain: dict[float, date]
    """A baseline: the same percentiles of the calendar days that finished tickets took."""

    @property
    def finished(self) -> date | None:
        days = [ticket.resolved.date() for ticket in self.tickets if ticket.resolved]
        return max(self.made, *days) if len(days) == len(self.tickets) else None


def each_ticket(tickets: Sequence[Ticket]) -> Iterator[Trial]:
    """A forecast for each ticket, made when it was created."""
    in_order = sorted(tickets, key=lambda each: each.created)
    for now, together in groupby(in_order, key=lambda each: each.created):
        earlier = _before(in_order, now)
        history, today = _history(earlier, now), now.date()
        took = sorted(
            e.resolved.date() - e.created.date() for e in earlier if e.resolved and e.resolved < now
        )
        plain = {each: today + took[math.ceil(each * (len(took) - 1))] for each in CHANCES if took}
        for ticket in together:
            yield _trial(history, (ticket,), today, plain)


def each_set(tickets: Sequence[Ticket]) -> Iterator[Trial]:
    """Each week, a forecast of when the newest open tickets will all be finished."""
    in_order = sorted(tickets, key=lambda each: each.created)
    now = in_order[len(in_order) // 5].created
    while (now := now + BETWEEN_SETS) < in_order[-1].created:
        earlier = _before(in_order, now)
        lately = (each for each in earlier if now - each.created <= OPENED_WITHIN)
        left = [each for each in lately if not (each.resolved and each.resolved < now)][-LARGEST_SET:]
        if len(left) > 1:
            yield _trial(_history(earlier, now), tuple(left), now.date(), {})


def held(trials: Sequence[Trial], chance: float, end: date, plain: bool = False) -> float:
    """How often the date for this chance held. Open work counts once its date is before the export's `end`."""
    dated = [((each.plain if plain else each.by_chance)[chance], each.finished) for each in trials]
    known = [finished is not None and finished <= day for day, finished in dated if finished or day < end]
    return sum(known) / len(known) if known else math.nan


def loss_against_plain(trials: Sequence[Trial]) -> float:
    """The pinball loss of the two dates, on the logarithm of days, as a share of the baseline's."""
    ours = plain = 0.0
    for trial in trials:
        if finished := trial.finished:
            ours += _loss(trial.made, trial.by_chance, finished)
            plain += _loss(trial.made, trial.plain, finished)
    return ours / plain if plain else math.nan


def _trial(history: History, tickets: tuple[Ticket, ...], today: date, plain: dict[float, date]) -> Trial:
    tasks = [OpenTask(each.title, each.assignee or "", each.created.date()) for each in tickets]
    days = history.finished_by(tasks, today, CHANCES)
    return Trial(tickets, today, dict(zip(CHANCES, days, strict=False)), plain)


def _before(in_order: Sequence[Ticket], now: datetime) -> Sequence[Ticket]:
    end = bisect_left(in_order, now, key=lambda each: each.created)
    return in_order[max(0, end - TASKS_CONSIDERED) : end]


def _history(tickets: Sequence[Ticket], now: datetime) -> History:
    def past(ticket: Ticket) -> PastTask:
        until = min(ticket.resolved or now, now)
        days = _CALENDAR.age(ticket.created.date(), until.date())
        return PastTask(ticket.title, ticket.assignee or "", ticket.created, days, is_finished=until < now)

    return History([past(each) for each in tickets], _CALENDAR)


def _loss(made: date, by_chance: dict[float, date], finished: date) -> float:
    def logarithm(day: date) -> float:
        return math.log1p(max(0, (day - made) / DAY))

    errors = {chance: logarithm(finished) - logarithm(by_chance[chance]) for chance in (LIKELY, LATEST)}
    return sum(max(chance * error, (chance - 1) * error) for chance, error in errors.items())
