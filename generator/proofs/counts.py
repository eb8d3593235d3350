"""How many pieces of each sort there can be, over every way of holding reserves, and how many fit in a region."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
import shapely
from ortools.sat.python import cp_model
from shapely.geometry.base import BaseGeometry

from ...constraints.model.selectors import share_of
from ...constraints.rules.base import Rule, Tally
from ...geometry.shapes import turned
from ..placing.budget import Budget
from ..placing.solver import Outcome, solve
from .piece_classes import PieceClass, PieceClasses

MANY = 1_000_000
_UNITS_A_TICK = 2.5  # the solver's own count of work runs slower than ours
Demand = tuple[tuple[PieceClass, ...], int]  # at least so many of these sorts

_CUTS = 2
_HEADINGS = turned((1, 0), np.arange(24) * 7.5)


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
        self._numbers = {sort: self._model.new_int_var(0, MANY, "") for sort in cast.sorts}
        self._state_limits()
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

    def _state_limits(self) -> None:
        cast, model, numbers = self._cast, self._model, self._numbers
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

    def conflict(self) -> bool:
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
            best = outcome.solution if outcome.is_optimal else None
            self._bounds[sorts, sign] = round(best.objective_value) if best else -MANY
        return self._bounds[sorts, sign]


def capacity(region: BaseGeometry, apart: float, budget: Budget, cuts: int = _CUTS) -> int:
    """Bound how many points fit, never too low. A region with a bend or a hole is cut up and bounded in parts."""
    if region.is_empty:
        return 0
    if apart <= 0:
        return MANY
    budget.spend(1.5e-4)
    hull, parts = region.convex_hull, shapely.get_parts(region)
    bound = convex_capacity(hull, apart)
    if bound == 1:
        return 1
    if len(parts) > 1:
        return min(bound, sum(capacity(part, apart, budget, cuts) for part in parts))
    if not cuts or not region.area or hull.area - region.area < apart**2 / 2:
        return bound
    pocket = max(shapely.get_parts(hull.difference(region)), key=lambda part: part.area)
    for axis in (0, 1):
        # Cut a little inside the pocket, so that no sliver of a strip is left in the middle part.
        low, high = sorted((pocket.bounds[axis] + apart / 100, pocket.bounds[axis + 2] - apart / 100))
        lines = [hull.bounds[axis] - 1, low, high, hull.bounds[axis + 2] + 1]
        slabs = np.tile(np.add(hull.bounds, (-1, -1, 1, 1)), (3, 1))
        slabs[:, axis], slabs[:, axis + 2] = lines[:-1], lines[1:]
        pieces = shapely.intersection(region, shapely.box(*slabs.T))
        bound = min(bound, sum(capacity(solid_part(piece), apart, budget, cuts - 1) for piece in pieces))
    return bound


def convex_capacity(hull: BaseGeometry, apart: float) -> int:
    """Bound it for a convex region by Oler's inequality (1961), which a honeycomb of bases meets almost exactly."""
    rim = hull.length if hull.area else 2 * hull.length
    bound = math.floor(2 / math.sqrt(3) * hull.area / apart**2 + rim / 2 / apart + 1 + 1e-9)
    if bound == 1 or hull.area > apart * rim / 2:
        return min(bound, MANY)
    corners = shapely.get_coordinates(hull)
    if np.linalg.norm(corners[:, None] - corners[None], axis=2).max() < apart:
        return 1
    # In a strip narrower than the distance, the points zigzag at best.
    reach = corners @ _HEADINGS.T
    lengths = reach.max(axis=0) - reach.min(axis=0)
    steps = np.sqrt((apart**2 - np.roll(lengths, len(lengths) // 2) ** 2).clip(min=1e-12))
    return min(bound, math.floor((lengths / steps)[steps > 1e-3].min(initial=MANY) + 1 + 1e-9))


def solid_part(region: BaseGeometry) -> BaseGeometry:
    """Drop stray lines and points. Every region here has slack all round its legal spots, so none is lost."""
    if region.geom_type in ("Polygon", "MultiPolygon"):
        return region
    return shapely.MultiPolygon([part for part in shapely.get_parts(region) if part.area])
