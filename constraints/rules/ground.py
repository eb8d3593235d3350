"""Rules about the table itself and the water on it."""

from collections.abc import Iterator

import shapely

from ...geometry.distances import signed_distances
from ...geometry.zones import Feature
from ..errors import BadInput
from ..pieces import Piece
from ..places import Place
from ..schema import BoardSize
from ..selectors import Selector
from ..table import Table
from ..words import capitalised
from .base import Finding, Rule


class BoardAtLeast(Rule):
    """The board is this large, either way round."""

    key = "board_at_least"
    by_position = False
    board_at_least: BoardSize

    def sentence(self, table: Table) -> str:
        long, short = (table.length(side) for side in sorted(self.board_at_least, reverse=True))
        return f"The board {self.must} be at least {long} by {short}."

    def violations(self, table: Table) -> Iterator[Finding]:
        sides = zip(sorted((table.board.width, table.board.height)), sorted(self.board_at_least), strict=True)
        side, required = min(sides, key=lambda pair: pair[0] - pair[1])
        if side < required - table.game.board_slack:
            yield Finding(self, (), f"{self.sentence(table)} One side is only {table.length(side)}.", side, required)


class Along(Rule):
    """Together the pieces lie along the edge: they reach it, and take up no greater part of another edge."""

    key = "along"
    along: Place

    def _edge(self, table: Table) -> Feature:
        if len(edges := self.along.on(table).edges) != 1:
            raise BadInput("along needs one edge")
        return edges[0]

    def demand(self, table: Table) -> str:
        return f"lie along {self._edge(table).name}"

    def violations(self, table: Table) -> Iterator[Finding]:
        if not (pieces := table.placed(self.pieces)):
            return
        ground = shapely.union_all([piece.shape.polygon for piece in pieces]).buffer(table.tolerance.touching)

        def taken(edge: Feature) -> float:
            line = table.board.geometry(edge)
            return line.intersection(ground).length / line.length

        share = taken(self._edge(table))
        if share == 0 or share < max(taken(edge) for edge in table.board.family("edges")) - 0.01:
            text = f"{pieces[0].title} {self.must} {self.demand(table)}, and takes up {share:.0%} of it."
            yield Finding(self, tuple(piece.id for piece in pieces), text, advice="Lay it flush with that edge.")


class Fills(Rule):
    """Together the pieces cover the half or quarter, and no more."""

    key = "fills"
    fills: Place

    def sentence(self, table: Table) -> str:
        return capitalised(f"the {self.pieces.noun(table)} {self.must} fill {self.fills.words(table)} and no more.")

    def violations(self, table: Table) -> Iterator[Finding]:
        areas = [table.board.geometry(feature) for feature in self.fills.features(table)]
        if not areas or not all(area.area for area in areas):
            raise BadInput("fills needs a half or a quarter")
        if not (pieces := table.placed(self.pieces)):
            return
        area, ground = shapely.union_all(areas), shapely.union_all([piece.shape.polygon for piece in pieces])
        if not ground.symmetric_difference(area).buffer(-table.tolerance.touching / 2).is_empty:
            measured, required = (round(100 * part.area / table.board.area, 1) for part in (ground, area))
            text = f"{self.sentence(table)} It covers {measured:g}% of the table, not that {required:g}%."
            yield Finding(self, tuple(piece.id for piece in pieces), text, measured, required, is_length=False)


class OutOf(Rule):
    """No piece stands with its middle in one of those selected, unless it stands on something else there."""

    key = "out_of"
    spaces_pieces = True
    out_of: Selector

    def demand(self, table: Table) -> str:
        return f"stand out of the {self.out_of.noun(table)}"

    def _keeps_out(self, piece: Piece, other: Piece, table: Table) -> bool:
        if not self.out_of.matches(other, table) or not self.binds(piece, table):
            return False
        return all(self.out_of.matches(below, table) for below in table.beneath(piece))

    def violations(self, table: Table) -> Iterator[Finding]:
        for other in table.placed(self.out_of):
            for piece in table.placed(self.pieces):
                depth = other.form.radius - float(signed_distances(piece.pose.middles, other.shape.core)[0])
                if depth > table.tolerance.distance and self._keeps_out(piece, other, table):
                    text = f"{piece.title} stands {table.length(depth, 0)} into {other.title} and {self.must} be out."
                    yield Finding(self, (piece.id, other.id), text, depth, 0.0, movable=(piece.id,))

    def clearance(self, first: Piece, second: Piece, table: Table) -> float | None:
        """Stricter than the check: no part of the piece is in."""
        return 0.0 if self._keeps_out(first, second, table) or self._keeps_out(second, first, table) else None
