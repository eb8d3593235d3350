"""The scene of a game on an open table."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import partial
from itertools import product

import shapely
from shapely.geometry.base import BaseGeometry

from ...constraints.model.pieces import Piece
from ...constraints.model.table import Table
from ...constraints.views import View
from ...geometry.lengths import EPSILON, INCHES_PER
from ...geometry.shapes import Point, turned
from ..drawing.labels import Labels
from ..drawing.palette import INK, SOFT_INK, areas_of, livery_of
from ..map.ground import PLACE_TINT, draw_borders, draw_ground, label_ground, marked_ground_of
from ..map.lettering import label_pieces
from ..map.pieces import colour_of, draw_models_and_tokens, draw_terrain, drawn_pieces
from ..map.zones import MarkedGround
from . import scene
from .scene import LABELS, LINES, MAT, TOKENS, ZONES, Block, CutOut, Floor, Picture, Scene, Segment

_METRIC_SQUARE = 2.5  # cm
_THIN = 0.3  # of a square. A thinner piece is a wall along its middle, as Foundry would bend its outline
_WIDEST_DOOR, _DOOR = 3.0, 1.5  # a front up to the first is all door, as a container's is; a wider has the second
_SLAB, _LEG = 0.1, 0.25
_TOKENS = "#ffe94d", "#2b2b2b"  # face up, and face down


def open_table_scene(view: View, figures: bool) -> Scene:
    """Make a view's scene. Its zones are those that hold wherever the models stand, with no range bands."""
    models = [piece for piece in view.table.pieces.values() if piece.kind == "model"]
    bare, board = view.table.lifting(model.id for model in models), view.table.board
    ground, table = replace(marked_ground_of(replace(view, table=bare)), borders={}), view.table if figures else bare
    square = _METRIC_SQUARE * INCHES_PER["cm"] if table.game.units == "cm" else 1.0
    bounds = (0.0, 0.0, board.width, board.height)
    blocking = [_walls_and_door(piece, square) for piece in table.placed() if _blocks_sight(piece, table)]
    walls = [lines.intersection(board.outline) for lines, _ in blocking]
    doors = [door for _, door in blocking if door]
    blocks = [*_zone_blocks(ground, table), *_piece_blocks(table, figures)]
    floor = Floor(0, "", bounds, partial(_paint, replace(view, table=table), ground, square), walls, doors, blocks)
    tokens = [*_cut_outs(table), *(scene.figure_token(model, table.scenario.roles) for model in models if figures)]
    return Scene(table.scenario.name, view.viewer, bounds, [floor], tokens, square)


def _paint(view: View, ground: MarkedGround, square: float, layers: Collection[str]) -> Picture:
    picture = Picture(view.table.board.outline.bounds, square)
    table, frame = view.table, picture.frame
    every = drawn_pieces(table, frame, view.streets, rich=True)
    pieces = [drawn for drawn in every if TOKENS in layers or not drawn.is_small or drawn.piece.kind == "model"]
    draw_ground(picture, view, ground.zones if ZONES in layers else {}, frame, rich=True)
    draw_terrain(picture, [drawn for drawn in pieces if drawn.piece.is_water])
    if LINES in layers:
        picture.draw_grid()
    if ZONES in layers:
        draw_borders(picture, ground, table, frame, rich=True)
    draw_terrain(picture, [drawn for drawn in pieces if not drawn.piece.is_water])
    for at in sorted({drawn.piece.at for drawn in every if drawn.piece.at and drawn.piece.is_a("token")}):
        if ZONES in layers and TOKENS not in layers:
            picture.mark_start(at)
    draw_models_and_tokens(picture, pieces)
    labels = Labels(frame.box.outline)
    label_pieces(labels, [drawn for drawn in pieces if drawn.is_small or LABELS in layers], table, [])
    if ZONES in layers:  # a zone or a place means nothing without its name
        label_ground(labels, ground, table, frame, [one.symbol.extent for one in every if not one.piece.is_water])
    labels.draw(picture)
    return picture


def _blocks_sight(piece: Piece, table: Table) -> bool:
    """Whether it is solid at the height of the eyes of a model on the ground."""
    eye = table.measures.get("eye", scene.FIGURE_HEIGHT)
    return piece.is_a("solid") and table.foot(piece) < eye < table.top(piece) + EPSILON


def _on_table(piece: Piece, *points: Point) -> list[Point]:
    return [(x, y) for x, y in (turned(points, piece.angle) + piece.pose.at[0]).tolist()]


