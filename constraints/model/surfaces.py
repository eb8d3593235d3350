"""The places above the ground where a model can stand (roofs, floors and walkways), and what fits under them."""

from dataclasses import dataclass

import shapely
from shapely.geometry.base import BaseGeometry

from ...geometry.lengths import EPSILON
from ...geometry.shapes import Shape
from .pieces import Piece
from .table import Table

LEVEL_SLACK = 0.001  # heights that differ by less are one, since a file holds rounded numbers
_TOKEN_ROOM = 0.1


@dataclass(frozen=True)
class Surface:
    """A floor of a piece or, with no `level`, its top. `height` is above the table.

    A piece that stands there has `on_top_of=(piece.id,)` and this `level`.
    """

    piece: Piece
    level: int | None
    height: float
    polygon: BaseGeometry


def surfaces(table: Table) -> list[Surface]:
    """List each surface with room for a base, less the ground of walls and of solid pieces that stand on it."""
    solids = [piece for piece in table.placed() if piece.is_a("solid") and piece.on_top_of]
    radius, found = table.measures.get("base", 0.0) / 2, []
    for piece in table.placed():
        for level, ground in _levels(piece):
            above = [one for one in solids if piece.id in one.on_top_of and piece.floor_at(one.level) == level]
            free = ground.difference(shapely.union_all([one.shape.polygon for one in above])) if above else ground
            if not free.buffer(EPSILON - radius).is_empty or (piece.is_a("walkway") and not free.is_empty):
                found.append(Surface(piece, level, table.foot(piece) + piece.rise(level), free))
    return found


def _levels(piece: Piece) -> list[tuple[int | None, BaseGeometry]]:
    if not piece.is_a("solid") and not piece.is_a("walkway"):
        return []
    ground = piece.shape.polygon
    floor = piece.floor_shape.polygon.difference(ground) if piece.form.wall and piece.floors else ground
    floors: list[tuple[int | None, BaseGeometry]] = [(level + 1, floor) for level in range(len(piece.floors))]
    has_roof = not piece.form.wall and (piece.height > max(piece.floors, default=0.0) or piece.is_a("walkway"))
    return [*floors, (None, ground)] if has_roof else floors


def resting_ground(host: Piece, level: int | None) -> Shape:
    """Return the ground of the floor or the top on which a piece with this `level` stands."""
    return host.floor_shape if host.floor_at(level) else host.shape


def headroom(piece: Piece, table: Table) -> float:
    """Return the height that a piece needs to fit under something: its own, or a model's `eye`."""
    if piece.is_a("terrain"):
        return piece.height
    return _TOKEN_ROOM if piece.is_a("token") else table.measures.get("eye", _TOKEN_ROOM)


def has_room_beneath(piece: Piece, table: Table) -> bool:
    """Whether it is a walkway in its place, or stands on a walkway or an upper floor, directly or through others."""
    for one in (piece, *table.beneath(piece)) if piece.on_top_of else ():
        if one.on_top_of and (one.is_a("walkway") or any(table.pieces[k].floor_at(one.level) for k in one.on_top_of)):
            return True
    return False


def one_above_the_other(first: Piece, second: Piece, table: Table) -> bool:
    """Whether a walkway or a floor parts two pieces, so that they may share a spot. Exactly enough room is legal.

    Without either, the table is measured flat: a model that overhangs a roof has nobody under it.
    """
    if not has_room_beneath(first, table) and not has_room_beneath(second, table):
        return False
    lower, upper = sorted((first, second), key=table.foot)
    return table.foot(upper) >= table.foot(lower) + headroom(lower, table) - LEVEL_SLACK
