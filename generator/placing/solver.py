"""CP-SAT, run so that it gives the same answer under any load, and the model in which it places pieces.

The model is set packing. Each unit takes one of its candidates, candidates that are too near exclude each other, and
a rule that ties pieces together is a clause over them. The sum of the costs is minimised.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, Generic, TypeVar

import numpy as np
from ortools.sat.python import cp_model

from ...constraints.grouping import grouped
from ...constraints.model.table import Table
from ...constraints.rules.base import Need
from ...constraints.rules.rule_set import Candidates, RuleSet
from ...geometry.shapes import Floats, Mask
from ...geometry.squares import Square
from .budget import Budget
from .sampling import PlacementUnit

# On small models these cost many times what they save, so they are off unless they are asked for.
_QUICK = {"cp_model_presolve": False, "cp_model_probing_level": 0, "symmetry_level": 0, "linearization_level": 0}
THOROUGH = {"cp_model_presolve": True, "cp_model_probing_level": 2, "symmetry_level": 2}
# For picking a few of many, where only the linear relaxation shows in time that nothing better is left.
FEW_OF_MANY = {"linearization_level": 2, "cut_level": 0}
_POINTS = 100  # to each unit of cost, since CP-SAT takes whole numbers
_LEFT_OUT = 1000.0  # the cost of an optional unit that takes no candidate
_EVEN_ENOUGH = 1.0

Key = TypeVar("Key")
Chosen = cp_model.IntVar


@dataclass(frozen=True)
class Outcome:
    """What a solve came to. With no solution and no proof, the work ran out, which shows nothing."""

    solution: cp_model.CpSolver | None
    is_optimal: bool
    is_infeasible: bool
    work: float


def solve(model: cp_model.CpModel, work: float, **parameters: Any) -> Outcome:
    """Solve with one worker, and a limit that is counted and not timed. `parameters` are CP-SAT's own."""
    solver = cp_model.CpSolver()
    steady = {"num_workers": 1, "max_deterministic_time": work, "catch_sigint_signal": False}
    for name, value in (steady | _QUICK | parameters).items():
        setattr(solver.parameters, name, value)
    status = solver.solve(model)
    if status == cp_model.MODEL_INVALID:
        raise RuntimeError(f"Battlespace built a model that CP-SAT rejects: {model.validate()}")
    solution = solver if status in (cp_model.OPTIMAL, cp_model.FEASIBLE) else None
    return Outcome(solution, status == cp_model.OPTIMAL, status == cp_model.INFEASIBLE, solver.deterministic_time)


class Selection(Generic[Key]):
    """A model in which `rows` has a variable for each candidate of each key. An `optional` key may take none."""

    def __init__(self, counts: Mapping[Key, int], optional: Collection[Key] = ()) -> None:
        self.model = cp_model.CpModel()
        self.rows = {key: [self.model.new_bool_var("") for _ in range(count)] for key, count in counts.items()}
        for key, rows in self.rows.items():
            (self.model.add_at_most_one if key in optional else self.model.add_exactly_one)(rows)

    def among(self, key: Key, mask: Mask) -> list[Chosen]:
        return [self.rows[key][row] for row in np.flatnonzero(mask).tolist()]

    def rival_sets(self, first: Key, second: Key, clashes: Mask) -> list[list[Chosen]]:
        """List sets of candidates of which no two go together. Those of the first that clash alike share a set."""
        alike = grouped((clashes[row].tobytes(), row) for row in np.flatnonzero(clashes.any(axis=1)).tolist())
        mine = self.rows[first]
        return [[mine[row] for row in rows] + self.among(second, clashes[rows[0]]) for rows in alike.values()]

    def forbid(self, first: Key, second: Key, clashes: Mask) -> None:
        """Rule out each pair of candidates that is marked in `clashes`: (first, second)."""
        for rows in self.rival_sets(first, second, clashes):
            self.model.add_at_most_one(rows)

    def require(self, need: Need, owner: Mapping[str, Key], *unless: Chosen) -> None:
        """Meet a rule's need. `owner` has the key that places each piece."""
        unasked = [~self.rows[owner[need.given[0]]][need.given[1]]] if need.given else []
        ways = [row for piece, mask in need.any_of.items() for row in self.among(owner[piece], mask)]
        self.model.add_bool_or([*unless, *unasked, *ways])

    def by_square(self, key: Key, covers: Iterable[Iterable[Square]]) -> dict[Square, list[Chosen]]:
        """Group a key's candidates by the squares that each of them covers."""
        return grouped((square, row) for squares, row in zip(covers, self.rows[key], strict=True) for square in squares)

    def any_of(self, rows: Sequence[Chosen]) -> Chosen:
        """Return a variable that is true if one of these is. They must exclude each other."""
        if len(rows) == 1:
            return rows[0]
        chosen = self.model.new_bool_var("")
        self.model.add_exactly_one([*rows, ~chosen])
        return chosen

    def picked(self, solver: cp_model.CpSolver) -> dict[Key, int]:
        """Return the candidate that each key takes. One that takes none is left out."""
        return {key: row for key, rows in self.rows.items() for row, it in enumerate(rows) if solver.boolean_value(it)}


