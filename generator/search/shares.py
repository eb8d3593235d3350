"""Meeting the rules about the terrain as a whole, by adding, taking away and moving pieces that no step demands.

The shares hang only on how many pieces of each sort there are, so the solver finds the fewest changes that meet them
all at once. Gaps are then closed by moves, which change no share, or by pieces that the shares have room for.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from math import ceil, floor

import numpy as np
import shapely

from ...constraints.model.pieces import Piece, free_id
from ...constraints.model.scenario import SetupStep
from ...constraints.model.table import Table
from ...constraints.rules.coverage import LargestGap, Margin, WholeTable, widest_gap
from ...constraints.rules.rule_set import RuleSet
from ...geometry.shapes import Poses
from ..placing.budget import Budget
from ..placing.gap_filling import legal_among, movable_terrain, poses_filling
from ..placing.sampling import turn_half_round
from .piece_list import PieceList
from .symmetry import opposite_of

_MOST_WORK = 2.5
_MOST_TRIED = 12  # pieces for one gap, and poses for one pair of twins
_SQUARE = (0.0, 90.0)
_SCALE = 10_000  # the solver counts in whole numbers
_FREE = SetupStep.model_construct()


def meet_whole_table_rules(table: Table, piece_list: PieceList, budget: Budget | None = None) -> Table:
    """Change the terrain until it meets the rules, or no change helps. The stock and the list follow.

    A symmetric table is changed by pairs of twins, and by single pieces only if that is not enough.
    """
    rules = [rule for rule in table.scenario.rules if isinstance(rule, WholeTable)]
    if not rules:
        return table
    budget = budget or Budget()
    for copies in (2, 1) if piece_list.request.given.symmetric else (1,):
        with budget.limit(_MOST_WORK, interrupts=False):
            changer = _Changer(table, rules, piece_list, copies, budget)
            changer.meet_shares()
            changer.close_gaps()
            table = changer.table
    return table


class _Changer:
    """Changes a table's terrain, by so many `copies` at a time."""

    def __init__(
        self, table: Table, rules: list[WholeTable], piece_list: PieceList, copies: int, budget: Budget
    ) -> None:
        self.table, self._rules, self._list, self._copies, self._budget = table, rules, piece_list, copies, budget
        self._request, self._stock = piece_list.request, piece_list.stock

    def meet_shares(self) -> None:
        """Make the fewest changes that meet every share. A sort that finds no room is left out of the next plan."""
        no_room: set[Piece] = set()
        while not self._budget.is_spent and any(margin.within < -1e-6 for margin in self._margins(self.table)):
            spare, shelf = self._spare(), [piece for piece in self._shelf() if piece not in no_room]
            on_table = [twins[0].shelved() for twins in spare]
            if not (plan := _fewest_changes(self._margins(self.table), on_table, shelf, self._copies, self._budget)):
                return
            for twins, sort in zip(spare, on_table, strict=True):
                if plan.get(sort, 0) < 0:
                    plan[sort] += 1
                    self._keep(self.table.without(piece.id for piece in twins))
            for sort in sorted(Counter(plan).elements(), key=lambda piece: -piece.form.area):
                named = self._named(sort, self.table)
                if sort in no_room or not (table := self._put(named, self._by_the_widest_gap(named), self.table)):
                    no_room.add(sort)
                else:
                    self._keep(table)

    def close_gaps(self) -> None:
        rules = [rule for rule in self._rules if isinstance(rule, LargestGap)]
        while now := sum(rule.shortfall(self.table) for rule in rules):
            rule = max(rules, key=lambda rule: rule.shortfall(self.table))
            tables = self._with_gap_filled(rule)
            if not (better := next((t for t in tables if sum(r.shortfall(t) for r in rules) < now - 1e-3), None)):
                return
            self._keep(better)

    def _with_gap_filled(self, rule: LargestGap) -> Iterator[Table]:
        """Yield the table with one more piece, where the shares allow that, and then with one piece moved."""
        margins = self._margins(self.table)
        shelf = dict.fromkeys(self._shelf())
        sorts = [sort for sort in shelf if all(m.within + self._copies * m.adds(sort) >= 0 for m in margins)]
        new = [[self._named(piece, self.table)] for piece in sorted(sorts, key=lambda piece: -piece.form.reach)]
        for choices in (new, self._loose()):
            for piece, *twins in islice((c for c in choices if rule.pieces.matches(c[0], self.table)), _MOST_TRIED):
                if self._budget.is_spent:
                    return
                poses = poses_filling(piece, rule, _SQUARE, self.table, self._budget)
                if table := self._put(piece, poses, self.table.without(p.id for p in (piece, *twins))):
                    yield table

    def _margins(self, table: Table) -> list[Margin]:
        self._budget.spend(1e-4 * len(table.pieces))
        return [margin for rule in self._rules for margin in rule.margins(table)]

    def _shelf(self) -> list[Piece]:
        """List what may be added, once for each set of copies."""
        owned = Counter(() if self._request.keeps_all_terrain else self._stock.for_the_ground(self.table))
        return [piece for piece, number in owned.items() for _ in range(number // self._copies)]

    def _loose(self) -> list[list[Piece]]:
        """List the terrain that no step brought and that is free to move, each with its twin, in a random order."""
        fixed = {piece.id for piece in self._request.kept}
        fixed |= {key for key, step in self._list.steps.items() if step.kind}
        loose = {piece.id: piece for piece in movable_terrain(self.table) if piece.id not in fixed}
        sets = [[piece] for piece in loose.values()]
        if self._copies > 1:
            pairs = ((piece, opposite_of(piece, self.table)) for piece in loose.values())
            sets = [[piece, twin] for piece, twin in pairs if twin and twin.id in loose and piece.id < twin.id]
        return [sets[index] for index in self._list.rng.permutation(len(sets))]

    def _spare(self) -> list[list[Piece]]:
        """List the loose terrain that may come off the table."""
        loose = [] if self._request.given.use_all else self._loose()
        return [twins for twins in loose if twins[0].shelved() not in self._request.kit.always]

    def _named(self, piece: Piece, table: Table) -> Piece:
        return replace(piece, id=free_id(table.game.kinds[piece.kind].prefix, {*table.pieces, *self._list.steps}))

    def _by_the_widest_gap(self, piece: Piece) -> Poses:
        """List poses all over the table, the nearest to the middle of its widest gap first."""
        self._budget.spend(0.005 + 2e-4 * len(self.table.pieces))
        ground = shapely.union_all([other.shape.polygon for other in self.table.placed() if other.is_a("terrain")])
        poses = RuleSet([]).grid(piece, self.table, self.table.tape.coarse, _SQUARE)
        distances = np.linalg.norm(poses.middles - widest_gap(ground, self.table)[0], axis=1)
        return poses[distances.argsort(kind="stable")]

    def _put(self, piece: Piece, poses: Poses, table: Table) -> Table | None:
        """Put a piece in the first legal pose, and on a symmetric table its twin half a turn away."""
        for placed in islice(self._legal(piece, poses, table), _MOST_TRIED):
            if self._copies == 1:
                return table.with_pieces([placed])
            half = table.with_pieces([placed])
            image = turn_half_round(placed.pose, piece.form, table)
            if twin := next(self._legal(self._named(piece, half), image, half), None):
                return half.with_pieces([twin])
        return None

    def _legal(self, piece: Piece, poses: Poses, table: Table) -> Iterator[Piece]:
        rules = RuleSet(table.with_pieces([piece.lifted()]).plain_rules())
        return legal_among(piece, poses, rules, table, self._budget)

    def _keep(self, table: Table) -> None:
        """Take this as the table, and bring the shelf and the list up to date."""
        self._stock.shelf += [piece.shelved() for key, piece in self.table.pieces.items() if key not in table.pieces]
        for piece in (piece for key, piece in table.pieces.items() if key not in self.table.pieces):
            self._stock.remove(piece.shelved())
            self._list.steps[piece.id] = _FREE
        self.table = table


def _fewest_changes(
    margins: Sequence[Margin], on_table: Sequence[Piece], shelf: Sequence[Piece], copies: int, budget: Budget
) -> dict[Piece, int]:
    """Find how many sets of each sort to add, or below zero to take away. It is empty if no numbers will do."""
    from ortools.sat.python import cp_model  # here, so that a table that meets the shares need not load the solver

    from ..placing.solver import solve

    model, sorts = cp_model.CpModel(), list(dict.fromkeys([*shelf, *on_table]))
    added = [model.new_int_var(0, shelf.count(sort), "") for sort in sorts]
    taken = [model.new_int_var(0, on_table.count(sort), "") for sort in sorts]
    for margin in margins:
        each = [round(_SCALE * copies * margin.adds(sort), 3) for sort in sorts]
        change = cp_model.LinearExpr.weighted_sum([*added, *taken], [*map(floor, each), *(-ceil(one) for one in each)])
        model.add(change + floor(round(_SCALE * margin.within, 3)) >= 0)
    model.minimize(cp_model.LinearExpr.sum([*added, *taken]))
    outcome = solve(model, 0.1, linearization_level=1)
    budget.spend(0.02 + outcome.work)
    if not (solver := outcome.solution):
        return {}
    numbers = (solver.value(more - fewer) for more, fewer in zip(added, taken, strict=True))
    return {sort: number for sort, number in zip(sorts, numbers, strict=True) if number}
