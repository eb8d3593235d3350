"""Shapes, and the poses they stand in.

A shape is a core and a radius, so a round base is a point and distances to it are exact.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray
from shapely.geometry.base import BaseGeometry

Point = tuple[float, float]
Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]


def turned(points: ArrayLike, degrees: ArrayLike) -> Floats:
    """Points turned anticlockwise about the origin. Right angles are exact."""
    points, radians = np.asarray(points, float), np.radians(degrees)
    cos, sin = np.round(np.cos(radians), 15), np.round(np.sin(radians), 15)
    x, y = points[..., 0], points[..., 1]
    return np.stack([x * cos - y * sin, x * sin + y * cos], axis=-1)


def angle_between(first: ArrayLike, second: ArrayLike) -> Floats:
    """The smaller turn from one angle to the other: 0 to 180 degrees."""
    return np.abs((np.subtract(first, second) + 180) % 360 - 180)


def is_convex(geometry: BaseGeometry) -> bool:
    """True also for a point and for one straight line."""
    return geometry.convex_hull.equals(geometry)


@dataclass(frozen=True)
class Form:
    """A shape before it is moved or turned: a circle, a rectangle, an outline or, with `wall`, two legs of `size`."""

    diameter: float | None = None
    size: Point | None = None
    outline: tuple[Point, ...] | None = None
    wall: float | None = None

    @property
    def radius(self) -> float:
        return (self.diameter or 0.0) / 2

    def as_written(self) -> "Form":
        """Rounded as in a file, so that what is placed is what is later checked."""
        size = self.size and (round(self.size[0], 4), round(self.size[1], 4))
        outline = self.outline and tuple((round(x, 4), round(y, 4)) for x, y in self.outline)
        return Form(self.diameter and round(self.diameter, 4), size, outline, self.wall)

    @cached_property
    def points(self) -> Floats:
        """The core's vertices: a single one for a circle."""
        if self.outline:
            return np.array(self.outline, float)
        if not self.size:
            return np.zeros((1, 2))
        x, y = self.size
        if self.wall:
            return np.array([(0, 0), (x, 0), (x, self.wall), (self.wall, self.wall), (self.wall, y), (0, y)], float)
        return np.array([(-x, -y), (x, -y), (x, y), (-x, y)], float) / 2

    @cached_property
    def core(self) -> BaseGeometry:
        return shapely.Point(0, 0) if self.diameter else shapely.Polygon(self.points)

    @cached_property
    def convex_parts(self) -> tuple[Floats, ...]:
        """Convex outlines that together make the core: a corner's are its two legs."""
        if self.wall and self.size:
            boxes = [shapely.box(0, 0, self.size[0], self.wall), shapely.box(0, 0, self.wall, self.size[1])]
        elif is_convex(self.core):
            return (self.points,)
        else:
            boxes = shapely.get_parts(shapely.constrained_delaunay_triangles(self.core))
        return tuple(shapely.get_coordinates(part)[:-1] for part in boxes)

    @cached_property
    def extent(self) -> Floats:
        """The sides of the smallest upright box round it."""
        return np.ptp(self.points, axis=0) + 2 * self.radius

    @cached_property
    def middle(self) -> Floats:
        """The middle of that box, which is where a player would measure it."""
        return (self.points.min(axis=0) + self.points.max(axis=0)) / 2

    @cached_property
    def reach(self) -> float:
        """From its origin to its farthest point."""
        return float(np.linalg.norm(self.points, axis=1).max()) + self.radius

    @property
    def area(self) -> float:
        return self.core.area + np.pi * self.radius**2

    @cached_property
    def outer_corners(self) -> list[tuple[Floats, Floats]]:
        """Each vertex that points outwards, with the unit vector in which it points."""
        if self.diameter:
            return []
        ring = shapely.get_coordinates(shapely.orient_polygons(self.core.simplify(0)))[:-1]
        sides = ring - np.roll(ring, 1, axis=0)
        arriving = sides / np.linalg.norm(sides, axis=1, keepdims=True)
        leaving = np.roll(arriving, -1, axis=0)
        turns = zip(ring, arriving, leaving, strict=True)
        return [(at, (a - b) / np.linalg.norm(a - b)) for at, a, b in turns if a[0] * b[1] - a[1] * b[0] > 1e-6]


