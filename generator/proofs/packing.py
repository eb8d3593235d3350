"""No more than so many points fit in a region, if each keeps a distance from the others."""

import math

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ...geometry.shapes import turned
from ..placing.budget import Budget
from .counts import MANY

_CUTS = 2
_HEADINGS = turned((1, 0), np.arange(24) * 7.5)


def capacity(region: BaseGeometry, apart: float, budget: Budget, cuts: int = _CUTS) -> int:
    """Bound how many points fit, never too low. A region with a bend or a hole is cut up and bounded in parts."""
    if region.is_empty:
        return 0
    if apart <= 0:
        return MANY
    budget.spend(1.5e-4)
    hull, parts = region.convex_hull, shapely.get_parts(region)
    bound = convex_capacity(hull, apart)
    if bound == 1:
        return 1
    if len(parts) > 1:
        return min(bound, sum(capacity(part, apart, budget, cuts) for part in parts))
    if not cuts or not region.area or hull.area - region.area < apart**2 / 2:
        return bound
    pocket = max(shapely.get_parts(hull.difference(region)), key=lambda part: part.area)
    for axis in (0, 1):
        # Cut a little inside the pocket, so that no sliver of a strip is left in the middle part.
        low, high = sorted((pocket.bounds[axis] + apart / 100, pocket.bounds[axis + 2] - apart / 100))
        lines = [hull.bounds[axis] - 1, low, high, hull.bounds[axis + 2] + 1]
        slabs = np.tile(np.add(hull.bounds, (-1, -1, 1, 1)), (3, 1))
        slabs[:, axis], slabs[:, axis + 2] = lines[:-1], lines[1:]
        pieces = shapely.intersection(region, shapely.box(*slabs.T))
        bound = min(bound, sum(capacity(solid_part(piece), apart, budget, cuts - 1) for piece in pieces))
    return bound


def convex_capacity(hull: BaseGeometry, apart: float) -> int:
    """Bound it for a convex region by Oler's inequality (1961), which a honeycomb of bases meets almost exactly."""
    rim = hull.length if hull.area else 2 * hull.length
    bound = math.floor(2 / math.sqrt(3) * hull.area / apart**2 + rim / 2 / apart + 1 + 1e-9)
    if bound == 1 or hull.area > apart * rim / 2:
        return min(bound, MANY)
    corners = shapely.get_coordinates(hull)
    if np.linalg.norm(corners[:, None] - corners[None], axis=2).max() < apart:
        return 1
    # In a strip narrower than the distance, the points zigzag at best.
    reach = corners @ _HEADINGS.T
    lengths = reach.max(axis=0) - reach.min(axis=0)
    steps = np.sqrt((apart**2 - np.roll(lengths, len(lengths) // 2) ** 2).clip(min=1e-12))
    return min(bound, math.floor((lengths / steps)[steps > 1e-3].min(initial=MANY) + 1 + 1e-9))


def solid_part(region: BaseGeometry) -> BaseGeometry:
    """Drop stray lines and points. Every region here has slack all round its legal spots, so none is lost."""
    if region.geom_type in ("Polygon", "MultiPolygon"):
        return region
    return shapely.MultiPolygon([part for part in shapely.get_parts(region) if part.area])