class PlacementModel(Selection[PlacementUnit]):
    """Some units of an open table, each with its `offers`. Where a unit stands on `table`, that is its first row.

    The first rows are the hint. A rule's need may be left unmet at the cost `unmet`, if that is given.
    """

    def __init__(
        self, offers: Mapping[PlacementUnit, Candidates], table: Table, rule_set: RuleSet, unmet: float | None = None
    ) -> None:
        super().__init__({unit: len(offer) for unit, offer in offers.items()}, [u for u in offers if u.optional])
        self._offers, self._table = offers, table
        self._terms: list[Chosen] = []
        self._weights: list[int] = []
        for unit, rows in self.rows.items():
            # Counted up from the cheapest, which gives the solver a bound to work to.
            cost = offers[unit].cost
            for row, own in zip(rows, cost - cost.min(initial=np.inf) - _LEFT_OUT * unit.optional, strict=True):
                self._charge(row, own)
                self.model.add_hint(row, row is rows[0])
        self._forbid_clashes(rule_set)
        self._meet_needs(rule_set, unmet)

    def _charge(self, variable: Chosen, cost: float) -> Chosen:
        self._terms.append(variable)
        self._weights.append(round(cost * _POINTS))
        return variable

    def _way_out(self, cost: float) -> Chosen:
        return self._charge(self.model.new_bool_var(""), cost)

    def _forbid_clashes(self, rule_set: RuleSet) -> None:
        for (first, mine), (second, theirs) in combinations(self._offers.items(), 2):
            clashes = rule_set.clashes(mine.poses, theirs.poses, self._table)
            if all(self._table.pieces[key].at for key in (*first.ids, *second.ids)):
                clashes[0, 0] = False  # whether both may stay is for the checker to say
            self.forbid(first, second, clashes)

    def _meet_needs(self, rule_set: RuleSet, unmet: float | None) -> None:
        owner = {key: unit for unit in self._offers for key in unit.ids}
        poses, lifted = {key: self._offers[unit].poses[key] for key, unit in owner.items()}, self._table.lifting(owner)
        for need in (need for rule in rule_set.rules for need in rule.needs(poses, lifted)):
            self.require(need, owner, *([] if unmet is None else [self._way_out(unmet)]))

    def demand_a_move(self, units: Iterable[PlacementUnit], cost: float) -> None:
        """Charge this cost if all of these units stay where they are."""
        self.model.add_bool_or([self._way_out(cost), *(~self.rows[unit][0] for unit in units)])

    def charge_pairs(self, first: PlacementUnit, second: PlacementUnit, pairs: Mask, cost: float) -> None:
        """Charge this cost if the two take rows that are marked in `pairs`: (first, second)."""
        if pairs.any():
            charged = self._way_out(cost)
            for rows in self.rival_sets(first, second, pairs):
                self.model.add(cp_model.LinearExpr.sum(rows) <= 1 + charged)

    def cancel_imbalance(self, imbalances: Floats, standing: float) -> None:
        """Charge for what the chosen rows' imbalances, given in the order of all rows, leave of the `standing` one."""
        rows = [row for rows in self.rows.values() for row in rows]
        weights = np.rint(imbalances * 10).astype(int).tolist()
        total = cp_model.LinearExpr.weighted_sum(rows, weights) + round(standing * 10)
        size = self._charge(self.model.new_int_var(0, 10**7, ""), 0.1)
        self.model.add(size >= total - round(10 * _EVEN_ENOUGH))
        self.model.add(size >= -total - round(10 * _EVEN_ENOUGH))

    def place(self, work: float, budget: Budget, **parameters: Any) -> Table | None:
        """Return the table with each unit in its chosen row, or None if no way was found, which proves nothing."""
        self.model.minimize(cp_model.LinearExpr.weighted_sum(self._terms, self._weights))
        outcome, table = solve(self.model, work, **parameters), self._table
        budget.spend(0.01 + 1.5e-4 * len(self._offers) ** 2 + outcome.work)
        if not outcome.solution:
            return None
        rows = self.picked(outcome.solution)
        for unit, offer in self._offers.items():
            table = offer.placed(rows[unit], table) if unit in rows else table.without(unit.ids)
        return table
