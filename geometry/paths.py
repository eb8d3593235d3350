"""Where a round base can go among solid shapes, and how far it has to walk."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import compress
from typing import TypeVar

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from .shapes import Floats, Mask, Shape

Thing = TypeVar("Thing")


def open_ground(board: BaseGeometry, solids: Sequence[Shape], radius: float, quad_segs: int = 8) -> BaseGeometry:
    """Find where the middle of the base may be. A gap of exactly one base lets it through."""
    radius = max(radius - 0.001, 0.0001)
    blocked = [solid.core.buffer(solid.radius + radius, quad_segs=quad_segs) for solid in solids]
    return board.buffer(-radius).difference(shapely.union_all(blocked))


class Paths:
    """The shortest walks of a round base. They bend only at the corners of solids, and are up to 4% of a base off."""

    def __init__(self, board: BaseGeometry, solids: Sequence[Shape], radius: float) -> None:
        self.radius = radius
        self.ground = shapely.orient_polygons(open_ground(board, solids, radius, quad_segs=2))
        self._forbidden = board.buffer(1).difference(self.ground.buffer(0.002, join_style="mitre"))
        shapely.prepare(self._forbidden)
        rings = [shapely.get_coordinates(ring)[:-1] for ring in shapely.get_rings(shapely.get_parts(self.ground))]
        points, before, after = (
            np.vstack([np.empty((0, 2)), *(np.roll(ring, shift, axis=0) for ring in rings)]) for shift in (0, 1, -1)
        )
        bends = _cross(points - before, after - points) < -1e-9
        self._bends, self._before, self._after = points[bends], (before - points)[bends], (after - points)[bends]

    def _skirts(self, points: Floats) -> np.ndarray:
        """Whether the line from each point passes by each bend, rather than into its solid: (points, bends)."""
        towards = self._bends[None] - points[:, None]
        return _cross(towards, self._before) * _cross(towards, self._after) >= -1e-9

    def _straight(self, starts: Floats, ends: Floats, worth_trying: np.ndarray | bool = True) -> Floats:
        """Measure the length of each line that is clear, else infinity: (starts, ends)."""
        lengths = np.full((len(starts), len(ends)), np.inf)
        rows, columns = np.nonzero(np.broadcast_to(worth_trying, lengths.shape))
        if len(rows):
            lines = shapely.linestrings(np.stack([starts[rows], ends[columns]], axis=1))
            lengths[rows, columns] = np.where(shapely.intersects(self._forbidden, lines), np.inf, shapely.length(lines))
        return lengths

    @cached_property
    def _between_bends(self) -> Floats:
        skirts = self._skirts(self._bends)
        lengths = self._straight(self._bends, self._bends, np.triu(skirts & skirts.T, 1))
        return np.minimum(lengths, lengths.T)

    def standing_at(self, points: Floats) -> Floats:
        """Return each point, or the nearest to it where the base has room."""
        if self.ground.is_empty or not len(points):
            return points
        return shapely.get_coordinates(shapely.shortest_line(self.ground, shapely.points(points)))[::2]

    def touching(self, shape: Shape) -> Floats:
        """Return points round the shape at which the base touches it."""
        rim = shape.core.buffer(shape.radius + self.radius, quad_segs=4).boundary.segmentize(0.5)
        points = shapely.get_coordinates(rim)
        free = points[~shapely.intersects_xy(self._forbidden, points[:, 0], points[:, 1])]
        # In an alley the base has so little play that its way may pass between all of those points.
        return free if len(free) > 4 else np.vstack([free, shapely.get_coordinates(rim.intersection(self.ground))])

    def walks(self, sides: Sequence[Floats], targets: Floats) -> Floats:
        """Measure the walk from each side's nearest start to each target: (sides, targets). No way is infinity."""
        result = [self._walks(starts, targets) for starts in sides]
        return np.array(result).reshape(len(sides), len(targets))

    def _walks(self, starts: Floats, targets: Floats) -> Floats:
        """Measure one side's walks. Testing a line is dear, so only those that could still be shorter are tried."""
        first_legs = np.where(self._skirts(starts), _apart(starts, self._bends), np.inf)
        to_bends = np.full(len(self._bends), np.inf)
        for worth_trying in _likeliest_first(first_legs, to_bends):
            direct = self._straight(starts, self._bends, worth_trying)
            shorten_paths(to_bends, direct.min(0, initial=np.inf), self._between_bends)
        before, so_far = np.vstack([starts, self._bends]), np.concatenate([np.zeros(len(starts)), to_bends])[:, None]
        passable = np.vstack([np.ones((len(starts), len(targets)), bool), self._skirts(targets).T])
        walks = np.full(len(targets), np.inf)
        for worth_trying in _likeliest_first(np.where(passable, so_far + _apart(before, targets), np.inf), walks):
            totals = so_far + self._straight(before, targets, worth_trying)
            np.minimum(walks, totals.min(0, initial=np.inf), out=walks)
        return walks


