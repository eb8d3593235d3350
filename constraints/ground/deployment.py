"""Where each side may deploy, whatever models it brings and wherever the tokens go."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ...geometry.shapes import Floats
from ..model.pieces import Piece
from ..model.table import Table

_HAIR = 0.01


@dataclass(frozen=True)
class Deployment:
    """The `zones` by side. A side that starts in reserve, or may stand anywhere, has none."""

    board: BaseGeometry
    zones: dict[str, BaseGeometry]

    @cached_property
    def flanks(self) -> tuple[BaseGeometry, BaseGeometry] | None:
        """The two stretches of the table's rim that lead from zone to zone. None unless two zones face each other."""
        if len(self.zones) != 2:
            return None
        first, second = self.zones.values()
        if first.intersection(second).area > _HAIR or any(z.contains(self.board.centroid) for z in (first, second)):
            return None
        rim = shapely.line_merge(self.board.boundary.difference(first.union(second).buffer(_HAIR, quad_segs=1)))
        arcs = [arc for arc in shapely.get_parts(rim) if shapely.dwithin(arc, [first, second], 2 * _HAIR).all()]
        return (arcs[0], arcs[1]) if len(arcs) == 2 and arcs[0].distance(arcs[1]) > 1 else None

    @cached_property
    def middles(self) -> Floats:
        """The point of each zone that is nearest to its centre of area."""
        zones = np.array(list(self.zones.values()))
        return shapely.get_coordinates(shapely.shortest_line(zones, shapely.centroid(zones)))[::2]


def deployment_of(table: Table) -> Deployment:
    bare = table.lifting(piece.id for piece in table.placed() if not piece.is_a("terrain"))
    rules = [rule for rule in table.scenario.rules if rule.severity == "error"]
    zones, board = {}, table.board.outline
    for side in table.scenario.roles:
        team = [piece for piece in bare.pieces.values() if piece.kind == "model" and piece.side == side]
        sorts: dict[object, Piece] = {
            tuple(rule.binds(model, bare) for rule in rules): model for model in team if model.deployed
        }
        grounds = []
        for model in sorts.values():
            marks = [mark for rule in rules for mark in rule.marks(model, bare) if mark.area.area]
            if given := [mark.area for mark in marks if not mark.keep_out]:
                denied = shapely.union_all([mark.area for mark in marks if mark.keep_out])
                grounds.append(shapely.intersection_all([board, *given]).difference(denied))
        parts = [part for part in shapely.get_parts(shapely.union_all(grounds)) if part.area > _HAIR]
        if parts:
            zones[side] = shapely.union_all(parts)
    return Deployment(board, zones)
