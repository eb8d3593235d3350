"""Keeping a way open between two zones. Without these limits, the best screen is a wall across the table."""

import numpy as np
import shapely

from ...constraints.ground import Deployment
from ...constraints.model.table import Table
from ...constraints.rules.rule_set import Candidates
from ...geometry.distances import box_gaps, boxes_of
from ...geometry.paths import narrowest_crossing
from ...geometry.shapes import Floats, Mask, Poses
from ...geometry.sight import cuts

_NO_ROUTE, _NARROW = 60.0, 400.0  # the cost of closing the last route, and of a passage of 1 under the limit
_ROUTES, _LEGS = 60, 3
_MOST_WEIGHED = 8
_SPARE = 0.01


class CrossingLimits:
    """Holds the passage and the detour to the game's limits, erring on the open side.

    The passage is measured between the boxes round the pieces. For the detour, one of some short routes stays clear.
    """

    def __init__(self, table: Table, deployment: Deployment, rng: np.random.Generator) -> None:
        self._aims, self._base = table.game.ground, table.measures["base"]
        self._flanks, self._legs = deployment.flanks, np.empty((2, 0, 2))
        self._closed: dict[object, Mask] = {}
        if self._flanks:
            self._width = self._flanks[0].distance(self._flanks[1])
            self._flank_sides = [_sides_of(flank) for flank in self._flanks]
            self._legs = _short_routes(table, deployment.middles, rng)

    def costs(self, offer: Candidates, rest: Table, scores: Floats) -> Floats:
        """Cost the candidates that miss a limit. The passage is measured only for those with the best `scores`."""
        solids = [poses for key, poses in offer.poses.items() if rest.pieces[key].is_a("solid")]
        if not self._flanks or not solids:
            return np.zeros(len(offer))
        standing = [piece for piece in rest.placed() if piece.is_a("solid")]
        closed = np.zeros(self._legs.shape[1] // _LEGS, bool)
        for piece in standing:
            if (key := (piece.id, piece.at, piece.angle)) not in self._closed:
                self._closed[key] = self._closes(piece.pose, self._legs)[0]
            closed |= self._closed[key]
        legs = self._legs[:, np.repeat(~closed, _LEGS)]
        costs = _NO_ROUTE * np.any([self._closes(poses, legs) for poses in solids], axis=0).all(axis=1)
        others = np.vstack([np.empty((0, 4)), *(boxes_of(piece.pose) for piece in standing)])
        own, best = np.stack([boxes_of(poses) for poses in solids], axis=1), -np.inf
        narrowing = np.full(len(offer), _NARROW)
        # The first is where the piece stands now, to which it can always fall back.
        for row in dict.fromkeys([*np.argsort(costs - scores, kind="stable")[:_MOST_WEIGHED].tolist(), 0]):
            if scores[row] - costs[row] > best:
                passage = self._passage(np.vstack([others, own[row]]))
                narrowing[row] = _NARROW * max(self._aims.passage + _SPARE - passage, 0)
                best = max(best, scores[row] - costs[row] - narrowing[row])
        return costs + narrowing

    def _closes(self, poses: Poses, legs: Floats) -> Mask:
        """Find which routes each pose stands in: (poses, routes)."""
        return np.asarray(cuts(poses, legs[0], legs[1], self._base / 2).reshape(len(poses), -1, _LEGS).any(axis=2))

    def _passage(self, boxes: Floats) -> float:
        gaps = np.full((2 + len(boxes), 2 + len(boxes)), self._width)
        gaps[2:, 2:] = box_gaps(boxes, boxes)
        for row, sides in enumerate(self._flank_sides):
            gaps[row, 2:] = gaps[2:, row] = box_gaps(sides, boxes).min(axis=0)
        return narrowest_crossing(gaps, self._base) / self._width


def _sides_of(flank: shapely.Geometry) -> Floats:
    points = shapely.get_coordinates(flank)
    return np.hstack([np.minimum(points[:-1], points[1:]), np.maximum(points[:-1], points[1:])])


def _short_routes(table: Table, middles: Floats, rng: np.random.Generator) -> Floats:
    """Sample routes with two bends, from middle to middle and within the detour: (starts and ends, legs, x and y)."""
    (start, end), count, margin = middles, 30 * _ROUTES, table.measures["base"] / 2
    along = end - start
    shares = np.sort(rng.uniform(0.1, 0.9, (count, _LEGS - 1, 1)), axis=1)
    bends = start + shares * along + rng.uniform(-0.4, 0.4, shares.shape) * (along[::-1] * (-1, 1))
    bends = bends.clip(margin, np.array([table.board.width, table.board.height]) - margin)
    points = np.concatenate([np.tile(start, (count, 1, 1)), bends, np.tile(end, (count, 1, 1))], axis=1)
    detours = np.linalg.norm(np.diff(points, axis=1), axis=2).sum(axis=1) / np.linalg.norm(along)
    # A route that is nearly straight would be a lane from zone to zone.
    points = points[(detours <= table.game.ground.detour - 2 * _SPARE) & (detours > 1.06)][:_ROUTES]
    return np.array([points[:, :-1].reshape(-1, 2), points[:, 1:].reshape(-1, 2)])
