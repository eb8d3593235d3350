"""Lines of sight, for every game. A line that only grazes a solid is blocked by it.

A point has x, y and its height above the table. Lines between points with no height are judged flat.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from math import inf

import numpy as np
import shapely

from .lengths import EPSILON
from .shapes import Floats, Form, Mask, Poses


@dataclass(frozen=True)
class Prism:
    """A footprint raised from `low` to `high`. One that `is_area`, such as a wood, can be seen into and out of."""

    pose: Poses
    low: float = -inf
    high: float = inf
    is_area: bool = False

    def cuts(self, starts: Floats, ends: Floats) -> Mask:
        """Find which lines each of its poses stands across: (poses, lines)."""
        level, first, last = _between_heights(starts, ends, self.low - EPSILON, self.high + EPSILON)
        result = np.zeros((len(self.pose), len(starts)), bool)
        result[:, level] = cuts(self.pose, first, last)
        if self.is_area:
            result &= ~(cuts(self.pose, starts, starts) | cuts(self.pose, ends, ends))
        return result


class Screens:
    """Prisms of any forms, each in one pose, to look through."""

    def __init__(self, prisms: Sequence[Prism]) -> None:
        self._alike = defaultdict[tuple[Form, float, float, bool], list[Poses]](list)
        for prism in prisms:
            self._alike[prism.pose.form, prism.low, prism.high, prism.is_area].append(prism.pose)

    def open(self, starts: Floats, ends: Floats) -> Mask:
        """Find the lines, from each start to its end, that nothing stands across."""
        rows = np.arange(len(starts))
        for (_, low, high, is_area), poses in self._alike.items():
            # A few at a time, since each leaves fewer lines for the next to be tested against.
            step = max(20_000 // max(len(rows), 1), 2)
            for first in range(0, len(poses), step):
                some = Prism(Poses.joined(poses[first : first + step]), low, high, is_area)
                rows = rows[~some.cuts(starts.take(rows, axis=0), ends.take(rows, axis=0)).any(axis=0)]
        result = np.zeros(len(starts), bool)
        result[rows] = True
        return result

    def hide(self, starts: Floats, ends: Floats) -> Mask:
        """Find whether any stands across the line from each start to each end: (starts, ends)."""
        lines = np.repeat(starts, len(ends), axis=0), np.tile(ends, (len(starts), 1))
        return ~self.open(*lines).reshape(len(starts), len(ends))


def at_height(points: Floats, height: float) -> Floats:
    """Give each point this height, as a third coordinate."""
    return np.column_stack([points, np.full(len(points), height)])


def cuts(poses: Poses, starts: Floats, ends: Floats) -> Mask:
    """Find which lines each pose stands across, seen from above: (poses, lines)."""
    starts, ends = starts[:, :2], ends[:, :2]
    if poses.form.diameter:
        return _distances_to_lines(poses.at, starts, ends) <= poses.form.radius + EPSILON
    lines, first, last = np.ones((3, 3, len(starts)), np.result_type(starts, ends, np.float32))
    first[:2], last[:2] = starts.T, ends.T
    lines[0], lines[1] = first[1] - last[1], last[0] - first[0]
    lines[:2] /= np.maximum(np.sqrt(lines[0] * lines[0] + lines[1] * lines[1]), EPSILON)
    lines[2] = -(lines[0] * first[0] + lines[1] * first[1])
    parts = (_meets(poses, part, lines, first, last) for part in _convex_parts(poses.form))
    return reduce(np.logical_or, parts)


def _between_heights(starts: Floats, ends: Floats, low: float, high: float) -> tuple[Mask | slice, Floats, Floats]:
    """Find the lines that pass between two heights, and the ends of each one's stretch there."""
    if starts.shape[1] == 2:
        return slice(None), starts, ends
    lowest, highest = np.minimum(starts[:, 2], ends[:, 2]), np.maximum(starts[:, 2], ends[:, 2])
    if lowest.min(initial=inf) >= low and highest.max(initial=-inf) <= high:
        return slice(None), starts, ends
    passes = (highest >= low) & (lowest <= high)
    starts, along = starts[passes], (ends - starts)[passes]
    rise = np.where(along[:, 2] == 0, 1e-12, along[:, 2])
    first, last = (np.clip((limit - starts[:, 2]) / rise, 0, 1)[:, None] for limit in (low, high))
    return passes, starts + first * along, starts + last * along


@lru_cache(512)
def _convex_parts(form: Form) -> list[tuple[Floats, Floats]]:
    """Return the corners of each convex part, anticlockwise, and the outward unit vector of the side after each."""
    rings = [shapely.orient_polygons(shapely.Polygon(part).simplify(0)) for part in form.convex_parts]
    parts = []
    for ring in map(shapely.get_coordinates, rings):
        sides = np.diff(ring, axis=0)
        parts.append((ring[:-1], sides[:, ::-1] * (1, -1) / np.linalg.norm(sides, axis=1, keepdims=True)))
    return parts


def _meets(poses: Poses, part: tuple[Floats, Floats], lines: Floats, first: Floats, last: Floats) -> Mask:
    """Test lines against a convex part. They are apart if it is all on one hand, or both ends are beyond one side."""
    corners, sides = np.ones((2, len(part[0]), len(poses), 3), lines.dtype)
    corners[..., 0], corners[..., 1] = xs, ys = poses.xs_ys(part[0])
    (cos, sin), x, y = poses.cos_sin, part[1][:, :1], part[1][:, 1:]
    sides[..., 0], sides[..., 1] = x * cos - y * sin, x * sin + y * cos
    sides[..., 2] = -(sides[..., 0] * xs + sides[..., 1] * ys)
    shape, sides = (*corners.shape[:2], lines.shape[1]), sides.reshape(-1, 3)
    hands = (corners.reshape(-1, 3) @ lines).reshape(shape)
    beyond = ((sides @ first > EPSILON) & (sides @ last > EPSILON)).reshape(shape).any(axis=0)
    return (hands.min(axis=0) <= EPSILON) & (hands.max(axis=0) >= -EPSILON) & ~beyond


def _distances_to_lines(points: Floats, starts: Floats, ends: Floats) -> Floats:
    (dx, dy), x, y = (ends - starts).T, points[:, :1] - starts[:, 0], points[:, 1:] - starts[:, 1]
    share = np.clip((x * dx + y * dy) / np.maximum(dx * dx + dy * dy, 1e-12), 0, 1)
    return np.hypot(x - share * dx, y - share * dy)
