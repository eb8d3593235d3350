"""CP-SAT picks one candidate for each party, under the rules' conflicts and needs and for the best aim."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import combinations

import numpy as np
from ortools.sat.python import cp_model

from ...constraints.model.table import Table
from ...constraints.rules.rule_set import Room
from ...geometry.shapes import Floats, Mask
from ..solving.budget import spend
from .candidates import Candidates, Party, clashes

_POINTS = 100  # CP-SAT takes whole numbers
_LEFT_OUT = 1000.0


@dataclass
class Aim:
    """What is wanted beyond the merit of each candidate.

    `prizes` are won once each, by any candidate that `wins` them: (rows, prizes). `frictions` cost one point for each
    pair of parties that stand in rows which rub. The `lean` of the chosen rows should cancel the `standing_lean`.
    """

    prizes: Floats = field(default_factory=lambda: np.zeros(0))
    wins: Mapping[Party, Mask] = field(default_factory=dict)
    frictions: list[tuple[Party, Party, Mask, float]] = field(default_factory=list)
    lean: Mapping[Party, Floats] = field(default_factory=dict)
    standing_lean: float = 0.0


def counted_solver(work: float, quick: bool = True) -> cp_model.CpSolver:
    """The same answer under any load: one worker, and a limit that is counted and not timed."""
    solver = cp_model.CpSolver()
    parameters = solver.parameters
    parameters.num_workers = 1
    parameters.max_deterministic_time = work
    parameters.catch_sigint_signal = False
    parameters.linearization_level = 0
    if quick:  # on small models these cost many times what they save
        parameters.cp_model_presolve = False
        parameters.cp_model_probing_level = 0
        parameters.symmetry_level = 0
    return solver


def solve(model: cp_model.CpModel, work: float, quick: bool = True) -> cp_model.CpSolver | None:
    """None where no solution was found within that work."""
    solver = counted_solver(work, quick)
    status = solver.solve(model)
    spend(0.01 + solver.deterministic_time * (1 if quick else 2))
    return solver if status in (cp_model.OPTIMAL, cp_model.FEASIBLE) else None


def choose(
    offers: Mapping[Party, Candidates], table: Table, room: Room, aim: Aim, work: float
) -> dict[Party, int | None] | None:
    """A row for each party, or None for an optional one that is left out. The first rows are the hint.

    The parties' pieces are lifted on `table`. None where no way was found, which proves nothing.
    """
    choice = _Choice(offers)
    choice.forbid_clashes(table, room)
    choice.meet_needs(table, room)
    choice.win_prizes(aim)
    choice.avoid_frictions(aim)
    choice.cancel_lean(aim)
    choice.model.maximize(cp_model.LinearExpr.weighted_sum(choice.terms, choice.weights))
    if not (solver := solve(choice.model, work)):
        return None
    return {
        party: next((row for row, chosen in enumerate(rows) if solver.boolean_value(chosen)), None)
        for party, rows in choice.rows.items()
    }


class _Choice:
    def __init__(self, offers: Mapping[Party, Candidates]) -> None:
        self.model, self.offers = cp_model.CpModel(), offers
        self.rows = {party: [self.model.new_bool_var("") for _ in offer.merit] for party, offer in offers.items()}
        self.terms: list[cp_model.IntVar] = []
        self.weights: list[int] = []
        for party, rows in self.rows.items():
            (self.model.add_at_most_one if party.optional else self.model.add_exactly_one)(rows)
            # Counted down from the best, each row costs something, which gives the solver a bound to work to.
            merit = offers[party].merit
            for row, worth in zip(rows, merit - merit.max(initial=-np.inf) + _LEFT_OUT * party.optional, strict=True):
                self._gain(row, worth)
                self.model.add_hint(row, row is rows[0])

    def _gain(self, variable: cp_model.IntVar, worth: float) -> None:
        self.terms.append(variable)
        self.weights.append(round(worth * _POINTS))

    def _among(self, party: Party, mask: Mask) -> list[cp_model.IntVar]:
        rows = self.rows[party]
        return [rows[row] for row in np.flatnonzero(mask).tolist()]

    def _rubbing(self, first: Party, second: Party, matrix: Mask) -> list[list[cp_model.IntVar]]:
        """Sets of rows of which no two go together. Rows of the first that clash alike share a set."""
        alike: dict[bytes, list[int]] = {}
        for row in np.flatnonzero(matrix.any(axis=1)).tolist():
            alike.setdefault(matrix[row].tobytes(), []).append(row)
        return [
            [self.rows[first][row] for row in rows] + self._among(second, matrix[rows[0]]) for rows in alike.values()
        ]

    def forbid_clashes(self, table: Table, room: Room) -> None:
        for first, second in combinations(self.offers, 2):
            for rows in self._rubbing(first, second, clashes(self.offers[first], self.offers[second], table, room)):
                self.model.add_at_most_one(rows)

    def meet_needs(self, table: Table, room: Room) -> None:
        owner = {key: party for party in self.offers for key in party.ids}
        poses = {key: self.offers[party].poses[key] for key, party in owner.items()}
        for need in (need for rule in room.rules for need in rule.needs(poses, table)):
            unless = [~self.rows[owner[need.given[0]]][need.given[1]]] if need.given else []
            self.model.add_bool_or(
                [*unless, *(r for key, mask in need.any_of.items() for r in self._among(owner[key], mask))]
            )

    def win_prizes(self, aim: Aim) -> None:
        if not aim.wins:
            return
        rows = [row for party in aim.wins for row in self.rows[party]]
        worth: dict[bytes, float] = {}
        for winners, prize in zip(np.vstack(list(aim.wins.values())).T, aim.prizes.tolist(), strict=True):
            if prize and winners.any():
                worth[winners.tobytes()] = worth.get(winners.tobytes(), 0.0) + prize
        for winners, prize in worth.items():
            missed = self.model.new_bool_var("")
            self.model.add_bool_or(
                [missed, *(rows[row] for row in np.flatnonzero(np.frombuffer(winners, bool)).tolist())]
            )
            self._gain(missed, -prize)

    def avoid_frictions(self, aim: Aim) -> None:
        for first, second, matrix, cost in aim.frictions:
            if matrix.any():
                rubs = self.model.new_bool_var("")
                self._gain(rubs, -cost)
                for rows in self._rubbing(first, second, matrix):
                    self.model.add(cp_model.LinearExpr.sum(rows) <= 1 + rubs)

    def cancel_lean(self, aim: Aim) -> None:
        if not aim.lean:
            return
        rows = [row for party in aim.lean for row in self.rows[party]]
        leans = np.round(np.concatenate(list(aim.lean.values())) * 10).astype(int).tolist()
        total = cp_model.LinearExpr.weighted_sum(rows, leans) + round(aim.standing_lean * 10)
        size = self.model.new_int_var(0, 10**7, "")
        self.model.add(size >= total - 10)
        self.model.add(size >= -total - 10)
        self._gain(size, -0.1)
