"""How models, tokens and terrain look, and the order in which they are drawn, from the lowest to the highest.

The footprint that the rules measure is always outlined: in full where terrain is solid, and otherwise dashed.
"""

import re
import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ...constraints.model.game import Game, words_in
from ...constraints.model.pieces import GONK, LEADER, Piece
from ...constraints.model.setup import Street
from ...constraints.model.table import Table, fittings
from ...geometry.shapes import Point, turned
from ..drawing.artwork import Brush, Frames, read_artwork
from ..drawing.canvas import Canvas
from ..drawing.palette import INK, PAPER, SHADE, Livery, Stroke, Style, areas_of, livery_of, paled, regular, star
from ..pages.layout import Frame
from .surface import road_of

# For each look of a token: its radius against the piece's, its corners, its turn and its colour.
_TOKENS = {
    "plain": (1.22, 4, 0, "#ffe94d"),
    "square": (1.27, 4, 45, "#b8f0e6"),
    "pentagon": (1.18, 5, 0, "#f5c6e8"),
    "triangle": (1.6, 3, 0, "#d9f0a3"),
}
_SLANT, _HIGHEST = 0.07, 7.0  # a shadow's reach east and south for each inch of height, and the most inches that count
_SOFT_SHADOW = ((2.0, 0.07), (1.75, 0.1), (1.5, 0.2))  # on a mat: the reach and the opacity of each layer
_LEAST_SCALE = 4.5  # mm to an inch. On a smaller map the details keep their size, and there are fewer of them
_HIGHEST_FOOT = 2.5  # inches that lengthen a raised piece's shadow, which mostly falls on the roof beneath it
_OVERHANG = 1.5  # of a piece that hangs over the rim, this much is drawn
_STACK_SHIFT = 0.8


@dataclass(frozen=True)
class Symbol:
    """How a piece is drawn, all within `extent`. Text in `lettering` may go on the `face`, on a `plate`."""

    strokes: tuple[Stroke, ...]
    face: BaseGeometry
    extent: BaseGeometry
    lettering: str = INK
    plate: str | None = None
    halo: tuple[Stroke, ...] = ()  # drawn before any model, so that it never covers a neighbour


def model_symbol(
    at: Point,
    radius: float,
    livery: Livery,
    tags: tuple[str, ...] = (),
    outline: BaseGeometry | None = None,
    clutter: BaseGeometry | None = None,
) -> Symbol:
    """Draw a model. A Leader has rays, and a Gonk an arc on a side free of `clutter`. `outline` is for an odd base."""
    # A polygon is a little larger than the base, so that it holds as much text.
    reach = radius * (1.08 if livery.corners else 1)
    face = outline or regular(at, reach, livery.corners)
    extent, halo = face, ()
    if GONK in tags:
        sweeps = (np.linspace(way - 55, way + 55, 11) for way in (90, -90, 0, 180))
        arcs = [shapely.LineString(turned((reach + 0.7, 0), sweep) + at) for sweep in sweeps]
        cradle = next((line for line in arcs if clutter is None or not clutter.intersects(line)), arcs[0])
        extent = shapely.GeometryCollection([face, cradle.buffer(0.3, quad_segs=1)]).convex_hull
        halo = (cradle, Style(None, PAPER, 1.0)), (cradle, Style(None, INK, 0.6))
    if LEADER in tags:
        rays = star(at, radius + 0.3, radius * 1.2 + 0.95, 10)
        extent, halo = rays.convex_hull.union(face), ((rays, Style(INK)), (face, Style(PAPER, PAPER, 0.7)))
    return Symbol(((face, Style(livery.fill, INK, 0.25)),), face, extent, livery.lettering, halo=halo)


def token_symbol(look: str, at: Point, radius: float, face_down: bool, outline: BaseGeometry | None = None) -> Symbol:
    """Draw a token, with corners so that nobody takes it for a base."""
    scale, corners, turn, fill = _TOKENS.get(look, _TOKENS["plain"])
    face = outline or regular(at, radius * scale, corners, turn)
    if face_down:
        return Symbol(((face, Style("#2b2b2b", PAPER, 0.6)), (face, Style(None, INK, 0.15))), face, face, PAPER)
    return Symbol(((face, Style(fill, INK, 0.35)),), face, face)


