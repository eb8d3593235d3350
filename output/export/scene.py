"""What one viewer may know of a table, in terms that every game and export share: pictures, walls and blocks.

Lengths are in inches. Any part of a picture can be drawn again at any scale.
"""

import math
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
import shapely
from shapely.affinity import affine_transform
from shapely.geometry.base import BaseGeometry

from ...constraints.model.pieces import Piece
from ...constraints.views import PUBLIC
from ...geometry.shapes import Point, turned
from ..drawing.canvas import Canvas, Lettering, width_of
from ..drawing.palette import INK, PAPER, Style, areas_of, grid_lines, livery_of, regular
from ..pages.layout import Bounds, Box, Frame

SQUARE = 9.0  # mm to a grid square. Near a sheet's scale, for which the symbols and the lettering are sized
LAYERS = ZONES, TOKENS, LABELS, LINES = "zones", "tokens", "labels", "grid"  # what may lie over ground and terrain
_GRID = Style(None, INK, 0.16, opacity=0.35)
_START = (Style(None, INK, 0.6, opacity=0.3), Style(None, "#ffe94d", 0.35, opacity=0.8))

Segment = tuple[Point, Point]

GOLD = "#f2c230"
MAT, TOKEN_HEIGHT, FIGURE_HEIGHT = 0.02, 0.1, 1.25
_STRIP = 0.5  # a curved or slanted side is built in steps of this much
_MOST_STRIPS = 100


class Picture(Canvas):
    """A picture of the ground within some bounds and nothing more, in which a grid square is `SQUARE` across."""

    def __init__(self, bounds: Bounds, square: float = 1.0, floor: int | None = None) -> None:
        (west, south, east, north), scale = bounds, SQUARE / square
        super().__init__((east - west) * scale, (north - south) * scale, "", clear=True)
        self.frame = Frame((-west * scale, north * scale), scale, Box(0, 0, self.width, self.height), floor)

    def mark_start(self, at: Point) -> None:
        """Mark faintly where an objective starts, with the outline of the diamond that a sheet has for it."""
        self.draw_all(((regular(self.frame.point(at), SQUARE * 0.48, 4), style) for style in _START), "start")

    def draw_grid(self, style: Style = _GRID) -> None:
        xs, ys = (np.arange(SQUARE, side - 0.1, SQUARE) for side in (self.width, self.height))
        self.draw(grid_lines(self.frame.box.outline, xs, ys), style, "grid")

    def copy_to(self, canvas: Canvas, part: Box, corner: Point, zoom: float) -> None:
        """Draw the marks that reach a part of the picture, with that part's top left at `corner`. None is clipped."""
        window = part.outline.buffer(1, join_style="mitre")
        shapely.prepare(window)
        right, down = corner[0] - part.left * zoom, corner[1] - part.top * zoom
        for mark in self.marks:
            if isinstance(mark, Lettering):
                reach = width_of(mark.text, mark.size, bold=True) + mark.size
                if window.dwithin(shapely.Point(mark.at), reach):
                    at = mark.at[0] * zoom + right, mark.at[1] * zoom + down
                    canvas.marks.append(replace(mark, at=at, size=mark.size * zoom))
            elif window.intersects(mark.geometry.envelope):
                dash = tuple(length * zoom for length in mark.style.dash)
                style = replace(mark.style, width=mark.style.width * zoom, dash=dash)
                parts = shapely.get_parts(mark.geometry)  # the grain of the ground is one mark of thousands
                near = shapely.GeometryCollection(parts[shapely.intersects(window, parts)].tolist())
                canvas.draw(affine_transform(near, (zoom, 0, 0, zoom, right, down)), style, mark.role)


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
    """A token. Its `back` is what the other side may see, so it never follows from the `face`."""

    face: str
    back: str
    diameter: float
    colour: str = INK
    lettering: str = PAPER
    face_down: bool = False


def figure_token(piece: Piece, roles: tuple[str, ...]) -> CutOut:
    """Make the token that stands for a figure, in its side's colour."""
    colour = livery_of(piece.side, roles).dark
    return CutOut(piece.name or piece.id, piece.side or piece.kind, float(piece.form.extent.max()), colour)


@dataclass(frozen=True)
class Floor:
    """A floor of a building, or a whole open table. `paint` takes the layers that are wanted.

    `walls` block sight, and leave a gap for each of the shut `doors` and the `windows`.
    """

    number: int
    name: str
    bounds: Bounds
    paint: Callable[[Collection[str]], Picture]
    walls: Sequence[BaseGeometry] = ()
    doors: Sequence[Segment] = ()
    blocks: Sequence[Block] = ()
    windows: Sequence[Segment] = ()


@dataclass(frozen=True)
class Scene:
    """`bounds` hold every floor, so that their pictures line up. `square` is the side of a grid square."""

    name: str
    viewer: str
    bounds: Bounds
    floors: Sequence[Floor]
    cut_outs: Sequence[CutOut] = ()
    square: float = 1.0
    layers: Collection[str] = (ZONES,)
    pixels: int = 100  # to a square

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


def rectangles(area: BaseGeometry) -> list[Bounds]:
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
