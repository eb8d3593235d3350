"""The map of any game alone, without its page, and where each piece lies on it. For drawing over it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from shapely.affinity import affine_transform
from shapely.geometry.base import BaseGeometry

from ...constraints.model.pieces import Piece
from ...constraints.model.setup import Setup
from ...constraints.views import project
from ...geometry.shapes import Point
from ...geometry.zones import Board
from ..drawing.canvas import Canvas
from ..drawing.palette import STREET, Style
from ..pages.layout import MM_PER_INCH, Box, Page, paper_called
from .ground import street_ground
from .next_ground import marked_ground_of
from .table import draw_map

_RULER, _RIM = 7.0, 2.5


@dataclass(frozen=True)
class Frame:
    """Where a board, or one floor of a building, lies on a canvas. `origin` is where its point (0, 0) is."""

    origin: Point
    scale: float  # millimetres to an inch or a square
    box: Box
    floor: int | None = None

    def point(self, at: Point) -> Point:
        return self.origin[0] + at[0] * self.scale, self.origin[1] - at[1] * self.scale

    def placed(self, geometry: BaseGeometry) -> BaseGeometry:
        return affine_transform(geometry, (self.scale, 0, 0, -self.scale, *self.origin))


@dataclass(frozen=True)
class DrawnBoard:
    """A map as it was drawn. `pieces` are as the viewer may know them, and `frame_of` has those that are shown."""

    frames: tuple[Frame, ...]
    pieces: Mapping[str, Piece]
    frame_of: Mapping[str, Frame]


def draw_open_table(canvas: Canvas, setup: Setup, viewer: str, box: Box) -> DrawnBoard:
    view = project(setup, viewer)
    page = page_in(box, view.table.board)
    canvas.draw(page.placed(street_ground(view)), Style(STREET), "street")
    draw_map(canvas, replace(view, due=None), marked_ground_of(view), (), page, stamp=False)
    return board_on(page, view.table.pieces)


def board_on(page: Page, pieces: Mapping[str, Piece]) -> DrawnBoard:
    """Describe a map of one frame, which is the page's board."""
    frame = Frame((page.board.left, page.board.bottom), page.scale, page.board)
    return DrawnBoard((frame,), pieces, {key: frame for key, piece in pieces.items() if piece.at})


def page_in(box: Box, board: Board) -> Page:
    """Make a page that has only its board, with room for the rulers."""
    scale = min((box.width - _RULER - _RIM) / board.width, (box.height - _RULER - _RIM) / board.height)
    left, top = box.left + _RULER + (box.width - _RULER - _RIM - board.width * scale) / 2, box.top + _RIM
    inner = Box(left, top, left + board.width * scale, top + board.height * scale)
    return Page(paper_called("a4"), (box.right, box.bottom), MM_PER_INCH / scale, box, inner, box, ())
