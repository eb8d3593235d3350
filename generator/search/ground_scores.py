"""What good terrain does: it cuts lines of sight, leaves no ground bare, and leaves room to deploy and to cross."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ...constraints.ground import blocks_sight, random_pairs
from ...constraints.model.pieces import Piece
from ...constraints.model.table import Table
from ...constraints.report import TableMetrics
from ...constraints.rules.rule_set import Candidates
from ...geometry.distances import box_gaps, boxes_of, distances_to_points
from ...geometry.regions import even_points
from ...geometry.shapes import Floats, Mask, Poses
from ...geometry.sight import Prism
from ..layout.terrain_classes import class_of
from .crossing_limits import CrossingLimits

_LINES, _ZONE_LINES, _LONG_LINES, _ZONE_POINTS = 2400, 1400, 300, 48
# Costs, on the scale where fronting a street is worth 1. These three are for a share of 1 over the target.
_OPEN, _ZONE_TO_ZONE, _LONG_LANES = 500.0, 1600.0, 60.0
_USUAL_PIECES = 18  # with more, each cuts a smaller share of the lines, which must still outweigh looks
# For each square inch and each inch by which it is out of cover, and by which it is bare.
_COVER, _OUT_OF_COVER, _BARE, _BARE_SLACK = 3.5, 0.02, 2.0, 0.8
# For the share of a zone that terrain takes, and of the ground just in front of it, beyond what is harmless.
_ZONE_TAKEN, _ZONE_HARMLESS, _FRONT_HARMLESS, _FRONT_DEPTH = 60.0, 0.11, 0.19, 1.5
_DEEP_ZONE = 0.5  # a zone that is more of the table may hold more terrain: this much of that share
_UNEVEN_HEIGHTS, _EVEN_ENOUGH = 1.0, 2.0  # for each inch by which the high ground is nearer to one zone
_AT_CENTRE, _UNDER_A_FLOOR = 20.0, 30.0


@dataclass(frozen=True)
class _Effect:
    """What placed terrain does: the lines that it cuts, its distance to each point, its area, and its `lean`."""

    cut: Mask
    distances: Floats
    area: float
    lean: float


class GroundScores:
    """Scores the poses of terrain on samples of the report's own figures. No model or free token bears on them."""

    def __init__(
        self, table: Table, open_share: float | None, high: Collection[str], fill_centre: bool, rng: np.random.Generator
    ) -> None:
        """Score for a table. An `open_share` is to be met from both sides; the game's own is only an upper limit.

        The `high` pieces are to be as near to one zone as to the other, in all.
        """
        metrics, board = TableMetrics(table), table.board
        self._aims, self._asked, self._fill_centre = table.game.ground, open_share, fill_centre
        self._limits = CrossingLimits(table, metrics.deployment, rng)
        self._eye, self._area = table.measures["eye"], board.area
        self._scale = max(sum(piece.is_a("solid") for piece in table.pieces.values()) / _USUAL_PIECES, 1.0)
        zones = list(metrics.deployment.zones.values())
        lines = [random_pairs(board.outline, board.outline, _LINES), _zone_lines(zones), _long_lines(table, rng)]
        self._starts, self._ends = (np.vstack(ends).astype(np.float32) for ends in zip(*lines, strict=True))
        self._line_sets = np.repeat(np.eye(3, dtype=np.float32), [len(starts) for starts, _ in lines], axis=0)
        self._line_sets /= np.maximum(self._line_sets.sum(axis=0), 1)
        fronts = [zone.buffer(_FRONT_DEPTH).intersection(board.outline).difference(zone) for zone in zones]
        samples = [even_points(ground, _ZONE_POINTS) for ground in (*zones, *fronts)]
        grid = _grid(table, metrics.dry_ground)
        self._points, self._grid = np.vstack([[board.centre], grid, *samples]), slice(1, 1 + len(grid))
        self._point_area = metrics.dry_ground.area / max(len(grid), 1)
        shares = np.repeat(np.eye(len(samples)), [len(points) for points in samples], axis=0) / _ZONE_POINTS
        self._point_sets = np.vstack([np.zeros((1 + len(grid), len(samples))), shares])
        self._harmless = np.repeat([_ZONE_HARMLESS, _FRONT_HARMLESS], len(zones))
        self._harmless += _DEEP_ZONE * np.tile([zone.area / board.area for zone in zones], 2)
        self._high = high if metrics.deployment.flanks and all(map(len, samples)) else ()
        self._effects: dict[object, _Effect] = {}
        self._correction = 0.0

    def cost(self, offer: Candidates, rest: Table) -> Floats:
        """Cost each candidate beside the terrain that stands on `rest`, where its own pieces are lifted."""
        before = self._effect_of(rest)
        pieces = [(rest.pieces[key], poses) for key, poses in offer.poses.items()]
        costs = self._sight_costs(pieces, before) + self._ground_costs(pieces, before) + _floor_costs(pieces, rest)
        return costs + self._limits.costs(offer, rest, -offer.cost - costs)

    def calibrate(self, table: Table) -> None:
        """Correct the sample by the report's larger one, where an open share must be met closely."""
        if self._asked is not None and (true := TableMetrics(table).sight.open_share) is not None:
            effect = self._effect_of(table)
            self._correction = true - float(~effect.cut @ self._line_sets[:, 0]) / self._uncovered(effect.area)

    def _uncovered(self, area: float) -> float:
        """Return the share of lines that have neither end under a solid piece."""
        return max(1 - area / self._area, 0.05) ** 2

    def _sight_costs(self, pieces: list[tuple[Piece, Poses]], before: _Effect) -> Floats:
        rows = np.flatnonzero(~before.cut)
        starts, ends = self._starts.take(rows, axis=0), self._ends.take(rows, axis=0)
        cut = np.zeros((len(pieces[0][1]), len(rows)), bool)
        for piece, poses in (pair for pair in pieces if self._screens(pair[0])):
            cut |= Prism(poses, is_area=piece.is_a("area")).cuts(starts, ends)
        everywhere, between_zones, long_lanes = ((~cut).astype(np.float32) @ self._line_sets.take(rows, axis=0)).T
        share = everywhere / self._uncovered(before.area + sum(_covered(piece) for piece, _ in pieces))
        if self._asked is None:
            miss = np.maximum(share - self._aims.open_share, 0)
        else:
            miss = 3 * np.abs(share + self._correction - self._asked)
        between_zones = np.maximum(between_zones - self._aims.zone_to_zone, 0)
        return self._scale * (_OPEN * miss + _ZONE_TO_ZONE * between_zones + _LONG_LANES * long_lanes)

    def _ground_costs(self, pieces: list[tuple[Piece, Poses]], before: _Effect) -> Floats:
        each = [distances_to_points(poses, self._points) for _, poses in pieces]
        own = np.min(each, axis=0)
        distances = np.minimum(own, before.distances)
        grid = distances[:, self._grid].clip(max=2 * self._aims.farthest)
        bare = _OUT_OF_COVER * np.maximum(grid - _COVER, 0)
        # Until the rest of the terrain stands, most ground is bare, and none of it urgently so.
        urgency = (
            1 / max(float((before.distances[self._grid] > self._aims.farthest).mean()) * 40, 1) if grid.size else 0
        )
        bare += urgency * _BARE * np.maximum(grid - self._aims.farthest + _BARE_SLACK, 0)
        taken = (distances < 0.5) @ self._point_sets
        crowding = _ZONE_TAKEN * (np.maximum(taken - self._harmless, 0) + 0.1 * taken).sum(axis=1)
        is_mass = self._fill_centre and pieces[0][0].is_a("solid") and before.distances[0] > 0.01
        if leans := [
            self._lean(apart) for (piece, _), apart in zip(pieces, each, strict=True) if piece.id in self._high
        ]:
            crowding += _UNEVEN_HEIGHTS * np.maximum(np.abs(before.lean + sum(leans)) - _EVEN_ENOUGH, 0)
        return self._point_area * bare.sum(axis=1) + crowding - (_AT_CENTRE * (own[:, 0] <= 0.01) if is_mass else 0)

    def _lean(self, distances: Floats) -> Floats:
        """Measure how much farther each pose is from the first zone than from the second."""
        first, second = (distances[:, self._point_sets[:, zone] > 0].min(axis=1) for zone in (0, 1))
        return first - second

    def _screens(self, piece: Piece) -> bool:
        return blocks_sight(piece) and piece.height >= self._eye and not piece.supports

    def _effect_of(self, table: Table) -> _Effect:
        cut, distances, area = np.zeros(len(self._starts), bool), np.full(len(self._points), np.inf), 0.0
        lean = 0.0
        for piece in table.placed():
            if (effect := self._effects.get(key := (piece.id, piece.at, piece.angle))) is None:
                effect = self._effects[key] = self._effect(piece)
            cut |= effect.cut
            np.minimum(distances, effect.distances, out=distances)
            area, lean = area + effect.area, lean + effect.lean
        return _Effect(cut, distances, area, lean)

    def _effect(self, piece: Piece) -> _Effect:
        cut, distances = np.zeros(len(self._starts), bool), np.full(len(self._points), np.inf)
        if self._screens(piece):
            cut = Prism(piece.pose, is_area=piece.is_a("area")).cuts(self._starts, self._ends)[0]
        if piece.is_a("solid") or piece.is_a("crossable"):
            distances = distances_to_points(piece.pose, self._points)[0]
        lean = float(self._lean(distances[None])[0]) if piece.id in self._high else 0.0
        return _Effect(cut, distances, _covered(piece), lean)