def rank_badges(table: Table) -> dict[str, str]:
    """Pair the game's highest rank with a Leader's rays, and the next with a Gonk's arc."""
    return dict(zip(table.game.team.ranks or (LEADER,), (LEADER, GONK), strict=False))


def _small_symbol(piece: Piece, table: Table, at: Point, outline: BaseGeometry, clutter: BaseGeometry) -> Symbol:
    """Draw a model or a token, large enough to see on the largest board."""
    radius = max(float(shapely.minimum_bounding_radius(outline)), 0.8)
    shaped = None if piece.form.diameter or radius == 0.8 else outline
    if piece.kind == "model":
        badges = [badge for rank, badge in rank_badges(table).items() if rank in piece.tags]
        return model_symbol(at, radius, livery_of(piece.side, table.scenario.roles), tuple(badges), shaped, clutter)
    return token_symbol(table.game.kinds[piece.kind].drawn, at, radius, table.is_face_down(piece), shaped)


def drawing_of(piece: Piece, game: Game) -> str:
    """Choose among the drawings of a piece's look: by the last word of its name that has one, or else by what it is."""
    look, traits = game.look_of(piece), {*piece.traits, "round" if piece.form.diameter else "angular"}
    traits |= {"corner"} if piece.form.wall else set()
    drawings: dict[str, Any] = {
        name: drawing
        for name, drawing in read_artwork().items()
        if look in drawing.get("looks", ()) and traits.issuperset(drawing.get("traits", ()))
    }
    meant = {word: name for name, drawing in drawings.items() for word in drawing.get("words", ())}
    named = (meant[word] for word in words_in(f"{piece.kind} {piece.name or ''}", meant, anywhere=True))
    length = piece.form.sides.max()
    usual = (name for name, drawing in drawings.items() if length >= drawing.get("from", np.inf))
    return next(named, None) or next(usual, "plain")


def colour_of(piece: Piece, game: Game) -> str:
    """Return a piece's colour at full strength. Pieces that are numbered in a row take their drawing's in turn."""
    colours, number = read_artwork()[drawing_of(piece, game)]["colours"], re.sub(r"\D", "", piece.id)[-6:]
    return colours[(int(number) if number else zlib.crc32(piece.id.encode())) % len(colours)]


def make_terrain_symbol(
    piece: Piece, game: Game, outline: BaseGeometry, scale: float, rich: bool = False, road: BaseGeometry | None = None
) -> Symbol:
    """Draw a piece in its outline on the page, at `scale` mm to an inch: lightly for a sheet, or `rich` for a mat."""
    name, brush = drawing_of(piece, game), Brush(max(scale, _LEAST_SCALE), rich, piece.id, colour_of(piece, game))
    drawing, angle = read_artwork()[name], _lengthwise(piece, outline)
    if road and drawing.get("shopfront"):
        fronts = [Frames.round(outline, angle + turn).points((0, 1))[0, 0] for turn in (0, 90, 180, 270)]
        angle += 90 * int(np.argmin(np.round(shapely.distance(road, shapely.points(fronts)), 3)))
    strokes, face = brush.paint(name, outline, angle), outline
    if piece.is_a("doors"):
        doors = brush.paint("container-doors" if name == "container" else "door", outline, -piece.angle)
        strokes, face = strokes + doors, outline.difference(shapely.union_all([part for part, _ in doors]))
    if piece.is_water:
        edge = Style(None, "#12303f" if rich else "#4d83a8", 0.3)
    elif piece.traits & {"solid", "walkway", "ladder"}:
        edge = Style(None, INK, 0.2 if piece.form.wall and not rich else 0.3 if rich else 0.35)
    else:
        edge = Style(None, INK, 0.18 if rich else 0.28, (0.9, 0.5))
    edge = replace(edge, width=0.18, opacity=0.5) if rich and drawing.get("soft") else edge
    return Symbol((*strokes, (outline, edge)), face, outline, plate=paled(brush.colour, 0.5))


