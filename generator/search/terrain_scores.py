"""What good terrain does: it cuts the fire lanes, leaves no ground bare, and leaves the teams room to deploy."""

from collections.abc import Mapping
from itertools import combinations

import numpy as np
import shapely

from ...constraints.metrics import TableMetrics
from ...constraints.model.table import Table
from ...geometry.shapes import Floats, Mask, Poses
from ...geometry.sight import cuts, distances_to_points
from ..layout.terrain_pairs import is_slim
from .candidates import Candidates

_LANES = 160
# Ground should be near cover, and must not be far from it. `_FAR` is 6 in, less what the grid of points can miss.
_NEAR, _FAR = 2.5, 5.2
# Worth, on the scale where fronting a street is 1: of a square inch, and of all the lanes together.
_NEAR_WORTH, _FAR_WORTH, _LANES_WORTH = 0.035, 0.3, 22.0
_WHOLE_ZONE_TAKEN = 22.0
# Walls and fences that stand near each other, without touching, look like clutter.
CLUTTER, _WALLS_APART = 2.0, 4.5


class TerrainScores:
    """A row of prizes: each point of ground near cover, each not far from cover, and each lane cut."""

    def __init__(self, table: Table, zones: Mapping[str, Floats], rng: np.random.Generator) -> None:
        """Score terrain for a table. `zones` has points at which each side may deploy."""
        board, self._zones = table.board, [points for points in zones.values() if len(points)]
        step = max(1.5, (board.area / 420) ** 0.5)
        xs, ys = (np.linspace(0, side, int(side / step) + 2) for side in (board.width, board.height))
        points = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
        self.points = points[shapely.intersects_xy(TableMetrics(table).dry_ground, points[:, 0], points[:, 1])]
        self._starts, self._ends = self._lanes(table, rng)
        area, count = board.area / len(points), len(self.points)
        lane_worth = _LANES_WORTH * (board.area / 660) ** 0.5 / _LANES
        self.coverage = np.repeat([_NEAR_WORTH * area, _FAR_WORTH * area, lane_worth], [count, count, _LANES])
        self._far = slice(count, 2 * count)
        self._won: dict[object, Mask] = {}

    def _lanes(self, table: Table, rng: np.random.Generator) -> tuple[Floats, Floats]:
        """Sample lines between the sides' zones. A side that starts off the table may come from any edge."""
        rim = table.board.outline.boundary.segmentize(1.5)
        zones = [*self._zones, *[shapely.get_coordinates(rim)] * max(2 - len(self._zones), 0)]
        pairs = list(combinations(zones, 2))
        lanes = [[zone[rng.integers(len(zone))] for zone in pairs[n % len(pairs)]] for n in range(_LANES)]
        return np.array(lanes)[:, 0], np.array(lanes)[:, 1]

    def _wins(self, poses: Poses, solid: bool) -> Mask:
        distances = distances_to_points(poses, self.points)
        lanes = cuts(poses, self._starts, self._ends) if solid else np.zeros((len(poses), _LANES), bool)
        return np.hstack([distances <= _NEAR, distances <= _FAR, lanes])

    def wins(self, offer: Candidates, table: Table) -> Mask:
        """Find what each candidate covers: (rows, prizes)."""
        return np.any(
            [self._wins(poses, table.pieces[key].is_a("solid")) for key, poses in offer.poses.items()], axis=0
        )

    def open_coverage(self, table: Table, urgent: bool = False) -> Floats:
        """Return what each prize is still worth, beside the terrain that is placed."""
        won = np.zeros(len(self.coverage), bool)
        for piece in table.placed():
            if piece.is_a("solid") or piece.is_a("crossable"):
                if (key := (piece.id, piece.at, piece.angle)) not in self._won:
                    self._won[key] = self._wins(piece.pose, piece.is_a("solid"))[0]
                won |= self._won[key]
        coverage = np.where(won, 0.0, self.coverage)
        coverage[self._far] *= 4 if urgent else 1
        return coverage

    def bare_points(self, table: Table) -> Floats:
        return self.points[self.open_coverage(table)[self._far] > 0]

    def costs(self, offer: Candidates, table: Table) -> Floats:
        """Score the deployment ground that each row takes, and its standing among placed walls."""
        walls = [piece.pose.middles for piece in table.placed() if piece.is_a("terrain") and is_slim(piece.form)]
        cost = CLUTTER * _near_walls(offer, np.vstack([np.empty((0, 2)), *walls])).sum(axis=1)
        for zone in self._zones:
            taken = np.any([distances_to_points(poses, zone) < 0.5 for poses in offer.poses.values()], axis=0)
            cost += _WHOLE_ZONE_TAKEN * taken.mean(axis=1)
        return cost

    def judge(self, offer: Candidates, table: Table) -> Floats:
        """Score candidates for a draft. The first pieces could win much anywhere, so prizes count for less."""
        return 0.3 * (self.wins(offer, table) * self.open_coverage(table)).sum(axis=1) - self.costs(offer, table)


def _near_walls(offer: Candidates, middles: Floats) -> Mask:
    """Find the candidates that put a wall near these points: (rows, middles)."""
    walls = [poses.middles for poses in offer.poses.values() if is_slim(poses.form)]
    near = [np.linalg.norm(mine[:, None] - middles, axis=2) < _WALLS_APART for mine in walls]
    return np.any([np.zeros((len(offer), len(middles)), bool), *near], axis=0)


def clutter(first: Candidates, second: Candidates) -> Mask:
    """Find the candidates that put walls near each other: (first, second)."""
    near = [_near_walls(first, poses.middles) for poses in second.poses.values() if is_slim(poses.form)]
    return np.any([np.zeros((len(first), len(second)), bool), *near], axis=0)
