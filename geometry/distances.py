"""Flat, edge-to-edge distances between shapes."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from .regions import reaching
from .shapes import Floats, Footprints, Poses, Shape, is_convex


def gaps(poses: Poses, shape: Shape) -> Floats:
    """From each pose to the shape. Zero or less where they touch or overlap."""
    return shapely.distance(poses.cores, shape.core) - poses.form.radius - shape.radius


def gaps_between(first: Footprints, second: Footprints, up_to: float | Floats) -> Floats:
    """Every gap, as (first, second). Exact below `up_to`; a wider gap may be understated, but never to below that."""
    across = np.maximum(np.maximum(first.west[:, None] - second.east, second.west - first.east[:, None]), 0)
    along = np.maximum(np.maximum(first.south[:, None] - second.north, second.south - first.north[:, None]), 0)
    radii = first.radii[:, None] + second.radii[None]
    result = np.sqrt(across * across + along * along) - radii
    rows, columns = ((result < up_to) & ~(first.boxy[:, None] & second.boxy)).nonzero()
    if len(rows):
        result[rows, columns] = shapely.distance(first.cores[rows], second.cores[columns]) - radii[rows, columns]
    return result


def signed_distances(points: Floats, core: BaseGeometry) -> Floats:
    """From each point to the core; inside an area, minus the distance to its outline."""
    if core.area == 0:
        return np.asarray(shapely.distance(shapely.points(points), core))
    distances = shapely.distance(shapely.points(points), core.boundary)
    return np.where(shapely.contains_xy(core, points[..., 0], points[..., 1]), -distances, distances)


def overhangs(poses: Poses, zone: Shape) -> Floats:
    """How far each pose sticks out of the zone. Zero or less where all of it is inside."""
    points = poses.vertices
    if not poses.form.diameter and not is_convex(zone.core):
        # A side can cut across the inner bend of a zone while both its ends are inside.
        step = max(0.02, poses.form.core.length / 2000)
        points = poses.placing(shapely.get_coordinates(poses.form.core.segmentize(step)))
    return signed_distances(points, zone.core).max(axis=1) + poses.form.radius - zone.radius


def overlap(pose: Poses, shape: Shape) -> float:
    """The shortest move that would part one pose from the shape; zero or less if they are apart."""
    if not pose.form.radius and not shape.radius and shapely.intersection(pose.cores[0], shape.core).area < 1e-9:
        # Where the piece fits a notch exactly, the ground that is free to it is a line, which an area cannot hold.
        return -float(gaps(pose, shape)[0])
    blocked = reaching(shape.core, pose.form, float(pose.angles[0]))
    return pose.form.radius + shape.radius - float(signed_distances(pose.at, blocked)[0])
