"""The pieces on the page, from the lowest to the highest: each one's shadow, symbol, height and label."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace

import numpy as np
import shapely
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from ...constraints.model.pieces import Piece
from ...constraints.model.table import Table, fittings, surfaces
from ..drawing.artwork import Brush
from ..drawing.canvas import Canvas, shorten_middle, width_of
from ..drawing.labels import Labels, Text, upright
from ..drawing.palette import PAPER, SOFT_INK, areas_of
from ..pages.layout import Page
from .piece_symbols import Symbol, face_down_ids, small_symbol
from .terrain_symbols import cast_shadow, fitting_strokes, floor_symbol, make_terrain_symbol

UP = "\N{UPWARDS ARROW}"

_SIZES = (2.9, 2.6, 2.3, 2.05, 1.85)
_BESIDE = 2.3
_WIDEST = 28.0
_OVERHANG = 1.5  # of a piece that hangs over the rim, this much is drawn
_STACK_SHIFT = 0.8
_BURIED = 6  # under more pieces than this, with ground to cover it thrice, terrain has no room for its id


def height_figures(table: Table) -> dict[str, list[str]]:
    """Word the heights above the table of each piece's surfaces, and of each model that stands on one.

    A piece has one or more wordings, the fullest first.
    """
    heights = defaultdict[str, list[float]](list)
    for surface in surfaces(table):
        heights[surface.piece.id].append(surface.height)
    for piece in table.placed():
        if piece.kind == "model" and (foot := table.foot(piece)):
            heights[piece.id].append(foot)
    return {key: _wordings(table.pieces[key], levels, table) for key, levels in heights.items()}


def _wordings(piece: Piece, heights: list[float], table: Table) -> list[str]:
    figures = [UP + table.length(height).removesuffix(f" {table.units}") for height in heights]
    stacked = f" on {piece.on_top_of[0]}" if piece.is_a("solid") and len(piece.on_top_of) == 1 else ""
    return list(dict.fromkeys([" ".join(figures) + stacked, " ".join(figures), figures[-1]]))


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
    shadow = cast_shadow(outline, table.top(piece), page.scale, rich) if casts else []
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


def obstacles(pieces: list[DrawnPiece]) -> tuple[list[BaseGeometry], list[BaseGeometry]]:
    """Return what text must never cover, and the terrain that it had better not."""
    rings = [ground.buffer(1.3) for d in pieces for _, ground in d.fittings if not ground.area and not ground.is_empty]
    small = [drawn.symbol.extent for drawn in pieces if drawn.is_small]
    terrain = [d.symbol.extent for d in pieces if not d.is_small and not d.is_backdrop]
    # There is room to write on a deck, but not across its rail.
    return small + rings, [shape.boundary if shape.area > 2000 else shape for shape in terrain]


def label_pieces(labels: Labels, pieces: list[DrawnPiece], table: Table, marks: list[BaseGeometry]) -> list[Piece]:
    """Label the pieces, and return those for whose whole id there was no room."""
    avoid, shun = obstacles(pieces)
    avoid += marks
    faces = [drawn.symbol.face if drawn.is_small else drawn.symbol.extent for drawn in pieces]
    outside: list[tuple[DrawnPiece, str]] = []
    for index, drawn in reversed(list(enumerate(pieces))):
        name = shorten_middle(drawn.piece.id, _BESIDE, _WIDEST, bold=True)
        if not drawn.is_small:
            # What stands under a floor shows through it, so the floor's id keeps off that too.
            under = _meeting(drawn.symbol.face, faces[:index]) if drawn.piece.floors and drawn.piece.form.wall else []
            under = [face for face in under if face.area < drawn.symbol.face.area / 2]
            if not _on_terrain(labels, drawn, name, [*faces[index + 1 :], *under, *avoid], table):
                outside.append((drawn, name))
        elif drawn.value is None:
            if not _on_face(labels, drawn, Text(name, 0), faces[index + 1 :]):
                outside.append((drawn, name))
        elif _on_face(labels, drawn, Text(drawn.value, 0, role="value"), faces[index + 1 :]):
            outside.append((drawn, name))
        else:
            outside.append((drawn, f"{name} ({shorten_middle(drawn.value, _BESIDE, _WIDEST / 2, bold=True)})"))
    shown = {drawn.piece.id for drawn in pieces if width_of(drawn.piece.id, _BESIDE, bold=True) <= _WIDEST}
    for drawn, name in sorted(outside, key=lambda pair: len(pair[1]) > 8):  # a long id walls in its neighbours
        if not labels.beside(Text(name, _BESIDE, plate=PAPER), drawn.symbol.extent, avoid, shun):
            shown.discard(drawn.piece.id)
    for index, drawn in enumerate(pieces):
        for name, ground in drawn.fittings:
            caption = Text(name, 2.0, SOFT_INK, bold=False, role="caption")
            labels.inside(caption, ground, [*faces[index + 1 :], *avoid], (0.0, -90.0))
    _label_heights(labels, pieces, table, faces, (avoid, shun))
    return [piece for piece in table.placed() if piece.id not in shown]


def _label_heights(
    labels: Labels,
    pieces: list[DrawnPiece],
    table: Table,
    faces: list[BaseGeometry],
    around: tuple[list[BaseGeometry], list[BaseGeometry]],
) -> None:
    """Write heights where there is room: on a roof, floor or walkway, and beside a model that stands on one."""
    wordings, shapes = height_figures(table), [*faces, *around[0]]
    tree = shapely.STRtree(shapes)
    for index, drawn in ((index, drawn) for index, drawn in enumerate(pieces) if drawn.piece.id in wordings):
        symbol, words = drawn.symbol, wordings[drawn.piece.id]
        if drawn.is_small:
            labels.beside(Text(words[0], 2.1, plate=PAPER, role="height"), symbol.extent, *around)
            continue
        above = [shapes[other] for other in tree.query(symbol.face, "intersects").tolist() if other > index]
        below_id = translate(symbol.face.centroid, 0, 2.7)
        texts = (Text(one, 2.3, symbol.lettering, bold=False, plate=symbol.plate, role="height") for one in words)
        if len(above) <= 2 * _BURIED:
            any(labels.inside(text, symbol.face, above, (0.0, -90.0), below_id) for text in texts)


def _meeting(face: BaseGeometry, shapes: list[BaseGeometry]) -> list[BaseGeometry]:
    shapely.prepare(face)
    return [shapes[index] for index in np.flatnonzero(shapely.intersects(face, shapes))]


def _on_face(labels: Labels, drawn: DrawnPiece, text: Text, above: list[BaseGeometry]) -> bool:
    face = drawn.symbol.face
    largest = 0.68 * face.area**0.5
    sizes = [size for size in _SIZES if size <= max(largest, _SIZES[-1])]
    near = _meeting(face, above)
    return any(labels.centred(replace(text, size=size, colour=drawn.symbol.lettering), face, near) for size in sizes)


def _on_terrain(labels: Labels, drawn: DrawnPiece, name: str, above: list[BaseGeometry], table: Table) -> bool:
    symbol, piece = drawn.symbol, drawn.piece
    if 2 * symbol.face.area / max(symbol.face.length, 1e-9) < 1.9:
        return False  # too thin to write on
    above = [*above, *(ground for _, ground in drawn.fittings if ground.area)]
    angles = list(dict.fromkeys([0.0, *upright([-piece.angle, 90 - piece.angle]).tolist()]))
    above = _meeting(symbol.face, above)
    if len(above) > _BURIED and shapely.area(above).sum() > _BURIED * symbol.face.area / 2:
        return False
    # An id that hugs a marker would seem to be the marker's.
    roomy = [shape.buffer(0.7, quad_segs=1) for shape in above]
    large, small = (Text(name, size, symbol.lettering, plate=symbol.plate) for size in (2.6, 2.1))
    tries = ((large, roomy), (large, above), (small, above))
    if not any(labels.inside(text, symbol.face, keep_off, angles) for text, keep_off in tries):
        return False
    parts = [table.scenario.groups[group].called for group, ids in table.groups.items() if piece.id in ids]
    if (called := piece.name or next(iter(parts), piece.side)) and called != piece.kind:
        caption = Text(called, 2.1, symbol.lettering, bold=False, plate=symbol.plate, role="caption")
        labels.inside(caption, symbol.face, above, near=translate(labels.boxes()[-1], 0, 2.9))
    return True