def _walls_and_door(piece: Piece, square: float) -> tuple[BaseGeometry, Segment | None]:
    """Return a piece's walls, and any door in the middle of its front."""
    size, wall = piece.form.size, piece.form.wall
    if not size:
        return piece.shape.polygon.simplify(0.02).boundary, None
    x, y, door = size[0] / 2, size[1] / 2, None
    if wall:
        points = _on_table(piece, (size[0], wall / 2), (wall / 2, wall / 2), (wall / 2, size[1]))
    elif min(size) < _THIN * square:
        points = _on_table(piece, *(((-x, 0), (x, 0)) if x >= y else ((0, -y), (0, y))))
    elif piece.is_a("doors"):
        half = y if size[1] <= _WIDEST_DOOR else _DOOR / 2
        points = _on_table(piece, (x, half), (x, y), (-x, y), (-x, -y), (x, -y), (x, -half))
        door = points[-1], points[0]
    else:
        points = _on_table(piece, (x, -y), (x, y), (-x, y), (-x, -y), (x, -y))
    return shapely.LineString(points), door


def _zone_blocks(ground: MarkedGround, table: Table) -> Iterator[Block]:
    mats = [(f"{side} zone", zone, livery_of(side, table.scenario.roles).lines) for side, zone in ground.zones.items()]
    mats += [(place.name, areas_of(place.ground), SOFT_INK if place.barred else PLACE_TINT) for place in ground.places]
    # Each lies a little higher than the last, or those that overlap would flicker.
    for layer, (name, area, colour) in enumerate(mats, 1):
        yield from scene.blocks_in(area, Block(name, None, (0, 0), MAT + layer * 0.004, colour))


def _piece_blocks(table: Table, figures: bool) -> Iterator[Block]:
    stacked = Counter[Point | None]()
    for piece in table.pieces.values():
        foot = table.foot(piece) if piece.at else 0.0
        if piece.kind == "model":
            if figures:
                colour = livery_of(piece.side, table.scenario.roles).tint
                yield scene.loose_block(piece, scene.FIGURE_HEIGHT, colour, foot)
        elif not piece.is_a("terrain"):
            foot += scene.TOKEN_HEIGHT * stacked[piece.at] if piece.at else 0.0
            stacked[piece.at] += 1
            yield scene.loose_block(piece, scene.TOKEN_HEIGHT, _TOKENS[table.is_face_down(piece)], foot)
        elif piece.at:
            yield from _terrain_blocks(piece, foot, colour_of(piece, table.game))
        else:
            yield scene.loose_block(piece, max(piece.height, MAT), colour_of(piece, table.game))


def _terrain_blocks(piece: Piece, foot: float, colour: str) -> Iterator[Block]:
    whole = scene.block_named(piece, max(piece.height, MAT), colour, foot)
    if piece.is_water or piece.is_a("area"):
        yield from scene.blocks_of(piece, replace(whole, height=MAT if piece.is_water else 2 * MAT))
    elif piece.is_a("open") and piece.height > _SLAB:  # things may stand under it, so it is a deck on legs
        yield from scene.blocks_of(piece, replace(whole, foot=foot + piece.height - _SLAB, height=_SLAB))
        west, south, east, north = piece.form.core.bounds
        for x, y in product((west, east - _LEG), (south, north - _LEG)):
            yield from scene.blocks_of(piece, whole, shapely.box(x, y, x + _LEG, y + _LEG))
    else:
        yield from scene.blocks_of(piece, whole)
    for level, height in enumerate(piece.floors if piece.form.wall else (), 1):
        slab = replace(whole, name=f"{whole.name}, floor {level}", foot=foot + height - _SLAB, height=_SLAB)
        yield from scene.blocks_of(piece, slab, piece.form.core.envelope.difference(piece.form.core))


def _cut_outs(table: Table) -> Iterator[CutOut]:
    """Yield the tokens of each kind. Those that lie face down, or are yet to be placed, are the scenario's set."""
    for name, kind in table.game.kinds.items():
        if "token" not in kind.traits:
            continue
        pieces = [piece for piece in table.pieces.values() if piece.kind == name]
        steps = [step for step in table.scenario.setup if name in step.kind]
        number = sum(step.count if isinstance(step.count, int) else 1 for step in steps)
        values = [str(value) for step in steps for value in step.values]
        face_down = any(map(table.is_face_down, pieces))
        if face_down or len(pieces) < number or (values and any(piece.value is None for piece in pieces)):
            faces = values + [""] * (max(number, len(pieces)) - len(values))
        else:
            faces = [piece.id if piece.value is None else str(piece.value) for piece in pieces]
        usual = table.measures[kind.diameter] if kind.diameter else 1.0
        diameter = max((float(piece.form.extent.max()) for piece in pieces), default=usual)
        is_hidden = face_down or bool(values)
        yield from (CutOut(face, name.replace("-", " "), diameter, scene.GOLD, INK, is_hidden) for face in faces)
