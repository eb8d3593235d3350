"""For crowded zones: round pieces are put down anyhow, and push each other apart until each has its room."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from ...constraints.model.pieces import Piece
from ...constraints.model.table import Table
from ...constraints.rules.rule_set import RuleSet
from ...geometry.regions import lattice
from ...geometry.shapes import Floats, Poses, turned
from ..solving.budget import Budget

_SPARE = 0.004  # on each distance, for rounding and for where the pushing stops
_PUSHES, _PATIENCE = 600, 40
_MOMENTUM = 0.85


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
            at = _pushed_apart(_started(pens, apart, start, rng, budget), pens, apart, budget)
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


def _started(pens: list[_Pen], apart: Floats, start: int, rng: np.random.Generator, budget: Budget) -> Floats:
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


def _pushed_apart(at: Floats, pens: list[_Pen], apart: Floats, budget: Budget) -> Floats | None:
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
        moved = _penned(at + _MOMENTUM * speed + pushes / contacts[:, None], pens)
        at, speed = moved, moved - at
    return None


def _penned(at: Floats, pens: list[_Pen]) -> Floats:
    for pen in pens:
        if len(out := pen.rows[~shapely.intersects_xy(pen.ground, *at[pen.rows].T)]):
            at[out] = shapely.get_coordinates(shapely.shortest_line(pen.ground, shapely.points(at[out])))[::2]
    return at


def _put_down(pieces: list[Piece], at: Floats, table: Table, rule_set: RuleSet, budget: Budget) -> Table | None:
    """Put each piece on a quarter or an eighth of an inch where there is room, as that is easier to measure."""
    table = table.with_pieces(
        piece.posed(Poses(piece.form, at).rounded(table.tape), row) for row, piece in enumerate(pieces)
    )
    for piece in (table.pieces[piece.id] for piece in pieces):
        budget.spend(5e-4 + 4e-6 * len(table.pieces))
        spots = [np.round(piece.pose.at * steps) / steps for steps in (4, 8, 1000)]
        if not len(poses := rule_set.legal(piece, Poses(piece.form, np.vstack(spots)), table)):
            return None
        table = table.with_pieces([piece.posed(poses)])
    return table
