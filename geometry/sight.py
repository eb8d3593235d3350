"""Sight and cover for many poses at once, quickly.

Each convex part of a form counts as its bounding box, which is exact for rectangles and corners. That is good enough
to steer a search; what is reported to a user is measured exactly elsewhere.
"""

from collections.abc import Iterator

import numpy as np

from .shapes import Floats, Mask, Poses, turned


def _boxes(poses: Poses) -> Iterator[tuple[Floats, Floats]]:
    """The middle and half the sides of each part."""
    for part in poses.form.convex_parts:
        low, high = part.min(axis=0), part.max(axis=0)
        yield (low + high) / 2, (high - low) / 2 + poses.form.radius


def _seen_from(poses: Poses, points: Floats) -> Floats:
    """The points in each pose's own frame: (poses, points, 2)."""
    return turned(points[None] - poses.at[:, None], -poses.angles[:, None])


def distances_to_points(poses: Poses, points: Floats) -> Floats:
    """(poses, points); zero for a point inside."""
    local = _seen_from(poses, points)
    outside = [np.maximum(np.abs(local - middle) - half, 0) for middle, half in _boxes(poses)]
    return np.sqrt(np.min([part[..., 0] ** 2 + part[..., 1] ** 2 for part in outside], axis=0))


def cuts(poses: Poses, starts: Floats, ends: Floats) -> Mask:
    """Which lines each pose stands across: (poses, lines)."""
    first, last = _seen_from(poses, starts), _seen_from(poses, ends)
    centre, along = (first + last) / 2, (last - first) / 2
    dx, dy = np.abs(along[..., 0]), np.abs(along[..., 1])
    result = np.zeros(dx.shape, bool)
    for middle, (half_x, half_y) in _boxes(poses):
        x, y = centre[..., 0] - middle[0], centre[..., 1] - middle[1]
        # A line and a box are apart if they are along either side of the box, or across the line.
        across = np.abs(x * along[..., 1] - y * along[..., 0]) < half_x * dy + half_y * dx
        result |= across & (np.abs(x) < half_x + dx) & (np.abs(y) < half_y + dy)
    return result
