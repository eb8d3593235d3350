"""The map of a table to scale, where each piece lies on it, and the report's sight drawn over it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import shapely
from shapely.affinity import affine_transform
from shapely.geometry.base import BaseGeometry

from ...constraints.model.pieces import Piece
from ...constraints.model.setup import Setup
from ...constraints.report import TableMetrics
from ...constraints.tape_figures import Placing
from ...constraints.views import View, project
from ...geometry.shapes import Point
from ...geometry.zones import Board
from ..drawing.canvas import Canvas
from ..drawing.labels import Labels
from ..drawing.palette import INK, PAPER, STREET, Style, hatching, livery_of, regular, star
from ..pages.layout import MM_PER_INCH, Box, Page, paper_called
from .decorations import draw_grid, draw_rulers, draw_stamp
from .ground import (
    draw_borders,
    draw_next_ground,
    draw_tints,
    label_ground,
    label_offers,
    marked_ground_of,
    offers_of,
    street_ground,
)
from .pieces import draw_models_and_tokens, draw_terrain, drawn_pieces, label_pieces, obstacles
from .zones import MarkedGround

_MARK = 0.55
_HALO = 0.92


_RULER, _RIM = 7.0, 2.5


SHADING_KEY = (
    "Ground that a side's zone can see is tinted and lined as that zone is, and white ground is hidden from every "
    "zone. The heavy dashed line is the longest lane. The star marks the best view."
)
_LINE_SPACING = 2.4


def draw_map(
    canvas: Canvas, view: View, ground: MarkedGround, placed: Sequence[Placing], page: Page, stamp: bool = True
) -> list[Piece]:
    """Draw the map from the ground up, and return the pieces that could not be labelled."""
    table = view.table
    pieces = drawn_pieces(table, page)
    draw_tints(canvas, ground, table, page)
    draw_terrain(canvas, [drawn for drawn in pieces if drawn.is_backdrop])
    if stamp and not view.legal:
        draw_stamp(canvas, page)
    draw_grid(canvas, table, page)
    draw_borders(canvas, ground, table, page)
    draw_rulers(canvas, table, page)
    draw_terrain(canvas, [drawn for drawn in pieces if not drawn.is_backdrop])
    draw_next_ground(canvas, view, offers := offers_of(view), page)
    marks = _draw_marks(canvas, placed, page)
    draw_models_and_tokens(canvas, pieces)  # over the marks, which would hide their ids
    labels = Labels(page.board.outline)
    unlabelled = label_pieces(labels, pieces, table, marks)
    small, terrain = obstacles(pieces)
    label_ground(labels, ground, table, page, small + terrain + marks)
    label_offers(labels, offers, page, small + terrain + marks)
    labels.draw(canvas)
    return unlabelled


def _draw_marks(canvas: Canvas, placed: Sequence[Placing], page: Page) -> list[BaseGeometry]:
    """Mark the corners that the tape figures lead to, and return the room that the marks take."""
    corners = [(placing.ring, "ring") for placing in placed if placing.ring]
    corners += [(placing.dot, "dot") for placing in placed if not (placing.piece.form.diameter or placing.is_centred)]
    halos, window = [], page.board.outline.buffer(1)
    for corner, role in corners:
        at = page.point(corner)
        if window.intersects(halo := regular(at, _HALO, 16)):
            halos.append(halo)
            canvas.draw(halo, Style(PAPER))
            canvas.draw(regular(at, _MARK, 16), Style(INK if role == "dot" else PAPER, INK, 0.25), role)
    return halos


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


def draw_sight(canvas: Canvas, metrics: TableMetrics, frame: Frame) -> None:
    for side, zone in metrics.deployment.zones.items():
        livery = livery_of(side, metrics.table.scenario.roles)
        if not (seen := frame.placed(metrics.sight.seen_from(side).difference(zone))).is_empty:
            canvas.draw(seen, Style(livery.tint, opacity=0.16), "seen")
            canvas.draw(hatching(seen, livery.hatch, _LINE_SPACING), Style(stroke=livery.lines, width=0.15))
    if lane := metrics.sight.longest_lane:
        line = frame.placed(shapely.LineString([lane.start, lane.end]))
        canvas.draw(line, Style(stroke=INK, width=0.8, dash=(3.0, 1.5)), "longest-lane")
    if view := metrics.sight.best_view:
        canvas.draw(star(frame.point(view.at), 1.1, 2.6, 5), Style(PAPER, INK, 0.35), "best-view")
