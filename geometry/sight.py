"""Sight and cover for many poses at once, quickly.

Each convex part of a form counts as its bounding box, which is exact for rectangles and corners. That is good enough
to steer a search; what is reported to a user is measured exactly elsewhere.
"""

from functools import lru_cache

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
    (first_x, first_y), (last_x, last_y) = _seen_from(poses, starts), _seen_from(poses, ends)
    centre_x, centre_y = (first_x + last_x) / 2, (first_y + last_y) / 2
    along_x, along_y = (last_x - first_x) / 2, (last_y - first_y) / 2
    dx, dy = np.abs(along_x), np.abs(along_y)
    result = np.zeros(dx.shape, bool)
    for middle_x, middle_y, half_x, half_y in _boxes(poses.form):
        x, y = centre_x - middle_x, centre_y - middle_y
        # A line and a box are apart if they are along either side of the box, or across the line.
        across = np.abs(x * along_y - y * along_x) < half_x * dy + half_y * dx
        result |= across & (np.abs(x) < half_x + dx) & (np.abs(y) < half_y + dy)
    return result