def _lengthwise(piece: Piece, outline: BaseGeometry) -> float:
    """Return the angle on the page of a piece's longer side, or of its front if the rules give it one."""
    if piece.traits & {"doors", "floats"} or piece.form.diameter or piece.is_water or not outline.area:
        return -piece.angle
    sides = np.diff(shapely.get_coordinates(shapely.oriented_envelope(outline))[:3], axis=0)
    (short, long), (x, y) = sorted(np.hypot(*sides.T)), max(sides, key=lambda side: np.hypot(*side))
    turn = (round(np.degrees(np.arctan2(y, x)) + piece.angle, 3) + 45) % 180 - 45
    return -piece.angle if long < 1.01 * short or piece.form.wall else turn - piece.angle


def floor_symbol(outline: BaseGeometry, angle: float, scale: float, rich: bool = False) -> Symbol:
    """Draw an upper floor as boards, through which what stands under it shows."""
    brush = Brush(scale, rich, colour=read_artwork()["upper-floor"]["colours"][0])
    strokes = *brush.paint("upper-floor", outline, -angle), (outline, Style(None, INK, 0.18))
    return Symbol(strokes, outline, outline, plate=paled(brush.colour))


def _cast_shadow(outline: BaseGeometry, height: float, scale: float, rich: bool) -> list[Stroke]:
    """Sweep an outline to the south-east, the farther the higher it is. On a mat the shadow's edge is soft."""
    points, strokes = shapely.get_coordinates(outline), []
    is_convex = outline.convex_hull.area < 1.001 * outline.area
    sides = points[None] if is_convex else np.stack([points[:-1], points[1:]], axis=1)
    for share, opacity in _SOFT_SHADOW if rich else ((1, 0.16),):
        reach = min(height, _HIGHEST) * scale * _SLANT * share
        swept = np.asarray(shapely.convex_hull(shapely.multipoints(np.concatenate([sides, sides + reach], axis=1))))
        shade = shapely.union_all(swept[shapely.area(swept) > 1e-6])
        shade = shade.buffer((share - 1.35) * 0.15 * scale, quad_segs=3) if rich else shade
        strokes.append((shade.difference(outline), Style(SHADE, opacity=opacity)))
    return strokes


def fitting_strokes(ground: BaseGeometry, brush: Brush | None = None, angle: float = 0.0) -> list[Stroke]:
    """Draw a part of a piece: an area as a room, which is dotted but on a mat, and points as rings."""
    if ground.area:
        room = areas_of(ground.buffer(-0.5, join_style="mitre"))
        if brush and brush.rich:
            return brush.paint("bridge" if room.area > (5 * brush.scale) ** 2 else "cabin", room, -angle)
        return [(room, Style("#eceef0", INK, 0.25, (0.3, 0.45)))]
    radius = 2.2 if brush and brush.rich else 1.1
    rings = [regular((x, y), radius * 0.8) for x, y in shapely.get_coordinates(ground).tolist()]
    quarter = np.pi * radius * 0.2
    styles = Style(None, INK, radius * 0.75), Style(PAPER, PAPER, radius * 0.45)
    styles += (Style(None, "#d9480f", radius * 0.45, (quarter, quarter)),)
    return [(ring, style) for ring in rings for style in styles]


@dataclass(frozen=True)
class DrawnPiece:
    piece: Piece
    symbol: Symbol
    fittings: tuple[tuple[str, BaseGeometry], ...] = ()
    value: str | None = None

    @property
    def is_small(self) -> bool:
        return not self.piece.is_a("terrain")


