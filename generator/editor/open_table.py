"""The check of an open table that keeps up with a drag."""

from ...constraints.checker import Verdict, best_reading, violations_of
from ...constraints.setup import Setup


def check_without_moves(setup: Setup, tolerance: float | None = None, partial: bool = False) -> Verdict:
    """The same violations as `check` finds. Working out the move that mends each takes longer than finding them."""
    table, findings = best_reading(setup, tolerance, partial)
    return Verdict(violations_of(findings, table), table)
