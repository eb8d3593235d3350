"""The pieces on the page, from the lowest to the highest: each one's shadow and symbol."""

from collections import Counter
from dataclasses import dataclass, replace

import shapely
from shapely.geometry.base import BaseGeometry

from ...constraints.model.pieces import Piece
from ...constraints.model.table import Table, fittings
from ..drawing.artwork import Brush
from ..drawing.canvas import Canvas
from ..drawing.palette import areas_of
from ..pages.layout import Page
from .piece_symbols import Symbol, face_down_ids, small_symbol
from .terrain_symbols import cast_shadow, fitting_strokes, floor_symbol, make_terrain_symbol

_HIGHEST_FOOT = 2.5  # inches that lengthen a raised piece's shadow, which mostly falls on the roof beneath it
_OVERHANG = 1.5  # of a piece that hangs over the rim, this much is drawn
_STACK_SHIFT = 0.8


@dataclass(frozen=True)
class DrawnPiece:
    piece: Piece
    symbol: Symbol
    fittings: tuple[tuple[str, BaseGeometry], ...] = ()
    value: str | None = None

    @property
    def is_small(self) -> bool:
        return not self.piece.is_a("terrain")

    @property
    def is_backdrop(self) -> bool:
        return self.piece.is_water


def drawn_pieces(table: Table, page: Page, rich: bool = False) -> list[DrawnPiece]:
    """Make each piece's symbol, in the order of drawing: water, terrain from the lowest, tokens, then models.

    `rich` is the strength of a mat.
    """

    def height(piece: Piece) -> tuple[object, ...]:
        # A floor is drawn over what stands under it.
        lowest_floor = min(piece.floors, default=0.0) if piece.form.wall else 0.0
        raised = table.foot(piece) + lowest_floor, len(table.beneath(piece))
        return not piece.is_water, not piece.is_a("terrain"), piece.kind == "model", raised, not piece.is_a("open")

    window = page.board.outline.buffer(_OVERHANG, join_style="mitre")
    pieces, face_down = sorted(table.placed(), key=height), face_down_ids(table)
    stacks = Counter((piece.at, piece.is_a("token")) for piece in pieces if not piece.is_a("terrain"))
    outlines = [page.placed(piece.shape.polygon) for piece in pieces]
    rims = shapely.boundary([page.board.outline, *outlines])
    clutter = shapely.MultiLineString(shapely.get_parts(rims).tolist())
    shapely.prepare(clutter)
    drawn = []
    for piece, outline in zip(pieces, outlines, strict=True):
        if not window.covers(outline) and (seen := areas_of(outline.intersection(window))).area < outline.area:
            if seen.is_empty:
                continue
            outline = seen if piece.is_a("terrain") or outline.area > 4 * seen.area + 100 else outline
        if piece.is_a("terrain"):
            drawn.append(_drawn_terrain(piece, outline, table, page, rich))
            continue
        # The lower tokens of a stack, or models on other floors, peep out from under the top one.
        stacks[spot := (piece.at, piece.is_a("token"))] -= 1
        shift = _STACK_SHIFT * min(stacks[spot], 3)
        at = outline.centroid.x, outline.centroid.y + shift
        value = str(piece.value) if piece.value is not None else "?" if piece.id in face_down else None
        drawn.append(
            DrawnPiece(piece, small_symbol(piece, table, at, outline, piece.id in face_down, clutter), value=value)
        )
    return drawn


def _drawn_terrain(piece: Piece, outline: BaseGeometry, table: Table, page: Page, rich: bool) -> DrawnPiece:
    """Put a piece's symbol together: its shadow, its upper floor, its own drawing and its fittings."""
    symbol, window = make_terrain_symbol(piece, table.game, outline, page.scale, rich), page.board.outline
    if piece.floors and piece.form.wall:
        ground = areas_of(page.placed(piece.floor_shape.polygon).intersection(window))
        floor = floor_symbol(ground, piece.angle, page.scale, rich)
        symbol = replace(floor, strokes=(*floor.strokes, *symbol.strokes), face=areas_of(ground.difference(outline)))
    casts = not piece.is_a("open") and (rich or piece.is_a("solid") or piece.is_a("walkway")) and piece.height
    height = piece.height + min(table.foot(piece), _HIGHEST_FOOT)
    shadow = cast_shadow(symbol.extent, height, page.scale, rich) if casts else []
    parts = tuple((name, page.placed(ground).intersection(window)) for name, ground in fittings(piece, table))
    fitted = [stroke for _, part in parts for stroke in fitting_strokes(part, Brush(page.scale, rich), piece.angle)]
    strokes = *((shade.intersection(window), style) for shade, style in shadow), *symbol.strokes, *fitted
    return DrawnPiece(piece, replace(symbol, strokes=strokes), parts)


def draw_terrain(canvas: Canvas, pieces: list[DrawnPiece]) -> None:
    """Draw terrain, with the halos of the models that stand among it."""
    terrain, small = [d for d in pieces if not d.is_small], [d for d in pieces if d.is_small]
    for drawn in terrain:
        canvas.draw_all(drawn.symbol.strokes)
    canvas.draw_all(stroke for drawn in small for stroke in drawn.symbol.halo)


def draw_models_and_tokens(canvas: Canvas, pieces: list[DrawnPiece]) -> None:
    """Draw the small pieces, over the terrain."""
    canvas.draw_all(stroke for drawn in pieces if drawn.is_small for stroke in drawn.symbol.strokes)
