"""A measured figure beside its target."""

import operator
import sys
from dataclasses import dataclass
from typing import Literal

_MEETS = {"at most": operator.le, "under": operator.lt, "at least": operator.ge}


@dataclass(frozen=True)
class Figure:
    """One measurement, with the target that it must meet."""

    measure: str
    value: float
    bound: Literal["at most", "under", "at least"]
    target: float
    format: str
    basis: str
    """The measurements from which the value was worked out."""

    @property
    def holds(self) -> bool:
        """Whether the value meets the target."""
        return bool(_MEETS[self.bound](self.value, self.target))

    def __str__(self) -> str:
        value, target = self.format.format(self.value), self.format.format(self.target)
        verdict = "ok" if self.holds else "MISS"
        return f"{verdict:5}{self.measure}: {value} (target: {self.bound} {target})\n{'':5}{self.basis}"


def say(progress: str) -> None:
    print(f"… {progress}", file=sys.stderr, flush=True)
