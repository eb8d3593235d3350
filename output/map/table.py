"""The map of a table, to scale."""

from collections.abc import Sequence

from shapely.geometry.base import BaseGeometry

from ...constraints.model.pieces import Piece
from ...constraints.tape_figures import Placing
from ...constraints.views import View
from ..drawing.canvas import Canvas
from ..drawing.labels import Labels
from ..drawing.palette import INK, PAPER, Style
from ..drawing.primitives import regular
from ..pages.layout import Page
from .decorations import draw_grid, draw_rulers, draw_stamp
from .ground import draw_borders, draw_tints, label_ground
from .next_ground import draw_next_ground, label_offers, offers_of
from .pieces import draw_models_and_tokens, draw_terrain, drawn_pieces, label_pieces, obstacles
from .zones import MarkedGround

_MARK = 0.55
_HALO = 0.92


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