def _floor_costs(pieces: list[tuple[Piece, Poses]], rest: Table) -> Floats:
    """Cost the poses that put terrain under a ruin's floor. It may be legal, but no map could show it."""
    costs = np.zeros(len(pieces[0][1]))
    for piece, poses in pieces:
        others = [other for other in rest.placed() if (piece.floors or other.floors) and class_of(other)]
        if others:
            gaps = box_gaps(boxes_of(poses), np.vstack([boxes_of(other.pose) for other in others]))
            costs += _UNDER_A_FLOOR * (gaps < 0).any(axis=1)
    return costs


def _covered(piece: Piece) -> float:
    return piece.form.area if piece.is_a("solid") and not piece.supports else 0.0


def _zone_lines(zones: list[BaseGeometry]) -> tuple[Floats, Floats]:
    pairs = [(first, second) for n, first in enumerate(zones) for second in zones[n + 1 :]]
    lines = [random_pairs(*pair, _ZONE_LINES // len(pairs)) for pair in pairs]
    starts, ends = (np.vstack([np.empty((0, 2)), *(line[end] for line in lines)]) for end in (0, 1))
    return starts, ends


def _long_lines(table: Table, rng: np.random.Generator) -> tuple[Floats, Floats]:
    """Sample lines from rim to rim that are longer than the table's long side, as one along an edge is not."""
    rim = shapely.LineString(shapely.get_coordinates(table.board.outline))
    starts, ends = (
        shapely.get_coordinates(shapely.line_interpolate_point(rim, shares, normalized=True))
        for shares in rng.random((2, 8 * _LONG_LINES))
    )
    long = np.linalg.norm(ends - starts, axis=1) > max(table.board.width, table.board.height)
    return starts[long][:_LONG_LINES], ends[long][:_LONG_LINES]


def _grid(table: Table, dry_ground: BaseGeometry) -> Floats:
    """Return points over the dry ground, right out to the table's edges, where it is barest."""
    step = max(1.5, (table.board.area / 320) ** 0.5)
    xs, ys = (np.linspace(0, side, int(side / step) + 1) for side in (table.board.width, table.board.height))
    points = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
    return points[shapely.intersects_xy(dry_ground, points[:, 0], points[:, 1])]
