"""The view from the south-west, and the flat faces that it shows."""

from dataclasses import dataclass
from math import cos, radians

import numpy as np
import shapely
from numpy.typing import ArrayLike
from shapely.affinity import affine_transform
from shapely.geometry.base import BaseGeometry

from ...geometry.shapes import Floats, Point
from ..drawing.palette import Style
from ..map.piece_symbols import Stroke

ACROSS, UP = cos(radians(30)), 0.5  # where an inch to the east leads on the page, in inches


@dataclass(frozen=True)
class Face:
    """A flat face of a piece, on the page. `details` are drawn on it, and only where it shows.

    At the page's point (x, y) it is `plane` @ (x, y, 1) inches above the table. The eye looks down, so of two faces
    at one point of the page the higher is in front.
    """

    piece: str
    outline: BaseGeometry
    plane: tuple[float, float, float]
    style: Style
    details: tuple[Stroke, ...] = ()
    lettering: str | None = None  # the colour for an id on it, if it may bear one
    plate: str | None = None


@dataclass(frozen=True)
class Camera:
    """`origin` is the table's south-west corner on the page, and `scale` the millimetres to an inch along any axis."""

    origin: Point
    scale: float

    def points(self, spots: ArrayLike, heights: ArrayLike) -> Floats:
        x, y = np.asarray(spots, float).T
        return np.stack([(x - y) * ACROSS, -(x + y) * UP - np.asarray(heights)], axis=-1) * self.scale + self.origin

    def plan(self, ground: BaseGeometry) -> BaseGeometry:
        """Return ground as a map at this scale has it: in millimetres, with north up."""
        return affine_transform(ground, (self.scale, 0, 0, -self.scale, 0, 0))

    def laid(self, plan: BaseGeometry, height: float = 0.0) -> BaseGeometry:
        """Lay a part of a map flat at this height."""
        return affine_transform(plan, (ACROSS, ACROSS, -UP, UP, self.origin[0], self.origin[1] - height * self.scale))

    def flat(self, ground: BaseGeometry, height: float = 0.0) -> BaseGeometry:
        return self.laid(self.plan(ground), height)

    def upright(self, start: Floats, end: Floats, profile: ArrayLike) -> Floats:
        """Place points of a wall on the page. Each is a share of the way from `start` to `end`, and a height."""
        shares, heights = np.asarray(profile, float).T
        return self.points(start + shares[:, None] * (end - start), heights)

    def wall_plane(self, start: Floats, end: Floats) -> tuple[float, float, float]:
        """Return the `plane` of a face that stands on a line. The line must not point at the eye."""
        (x, y), (far_x, far_y) = self.points([start, end], 0.0).tolist()
        slope = (far_y - y) / (far_x - x)
        return slope / self.scale, -1 / self.scale, (y - slope * x) / self.scale

    def wall_lines(self, start: Floats, end: Floats, lines: ArrayLike) -> BaseGeometry:
        """Place lines on a wall, each with two ends as `upright` takes them."""
        ends = self.upright(start, end, np.reshape(lines, (-1, 2))).reshape(-1, 2, 2)
        return shapely.MultiLineString(ends.tolist())
