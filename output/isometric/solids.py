"""Each piece as faces. A top bears the piece's symbol from the map, so the map's key serves for both."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ...constraints.model.pieces import Piece
from ...constraints.model.table import Table, fittings, headroom
from ...geometry.shapes import Floats, turned
from ..drawing.palette import INK, Style, livery_of, shaded
from ..map.nature_symbols import NATURE_FILLS
from ..map.piece_symbols import Stroke, Symbol, token_symbol
from ..map.terrain_symbols import DECK, FLOOR, fitting_strokes, floor_symbol, terrain_symbol
from .faces import Camera, Face

_EDGE = 0.22  # mm
# Inches: the thickness of a base or a token, of a floor, and of a crane's beams; and what keeps a mat off the table.
_BASE, _SLAB, _BEAM, _FILM = 0.12, 0.15, 0.35, 0.002
_SIDES = {"walkway": DECK, "ladder": "#fbf3dc", "floats": "#aeb8c0", "open": "#e3c86a", "crossable": "#f2f2f2"}
_BOX, _WALL = "#d9cfbd", "#c9ccd1"
_RUNGS, _RIBS = 0.4, 0.5  # inches apart

_Details = Callable[[Floats, Floats], tuple[Stroke, ...]]  # what is drawn on the wall between two points


def faces_of(piece: Piece, table: Table, camera: Camera, face_down: bool) -> list[Face]:
    """List the faces of a piece that are turned to the eye."""
    foot = table.foot(piece)
    if piece.kind == "model":
        return list(_model(piece, foot, table, camera))
    if not piece.is_a("terrain"):
        return list(_token(piece, table.game.kinds[piece.kind].drawn, foot, camera, face_down))
    return list(_terrain(piece, foot, table, camera))


def _model(piece: Piece, foot: float, table: Table, camera: Camera) -> Iterator[Face]:
    """Make a base, and on it a figure that faces the eye and is as tall as the room that it needs."""
    livery, base = livery_of(piece.side, table.scenario.roles), piece.shape.polygon
    style = Style(livery.fill, INK, _EDGE)
    yield Face(piece.id, camera.flat(base, foot + _BASE), (0, 0, foot + _BASE), style)
    middle, half = np.array(base.centroid.coords[0]), 0.28 * float(piece.form.extent.min()) * np.array([1, -1])
    low, high = foot + _BASE, foot + max(headroom(piece, table), 3 * _BASE)
    turns = np.linspace(0, np.pi, 9)
    head = np.stack([0.5 + np.cos(turns) / 2, high - (1 - np.sin(turns)) * (high - low) / 3], axis=1)
    figure = camera.upright(middle - half, middle + half, [(0, low), (1, low), *head])
    plane = camera.wall_plane(middle - half, middle + half)
    yield Face(piece.id, shapely.Polygon(figure), plane, style, lettering=livery.lettering)


def _token(piece: Piece, look: str, foot: float, camera: Camera, face_down: bool) -> Iterator[Face]:
    symbol = token_symbol(look, (0, 0), 0, face_down, camera.plan(piece.shape.polygon))
    style = Style(symbol.strokes[0][1].fill, INK, _EDGE)
    top = camera.laid(symbol.face, foot + _BASE)
    yield Face(piece.id, top, (0, 0, foot + _BASE), style, lettering=symbol.lettering)


def _terrain(piece: Piece, foot: float, table: Table, camera: Camera) -> Iterator[Face]:
    ground = piece.shape.polygon.simplify(0.08 / camera.scale)
    look = table.game.kinds[piece.kind].drawn
    is_box = piece.is_a("doors") and look != "building"
    colour = next((colour for trait, colour in _SIDES.items() if piece.is_a(trait)), _BOX if is_box else _WALL)
    symbol = terrain_symbol(look, piece.traits, camera.plan(ground), piece.angle)
    parts = [stroke for _, part in fittings(piece, table) for stroke in fitting_strokes(camera.plan(part))]
    symbol, top = replace(symbol, strokes=(*symbol.strokes, *parts)), foot + piece.height
    if piece.is_water or piece.is_a("area") or piece.height == 0:
        yield _top(piece, symbol, foot + _FILM * (1 if piece.is_water else 2), camera)
    elif piece.is_a("open"):
        yield from _gantry(piece, ground, foot, top, camera, colour)
    else:
        details = partial(_wall_details, piece, is_box, foot, camera)
        yield from _sides(piece, ground, foot, top, camera, NATURE_FILLS.get(look, colour), details)
        yield _top(piece, symbol, top, camera)
    for floor in piece.floors if piece.form.wall else ():
        slab = piece.floor_shape.polygon.difference(ground.buffer(1e-6, join_style="mitre"))
        yield from _sides(piece, slab, foot + max(floor - _SLAB, 0), foot + floor, camera, FLOOR)
        yield _top(piece, floor_symbol(camera.plan(slab), piece.angle, solid=True), foot + floor, camera)


def _gantry(piece: Piece, ground: BaseGeometry, foot: float, top: float, camera: Camera, colour: str) -> Iterator[Face]:
    """Make a frame on legs, as things may stand under it."""
    inner = ground.buffer(-_BEAM, join_style="mitre")
    frame, under = ground.difference(inner), max(top - _BEAM, foot)
    for corner in shapely.get_coordinates(ground.minimum_rotated_rectangle)[:4]:
        leg = frame.intersection(shapely.Point(corner).buffer(_BEAM * 1.4, cap_style="square"))
        yield from _sides(piece, leg, foot, under, camera, colour)
    yield from _sides(piece, frame, under, top, camera, colour)
    yield Face(piece.id, camera.flat(frame, top), (0, 0, top), Style(colour, INK, _EDGE), lettering=INK)


def _top(piece: Piece, symbol: Symbol, height: float, camera: Camera) -> Face:
    details = tuple((camera.laid(geometry, height), style) for geometry, style in symbol.strokes)
    fill = next((style.fill for _, style in symbol.strokes if style.fill), None)
    outline = camera.laid(symbol.extent, height)
    return Face(piece.id, outline, (0, 0, height), Style(fill, INK, _EDGE), details, symbol.lettering, symbol.plate)


def _sides(
    piece: Piece,
    ground: BaseGeometry,
    low: float,
    high: float,
    camera: Camera,
    colour: str,
    details_on: _Details | None = None,
) -> Iterator[Face]:
    """Make a wall on each side of the ground that is turned to the eye. Those that face west are the darkest."""
    areas = [part for part in shapely.get_parts(ground) if part.area] if high - low > _FILM else []
    for ring in shapely.get_rings(shapely.orient_polygons(areas)) if areas else ():
        points = shapely.get_coordinates(ring)
        for start, end in pairwise(points):
            (east, north), length = end - start, float(np.hypot(*(end - start)))
            if east - north < 0.01 / camera.scale:
                continue
            fill = shaded(colour, 0.83 + 0.08 * (east + north) / length)
            outline = shapely.Polygon(camera.upright(start, end, [(0, low), (1, low), (1, high), (0, high)]))
            style = Style(fill, shaded(fill, 0.9) if piece.form.diameter else INK, _EDGE)
            details = details_on(start, end) if details_on else ()
            yield Face(piece.id, outline, camera.wall_plane(start, end), style, details, INK, fill if details else None)


def _wall_details(
    piece: Piece, is_box: bool, foot: float, camera: Camera, start: Floats, end: Floats
) -> tuple[Stroke, ...]:
    """Draw a ladder's rungs, the line of each floor, a container's ribs, and doors."""
    length, top = float(np.hypot(*(end - start))), foot + piece.height
    is_front = piece.is_a("doors") and float(turned(end - start, -piece.angle)[1]) > 0.99 * length
    heights = np.arange(_RUNGS, piece.height - _FILM, _RUNGS) if piece.is_a("ladder") else np.array(piece.floors)
    lines = [[(0.0, foot + height), (1.0, foot + height)] for height in heights] if not piece.form.wall else []
    style = Style(None, INK, 0.16)
    if is_box:
        shares = [0.3, 0.5, 0.7] if is_front else np.linspace(0, 1, int(min(length / _RIBS, 40)) + 1)[1:-1].tolist()
        lines += [[(share, foot), (share, top)] for share in shares]
        style = Style(None, INK, 0.4) if is_front else Style(None, "#8d8370", 0.12)
    strokes: list[Stroke] = [(camera.wall_lines(start, end, lines), style)] if lines else []
    if is_front and not is_box:
        half, lintel = min(0.6 / length, 0.35), foot + min(1.6, 0.8 * piece.height)
        door = [(0.5 - half, foot), (0.5 + half, foot), (0.5 + half, lintel), (0.5 - half, lintel)]
        strokes.append((shapely.Polygon(camera.upright(start, end, door)), Style(INK)))
    return tuple(strokes)
