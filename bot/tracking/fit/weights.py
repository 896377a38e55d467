"""How much each signal counts in one channel, learned from who was really given the work."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from bot.tracking.fit.evidence import Signals

# For each signal: its weight in a new channel, and how far from that a team's own is likely to be.
_PRIOR = {
    "closest": (0.7, 0.4),
    "similar": (0.5, 0.3),
    "wording": (0.2, 0.3),
    "area": (0.15, 0.5),
    "open": (0.0, 0.2),
    "delivered": (0.3, 0.1),
    "around": (0.5, 0.6),
    "given_lately": (0.05, 0.5),
    "given_today": (0.0, 0.2),
    "just_finished": (0.0, 0.2),
    "talk": (1.0, 0.3),
    "role": (2.5, 0.2),
}
# Teams change their habits, so what was settled some 200 verdicts ago is open again.
_KEPT = 0.995


@dataclass(frozen=True)
class Weights:
    """A channel's weight for each signal. A missing one has its default, so an older release's weights still serve."""

    values: Mapping[str, float] = field(default_factory=dict)
    certainty: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    """What the verdicts so far have settled about each pair of weights: their Fisher information."""
    verdicts: int = 0

    def of(self, signal: str) -> float:
        return self.values.get(signal, _PRIOR[signal][0])


DEFAULT_WEIGHTS = Weights()


def scores(signals: Signals, weights: Weights) -> dict[str, float]:
    """Each candidate's weighted sum of signals."""
    return dict(zip(signals.people, (_table(signals) @ _vector(weights)).tolist(), strict=True))


def softmax(values: NDArray[np.float64]) -> NDArray[np.float64]:
    odds: NDArray[np.float64] = np.exp(values - values.max())
    return odds / float(odds.sum())


def learn(weights: Weights, signals: Signals, chosen: str) -> Weights:
    """The weights after one verdict, by a Newton step of Bayesian softmax regression. Early verdicts count most."""
    if chosen not in signals.people or len(signals.people) < 2:
        return weights
    table, before = _table(signals), _vector(weights)
    shares = softmax(table @ before)
    surprise = table - shares @ table
    known = np.array([[weights.certainty.get(a, {}).get(b, 0.0) for b in _PRIOR] for a in _PRIOR])
    known = _KEPT * known + surprise.T @ (surprise * shares[:, None])
    prior = np.diag([spread**-2 for _, spread in _PRIOR.values()])
    step = np.linalg.solve(prior + known, surprise[list(signals.people).index(chosen)])
    # Evidence may turn out to count for nothing, but it never counts against anyone.
    after = np.maximum(0.0, before + step)
    return Weights(
        _named(after),
        {name: _named(row) for name, row in zip(_PRIOR, known, strict=True)},
        weights.verdicts + 1,
    )


def difference(before: Weights, after: Weights) -> dict[str, float]:
    return _named(_vector(after) - _vector(before))


def shifted(weights: Weights, step: Mapping[str, float], times: int) -> Weights:
    """The weights after a step that was learned is taken back, for -1, or taken again, for 1."""
    values = {name: max(0.0, weights.of(name) + times * step.get(name, 0.0)) for name in _PRIOR}
    return Weights(values, weights.certainty, weights.verdicts + times)


def _table(signals: Signals) -> NDArray[np.float64]:
    rows = [[own.get(name, 0.0) for name in _PRIOR] for own in signals.people.values()]
    return np.array(rows, dtype=np.float64).reshape(len(rows), len(_PRIOR))


def _vector(weights: Weights) -> NDArray[np.float64]:
    return np.array([weights.of(name) for name in _PRIOR])


def _named(vector: NDArray[np.float64]) -> dict[str, float]:
    return dict(zip(_PRIOR, vector.tolist(), strict=True))
