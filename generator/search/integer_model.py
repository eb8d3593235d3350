"""For very tight boards: one CP-SAT model with whole-number positions, which finds what sampling misses."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np
from ortools.sat.python import cp_model

from ...constraints.model.pieces import Piece
from ...constraints.model.table import Table
from ...constraints.rules.rule_set import RuleSet
from ...geometry.regions import lattice
from ...geometry.shapes import Floats, Poses, turned
from ..solving.budget import Budget
from ..solving.cpsat import THOROUGH, solve
from .candidates import angles_for, spots_for
from .circle_packing import pack_circles

_MOST_PIECES = 60
_STEP = 1 / 8
# Two pieces are apart if they are along one of these directions. For a gap that is not wide, the four upright ones do.
_WIDE = 1.5
_DIRECTIONS = np.round(turned([1, 0], np.arange(16) * 22.5) * 100).astype(int)


@dataclass(frozen=True)
class _Position:
    """A piece's variables. `poses` are its legal ones, all at one angle, and `cells` those rounded to the grid."""

    piece: Piece
    poses: Poses
    cells: Floats
    x: cp_model.IntVar
    y: cp_model.IntVar

    def reach(self, directions: Floats) -> Floats:
        """Measure how far it extends from its cell along each direction, times the length of that direction."""
        points = turned(self.piece.form.points, self.poses.angles[0])
        off_grid = np.linalg.norm(self.poses.at - self.cells * _STEP, axis=1).max()
        return (directions @ points.T).max(axis=1) + (self.piece.form.radius + off_grid) * np.hypot(*directions.T)


def place_tightly(ids: Sequence[str], table: Table, rule_set: RuleSet, work: float, budget: Budget) -> Table | None:
    """Place all these pieces at once, or return None if no way was found."""
    if all(table.pieces[key].form.diameter for key in ids) and (
        packed := pack_circles(ids, table, rule_set, work, budget)
    ):
        return packed
    if len(ids) > _MOST_PIECES:
        return None
    with budget.limit(2 * work):
        return _solved(ids, table, rule_set, work, budget)
    return None


def _solved(ids: Sequence[str], table: Table, rule_set: RuleSet, work: float, budget: Budget) -> Table | None:
    model, positions = cp_model.CpModel(), []
    for piece in (table.pieces[key] for key in ids):
        if not len(poses := _legal_poses(piece, table, rule_set, budget)):
            return None
        positions.append(_position(model, piece, poses))
    for first, second in combinations(positions, 2):
        if (gap := rule_set.clearance(first.piece, second.piece, table)) is not None:
            _keep_apart(model, first, second, gap, budget)
    _order_alike(model, positions, table, rule_set)
    outcome = solve(model, min(work, budget.left) / 2, **THOROUGH)
    budget.spend(0.01 + 2 * outcome.work)
    if not (solver := outcome.solution):
        return None
    for position in positions:
        row = (position.cells == (solver.value(position.x), solver.value(position.y))).all(axis=1).argmax()
        table = table.with_pieces([position.piece.posed(position.poses, int(row))])
    return table


def _legal_poses(piece: Piece, table: Table, rule_set: RuleSet, budget: Budget) -> Poses:
    """List a piece's legal poses, at the angle that leaves it the most."""
    spots, found = spots_for(piece, table, rule_set), []
    for angle in angles_for(piece):
        if spots is None:
            zone = rule_set.zone(replace(piece, angle=angle), table)
            budget.spend(1e-6 * zone.area / _STEP**2)
            poses = Poses(piece.form, lattice(zone, _STEP), angle)
        else:
            poses = spots[spots.angles == angle]
        budget.spend(1e-3 + 4e-6 * len(poses) * (1 + len(table.placed()) / 8) * len(piece.form.points))
        found.append(rule_set.legal(piece, poses, table))
    return max(found, key=len)


def _position(model: cp_model.CpModel, piece: Piece, poses: Poses) -> _Position:
    cells = np.round(poses.at / _STEP)
    columns: dict[bytes, tuple[list[int], list[int]]] = {}
    for x in np.unique(cells[:, 0]).astype(int).tolist():
        ys = np.unique(cells[cells[:, 0] == x, 1]).astype(int)
        columns.setdefault(ys.tobytes(), ([], ys.tolist()))[0].append(x)
    x, y = (model.new_int_var(int(axis.min()), int(axis.max()), "") for axis in cells.T)
    within = [model.new_bool_var("") for _ in columns]
    for chosen, (xs, ys) in zip(within, columns.values(), strict=True):
        model.add_linear_expression_in_domain(x, cp_model.Domain.from_values(xs)).only_enforce_if(chosen)
        model.add_linear_expression_in_domain(y, cp_model.Domain.from_values(ys)).only_enforce_if(chosen)
    model.add_exactly_one(within)
    return _Position(piece, poses, cells, x, y)


def _keep_apart(model: cp_model.CpModel, first: _Position, second: _Position, gap: float, budget: Budget) -> None:
    """Keep two pieces apart. Round ones get the exact squared distance, without which tight tables were missed."""
    budget.spend(4e-4 + 1e-7 * (len(first.cells) + len(second.cells)))
    directions = _DIRECTIONS if gap >= _WIDE else _DIRECTIONS[::4]
    needed = first.reach(directions) + second.reach(-directions) + gap * np.hypot(*directions.T)
    needed = np.ceil(needed / _STEP - 1e-7).astype(int)
    mine, theirs = first.cells @ directions.T, second.cells @ directions.T
    if (theirs.min(axis=0) - mine.max(axis=0) >= needed).any():
        return
    if gap >= _WIDE and first.piece.form.diameter and second.piece.form.diameter:
        east = np.array([[1.0, 0.0]])
        apart = (first.reach(east)[0] + second.reach(east)[0] + gap) / _STEP
        squares = [_square(model, second.x - first.x, first, second), _square(model, second.y - first.y, first, second)]
        model.add(sum(squares) >= int(np.ceil(apart**2 - 1e-7)))
        return
    ways = []
    for index in np.flatnonzero(theirs.max(axis=0) - mine.min(axis=0) >= needed):
        dx, dy = directions[index].tolist()
        ways.append(model.new_bool_var(""))
        model.add(dx * (second.x - first.x) + dy * (second.y - first.y) >= int(needed[index])).only_enforce_if(ways[-1])
    model.add_bool_or(ways)


def _square(model: cp_model.CpModel, offset: cp_model.LinearExpr, *positions: _Position) -> cp_model.IntVar:
    most = int(np.ptp(np.vstack([position.cells for position in positions])))
    difference, square = model.new_int_var(-most, most, ""), model.new_int_var(0, most * most, "")
    model.add(difference == offset)
    model.add_multiplication_equality(square, [difference, difference])
    return square


def _order_alike(model: cp_model.CpModel, positions: list[_Position], table: Table, rule_set: RuleSet) -> None:
    """Put pieces that could swap places in order, so that the solver does not try every swap."""
    last: dict[object, _Position] = {}
    for position in positions:
        piece = position.piece
        key = (
            piece.form,
            piece.side,
            position.cells.tobytes(),
            tuple(rule.id for rule in rule_set.about(piece, table)),
        )
        if key in last:
            wide = np.ptp(position.cells[:, 0]) >= np.ptp(position.cells[:, 1])
            model.add(last[key].x <= position.x if wide else last[key].y <= position.y)
        last[key] = position
