"""Work that is counted and never timed, so that a request ends alike under any load, and how hard a proof is sought."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum, auto
from math import inf, prod


@dataclass
class Limit:
    """A limit on the work of one block, in which work counts `rate` times."""

    most: float
    rate: float = 1.0
    used: float = 0.0
    interrupts: bool = True


class _LimitPassed(Exception):
    pass


class Budget:
    """The work that one request may do. A unit is about a second on the machine where the costs were measured.

    Passing the `total` stops nothing by itself: whoever can stop asks `is_spent`.
    """

    def __init__(self, total: float = inf) -> None:
        self._limits = [Limit(total, interrupts=False)]

    @property
    def used(self) -> float:
        return self._limits[0].used

    @property
    def left(self) -> float:
        """The work that is left under the tightest limit."""
        return max(min(limit.most - limit.used for limit in self._limits), 0.0)

    @property
    def is_spent(self) -> bool:
        return not self.left

    def spend(self, work: float) -> None:
        """Count work that is done, and leave the outermost block whose limit that passes."""
        work = float(work) * prod(limit.rate for limit in self._limits)
        for limit in self._limits:
            limit.used += work
        for limit in self._limits:
            if limit.interrupts and limit.used > limit.most:
                raise _LimitPassed(limit)

    @contextmanager
    def limit(self, most: float, rate: float = 1.0, interrupts: bool = True) -> Iterator[Limit]:
        """Limit a block's work. One that `interrupts` is left, with no error, once more than that is spent in it."""
        self._limits.append(mine := Limit(most, rate, interrupts=interrupts))
        try:
            yield mine
        except _LimitPassed as passed:
            if passed.args[0] is not mine:
                raise
        finally:
            self._limits.pop()


class Depth(Enum):
    """How hard a proof is sought. Each takes in those before it."""

    BOUNDS = auto()
    MEMORY = auto()  # of the cases that are already refuted
    PROBES = auto()
    SOLVER = auto()
