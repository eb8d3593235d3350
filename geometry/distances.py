"""Flat, edge-to-edge distances between shapes."""

import math
from functools import lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from .regions import minkowski_difference
from .shapes import Floats, Footprints, Form, Poses, Shape, is_convex


def gaps(poses: Poses, shape: Shape) -> Floats:
    """Measure from each pose to the shape. The gap is zero or less where they touch or overlap."""
    if poses.form.diameter and len(poses) > 8 and (box := _upright_box(shape.core)):
        return np.maximum(_to_box(poses.at, box), 0) - poses.form.radius - shape.radius
    return shapely.distance(poses.cores, shape.core) - poses.form.radius - shape.radius


def gaps_between(first: Footprints, second: Footprints, up_to: float | Floats) -> Floats:
    """Measure every gap: (first, second). One beyond `up_to` may be understated, but never to below that."""
    across = np.maximum(np.maximum(first.west[:, None] - second.east, second.west - first.east[:, None]), 0)
    along = np.maximum(np.maximum(first.south[:, None] - second.north, second.south - first.north[:, None]), 0)
    radii = first.radii[:, None] + second.radii[None]
    result = np.sqrt(across * across + along * along) - radii
    rows, columns = ((result < up_to) & ~(first.boxy[:, None] & second.boxy)).nonzero()
    if len(rows):
        result[rows, columns] = shapely.distance(first.cores()[rows], second.cores()[columns]) - radii[rows, columns]
    return result


def boxes_of(poses: Poses) -> Floats:
    """Return the west, south, east and north of each pose."""
    return poses.bounds + np.array([-1, -1, 1, 1]) * poses.form.radius if poses.form.radius else poses.bounds


def box_gaps(first: Floats, second: Floats) -> Floats:
    """Measure between upright boxes: (first, second). Where two overlap, it is minus the depth."""
    across = np.maximum(first[:, :1] - second[:, 2], second[:, 0] - first[:, 2:3])
    along = np.maximum(first[:, 1:2] - second[:, 3], second[:, 1] - first[:, 3:])
    return np.where((across > 0) & (along > 0), np.sqrt(across * across + along * along), np.maximum(across, along))


def signed_distances(points: Floats, core: BaseGeometry) -> Floats:
    """Measure from each point to the core. Inside an area it is minus the distance to the outline."""
    if box := _upright_box(core):
        return _to_box(points, box)
    if core.area == 0:
        return np.asarray(shapely.distance(shapely.points(points), core))
    distances = shapely.distance(shapely.points(points), core.boundary)
    return np.where(shapely.contains_xy(core, points[..., 0], points[..., 1]), -distances, distances)


def _to_box(points: Floats, box: tuple[float, ...]) -> Floats:
    """Measure from each point to an upright box, which is far quicker than making points for Shapely."""
    x, y = points[..., 0], points[..., 1]
    across, along = np.maximum(box[0] - x, x - box[2]), np.maximum(box[1] - y, y - box[3])
    return np.hypot(np.maximum(across, 0), np.maximum(along, 0)) + np.minimum(np.maximum(across, along), 0)


def _upright_box(core: BaseGeometry) -> tuple[float, ...] | None:
    """Return the core's bounds, if it is exactly those: a point, or a rectangle along the axes."""
    west, south, east, north = bounds = core.bounds
    fills_them = (area := core.area) > 0 and math.isclose(area, (east - west) * (north - south), rel_tol=1e-14)
    return bounds if fills_them or isinstance(core, shapely.Point) else None


def overhangs(poses: Poses, zone: Shape) -> Floats:
    """Measure how far each pose sticks out of the zone. Zero or less where all of it is inside."""
    points = poses.vertices
    if not poses.form.diameter and not is_convex(zone.core):
        # A side can cut across the inner bend of a zone while both its ends are inside.
        step = max(0.02, poses.form.core.length / 2000)
        points = poses.placing(shapely.get_coordinates(poses.form.core.segmentize(step)))
    return signed_distances(points, zone.core).max(axis=1) + poses.form.radius - zone.radius


def overlap(pose: Poses, shape: Shape) -> float:
    """Measure the shortest move that would part one pose from the shape; zero or less if they are apart."""
    if not pose.form.radius and not shape.radius and shapely.intersection(pose.cores[0], shape.core).area < 1e-9:
        # Where the piece fits a notch exactly, the ground that is free to it is a line, which an area cannot hold.
        return -float(gaps(pose, shape)[0])
    blocked = minkowski_difference(shape.core, pose.form, float(pose.angles[0]))
    return pose.form.radius + shape.radius - float(signed_distances(pose.at, blocked)[0])


def distances_to_points(poses: Poses, points: Floats) -> Floats:
    """Measure from each pose to each point: (poses, points). A round or odd shape counts as its bounding box."""
    east, north = points[:, 0] - poses.at[:, :1], points[:, 1] - poses.at[:, 1:]
    cos, sin = (part[..., None] for part in poses.cos_sin)
    x, y = east * cos + north * sin, north * cos - east * sin  # in each pose's own frame
    nearest = np.inf
    for middle_x, middle_y, half_x, half_y in _boxes(poses.form):
        across, along = np.maximum(np.abs(x - middle_x) - half_x, 0), np.maximum(np.abs(y - middle_y) - half_y, 0)
        nearest = np.minimum(across * across + along * along, nearest)
    return np.sqrt(nearest)


@lru_cache(512)
def _boxes(form: Form) -> list[tuple[float, float, float, float]]:
    """Return the middle and half the sides of each part."""
    corners = [(part.min(axis=0), part.max(axis=0)) for part in form.convex_parts]
    return [(*((low + high) / 2).tolist(), *((high - low) / 2 + form.radius).tolist()) for low, high in corners]
