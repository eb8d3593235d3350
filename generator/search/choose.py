"""CP-SAT picks one candidate for each unit, under the rules' conflicts and needs and for the best aim."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import combinations

import numpy as np
from ortools.sat.python import cp_model

from ...constraints.model.table import Table
from ...constraints.rules.rule_set import RuleSet
from ...geometry.shapes import Floats, Mask
from ..solving.cpsat import solve
from ..solving.selection import Selection
from .candidates import Candidates, PlacementUnit, Sampler, clashes

_POINTS = 100  # CP-SAT takes whole numbers
_LEFT_OUT = 1000.0
_EVEN_ENOUGH = 10  # tenths of a point


@dataclass
class Objective:
    """What is wanted beyond the merit of each candidate.

    Each of the `pair_penalties` is a cost for two units that stand in rows which rub. The `imbalance` of the chosen
    rows should cancel the `standing_imbalance`.
    """

    pair_penalties: list[tuple[PlacementUnit, PlacementUnit, Mask, float]] = field(default_factory=list)
    imbalance: Mapping[PlacementUnit, Floats] = field(default_factory=dict)
    standing_imbalance: float = 0.0


def choose(
    offers: Mapping[PlacementUnit, Candidates], table: Table, sampler: Sampler, objective: Objective, work: float
) -> dict[PlacementUnit, int | None] | None:
    """Choose a row for each unit, or None for an optional one that is left out. The first rows are the hint.

    The units' pieces are lifted on `table`. None where no way was found, which proves nothing.
    """
    choice = _Choice(offers)
    choice.forbid_clashes(table, sampler)
    choice.meet_needs(table, sampler.rule_set)
    choice.penalise_pairs(objective)
    choice.cancel_imbalance(objective)
    choice.model.maximize(cp_model.LinearExpr.weighted_sum(choice.terms, choice.weights))
    outcome = solve(choice.model, work)
    sampler.budget.spend(0.01 + outcome.work)
    return dict.fromkeys(offers) | choice.picked(outcome.solver) if outcome.is_feasible else None


class _Choice(Selection[PlacementUnit]):
    def __init__(self, offers: Mapping[PlacementUnit, Candidates]) -> None:
        super().__init__({unit: len(offer) for unit, offer in offers.items()}, [p for p in offers if p.optional])
        self.offers = offers
        self.terms: list[cp_model.IntVar] = []
        self.weights: list[int] = []
        for unit, rows in self.rows.items():
            # Counted down from the best, each row costs something, which gives the solver a bound to work to.
            merit = offers[unit].merit
            for row, worth in zip(rows, merit - merit.max(initial=-np.inf) + _LEFT_OUT * unit.optional, strict=True):
                self._gain(row, worth)
                self.model.add_hint(row, row is rows[0])

    def _gain(self, variable: cp_model.IntVar, worth: float) -> None:
        self.terms.append(variable)
        self.weights.append(round(worth * _POINTS))

    def forbid_clashes(self, table: Table, sampler: Sampler) -> None:
        for first, second in combinations(self.offers, 2):
            self.forbid(first, second, clashes(self.offers[first], self.offers[second], table, sampler))

    def meet_needs(self, table: Table, rule_set: RuleSet) -> None:
        owner = {key: unit for unit in self.offers for key in unit.ids}
        poses = {key: self.offers[unit].poses[key] for key, unit in owner.items()}
        for need in (need for rule in rule_set.rules for need in rule.needs(poses, table)):
            self.require(need, owner)

    def penalise_pairs(self, objective: Objective) -> None:
        for first, second, matrix, cost in objective.pair_penalties:
            if matrix.any():
                rubs = self.model.new_bool_var("")
                self._gain(rubs, -cost)
                for rows in self.rival_sets(first, second, matrix):
                    self.model.add(cp_model.LinearExpr.sum(rows) <= 1 + rubs)

    def cancel_imbalance(self, objective: Objective) -> None:
        if not objective.imbalance:
            return
        rows = [row for unit in objective.imbalance for row in self.rows[unit]]
        imbalances = np.round(np.concatenate(list(objective.imbalance.values())) * 10).astype(int).tolist()
        total = cp_model.LinearExpr.weighted_sum(rows, imbalances) + round(objective.standing_imbalance * 10)
        size = self.model.new_int_var(0, 10**7, "")
        self.model.add(size >= total - _EVEN_ENOUGH)
        self.model.add(size >= -total - _EVEN_ENOUGH)
        self._gain(size, -0.1)
