"""Sight and cover for many poses at once, quickly.

Each convex part of a form counts as its bounding box, which is exact for rectangles and corners. That is good enough
to steer a search; what is reported to a user is measured exactly elsewhere.
"""

from collections.abc import Sequence
from functools import lru_cache, reduce
from typing import Any

import numpy as np

from .shapes import Floats, Form, Mask, Poses


@lru_cache(512)
def _boxes(form: Form) -> list[tuple[float, float, float, float]]:
    """The middle and half the sides of each part."""
    corners = [(part.min(axis=0), part.max(axis=0)) for part in form.convex_parts]
    return [(*((low + high) / 2).tolist(), *((high - low) / 2 + form.radius).tolist()) for low, high in corners]


def _seen_from(poses: Poses, points: Floats) -> tuple[Floats, Floats]:
    """The x and y of the points in each pose's own frame: each (poses, points)."""
    x, y = points[:, 0] - poses.at[:, :1], points[:, 1] - poses.at[:, 1:]
    cos, sin = (part[..., None] for part in poses.cos_sin)
    return x * cos + y * sin, y * cos - x * sin


def distances_to_points(poses: Poses, points: Floats) -> Floats:
    """(poses, points); zero for a point inside."""
    x, y = _seen_from(poses, points)
    nearest = np.inf
    for middle_x, middle_y, half_x, half_y in _boxes(poses.form):
        across, along = np.maximum(np.abs(x - middle_x) - half_x, 0), np.maximum(np.abs(y - middle_y) - half_y, 0)
        nearest = np.minimum(across * across + along * along, nearest)
    return np.sqrt(nearest)


def cuts(poses: Poses, starts: Floats, ends: Floats) -> Mask:
    """Which lines each pose stands across: (poses, lines)."""
    first, last = _seen_from(poses, starts), _seen_from(poses, ends)
    return reduce(np.logical_or, (_meets(first, last, box) for box in _boxes(poses.form)))


class Screens:
    """Solids of any forms, each in one pose, to look through."""

    def __init__(self, solids: Sequence[Poses]) -> None:
        parts = [(*pose.at[0], pose.angles[0], *box) for pose in solids for box in _boxes(pose.form)]
        columns = np.array(parts).reshape(-1, 7).T
        self._frames, self._boxes = (
            Poses(Form(), columns[:2].T, columns[2]),
            columns[3:, :, None, None].astype(np.float32),
        )

    def hide(self, starts: Floats, ends: Floats) -> Mask:
        """Whether any stands across the line from each start to each end: (starts, ends)."""
        # Single precision is enough to steer by, and twice as quick.
        x, y = (part[..., None].astype(np.float32) for part in _seen_from(self._frames, starts))
        far_x, far_y = (part[:, None].astype(np.float32) for part in _seen_from(self._frames, ends))
        return _meets((x, y), (far_x, far_y), self._boxes).any(axis=0)


def _meets(first: tuple[Floats, Floats], last: tuple[Floats, Floats], box: Any) -> Any:
    """A line and a box are apart if they are along either side of the box, or across the line."""
    middle_x, middle_y, half_x, half_y = box
    (x1, x2), (y1, y2) = (first[0] - middle_x, last[0] - middle_x), (first[1] - middle_y, last[1] - middle_y)
    dx, dy = np.abs(x2 - x1), np.abs(y2 - y1)
    across = np.abs(x1 * y2 - y1 * x2) < half_x * dy + half_y * dx
    return across & (np.abs(x1 + x2) < 2 * half_x + dx) & (np.abs(y1 + y2) < 2 * half_y + dy)
