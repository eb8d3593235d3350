"""What one viewer may know of a table, in terms that every game and every export share. Lengths are in inches."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from shapely.geometry.base import BaseGeometry

from ...constraints.views import PUBLIC
from ...geometry.shapes import Point
from ..drawing.palette import INK, PAPER
from ..pages.layout import Box
from .picture import SQUARE, Picture

Bounds = tuple[float, float, float, float]  # west, south, east and north
Segment = tuple[Point, Point]


@dataclass(frozen=True)
class Block:
    """An upright box about `at`, turned anticlockwise by `angle`. One with no `at` waits beside the board."""

    name: str
    at: Point | None
    size: Point
    height: float
    colour: str
    foot: float = 0.0
    angle: float = 0.0
    locked: bool = True
    note: str = ""


@dataclass(frozen=True)
class CutOut:
    """A paper token. Its `back` is what the other side may see, so it never follows from the `face`."""

    face: str
    back: str
    diameter: float
    colour: str = INK
    lettering: str = PAPER


@dataclass(frozen=True)
class Floor:
    """A floor of a building, or a whole open table. `walls` block sight, and leave a gap for each of the `portals`."""

    number: int
    name: str
    bounds: Bounds
    paint: Callable[[], Picture]
    walls: Sequence[BaseGeometry] = ()
    portals: Sequence[Segment] = ()
    blocks: Sequence[Block] = ()


@dataclass(frozen=True)
class Scene:
    """`bounds` hold every floor, so that their pictures line up. `square` is the side of a grid square."""

    name: str
    viewer: str
    bounds: Bounds
    floors: Sequence[Floor]
    cut_outs: Sequence[CutOut] = ()
    square: float = 1.0

    @property
    def title(self) -> str:
        return self.name if self.viewer == PUBLIC else f"{self.name}, {self.viewer.replace('-', ' ')} view"

    @property
    def squares(self) -> tuple[int, int]:
        """The squares across and down, counting a part of one as whole."""
        east, south = self.on_grid((self.bounds[2], self.bounds[1]))
        return max(math.ceil(east - 0.005), 1), max(math.ceil(south - 0.005), 1)

    def on_grid(self, at: Point) -> Point:
        """Return a point in grid squares from the north-west corner, with y running south."""
        return (at[0] - self.bounds[0]) / self.square, (self.bounds[3] - at[1]) / self.square

    def in_picture(self, bounds: Bounds) -> Box:
        (left, top), (right, bottom) = self.on_grid((bounds[0], bounds[3])), self.on_grid((bounds[2], bounds[1]))
        return Box(left * SQUARE, top * SQUARE, right * SQUARE, bottom * SQUARE)
