"""The rule that keeps pieces out of an area."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ...geometry import regions
from ...geometry.distances import signed_distances
from ...geometry.lengths import LONGEST
from ...geometry.shapes import Floats, Poses, Shape
from ..model.pieces import Piece
from ..model.places import Place
from ..model.table import Table
from .base import EachPiece, Finding, Mark


class Outside(EachPiece):
    """No part of each piece is inside the area. Touching its border is legal."""

    key = "outside"
    outside: Place

    def _zones(self, piece: Piece, table: Table) -> list[Shape]:
        return self.outside.on(table, piece).zones() if self.binds(piece, table) else []

    def misses(self, piece: Piece, poses: Poses, table: Table) -> Floats | None:
        if not (zones := self._zones(piece, table)):
            return None
        misses, form = np.full(len(poses), -np.inf), poses.form
        for angle in np.unique(poses.angles).tolist():
            alike = poses.angles == angle
            for zone in zones:
                blocked = regions.reaching(zone.core, form, angle)
                depths = form.radius + zone.radius - signed_distances(poses.at[alike], blocked)
                misses[alike] = np.maximum(misses[alike], depths)
        return misses

    def region(self, piece: Piece, table: Table) -> BaseGeometry | None:
        denied = [regions.partly_in(zone, piece.form, piece.angle) for zone in self._zones(piece, table)]
        return table.board.outline.buffer(piece.form.reach).difference(shapely.union_all(denied)) if denied else None

    def outer_region(self, piece: Piece, table: Table, slack: float) -> BaseGeometry | None:
        fixed = [part for part in self.outside.parts(table) if part.is_fixed(table)] if self.binds(piece, table) else []
        zones = [zone for part in fixed for zone in part.on(table).zones()]
        # A piece that reaches this deep is still inside after any shift or turn that moves no part of it further.
        depths = [zone.polygon.buffer(-slack - self.forgiven(table), join_style="mitre") for zone in zones]
        denied = [regions.partly_in(Shape(deep), piece.form, piece.angle) for deep in depths if not deep.is_empty]
        everywhere = shapely.box(-2 * LONGEST, -2 * LONGEST, 2 * LONGEST, 2 * LONGEST)
        return everywhere.difference(shapely.union_all(denied)) if denied else None

    def marks(self, piece: Piece, table: Table) -> list[Mark]:
        zones = self._zones(piece, table)
        return [Mark(shapely.union_all([zone.polygon for zone in zones]), keep_out=True)] if zones else []

    def demand(self, table: Table) -> str:
        return f"stay outside {self.outside.words(table, 'each')}"

    def finding(self, piece: Piece, miss: float, table: Table) -> Finding:
        text = f"reaches {table.length(miss, 0)} into {self.outside.words(table)} and {self.must} stay outside it"
        return self.missed(piece, text, miss, 0.0)
