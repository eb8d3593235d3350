"""Mending a table that has rules about its terrain as a whole.

Moves can close a gap. They cannot change how much terrain there is, so a share that is missed is left to the user,
whom the checker tells what to add or take away.
"""

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from ...constraints.checking.checker import best_reading
from ...constraints.model.setup import Setup, SetupT
from ...constraints.model.table import Table
from ...constraints.rules.coverage import LargestGap, WholeTable
from ...constraints.rules.rule_set import RuleSet
from ..gap_filling import legal_among, movable_terrain, poses_filling
from .context import MendContext, key_of
from .mend import mend_table

_MOST_PIECES, _MOST_POSES = 16, 3  # that are tried for one move


def mend_whole_table(setup: SetupT, keep_ids: Collection[str] = (), tolerance: float | None = None) -> SetupT:
    """Mend a table as `mend_table` does, and then move terrain into any gap that is too wide."""
    ids = [r.id for r in setup.table().scenario.rules if isinstance(r, WholeTable) and r.severity == "error"]
    if not ids:
        return mend_table(setup, keep_ids, tolerance)
    # Where they are met, a mend that keeps them so is best.
    tries = [] if set(ids).intersection(_broken(setup, tolerance)) else [mend_table(setup, keep_ids, tolerance)]
    if not tries or _broken(tries[0], tolerance):
        others = tuple(rule for rule in setup.scenario.rules if rule.id not in ids)
        without = setup.scenario.model_copy(update={"rules": others, "drop": (*setup.scenario.drop, *ids)})
        mended = replace(mend_table(replace(setup, scenario=without), keep_ids, tolerance), scenario=setup.scenario)
        tries.append(_with_gaps_closed(mended, keep_ids, tolerance))
    return min([setup, *tries], key=lambda tried: len(_broken(tried, tolerance)))


def _broken(setup: Setup, tolerance: float | None) -> list[str]:
    return [finding.rule.id for finding in best_reading(setup, tolerance)[1] if finding.rule.severity == "error"]


def _with_gaps_closed(setup: SetupT, keep_ids: Collection[str], tolerance: float | None) -> SetupT:
    """Close each rule's gaps by the moves that help most, and then the shortest. If some stay open, nothing moves."""
    table = best_reading(setup, tolerance)[0]
    context = MendContext(table.pieces, frozenset(keep_ids))
    for rule in (rule for rule in table.scenario.rules if isinstance(rule, LargestGap) and rule.severity == "error"):
        tried = table
        while rule.miss(tried) and (best := min(_moves(rule, tried, context), key=lambda move: move[:2], default=None)):
            tried = best[2]
        table = table if rule.miss(tried) else tried
    return replace(setup, pieces=tuple(table.pieces[piece.id] for piece in setup.pieces))


def _moves(rule: LargestGap, table: Table, context: MendContext) -> Iterator[tuple[float, float, Table]]:
    """Yield each nearby piece's best harmless move: what it leaves to close, its length, and the table after it."""

    def faults_of(tried: Table) -> set[object]:
        return set(map(key_of, [*context.errors(tried), *context.warnings(tried)]))

    now, faults, middle = rule.shortfall(table), faults_of(table), rule.gap(table)[0]
    rules = RuleSet(table.plain_rules("error", "warning"))
    pieces = [p for p in movable_terrain(table) if p.id not in context.kept and rule.pieces.matches(p, table)]
    for piece in sorted(pieces, key=lambda piece: float(np.linalg.norm(piece.pose.middles - middle)))[:_MOST_PIECES]:
        if context.budget.is_spent:
            return
        poses = poses_filling(piece, rule, [piece.angle], table, context.budget)
        for moved in islice(legal_among(piece, poses, rules, table, context.budget), _MOST_POSES):
            after = table.with_pieces([moved])
            if (left := rule.shortfall(after)) < now - 1e-3 and faults_of(after) <= faults:
                yield left, float(np.linalg.norm(moved.pose.middles - piece.pose.middles)), after
                break
