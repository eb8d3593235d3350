"""Work that is counted and never timed, so that a request ends in the same way under any load.

A unit is about a second on the machine where the costs were measured.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from math import prod


@dataclass
class Allowance:
    limit: float
    rate: float = 1.0
    used: float = 0.0

    @property
    def left(self) -> float:
        return max(self.limit - self.used, 0.0)


class _Spent(Exception):
    pass


_OPEN: ContextVar[tuple[Allowance, ...]] = ContextVar("allowances", default=())


@contextmanager
def allowance(limit: float, rate: float = 1.0) -> Iterator[Allowance]:
    """Leaves the block, with no error, once more than this is spent in it. One allowance may lie within another.

    Work that is done in the block counts `rate` times, for all of them.
    """
    mine = Allowance(limit, rate)
    token = _OPEN.set((*_OPEN.get(), mine))
    try:
        yield mine
    except _Spent as spent:
        if spent.args[0] is not mine:
            raise
    finally:
        _OPEN.reset(token)


def spend(work: float) -> None:
    """Outside any allowance this does nothing."""
    allowances = _OPEN.get()
    work = float(work) * prod(each.rate for each in allowances)
    for each in allowances:
        each.used += work
    for each in allowances:
        if each.used > each.limit:
            raise _Spent(each)


def affordable(work: float) -> float:
    """So much of this work as is left to spend."""
    return min([work, *(each.left for each in _OPEN.get())])
