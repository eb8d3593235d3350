"""Shapes as boxes, for a program that has no other solid."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ...constraints.model.pieces import Piece
from ...geometry.shapes import Point, turned
from ..drawing.primitives import areas_of
from .scene import Block, Segment

MAT, TOKEN_HEIGHT, FIGURE_HEIGHT = 0.02, 0.1, 1.25
_STRIP = 0.5  # a curved or slanted side is built in steps of this much
_MOST_STRIPS = 100

Rectangle = tuple[float, float, float, float]


def rectangles(area: BaseGeometry) -> list[Rectangle]:
    """Cut an area into upright rectangles: exactly if its sides are upright, and otherwise in steps."""
    area = areas_of(area.simplify(0.001))
    if area.is_empty:
        return []
    west, _, east, _ = area.bounds
    souths: dict[tuple[float, float, float], float] = {}  # of each rectangle so far, by its west, east and north
    for low, high in _strips(area):
        across = shapely.LineString([(west - 1, (low + high) / 2), (east + 1, (low + high) / 2)])
        for part in shapely.get_parts(area.intersection(across)):
            if part.length > 0.01:
                left, right = round(part.bounds[0], 4), round(part.bounds[2], 4)
                souths[left, right, high] = souths.pop((left, right, low), low)
    return [(left, south, right, north) for (left, right, north), south in souths.items()]


def _strips(area: BaseGeometry) -> Iterator[tuple[float, float]]:
    """Yield the south and north of thin strips across an area, none of which spans a level side of it."""
    _, south, _, north = area.bounds
    step = max(min(_STRIP, (north - south) / 6), (north - south) / _MOST_STRIPS)
    level = [start[1] for start, end in segments_of(area.boundary) if abs(start[1] - end[1]) < 1e-6]
    for bottom, top in pairwise(sorted({round(y, 4) for y in (south, north, *level)})):
        yield from pairwise(np.linspace(bottom, top, math.ceil((top - bottom) / step) + 1).tolist())


def blocks_in(area: BaseGeometry, like: Block, origin: Point = (0.0, 0.0)) -> Iterator[Block]:
    """Fill an area with blocks like this one. The area is turned by the block's angle, and moved to `origin`."""
    for west, south, east, north in rectangles(area):
        x, y = (turned(((west + east) / 2, (south + north) / 2), like.angle) + origin).tolist()
        yield replace(like, at=(x, y), size=(east - west, north - south))


def blocks_of(piece: Piece, like: Block, area: BaseGeometry | None = None) -> Iterator[Block]:
    """Fill a piece's footprint with blocks, or else an `area` in the piece's own frame."""
    assert piece.at
    own = piece.form.core.buffer(piece.form.radius) if piece.form.diameter else piece.form.core
    return blocks_in(own if area is None else area, replace(like, angle=piece.angle), piece.at)


def block_named(piece: Piece, height: float, colour: str, foot: float = 0.0) -> Block:
    """Make one block as large as a piece, named by its id and then by what it is."""
    width, depth = piece.form.extent.tolist()
    x, y = piece.pose.middles[0].tolist() if piece.at else (0.0, 0.0)
    name = f"{piece.id} {piece.name or piece.kind}"
    return Block(name, (x, y) if piece.at else None, (width, depth), height, colour, foot, piece.angle)


def loose_block(piece: Piece, height: float, colour: str, foot: float = 0.0, note: str = "") -> Block:
    """Make the block of a piece that players move. Its note is its value, unless another is given."""
    note = note or ("" if piece.value is None else str(piece.value))
    return replace(block_named(piece, height, colour, foot), locked=False, note=note)


def block_along(line: Segment, like: Block) -> Block:
    """Lay a block along a line. It keeps the second of its sides."""
    (x0, y0), (x1, y1) = line
    angle = math.degrees(math.atan2(y1 - y0, x1 - x0))
    return replace(like, at=((x0 + x1) / 2, (y0 + y1) / 2), size=(math.dist(*line), like.size[1]), angle=angle)


def segments_of(lines: BaseGeometry) -> Iterator[Segment]:
    """Yield the straight lengths of any lines."""
    for line in shapely.get_parts(shapely.get_parts(lines)):
        yield from pairwise(line.coords)
