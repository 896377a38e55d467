"""When open tasks will be finished, going by how long a team's earlier tasks took."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from bot.core.calendar import DAY, Calendar
from bot.core.updates import Period
from bot.language.words import content_words

LEAST_FINISHED, TASKS_CONSIDERED = 30, 2000
LIKELY, LATEST = 0.5, 0.85
# A task that has outlasted all but this many finished ones has nothing to be compared with.
_LEAST_AS_LONG = 3
# A forecast ends at this many times the longest task on record.
_FURTHEST = 4
# How far the tasks of one milestone run late together, as the correlation of their luck.
_TOGETHER = 0.5

# The weight that all earlier tasks share, and for the newest and the owner's own: what it adds, and its half-life.
_ALL = 100
_NEWEST, _NEWEST_HALF_LIFE = 20, 3
_OWN, _OWN_HALF_LIFE = 6, 6
_FOR_THE_OWNER, _FOR_LIKE_WORDS = 2, 20

# Forty equally likely values of the luck that tasks share, on the logistic scale.
_LUCK = np.log(np.arange(0.5, 40) / np.arange(0.5, 40)[::-1])

Floats = NDArray[np.float64]


@dataclass(frozen=True, slots=True)
class PastTask:
    """An earlier task, which took this long or, if it is not finished, at least this long."""

    text: str
    owner: str
    opened: datetime
    days: int
    """Working days."""
    is_finished: bool


@dataclass(frozen=True, slots=True)
class OpenTask:
    """A task to be forecast."""

    text: str
    owner: str
    opened: date
    away: tuple[Period, ...] = ()


@dataclass(frozen=True, slots=True)
class Forecast:
    """The days by which work is finished, 50 and 85 times in 100."""

    likely: date
    latest: date


class History:
    """A team's earlier tasks. Counting only the finished ones would flatter it, since the slow ones are still open."""

    def __init__(self, tasks: Sequence[PastTask], calendar: Calendar) -> None:
        tasks = sorted(tasks, key=lambda task: task.opened)
        self._calendar = calendar
        self._owners = np.array([task.owner for task in tasks])
        self._words = [frozenset(content_words(task.text)) for task in tasks]
        self._days = np.array([task.days for task in tasks], dtype=np.int64)
        self._is_finished = np.array([task.is_finished for task in tasks], dtype=np.bool_)
        opened = np.array([task.opened.timestamp() for task in tasks])
        middle = (np.searchsorted(opened, opened) + np.searchsorted(opened, opened, side="right")) / 2
        self._newer = len(tasks) - middle
        self.finished = int(self._is_finished.sum())

    def forecast(self, tasks: Sequence[OpenTask], today: date) -> Forecast | None:
        """When all of the tasks will be finished. It is None with too little history to go by."""
        days = self.finished_by(tasks, today, (LIKELY, LATEST))
        return Forecast(*days) if days else None

    def finished_by(self, tasks: Sequence[OpenTask], today: date, chances: Sequence[float]) -> list[date]:
        """The day by which all of the tasks are finished with each of these chances."""
        if self.finished < LEAST_FINISHED or not tasks:
            return []
        curves = [curve for task in tasks if (curve := self._by_calendar_day(task, today)) is not None]
        if len(curves) < len(tasks):
            return []
        done = curves[0] if len(curves) == 1 else _all_of(curves)
        return [today + min(int(np.searchsorted(done, each - 1e-9)), len(done) - 1) * DAY for each in chances]

    def _by_calendar_day(self, task: OpenTask, today: date) -> Floats | None:
        """The chance that the task is finished by each day from today on, given that it is open still."""
        age = self._calendar.age(task.opened, today, task.away)
        if np.sum(self._is_finished & (self._days >= age)) < _LEAST_AS_LONG:
            return None
        done = self._by_working_day(task, age)
        ahead = self._calendar.working_days(today + DAY)
        present = (day for day in ahead if not any(day in away for away in task.away))
        offsets = [0, *((day - today).days for day in islice(present, len(done) - 1))]
        if any(today in away for away in task.away) and len(done) > 1:
            done[0] = 0.0
        return done[np.searchsorted(offsets, np.arange(offsets[-1] + 1), side="right") - 1]

    def _by_working_day(self, task: OpenTask, age: int) -> Floats:
        """A weighted Kaplan-Meier estimate, from this age on."""
        weights = self._weights(task)
        ending = np.bincount(self._days, weights * self._is_finished).astype(np.float64)
        still_open = np.cumsum(np.bincount(self._days, weights)[::-1])[::-1]
        longest = len(ending)
        ending[-1] *= 1 - 1 / _LEAST_AS_LONG
        # Beyond the longest on record, twice the time halves the chance of being open.
        beyond = 1 / np.arange(longest + 1, _FURTHEST * longest + 1)
        return 1.0 - np.cumprod(1 - np.concatenate([ending / still_open, beyond])[age:], dtype=np.float64)

    def _weights(self, task: OpenTask) -> Floats:
        """Each earlier task counts for more if it is recent, has the same owner or has words in common."""
        is_own, words = self._owners == task.owner, set(content_words(task.text))
        newer_of_theirs = np.cumsum(is_own[::-1])[::-1]
        alike = np.array([len(words & each) ** 2 / (len(words) * len(each) or 1) for each in self._words])
        weights: Floats = (
            _ALL / len(is_own) * (1 + _FOR_THE_OWNER * is_own)
            + _NEWEST * 0.5 ** (self._newer / _NEWEST_HALF_LIFE)
            + _OWN * is_own * 0.5 ** (newer_of_theirs / _OWN_HALF_LIFE)
        ) * (1 + _FOR_LIKE_WORDS * alike)
        return weights


def _all_of(curves: Sequence[Floats]) -> Floats:
    """The chance by each day that every task is finished, averaged over luck that they all share."""
    together = np.ones((max(map(len, curves)), len(_LUCK)))
    for curve in curves:
        chances = np.clip(np.pad(curve, (0, len(together) - len(curve)), mode="edge"), 1e-9, 1 - 1e-9)
        own = (np.log(chances / (1 - chances))[:, None] - _TOGETHER**0.5 * _LUCK) / (1 - _TOGETHER) ** 0.5
        together /= 1 + np.exp(-own)
    done: Floats = together.mean(axis=1)
    return done
