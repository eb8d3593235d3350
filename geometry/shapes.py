"""Shapes, and the poses they stand in.

A shape is a core and a radius, so a round base is a point and distances to it are exact.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray
from shapely.geometry.base import BaseGeometry

from .tape import TapeMeasure

Point = tuple[float, float]
Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]


def _cos_sin(degrees: ArrayLike) -> tuple[Any, Any]:
    """Return the cosine and the sine. Right angles are exact."""
    if isinstance(degrees, float):
        return _cos_sin_of_one(degrees)
    radians = np.radians(degrees)
    return np.rint(np.cos(radians) * 1e15) / 1e15, np.rint(np.sin(radians) * 1e15) / 1e15


@lru_cache(256)
def _cos_sin_of_one(degrees: float) -> tuple[Any, Any]:
    return _cos_sin(np.array(degrees))


def turned(points: ArrayLike, degrees: ArrayLike) -> Floats:
    """Turn points anticlockwise about the origin."""
    points = np.asarray(points, float)
    cos, sin = _cos_sin(degrees)
    x, y = points[..., 0], points[..., 1]
    return np.stack([x * cos - y * sin, x * sin + y * cos], axis=-1)


def angle_between(first: ArrayLike, second: ArrayLike) -> Floats:
    """Return the smaller turn from one angle to the other: 0 to 180 degrees."""
    return np.abs((np.subtract(first, second) + 180) % 360 - 180)


def is_convex(geometry: BaseGeometry) -> bool:
    """Whether the shape is convex, as a point and a straight line are."""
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

    def rounded(self, by: Callable[[float], float]) -> "Form":
        """Round each of its lengths as a file does, so that what is placed is what is later checked."""
        size = self.size and (by(self.size[0]), by(self.size[1]))
        outline = self.outline and tuple((by(x), by(y)) for x, y in self.outline)
        return Form(self.diameter and by(self.diameter), size, outline, self.wall and by(self.wall))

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
    def spanned(self) -> "Form":
        """The rectangle that a corner's legs span, about the same origin. Any other form is itself."""
        if not self.wall or not self.size:
            return self
        x, y = self.size
        return Form(outline=((0.0, 0.0), (x, 0.0), (x, y), (0.0, y)))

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
    def sides(self) -> Floats:
        """Its size as a ruler gives it: the extent, unless an outline that is drawn on a slant fits a smaller box."""
        if not self.outline:
            return self.extent
        box = shapely.get_coordinates(shapely.oriented_envelope(shapely.multipoints(self.outline)))
        sides = np.linalg.norm(np.diff(box[:3], axis=0), axis=1)
        return np.sort(sides)[::-1].round(4) if sides.prod() < 0.99 * self.extent.prod() else self.extent

    @cached_property
    def middle(self) -> Floats:
        """The middle of that box, which is where a player would measure it."""
        return (self.points.min(axis=0) + self.points.max(axis=0)) / 2

    @cached_property
    def reach(self) -> float:
        """The distance from its origin to its farthest point."""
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
        turns = zip(ring, arriving, np.roll(arriving, -1, axis=0), strict=True)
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
        """The outline, for drawing and sampling. Arcs become chords here, so nothing is measured from it."""
        return self.core.buffer(self.radius, quad_segs=24) if self.radius else self.core


def joined(shapes: Sequence[Shape]) -> list[Shape]:
    """Join shapes that meet, so that there is no seam. Round ones are also kept, since the join has chords for arcs."""
    meeting = [one for one in shapes if one.radius and sum(one.polygon.intersects(o.polygon) for o in shapes) > 1]
    areas = [shape.polygon for shape in shapes if not shape.radius or shape in meeting]
    if len(areas) < 2:
        return list(shapes)
    # Rounding may leave a crack between sides that were typed flush.
    ground = shapely.union_all(shapely.buffer(areas, 1e-7, join_style="mitre"))
    return [Shape(ground), *(shape for shape in shapes if shape.radius)]


