"""How models and tokens look, on the map and in its key."""

from dataclasses import dataclass

import shapely
from shapely.geometry.base import BaseGeometry

from ...constraints.model.pieces import GONK, LEADER, Piece
from ...constraints.model.table import Table
from ...geometry.shapes import Point
from ..drawing.palette import INK, PAPER, Livery, Style, arc, livery_of, regular, star

Stroke = tuple[BaseGeometry, Style]

# For each look of a token: its radius against the piece's, its corners, its turn and its colour.
_TOKENS = {
    "plain": (1.22, 4, 0, "#ffe94d"),
    "square": (1.27, 4, 45, "#b8f0e6"),
    "pentagon": (1.18, 5, 0, "#f5c6e8"),
    "triangle": (1.6, 3, 0, "#d9f0a3"),
}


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
    face = outline or regular(at, radius * (1.08 if livery.corners else 1), livery.corners)
    strokes: list[Stroke] = [(face, Style(livery.fill, INK, 0.25))]
    extent, halo = face, ()
    if GONK in tags:
        reach = radius * (1.08 if livery.corners else 1) + 0.7
        arcs = [arc(at, reach, way - 55, way + 55) for way in (90, -90, 0, 180)]
        cradle = next((line for line in arcs if clutter is None or not clutter.intersects(line)), arcs[0])
        extent = shapely.GeometryCollection([face, cradle.buffer(0.3, quad_segs=1)]).convex_hull
        halo = (cradle, Style(None, PAPER, 1.0)), (cradle, Style(None, INK, 0.6))
    if LEADER in tags:
        rays = star(at, radius + 0.3, radius * 1.2 + 0.95, 10)
        extent, halo = rays.convex_hull.union(face), ((rays, Style(INK)), (face, Style(PAPER, PAPER, 0.7)))
    return Symbol(tuple(strokes), face, extent, livery.lettering, halo=halo)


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


def face_down_ids(table: Table) -> set[str]:
    """Return the ids of the pieces whose values the scenario hides."""
    return {piece.id for hidden in table.scenario.face_down for piece in table.select(hidden.pieces)}


def small_symbol(
    piece: Piece, table: Table, at: Point, outline: BaseGeometry, face_down: bool, clutter: BaseGeometry
) -> Symbol:
    """Draw a model or a token, large enough to see on the largest board."""
    radius = max(float(shapely.minimum_bounding_radius(outline)), 0.8)
    shaped = None if piece.form.diameter or radius == 0.8 else outline
    if piece.kind == "model":
        badges = [badge for rank, badge in rank_badges(table).items() if rank in piece.tags]
        return model_symbol(at, radius, livery_of(piece.side, table.scenario.roles), tuple(badges), shaped, clutter)
    return token_symbol(table.game.kinds[piece.kind].drawn, at, radius, face_down, shaped)
