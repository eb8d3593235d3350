"""Rules about the table itself and the water on it."""

from collections.abc import Iterator

import shapely

from ...geometry.distances import gaps, signed_distances
from ...geometry.shapes import Shape, joined
from ...geometry.zones import Feature
from ..errors import BadInput
from ..model.pieces import Piece
from ..model.places import Place
from ..model.selectors import Selector
from ..model.table import Table
from ..schema import BoardSize
from ..words import capitalised, listed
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
            gap = min(float(gaps(piece.pose, Shape(table.board.geometry(self._edge(table))))[0]) for piece in pieces)
            fault = f"takes up only {share:.0%} of it" if share else f"is {table.length(gap, 0)} from it"
            text = f"{pieces[0].title} {self.must} {self.demand(table)}, but {fault}."
            ids, (measured, required) = tuple(piece.id for piece in pieces), (None, None) if share else (gap, 0.0)
            advice = "Lay it flush with the whole of that edge."
            yield Finding(self, ids, text, measured, required, advice=advice, unfinished=share > 0)


class Fills(Rule):
    """Together the pieces cover the half or quarter, and no more. What is amiss is measured in per cent of it."""

    key = "fills"
    fills: Place

    def sentence(self, table: Table) -> str:
        return f"{capitalised(_all_of(self.pieces, table))} {self.must} fill {self.fills.words(table)} and no more."

    def violations(self, table: Table) -> Iterator[Finding]:
        areas = [table.board.geometry(feature) for feature in self.fills.features(table)]
        if not areas or not all(area.area for area in areas):
            raise BadInput("fills needs a half or a quarter")
        if not (pieces := table.placed(self.pieces)):
            return
        area, ground = shapely.union_all(areas), shapely.union_all([piece.shape.polygon for piece in pieces])
        if not ground.symmetric_difference(area).buffer(-table.tolerance.touching / 2).is_empty:
            bare, over = (100 * a.difference(b).area / area.area for a, b in ((area, ground), (ground, area)))
            faults = [f"{bare:.3g}% of that ground is left bare"] if bare > 0.001 else []
            faults += [f"an area {over:.3g}% of that size lies outside it"] if over > 0.001 else []
            text = f"{self.sentence(table)} But {listed(faults)}."
            ids = tuple(piece.id for piece in pieces)
            yield Finding(self, ids, text, round(bare + over, 1), 0, is_length=False, unfinished=over <= 0.001)


def _all_of(pieces: Selector, table: Table) -> str:
    each = pieces.each(table)
    return f"the {pieces.noun(table, many=True)}" if each.startswith("each ") else each


class OutOf(Rule):
    """No piece stands with its middle in one of those selected, unless it stands on something else there."""

    key = "out_of"
    spaces_pieces = True
    out_of: Selector

    def demand(self, table: Table) -> str:
        return f"stay out of {_all_of(self.out_of, table)}"

    def _keeps_out(self, piece: Piece, other: Piece, table: Table) -> bool:
        if piece.id == other.id or not self.out_of.matches(other, table) or not self.binds(piece, table):
            return False
        return all(self.out_of.matches(below, table) for below in table.beneath(piece))

    def violations(self, table: Table) -> Iterator[Finding]:
        areas = table.placed(self.out_of)
        for piece in table.placed(self.pieces) if areas else ():
            if not (others := [other for other in areas if self._keeps_out(piece, other, table)]):
                continue
            depth = max(_depth(piece, ground) for ground in joined([other.shape for other in others]))
            if depth > table.tolerance.distance:
                other = max(others, key=lambda other, piece=piece: _depth(piece, other.shape))
                text = (
                    f"{piece.title} has its middle {table.length(depth, 0)} inside {other.title} "
                    f"and {self.must} {self.demand(table)}."
                )
                yield Finding(self, (piece.id, other.id), text, depth, 0.0, movable=(piece.id,))

    def clearance(self, first: Piece, second: Piece, table: Table) -> float | None:
        """Keep all of the piece out, which is stricter than the check."""
        return 0.0 if self._keeps_out(first, second, table) or self._keeps_out(second, first, table) else None


def _depth(piece: Piece, ground: Shape) -> float:
    return ground.radius - float(signed_distances(piece.pose.middles, ground.core)[0])