class Poses:
    """One form in many poses, measured all at once.

    NumPy is slow along a short last axis, so the hot paths hold x and y apart, as (points, poses).
    """

    def __init__(self, form: Form, at: ArrayLike, angles: ArrayLike = 0.0) -> None:
        self.form = form
        self.at: Floats = np.asarray(at, float).reshape(-1, 2)
        angles = np.asarray(angles, float)
        self._angles: Any = angles.item() if angles.size == 1 else angles  # one for all spares the trigonometry

    @cached_property
    def angles(self) -> Floats:
        return np.full(len(self.at), self._angles) if isinstance(self._angles, float) else self._angles

    @classmethod
    def about(cls, form: Form, middles: ArrayLike, angles: ArrayLike = 0.0) -> "Poses":
        """Make poses from where the form's middle stands."""
        return cls(form, np.asarray(middles, float) - turned(form.middle, angles), angles)

    @classmethod
    def joined(cls, batches: Sequence["Poses"]) -> "Poses":
        at, angles = [batch.at for batch in batches], [batch.angles for batch in batches]
        return cls(batches[0].form, np.concatenate(at), np.concatenate(angles))

    def __len__(self) -> int:
        return len(self.at)

    def __getitem__(self, which: Any) -> "Poses":
        return Poses(self.form, self.at[which], self._angles if isinstance(self._angles, float) else self.angles[which])

    def rounded(self, tape: TapeMeasure) -> "Poses":
        """Round the poses as a file does."""
        return Poses(self.form, tape.round_lengths(self.at), np.round(self._angles % 360, 3))

    @cached_property
    def cos_sin(self) -> tuple[Floats, Floats]:
        """The cosine and sine of each pose's angle, or one of each where all have one angle."""
        return _cos_sin(self._angles)

    def xs_ys(self, points: Floats) -> tuple[Floats, Floats]:
        """Return the x and y of points of the form in each pose: each (points, poses)."""
        (cos, sin), x, y = self.cos_sin, points[:, :1], points[:, 1:]
        return x * cos - y * sin + self.at[:, 0], x * sin + y * cos + self.at[:, 1]

    def placing(self, points: Floats) -> Floats:
        """Return points of the form as they stand in each pose: (poses, points, 2)."""
        return np.ascontiguousarray(np.transpose(self.xs_ys(points)))

    @cached_property
    def vertices(self) -> Floats:
        return self.at[:, None] if self.form.diameter else self.placing(self.form.points)

    @cached_property
    def middles(self) -> Floats:
        return self.placing(self.form.middle[None])[:, 0] if self.form.outline or self.form.wall else self.at

    @cached_property
    def cores(self) -> NDArray[Any]:
        return np.asarray(shapely.points(self.at) if self.form.diameter else shapely.polygons(self.vertices))

    @cached_property
    def bounds(self) -> Floats:
        """The west, south, east and north of each core."""
        if self.form.diameter:
            return np.concatenate([self.at, self.at], axis=1)
        xs, ys = self.xs_ys(self.form.points)
        return np.array([xs.min(axis=0), ys.min(axis=0), xs.max(axis=0), ys.max(axis=0)]).T

    @cached_property
    def footprints(self) -> "Footprints":
        form = self.form
        facts = np.empty((6, len(self)))
        facts[:4], facts[4] = self.bounds.T, form.radius
        facts[5] = self.angles % 90 == 0 if form.size and not form.wall else bool(form.diameter)
        return Footprints(facts, lambda: self.cores)


class Footprints:
    """Shapes of any forms side by side. A `boxy` core is exactly its bounds, which makes it quick to measure."""

    def __init__(self, facts: Floats, cores: Callable[[], NDArray[Any]]) -> None:
        """Hold the measured `facts`. The `cores` are made only if they are needed."""
        self._facts, self.cores = facts, cores
        self.west, self.south, self.east, self.north, self.radii = facts[:5]
        self.boxy: Mask = facts[5] > 0

    @classmethod
    def of(cls, batches: Sequence[Poses]) -> "Footprints":
        facts = np.concatenate([np.empty((6, 0)), *[batch.footprints._facts for batch in batches]], axis=1)
        return cls(facts, lambda: np.concatenate([np.empty(0, object), *[batch.cores for batch in batches]]))

    def __len__(self) -> int:
        return len(self.radii)

    def __getitem__(self, which: Any) -> "Footprints":
        return Footprints(self._facts[:, which], lambda: self.cores()[which])