def drawn_pieces(table: Table, frame: Frame, streets: Sequence[Street] = (), rich: bool = False) -> list[DrawnPiece]:
    """Make each piece's symbol, in the order of drawing: water, terrain from the lowest, tokens, then models.

    Shops face the nearest of the `streets`, or else the centre. `rich` is the strength of a mat.
    """

    def height(piece: Piece) -> tuple[object, ...]:
        # A floor is drawn over what stands under it.
        lowest_floor = min(piece.floors, default=0.0) if piece.form.wall else 0.0
        raised = table.foot(piece) + lowest_floor, len(table.beneath(piece))
        return not piece.is_water, not piece.is_a("terrain"), piece.kind == "model", raised, not piece.is_a("open")

    window = frame.box.outline.buffer(_OVERHANG, join_style="mitre")
    pieces = sorted(table.placed(), key=height)
    stacks = Counter((piece.at, piece.is_a("token")) for piece in pieces if not piece.is_a("terrain"))
    outlines = [frame.placed(piece.shape.polygon) for piece in pieces]
    rims = shapely.boundary([frame.box.outline, *outlines])
    clutter = shapely.MultiLineString(shapely.get_parts(rims).tolist())
    shapely.prepare(clutter)
    drawn, road = [], frame.placed(road_of(streets) & table.board.outline or shapely.Point(table.board.centre))
    for piece, outline in zip(pieces, outlines, strict=True):
        if not window.covers(outline) and (seen := areas_of(outline.intersection(window))).area < outline.area:
            if seen.is_empty:
                continue
            outline = seen if piece.is_a("terrain") or outline.area > 4 * seen.area + 100 else outline
        if piece.is_a("terrain"):
            symbol = make_terrain_symbol(piece, table.game, outline, frame.scale, rich, road)
            drawn.append(_drawn_terrain(piece, symbol, table, frame, rich))
            continue
        # The lower tokens of a stack, or models on other floors, peep out from under the top one.
        stacks[spot := (piece.at, piece.is_a("token"))] -= 1
        shift = _STACK_SHIFT * min(stacks[spot], 3)
        at = outline.centroid.x, outline.centroid.y + shift
        value = str(piece.value) if piece.value is not None else "?" if table.is_face_down(piece) else None
        drawn.append(DrawnPiece(piece, _small_symbol(piece, table, at, outline, clutter), value=value))
    return drawn


def _drawn_terrain(piece: Piece, symbol: Symbol, table: Table, frame: Frame, rich: bool) -> DrawnPiece:
    """Put a piece's symbol together: its shadow, its upper floor, its own drawing and its fittings."""
    outline, window = symbol.extent, frame.box.outline
    if piece.floors and piece.form.wall:
        ground = areas_of(frame.placed(piece.floor_shape.polygon).intersection(window))
        floor = floor_symbol(ground, piece.angle, frame.scale, rich)
        symbol = replace(floor, strokes=(*floor.strokes, *symbol.strokes), face=areas_of(ground.difference(outline)))
    casts = not piece.is_a("open") and (rich or piece.is_a("solid") or piece.is_a("walkway")) and piece.height
    height = piece.height + min(table.foot(piece), _HIGHEST_FOOT)
    is_soft = rich and read_artwork()[drawing_of(piece, table.game)].get("soft")
    shadow = _cast_shadow(symbol.extent, height, frame.scale, rich) if casts and not is_soft else []
    parts = tuple((name, frame.placed(ground).intersection(window)) for name, ground in fittings(piece, table))
    fitted = [stroke for _, part in parts for stroke in fitting_strokes(part, Brush(frame.scale, rich), piece.angle)]
    strokes = *((shade.intersection(window), style) for shade, style in shadow), *symbol.strokes, *fitted
    return DrawnPiece(piece, replace(symbol, strokes=strokes), parts)


def draw_terrain(canvas: Canvas, pieces: list[DrawnPiece]) -> None:
    """Draw terrain, with the halos of the models that stand among it."""
    canvas.draw_all(stroke for drawn in pieces if not drawn.is_small for stroke in drawn.symbol.strokes)
    canvas.draw_all(stroke for drawn in pieces for stroke in drawn.symbol.halo)


def draw_models_and_tokens(canvas: Canvas, pieces: list[DrawnPiece]) -> None:
    """Draw the small pieces, over the terrain."""
    canvas.draw_all(stroke for drawn in pieces if drawn.is_small for stroke in drawn.symbol.strokes)
