"""Packing for very tight tables, which finds what sampling misses.

Round pieces are first tried by force-directed circle packing: they are put down anyhow, and push each other apart.
Failing that, one CP-SAT model gives every piece whole-number coordinates on an eighth-inch grid.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import shapely
from numpy.typing import NDArray
from ortools.sat.python import cp_model
from shapely.geometry.base import BaseGeometry

from ...constraints.model.pieces import Piece
from ...constraints.model.table import Table
from ...constraints.rules.rule_set import RIGHT_ANGLES, RuleSet
from ...geometry.regions import lattice
from ...geometry.shapes import Floats, Poses, turned
from .budget import Budget
from .sampling import spots_for
from .solver import THOROUGH, solve

_MOST_PIECES = 60
_STEP = 1 / 8
_SPARE = 0.004  # on each distance, for rounding and for where the pushing stops
_PUSHES, _PATIENCE, _MOMENTUM = 600, 40, 0.85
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
    are_round = all(table.pieces[key].form.diameter for key in ids)
    if are_round and (packed := pack_circles(ids, table, rule_set, work, budget)):
        return packed
    if len(ids) > _MOST_PIECES:
        return None
    with budget.limit(2 * work):
        return _solve_on_grid(ids, table, rule_set, work, budget)
    return None


def _solve_on_grid(ids: Sequence[str], table: Table, rule_set: RuleSet, work: float, budget: Budget) -> Table | None:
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
    for angle in RIGHT_ANGLES[: 1 if piece.form.diameter else None]:
        budget.spend(0 if spots else 1e-6 * rule_set.zone(piece, table).area / _STEP**2)
        poses = rule_set.grid(piece, table, _STEP, [angle], np.inf) if spots is None else spots[spots.angles == angle]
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
        rules = tuple(rule.id for rule in rule_set.about(piece, table))
        key = piece.form, piece.side, position.cells.tobytes(), rules
        if key in last:
            wide = np.ptp(position.cells[:, 0]) >= np.ptp(position.cells[:, 1])
            model.add(last[key].x <= position.x if wide else last[key].y <= position.y)
        last[key] = position


@dataclass(frozen=True)
class _Pen:
    """The ground for some of the pieces, by their rows."""

    ground: BaseGeometry
    rows: NDArray[np.intp]


def pack_circles(ids: Sequence[str], table: Table, rule_set: RuleSet, work: float, budget: Budget) -> Table | None:
    """Place all these round pieces, or return None if no start led to that within the work."""
    pieces = [table.pieces[key] for key in ids]
    with budget.limit(work):
        if not (pens := _pens(pieces, table, rule_set, budget)):
            return None
        apart, rng = _distances(pieces, table, rule_set, budget), np.random.default_rng(len(pieces))
        for start in range(1000):
            at = _push_apart(_start_positions(pens, apart, start, rng, budget), pens, apart, budget)
            if at is not None and (packed := _put_down(pieces, at, table, rule_set, budget)):
                return packed
    return None


def _pens(pieces: list[Piece], table: Table, rule_set: RuleSet, budget: Budget) -> list[_Pen]:
    """Find the ground for the pieces, shared by those under the same rules. There is none if a piece has none."""
    alike: dict[object, list[int]] = {}
    placed = table.placed()
    for row, piece in enumerate(pieces):
        budget.spend(1e-3 + 4e-6 * (len(placed) + len(rule_set.rules)))
        others, gaps = rule_set.neighbours(piece, placed, table)
        key = (piece.form, rule_set.zone(piece, table).wkb, tuple(other.id for other in others), tuple(gaps))
        alike.setdefault(key, []).append(row)
    pens = []
    for rows in alike.values():
        budget.spend(2e-3 + 3e-4 * len(placed))
        region = rule_set.region(pieces[rows[0]], table)
        # The region's arcs are chords, so it is drawn in. The band for touching is too thin to draw in that far.
        grounds = (region.buffer(-margin, join_style="mitre") for margin in (0.008, 0.002))
        if (ground := next((ground for ground in grounds if ground.area > region.area / 8), None)) is None:
            return []
        shapely.prepare(ground)
        pens.append(_Pen(ground, np.array(rows)))
    return pens


def _distances(pieces: list[Piece], table: Table, rule_set: RuleSet, budget: Budget) -> Floats:
    """Return the least distance from middle to middle, for each pair."""
    apart = np.zeros((len(pieces), len(pieces)))
    for row, piece in enumerate(pieces):
        budget.spend(4e-6 * row)
        for column, other in enumerate(pieces[:row]):
            if (gap := rule_set.clearance(piece, other, table)) is not None:
                apart[row, column] = apart[column, row] = gap + piece.form.radius + other.form.radius + _SPARE
    return apart


def _start_positions(pens: list[_Pen], apart: Floats, start: int, rng: np.random.Generator, budget: Budget) -> Floats:
    """Lay each pen's pieces in a honeycomb: spread out at the first start, then huddled at one end or other."""
    at, heading = np.zeros((len(apart), 2)), rng.uniform(0, 360)
    for pen in pens:
        budget.spend(2e-3)
        spacing = max(apart[np.ix_(pen.rows, pen.rows)].max(), 1.0, (pen.ground.area / 5000) ** 0.5)
        spots = max((_honeycomb(pen.ground, spacing, upright) for upright in (False, True)), key=len)
        direction = turned((1, 0), heading if start % 2 else rng.uniform(0, 360))
        spots = spots[np.argsort(spots @ direction, kind="stable")] if start else rng.permutation(spots)
        rim = shapely.line_interpolate_point([pen.ground.boundary], rng.random(len(pen.rows)), normalized=True)
        at[pen.rows] = np.vstack([spots, shapely.get_coordinates(rim)])[: len(pen.rows)]
    return at


