"""Which squares a shape covers."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TypeVar

import numpy as np
import shapely

from ....geometry.shapes import Form, Point, turned
from ....geometry.squares import Square, Squares, ground_of, shifted, squares_in
from ...model.pieces import Piece

AnyPiece = TypeVar("AnyPiece", bound=Piece)


@dataclass(frozen=True)
class Stencil:
    """A form at a right angle, with the south-west corner of the box round it at (0, 0).

    `origin` is where the piece's `at` then lies. A form that is not `whole` covers parts of squares wherever it stands.
    """

    angle: float
    origin: Point
    size: Square
    squares: Squares
    whole: bool

    def corner_for(self, at: Point) -> Square:
        """Return the nearest place on the grid."""
        return math.floor(at[0] - self.origin[0] + 0.5), math.floor(at[1] - self.origin[1] + 0.5)

    def at(self, corner: Square) -> Point:
        return round(corner[0] + self.origin[0], 6) + 0.0, round(corner[1] + self.origin[1], 6) + 0.0

    def laid(self, piece: AnyPiece, corner: Square) -> AnyPiece:
        return replace(piece, at=self.at(corner), angle=self.angle)


@lru_cache(maxsize=512)
def stencil_of(form: Form, angle: float = 0.0) -> Stencil:
    """Find the squares of a form at the nearest right angle. A round one takes those that it comes nearest to."""
    if form.diameter:
        side = max(round(form.diameter), 1)
        return replace(stencil_of(Form(size=(side, side))), angle=angle)
    angle = round(angle / 90) * 90.0
    points = turned(shapely.get_coordinates(form.core.simplify(0)), angle)
    origin = -points.min(axis=0)
    points += origin
    upright = np.abs(np.diff(points, axis=0)).min(axis=1).max() < 1e-6
    whole = bool(upright and np.abs(points - points.round()).max() < 1e-6)
    width, height = np.ceil(points.max(axis=0) - 1e-6).astype(int).tolist()
    squares = frozenset(squares_in(shapely.Polygon(points)) or [(0, 0)])
    return Stencil(angle, (float(origin[0]), float(origin[1])), (width, height), squares, whole)


def turnings(form: Form, first: float = 0.0) -> list[Stencil]:
    """List each different way in which the form can lie, starting with the angle `first`."""
    distinct: dict[Squares, Stencil] = {}
    for angle in (first, *((first + turn) % 360 for turn in (90, 180, 270))):
        distinct.setdefault(stencil_of(form, angle).squares, stencil_of(form, angle))
    return list(distinct.values())


def snapped(piece: AnyPiece) -> AnyPiece:
    """Return the piece at the nearest place and angle on the grid."""
    assert piece.at is not None
    stencil = stencil_of(piece.form, piece.angle)
    return stencil.laid(piece, stencil.corner_for(piece.at))


def squares_of(piece: Piece) -> Squares:
    """Return the squares that a piece covers or, if it is off the grid, is nearest to."""
    assert piece.at is not None
    stencil = stencil_of(piece.form, piece.angle)
    return shifted(stencil.squares, stencil.corner_for(piece.at))


def outline_of(squares: Squares) -> Form:
    """Make a form of these squares, with its origin at (0, 0). Raises ValueError unless one line runs round them."""
    ground = ground_of(squares)
    if not isinstance(ground, shapely.Polygon):
        raise ValueError("the squares of a shape must all be joined, side to side")
    if ground.interiors:
        raise ValueError("an outline cannot have a hole. Fill it in, or open it to one side")
    ring = shapely.get_coordinates(shapely.orient_polygons(ground.normalize()))[:-1]
    return Form(outline=tuple((x, y) for x, y in ring.tolist()))
