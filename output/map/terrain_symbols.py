"""How terrain looks: which drawing a piece gets, in what colour, and the shadow that it casts.

The footprint that the rules measure is always outlined: in full where the piece is solid, and otherwise dashed.
"""

import re
import zlib
from typing import Any

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ...constraints.model.game import Game, words_in
from ...constraints.model.pieces import Piece
from ..drawing.artwork import Brush, read_artwork
from ..drawing.palette import INK, PAPER, Style, areas_of, paled, regular
from .piece_symbols import Stroke, Symbol

_SLANT, _HIGHEST = 0.07, 7.0  # a shadow's reach east and south for each inch of height, and the most inches that count
_SOFT_SHADOW = ((2.0, 0.07), (1.75, 0.1), (1.5, 0.2))  # on a mat: the reach and the opacity of each layer
_LEAST_SCALE = 4.5  # mm to an inch. On a smaller map the details keep their size, and there are fewer of them
_SHADE = "#0b1020"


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


def make_terrain_symbol(piece: Piece, game: Game, outline: BaseGeometry, scale: float, rich: bool = False) -> Symbol:
    """Draw a piece in its outline on the page, at `scale` mm to an inch: lightly for a sheet, or `rich` for a mat."""
    name, brush = drawing_of(piece, game), Brush(max(scale, _LEAST_SCALE), rich, piece.id, colour_of(piece, game))
    strokes, face = brush.paint(name, outline, _lengthwise(piece, outline)), outline
    if piece.is_a("doors"):
        doors = brush.paint("container-doors" if name == "container" else "door", outline, -piece.angle)
        strokes, face = strokes + doors, outline.difference(shapely.union_all([part for part, _ in doors]))
    if piece.is_water:
        edge = Style(None, "#12303f" if rich else "#4d83a8", 0.3)
    elif piece.traits & {"solid", "walkway", "ladder"}:
        edge = Style(None, INK, 0.2 if piece.form.wall and not rich else 0.3 if rich else 0.35)
    else:
        edge = Style(None, INK, 0.18 if rich else 0.28, (0.9, 0.5))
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


def cast_shadow(outline: BaseGeometry, height: float, scale: float, rich: bool) -> list[Stroke]:
    """Sweep an outline to the south-east, the farther the higher it is. On a mat the shadow's edge is soft."""
    points, strokes = shapely.get_coordinates(outline), []
    is_convex = outline.convex_hull.area < 1.001 * outline.area
    sides = points[None] if is_convex else np.stack([points[:-1], points[1:]], axis=1)
    for share, opacity in _SOFT_SHADOW if rich else ((1, 0.16),):
        reach = min(height, _HIGHEST) * scale * _SLANT * share
        swept = np.asarray(shapely.convex_hull(shapely.multipoints(np.concatenate([sides, sides + reach], axis=1))))
        shade = shapely.union_all(swept[shapely.area(swept) > 1e-6])
        shade = shade.buffer((share - 1.35) * 0.15 * scale, quad_segs=3) if rich else shade
        strokes.append((shade.difference(outline), Style(_SHADE, opacity=opacity)))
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