def _honeycomb(ground: BaseGeometry, spacing: float, upright: bool) -> Floats:
    west, south, east, north = ground.bounds
    along, across = (north - south, east - west) if upright else (east - west, north - south)
    cells = lattice(shapely.box(0, 0, along / spacing, across / spacing / 0.8661), 1.0)
    spots = np.stack([cells[:, 0] + cells[:, 1] % 2 / 2, cells[:, 1] * 0.8661], axis=1) * spacing
    spots = (spots[:, ::-1] if upright else spots) + np.array([west, south])
    return spots[shapely.intersects_xy(ground, *spots.T)]


def _push_apart(at: Floats, pens: list[_Pen], apart: Floats, budget: Budget) -> Floats | None:
    """Push pieces apart until none overlaps, or return None once the overlaps have stopped shrinking."""
    speed, least, stalled = np.zeros_like(at), np.inf, 0
    for _ in range(_PUSHES):
        budget.spend(5e-5 + 1e-4 * len(pens) + 4e-6 * len(at) + 1.2e-8 * apart.size)
        dx, dy = at[:, None, 0] - at[:, 0], at[:, None, 1] - at[:, 1]
        rows, columns = np.nonzero(dx * dx + dy * dy < apart * apart)
        offsets = at[rows] - at[columns] + 1e-6 * np.sign(rows - columns)[:, None]
        distances = np.hypot(*offsets.T)
        overlaps = apart[rows, columns] - distances
        if overlaps.max(initial=0.0) < _SPARE / 2:
            return at
        strain = float(np.square(overlaps).sum())
        least, stalled = (strain, 0) if strain < 0.9 * least else (least, stalled + 1)
        if stalled > _PATIENCE:
            return None
        pushes = np.zeros_like(at)
        np.add.at(pushes, rows, offsets * (overlaps / distances)[:, None])
        contacts = np.bincount(rows, minlength=len(at)).clip(min=2)
        moved = _keep_in_pens(at + _MOMENTUM * speed + pushes / contacts[:, None], pens)
        at, speed = moved, moved - at
    return None


def _keep_in_pens(at: Floats, pens: list[_Pen]) -> Floats:
    for pen in pens:
        if len(out := pen.rows[~shapely.intersects_xy(pen.ground, *at[pen.rows].T)]):
            at[out] = shapely.get_coordinates(shapely.shortest_line(pen.ground, shapely.points(at[out])))[::2]
    return at


def _put_down(pieces: list[Piece], at: Floats, table: Table, rule_set: RuleSet, budget: Budget) -> Table | None:
    """Put each piece on a quarter or an eighth of an inch where there is room, as that is easier to measure."""
    rounded = [piece.posed(Poses(piece.form, at).rounded(table.tape), row) for row, piece in enumerate(pieces)]
    table = table.with_pieces(rounded)
    for piece in (table.pieces[piece.id] for piece in pieces):
        budget.spend(5e-4 + 4e-6 * len(table.pieces))
        spots = [np.round(piece.pose.at * steps) / steps for steps in (4, 8, 1000)]
        if not len(poses := rule_set.legal(piece, Poses(piece.form, np.vstack(spots)), table)):
            return None
        table = table.with_pieces([piece.posed(poses)])
    return table
