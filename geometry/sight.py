"""Lines of sight, for every game. A line that only grazes a solid is blocked by it."""

from collections.abc import Sequence
from functools import lru_cache, reduce

import numpy as np
import shapely

from .lengths import EPSILON
from .shapes import Floats, Form, Mask, Poses


@lru_cache(512)
def _boxes(form: Form) -> list[tuple[float, float, float, float]]:
    """Return the middle and half the sides of each part."""
    corners = [(part.min(axis=0), part.max(axis=0)) for part in form.convex_parts]
    return [(*((low + high) / 2).tolist(), *((high - low) / 2 + form.radius).tolist()) for low, high in corners]


def _seen_from(poses: Poses, points: Floats) -> tuple[Floats, Floats]:
    """Return the x and y of the points in each pose's own frame: each (poses, points)."""
    x, y = points[:, 0] - poses.at[:, :1], points[:, 1] - poses.at[:, 1:]
    cos, sin = (part[..., None] for part in poses.cos_sin)
    return x * cos + y * sin, y * cos - x * sin


def distances_to_points(poses: Poses, points: Floats) -> Floats:
    """Measure from each pose to each point: (poses, points). A round or odd shape counts as its bounding box."""
    x, y = _seen_from(poses, points)
    nearest = np.inf
    for middle_x, middle_y, half_x, half_y in _boxes(poses.form):
        across, along = np.maximum(np.abs(x - middle_x) - half_x, 0), np.maximum(np.abs(y - middle_y) - half_y, 0)
        nearest = np.minimum(across * across + along * along, nearest)
    return np.sqrt(nearest)


def cuts(poses: Poses, starts: Floats, ends: Floats) -> Mask:
    """Find which lines each pose stands across: (poses, lines)."""
    if not poses.form.size:
        lines = shapely.linestrings(np.stack([starts, ends], axis=1))
        return np.asarray(shapely.dwithin(poses.cores[:, None], lines, poses.form.radius + EPSILON))
    first, last = _seen_from(poses, starts), _seen_from(poses, ends)
    return reduce(np.logical_or, (_meets(first, last, box) for box in _boxes(poses.form)))


class Screens:
    """Solids of any forms, each in one pose, to look through."""

    def __init__(self, solids: Sequence[Poses]) -> None:
        self._count, rows = len(solids), dict[Form, list[int]]()
        for row, solid in enumerate(solids):
            rows.setdefault(solid.form, []).append(row)
        self._alike = [(some, Poses.joined([solids[row] for row in some])) for some in rows.values()]

    def across(self, starts: Floats, ends: Floats) -> Mask:
        """Find which solids stand across the line from each start to its end: (solids, lines)."""
        result = np.zeros((self._count, len(starts)), bool)
        for rows, poses in self._alike:
            result[rows] = cuts(poses, starts, ends)
        return result

    def hide(self, starts: Floats, ends: Floats) -> Mask:
        """Find whether any stands across the line from each start to each end: (starts, ends)."""
        lines = np.repeat(starts, len(ends), axis=0), np.tile(ends, (len(starts), 1))
        return np.asarray(self.across(*lines).any(axis=0)).reshape(len(starts), len(ends))


def _meets(first: tuple[Floats, Floats], last: tuple[Floats, Floats], box: tuple[float, ...]) -> Mask:
    """Test lines against a box. They are apart if they are along either side of the box, or across the line."""
    middle_x, middle_y, half_x, half_y = box[0], box[1], box[2] + EPSILON, box[3] + EPSILON
    (x1, x2), (y1, y2) = (first[0] - middle_x, last[0] - middle_x), (first[1] - middle_y, last[1] - middle_y)
    dx, dy = np.abs(x2 - x1), np.abs(y2 - y1)
    across = np.abs(x1 * y2 - y1 * x2) <= half_x * dy + half_y * dx
    return across & (np.abs(x1 + x2) <= 2 * half_x + dx) & (np.abs(y1 + y2) <= 2 * half_y + dy)