@dataclass(frozen=True)
class Shape:
    """All the ground within `radius` of `core`: a piece where it stands, a zone, an edge or a point."""

    core: BaseGeometry
    radius: float = 0.0

    def grown(self, distance: float) -> "Shape":
        return Shape(self.core, self.radius + distance)

    @cached_property
    def polygon(self) -> BaseGeometry:
        """For drawing and sampling. Arcs become chords here, so nothing is measured from it."""
        return self.core.buffer(self.radius, quad_segs=24) if self.radius else self.core


def joined(shapes: Sequence[Shape]) -> list[Shape]:
    """The same ground, with no seam where two straight-sided shapes meet. Round ones stay as they are."""
    areas = [shape.core for shape in shapes if not shape.radius]
    if len(areas) < 2:
        return list(shapes)
    # Rounding may leave a crack between sides that were typed flush.
    ground = shapely.union_all(shapely.buffer(areas, 1e-7, join_style="mitre"))
    return [Shape(ground), *(shape for shape in shapes if shape.radius)]


class Poses:
    """One form in many poses, measured all at once."""

    def __init__(self, form: Form, at: ArrayLike, angles: ArrayLike = 0.0) -> None:
        self.form = form
        self.at: Floats = np.asarray(at, float).reshape(-1, 2)
        self.angles: Floats = np.broadcast_to(np.asarray(angles, float), len(self.at))

    @classmethod
    def about(cls, form: Form, middles: ArrayLike, angles: ArrayLike = 0.0) -> "Poses":
        """Poses given by where the form's middle stands."""
        return cls(form, np.asarray(middles, float) - turned(form.middle, angles), angles)

    @classmethod
    def joined(cls, batches: Sequence["Poses"]) -> "Poses":
        at, angles = [batch.at for batch in batches], [batch.angles for batch in batches]
        return cls(batches[0].form, np.concatenate(at), np.concatenate(angles))

    def __len__(self) -> int:
        return len(self.at)

    def __getitem__(self, which: Any) -> "Poses":
        return Poses(self.form, self.at[which], self.angles[which])

    def rounded(self) -> "Poses":
        """As they will be written in a file."""
        return Poses(self.form, np.round(self.at, 3) + 0.0, np.round(self.angles % 360, 3))

    def placing(self, points: Floats) -> Floats:
        """Points of the form as they stand in each pose: (poses, points, 2)."""
        return turned(points[None], self.angles[:, None]) + self.at[:, None]

    @cached_property
    def vertices(self) -> Floats:
        return self.at[:, None] if self.form.diameter else self.placing(self.form.points)

    @cached_property
    def middles(self) -> Floats:
        return self.at + turned(self.form.middle, self.angles)

    @cached_property
    def cores(self) -> NDArray[Any]:
        return np.asarray(shapely.points(self.at) if self.form.diameter else shapely.polygons(self.vertices))

    @cached_property
    def bounds(self) -> Floats:
        """West, south, east and north of each core."""
        return np.hstack([self.vertices.min(axis=1), self.vertices.max(axis=1)])

    @cached_property
    def footprints(self) -> "Footprints":
        form = self.form
        upright = (self.angles % 90 == 0) & (form.size is not None and form.wall is None)
        return Footprints(self.cores, np.full(len(self), form.radius), self.bounds, upright | bool(form.diameter))


@dataclass(frozen=True, eq=False)
class Footprints:
    """Shapes of any forms side by side. A `boxy` core is exactly its bounds, which makes it quick to measure."""

    cores: NDArray[Any]
    radii: Floats
    bounds: Floats
    boxy: Mask

    @classmethod
    def of(cls, batches: Sequence[Poses]) -> "Footprints":
        if not batches:
            return cls(np.empty(0, object), np.empty(0), np.empty((0, 4)), np.empty(0, bool))
        parts = [batch.footprints for batch in batches]
        return cls(*(np.concatenate([getattr(part, name) for part in parts]) for name in cls.__dataclass_fields__))
