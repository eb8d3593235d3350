"""How many pieces of each sort there can be, over every way of holding reserves and filling groups."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from ortools.sat.python import cp_model

from ...constraints.model.selectors import share_of
from ...constraints.rules.base import Rule, Tally
from ..placing.budget import Budget
from ..placing.solver import Outcome, solve
from .piece_classes import PieceClass, PieceClasses

MANY = 1_000_000
_UNITS_A_TICK = 2.5  # the solver's own count of work runs slower than ours
Demand = tuple[tuple[PieceClass, ...], int]  # at least so many of these sorts


def solve_for_proof(model: cp_model.CpModel, work: float, budget: Budget, thorough: bool = False) -> Outcome:
    """Solve a model whose having no solution would prove something."""
    allowed = min(work, budget.left) / _UNITS_A_TICK
    outcome = solve(model, allowed, linearization_level=2 if thorough else 1, cp_model_presolve=not thorough)
    budget.spend(0.001 + 1e-5 * len(model.proto.constraints) + _UNITS_A_TICK * outcome.work)
    return outcome


class Counts:
    def __init__(self, cast: PieceClasses, rules: Sequence[Rule], demands: Sequence[Demand]) -> None:
        self._cast = cast
        self._limits = [(sorts, least, MANY) for sorts, least in demands]
        self._limits += [(roster.sorts, roster.size, roster.size) for roster in cast.rosters]
        for rule in rules:
            for tally in rule.tallies(cast.table):
                self._limits += self._limits_of(rule, tally)
        self._model = cp_model.CpModel()
        self._numbers = self._stated_in(self._model)
        self._bounds: dict[tuple[tuple[PieceClass, ...], int], int] = {}

    def _limits_of(self, rule: Rule, tally: Tally) -> Iterable[tuple[tuple[PieceClass, ...], int, int]]:
        sorts = self._cast.matching(rule.pieces, tally.also)
        fewest, most = self._totals(self._cast.matching(tally.of, tally.also)) if tally.of else (0, 0)
        if tally.least is not None:
            yield sorts, share_of(tally.least, fewest), MANY
        if tally.most is not None:
            yield tuple(sort for sort in sorts if not sort.piece.exempt), 0, share_of(tally.most, most)

    def _totals(self, sorts: tuple[PieceClass, ...]) -> tuple[int, int]:
        """Count the fewest and the most, by the rosters alone."""
        among, rosters = set(sorts), self._cast.rosters
        fewest = sum(roster.size for roster in rosters if among.issuperset(roster.sorts))
        if among - {sort for roster in rosters for sort in roster.sorts}:
            return fewest, MANY
        return fewest, sum(roster.size for roster in rosters if among.intersection(roster.sorts))

    def _stated_in(self, model: cp_model.CpModel) -> dict[PieceClass, cp_model.IntVar]:
        cast = self._cast
        numbers = {sort: model.new_int_var(0, MANY, "") for sort in cast.sorts}
        for sorts, least, most in self._limits:
            model.add_linear_constraint(cp_model.LinearExpr.sum([numbers[sort] for sort in sorts]), least, most)
        for name in cast.groups:
            group = cast.table.scenario.groups[name]
            members = sum(numbers[sort] for sort in cast.sorts if sort.piece.id in cast.table.groups[name])
            if group.tag:  # any of them may have been tagged
                model.add(members <= (group.nearest_centre or MANY))
                continue
            earlier = {other: cast.table.groups[other] for other in cast.groups[: cast.groups.index(name)]}
            table = replace(cast.table, groups=earlier)
            among = sum(numbers[s] for s in cast.sorts if s.piece.deployed and group.among.matches(s.piece, table))
            model.add_min_equality(members, [among, group.nearest_centre or MANY])
        return numbers

    def conflict(self) -> bool:
        self._model.clear_objective()
        return solve_for_proof(self._model, 0.2, self._cast.budget).is_infeasible

    def least(self, sorts: tuple[PieceClass, ...]) -> int:
        return max(self._bound(sorts, 1), 0)

    def total(self, sorts: tuple[PieceClass, ...]) -> int | None:
        """Count how many there are, if only one number will do."""
        return self.least(sorts) if self.least(sorts) == -self._bound(sorts, -1) else None

    def _bound(self, sorts: tuple[PieceClass, ...], sign: int) -> int:
        if (sorts, sign) not in self._bounds:
            self._model.minimize(sign * cp_model.LinearExpr.sum([self._numbers[sort] for sort in sorts]))
            outcome = solve_for_proof(self._model, 0.05, self._cast.budget)
            self._bounds[sorts, sign] = round(outcome.solver.objective_value) if outcome.is_optimal else -MANY
        return self._bounds[sorts, sign]
