"""Regions in which a form's origin may stand, at a given angle."""

import numpy as np
import shapely
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from .lengths import LONGEST
from .shapes import Floats, Form, Shape, is_convex, turned

EVERYWHERE = shapely.box(-2 * LONGEST, -2 * LONGEST, 2 * LONGEST, 2 * LONGEST)


def minkowski_difference(core: BaseGeometry, form: Form, angle: float) -> BaseGeometry:
    """Find where the form's core meets `core`: their Minkowski difference."""
    if form.diameter or core.is_empty:
        return core
    parts = [-turned(part, angle) for part in form.convex_parts]
    if is_convex(core):
        return shapely.union_all([_hulls(shapely.get_coordinates(core)[None], part)[0] for part in parts])
    lines = [shapely.get_coordinates(line) for line in shapely.get_parts(core.boundary if core.area else core)]
    sides = np.concatenate([np.stack([line, np.vstack([line[1:], line[-1:]])], axis=1) for line in lines])
    swept = [hull for part in parts for hull in _hulls(sides, part)]
    return shapely.union_all([*swept, *(translate(core, *part[0]) for part in parts)])


def _hulls(outlines: Floats, part: Floats) -> list[BaseGeometry]:
    sums = (outlines[:, :, None] + part[None, None]).reshape(len(outlines), -1, 2)
    return list(np.asarray(shapely.convex_hull(shapely.multipoints(sums))))


def partly_in(zone: Shape, form: Form, angle: float) -> BaseGeometry:
    """Find where some part of the form is in the zone."""
    return Shape(minkowski_difference(zone.core, form, angle), zone.radius + form.radius).polygon


def fully_in(zone: Shape, form: Form, angle: float) -> BaseGeometry:
    """Find where all of the form is in the zone."""
    if form.diameter:
        return zone.core.buffer(zone.radius - form.radius, quad_segs=24)
    if zone.polygon.area == 0:
        return shapely.Polygon()
    with_a_corner_inside = translate(zone.polygon, *-turned(form.points[0], angle))
    return with_a_corner_inside.difference(minkowski_difference(zone.polygon.boundary, form, angle))


def with_middle_in(zone: Shape, form: Form, angle: float) -> BaseGeometry:
    """Find where the form's middle is in the zone."""
    return translate(zone.polygon, *-turned(form.middle, angle))


def lattice(region: BaseGeometry, step: float, offset: float = 0.0) -> Floats:
    """List the points of a square grid that lie in the region, its outline included."""
    if region.is_empty:
        return np.empty((0, 2))
    west, south, east, north = (np.array(region.bounds) - offset) / step
    xs = np.arange(np.ceil(west - 1e-9), east + 1e-9) * step + offset
    ys = np.arange(np.ceil(south - 1e-9), north + 1e-9) * step + offset
    points = np.stack(np.meshgrid(xs, ys, indexing="ij"), axis=-1).reshape(-1, 2)
    shapely.prepare(region)
    return points[shapely.intersects_xy(region, points[:, 0], points[:, 1])]


def even_points(region: BaseGeometry, count: int) -> Floats:
    """Spread about `count` points evenly over the region, from a fixed sequence. Any first few are even too."""
    if not region.area:
        return np.empty((0, 2))
    low, high = np.reshape(region.bounds, (2, 2))
    drawn = min(int(count * np.prod(high - low) / region.area * 1.05) + 8, 50 * count)
    # The inverse powers of the plastic number: no two steps along this sequence ever line up.
    points = low + (0.5 + np.arange(drawn)[:, None] * (0.7548776662466927, 0.5698402909980532)) % 1 * (high - low)
    shapely.prepare(region)
    return points[shapely.contains_xy(region, points[:, 0], points[:, 1])][:count]