def shorten_paths(lengths: Floats, offered: Floats, steps: Floats) -> None:
    """Lower `lengths` to those offered, and on through the `steps` between every two nodes."""
    while (gained := offered < lengths - 1e-9).any():
        lengths[gained] = offered[gained]
        offered = (lengths[gained, None] + steps[gained]).min(axis=0)


def linked_groups(things: Sequence[Thing], links: Iterable[Sequence[Thing]]) -> list[list[Thing]]:
    """Split things into the groups that these pairs connect. The groups, and the things in each, keep their order."""
    numbers, lowest = {thing: number for number, thing in enumerate(things)}, np.full(len(things), np.inf)
    steps = np.where(np.eye(len(things)), 0.0, np.inf)
    for first, second in links:
        steps[numbers[first], numbers[second]] = steps[numbers[second], numbers[first]] = 0.0
    for number in numbers.values():  # a step costs nothing, so each ends with the lowest number that reaches it
        shorten_paths(lowest, number + steps[number], steps)
    return [list(compress(things, lowest == number)) for number in sorted({*lowest})]


def _apart(first: Floats, second: Floats) -> Floats:
    return np.hypot(first[:, :1] - second[:, 0], first[:, 1:] - second[:, 1])


def _likeliest_first(least: Floats, best: Floats) -> Iterator[Mask]:
    """Yield ever more of each column, from its lowest up, as far as they are under `best`, which the caller lowers."""
    ranks, tried = least.argsort(axis=0, kind="stable").argsort(axis=0), 0
    for count in (6, 48, max(len(least), 48)):
        yield (ranks >= tried) & (ranks < count) & (least < best)
        tried = count


def _cross(first: Floats, second: Floats) -> Floats:
    return first[..., 0] * second[..., 1] - first[..., 1] * second[..., 0]


def farthest_point(ground: BaseGeometry, shapes: BaseGeometry) -> tuple[float, tuple[float, float]]:
    """Find how far from the shapes the ground gets, to within 0.02 in, and where."""
    west, south, east, north = ground.bounds
    step = max(1.0, (ground.area / 1500) ** 0.5)
    grid = np.meshgrid(np.arange(west, east + step, step), np.arange(south, north + step, step))
    points, around = np.stack(grid, axis=-1).reshape(-1, 2), np.array([(-1, -1), (-1, 1), (1, -1), (1, 1)]) / 4
    while True:
        on_ground = shapely.get_coordinates(shapely.shortest_line(ground, shapely.points(points)))[::2]
        distances = shapely.distance(shapely.points(on_ground), shapes)
        if step < 0.02:
            x, y = on_ground[distances.argmax()]
            return float(distances.max()), (float(x), float(y))
        # No point of a cell is farther from the shapes than its middle is, plus the cell's own size.
        promising = np.argsort(-distances, kind="stable")[: min(int((distances > distances.max() - step).sum()), 150)]
        points, step = (points[promising, None] + around * step).reshape(-1, 2), step / 2
