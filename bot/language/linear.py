"""A linear model over named features, as `training/` saves it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class LinearModel:
    """A weight for each feature and label. The weights are whole multiples of `step`, to keep them small."""

    labels: list[str]
    rows: dict[str, int]
    weights: NDArray[np.int8]
    step: float
    biases: NDArray[np.float32]

    def probabilities(self, features: Iterable[str], scale: float = 1.0) -> dict[str, float]:
        """The probability of each label. Features that the model does not know are ignored."""
        known = [self.rows[name] for name in features if name in self.rows]
        scores = np.exp(self.weights[known].sum(axis=0) * (self.step * scale) + self.biases)
        return dict(zip(self.labels, (scores / scores.sum()).tolist(), strict=True))


@cache
def trained(name: str) -> LinearModel:
    """The model that is saved under this name."""
    with (files(__package__) / "weights" / f"{name}.npz").open("rb") as stream, np.load(stream) as saved:
        names = saved["features"].tobytes().decode().split("\n")
        rows = {feature: row for row, feature in enumerate(names)}
        return LinearModel(
            saved["labels"].tolist(), rows, saved["weights"], float(saved["step"]), saved["biases"]
        )
