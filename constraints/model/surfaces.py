"""The places above the ground where a model can stand: roofs, floors and walkways."""

from dataclasses import dataclass

import shapely
from shapely.geometry.base import BaseGeometry

from ...geometry.lengths import EPSILON
from .pieces import Piece
from .table import Table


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
