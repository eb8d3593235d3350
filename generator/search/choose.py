"""CP-SAT picks one candidate for each party, under the rules' conflicts and needs and for the best aim."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import combinations

import numpy as np
from ortools.sat.python import cp_model

from ...constraints.model.table import Table
from ...constraints.rules.rule_set import Room
from ...geometry.shapes import Floats, Mask
from ..solving.cpsat import solve
from ..solving.selection import Selection
from .candidates import Candidates, Party, Sampler, clashes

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


def choose(
    offers: Mapping[Party, Candidates], table: Table, sampler: Sampler, aim: Aim, work: float
) -> dict[Party, int | None] | None:
    """A row for each party, or None for an optional one that is left out. The first rows are the hint.

    The parties' pieces are lifted on `table`. None where no way was found, which proves nothing.
    """
    choice = _Choice(offers)
    choice.forbid_clashes(table, sampler)
    choice.meet_needs(table, sampler.room)
    choice.win_prizes(aim)
    choice.avoid_frictions(aim)
    choice.cancel_lean(aim)
    choice.model.maximize(cp_model.LinearExpr.weighted_sum(choice.terms, choice.weights))
    outcome = solve(choice.model, work)
    sampler.budget.spend(0.01 + outcome.work)
    return dict.fromkeys(offers) | choice.picked(outcome.solver) if outcome.is_feasible else None


class _Choice(Selection[Party]):
    def __init__(self, offers: Mapping[Party, Candidates]) -> None:
        super().__init__({party: len(offer) for party, offer in offers.items()}, [p for p in offers if p.optional])
        self.offers = offers
        self.terms: list[cp_model.IntVar] = []
        self.weights: list[int] = []
        for party, rows in self.rows.items():
            # Counted down from the best, each row costs something, which gives the solver a bound to work to.
            merit = offers[party].merit
            for row, worth in zip(rows, merit - merit.max(initial=-np.inf) + _LEFT_OUT * party.optional, strict=True):
                self._gain(row, worth)
                self.model.add_hint(row, row is rows[0])

    def _gain(self, variable: cp_model.IntVar, worth: float) -> None:
        self.terms.append(variable)
        self.weights.append(round(worth * _POINTS))

    def forbid_clashes(self, table: Table, sampler: Sampler) -> None:
        for first, second in combinations(self.offers, 2):
            self.forbid(first, second, clashes(self.offers[first], self.offers[second], table, sampler))

    def meet_needs(self, table: Table, room: Room) -> None:
        owner = {key: party for party in self.offers for key in party.ids}
        poses = {key: self.offers[party].poses[key] for key, party in owner.items()}
        for need in (need for rule in room.rules for need in rule.needs(poses, table)):
            self.require(need, owner)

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
                for rows in self.rival_sets(first, second, matrix):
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
